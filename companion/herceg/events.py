"""What happens in a move, as data. An event that changes the row carries the row that it leaves."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.herceg.row import Row


@dataclass(frozen=True, slots=True)
class WhimDrawn:
    whim: str


@dataclass(frozen=True, slots=True)
class CardLaid:
    player: str
    card: str


@dataclass(frozen=True, slots=True)
class Began:
    """A runner's part of a card begins. Under a crown the prince, or the clown for him, has a second part."""

    runner: str
    crown: bool


@dataclass(frozen=True, slots=True)
class Turned:
    runner: str
    place: int
    row: Row


@dataclass(frozen=True, slots=True)
class Stepped:
    """One swap with a neighbour. `crossed` is that card as it lay before."""

    runner: str
    source: int
    target: int
    crossed: str
    row: Row


@dataclass(frozen=True, slots=True)
class ClownRested:
    place: int
    row: Row


@dataclass(frozen=True, slots=True)
class HeededMerlin:
    """The prince turned, to face as Merlin does."""

    row: Row


@dataclass(frozen=True, slots=True)
class RanOff:
    runner: str
    end: str


@dataclass(frozen=True, slots=True)
class RoutePut:
    card: str
    end: str
    row: Row


@dataclass(frozen=True, slots=True)
class RouteTaken:
    card: str
    end: str
    row: Row


@dataclass(frozen=True, slots=True)
class Arranged:
    trick: str
    row: Row


@dataclass(frozen=True, slots=True)
class RowCorrected:
    row: Row


@dataclass(frozen=True, slots=True)
class DragonAte:
    card: str
    place: int
    row: Row


@dataclass(frozen=True, slots=True)
class ExtrasLeft:
    row: Row


@dataclass(frozen=True, slots=True)
class RoundBegan:
    round: int


Event = (
    WhimDrawn
    | CardLaid
    | Began
    | Turned
    | Stepped
    | ClownRested
    | HeededMerlin
    | RanOff
    | RoutePut
    | RouteTaken
    | Arranged
    | RowCorrected
    | DragonAte
    | ExtrasLeft
    | RoundBegan
)


def rows_in(events: Iterable[object]) -> list[Row]:
    """The row after each event that changes it."""
    return [each.row for each in events if hasattr(each, "row")]
