"""The events that the rules emit during a move, from which its narration and table steps are made.

`row` is the row after the event. `place`, `source` and `target` are indices into it, and `end` is "back" or
"finish". The package's docstring explains the game's terms.
"""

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
    """A runner starts to move. `crown` marks the extra move that a crown gives the prince, or the clown."""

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
    """The clown has run in the prince's stead, and is turned back over."""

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
    """A trick card has rearranged the row."""

    trick: str
    row: Row


@dataclass(frozen=True, slots=True)
class RowCorrected:
    """The players have said that the row on the table is the right one."""

    row: Row


@dataclass(frozen=True, slots=True)
class DragonAte:
    card: str
    place: int
    row: Row


@dataclass(frozen=True, slots=True)
class ExtrasLeft:
    """The guest and the whimsical routes have left the row, before the last round."""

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
