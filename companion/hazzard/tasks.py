"""What a step for the table asks for, as data that the screen draws.

Where an event of the rules says enough, such as a `Payment`, the event itself is the task.
"""

from dataclasses import dataclass

from companion.hazzard.board import Board
from companion.hazzard.events import Leg
from companion.hazzard.instructions import Effect
from companion.hazzard.ledger import Payment

Positions = tuple[tuple[str, str], ...]
"""Pieces, each with its space."""


@dataclass(frozen=True, slots=True)
class MovePiece:
    """`positions` are where all the pieces stand before this move."""

    leg: Leg
    positions: Positions


@dataclass(frozen=True, slots=True)
class CountSpaces:
    """Move a piece on a board that Tableside does not know. With no `steps`, back to a free space."""

    piece: str
    steps: int = 0


@dataclass(frozen=True, slots=True)
class PlacePieces:
    """Stand these pieces on the board. A piece's space is "" where any will do, or none is known."""

    positions: Positions


@dataclass(frozen=True, slots=True)
class DealMoney:
    """Everyone is to have exactly this much, and no kept card."""

    amount: int


@dataclass(frozen=True, slots=True)
class ThrowDice:
    colour: str
    count: int


@dataclass(frozen=True, slots=True)
class DrawCard:
    colour: str


@dataclass(frozen=True, slots=True)
class SteerPolice:
    steps: int


@dataclass(frozen=True, slots=True)
class Decide:
    """The player must choose a rival for this effect, or do it by hand."""

    colour: str
    effect: Effect


@dataclass(frozen=True, slots=True)
class Celebrate:
    colours: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RoadExample:
    """A rule played out on a short road of its own: first the legs in order, then the payment."""

    board: Board
    positions: Positions
    legs: tuple[Leg, ...] = ()
    payment: Payment | None = None
