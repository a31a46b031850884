"""A Herceg Nyer!: its rules, its referee and its coach. Pure: no files, no clock.

The *row* is a line of cards: *runners*, who race along it by swapping places, and the *routes* between them.
The players lay a *programme* of cards that move the runners, then carry it out in *playback*. A *whim*
changes the rules for one round, a *trick* rearranges the row, and the *extras* are optional cards in it
(*guests* and *whimsical routes*). docs/herceg.md has the rules.
"""

from companion.core.game import Game
from companion.herceg.game import Herceg
from companion.herceg.state import State

HERCEG: Game[State] = Herceg()

__all__ = ["HERCEG", "State"]
