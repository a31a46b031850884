"""A Herceg Nyer!: its rules, its referee and its coach. Pure: no files, no clock."""

from companion.core.game import Game
from companion.herceg.game import Herceg
from companion.herceg.state import State

HERCEG: Game[State] = Herceg()

__all__ = ["HERCEG", "State"]
