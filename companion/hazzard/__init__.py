"""The Dukes of Hazzard: its rules, referee and coach. Pure: no I/O and no clock."""

from companion.core.game import Game
from companion.hazzard.game import RaceGame, TallyGame
from companion.hazzard.state import Race, Tally

HAZZARD: Game[Race] = RaceGame()
TALLY: Game[Tally] = TallyGame()
