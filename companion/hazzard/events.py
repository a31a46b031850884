"""The events that an action can cause, as frozen dataclasses. A `ledger.Payment` is an event too.

The rules return them in `Move.events`, and `steps` turns them into things to do on the table.
"""

from dataclasses import dataclass
from enum import StrEnum

from companion.hazzard.board import Path
from companion.hazzard.instructions import Instruction, Penalty


class Why(StrEnum):
    """What moved a piece."""

    DIE = "die"
    FORWARD = "forward"
    BACK = "back"
    GOTO = "goto"
    SWAP = "swap"
    TOW = "tow"
    RESTART = "restart"
    QUEUE = "queue"


@dataclass(frozen=True, slots=True)
class Leg:
    """One move of a piece. `path` is the spaces that it passes and ends on.

    `colour` is a car's, or `POLICE` where an instruction moves the police car.
    """

    colour: str
    source: str
    path: Path
    why: Why

    @property
    def target(self) -> str:
        return self.path[-1] if self.path else self.source


@dataclass(frozen=True, slots=True)
class Threw:
    colour: str
    pips: int


@dataclass(frozen=True, slots=True)
class Tied:
    colours: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class LinedUp:
    race: int
    order: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Rolled:
    colour: str
    car: int
    police: int


@dataclass(frozen=True, slots=True)
class ThrewToMove:
    """One more die, thrown because an instruction said so."""

    colour: str
    pips: int


@dataclass(frozen=True, slots=True)
class Overshot:
    """The move would have gone past the finish, so the car stays."""

    colour: str


@dataclass(frozen=True, slots=True)
class NoSpaceAhead:
    """No space of the kind that an instruction names lies ahead, so the car stays."""

    colour: str


@dataclass(frozen=True, slots=True)
class Instructed:
    colour: str
    instruction: Instruction


@dataclass(frozen=True, slots=True)
class MustMiss:
    colour: str
    turns: int


@dataclass(frozen=True, slots=True)
class GoesAgain:
    colour: str


@dataclass(frozen=True, slots=True)
class KeptCard:
    colour: str
    penalty: Penalty


@dataclass(frozen=True, slots=True)
class LetOff:
    """A kept card was given up in place of the penalty."""

    colour: str
    penalty: Penalty


@dataclass(frozen=True, slots=True)
class Reshuffled:
    """The ? deck is used up."""


@dataclass(frozen=True, slots=True)
class StoppedEarly:
    """The players ended the game before its last race was run."""


@dataclass(frozen=True, slots=True)
class Patrolled:
    """`steps` is the police die, or None if the car was put there by a correction."""

    source: str
    target: str
    steps: int | None


@dataclass(frozen=True, slots=True)
class PoliceStayed:
    stuck: bool


@dataclass(frozen=True, slots=True)
class RanOut:
    colour: str
    before_bank: bool


@dataclass(frozen=True, slots=True)
class Skipped:
    colour: str
    turns: int


@dataclass(frozen=True, slots=True)
class Placed:
    colour: str
    place: int


@dataclass(frozen=True, slots=True)
class Corrected:
    piece: str
    space: str
