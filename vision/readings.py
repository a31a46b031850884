"""What a reader made out in one picture, as plain data.

While a game is followed there is a reading at every look, and covered is not gone. A card or a pawn that is
covered is not `sure`: it gives what was last seen surely in its place, and its `age`, the seconds since then.
One that is in view, or was never seen, has an age of 0.

This is the only part of `vision` that the games import, so it stays free of OpenCV and NumPy.

A *look* is one processed camera frame; there are up to five a second.
"""

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

Point = tuple[float, float]
Outline = tuple[Point, ...]


def centre_of(outline: Outline) -> Point | None:
    if not outline:
        return None
    return sum(x for x, _ in outline) / len(outline), sum(y for _, y in outline) / len(outline)


class Cause(StrEnum):
    """Why something could not be made out."""

    HIDDEN = "hidden"
    GLARE = "glare"
    SHEEN = "sheen"
    STRAY = "stray"
    DARK = "dark"
    BLURRED = "blurred"
    UNTAUGHT = "untaught"
    CLOSE_CALL = "close-call"
    GAP = "gap"
    END_HIDDEN = "end-hidden"
    OUT_OF_FRAME = "out-of-frame"
    NO_DECK = "no-deck"
    NOT_FOUND = "not-found"
    ON_LINE = "on-line"
    NOT_FLAT = "not-flat"
    MIRRORED = "mirrored"
    FADED = "faded"
    COCKED = "cocked"
    FALLEN = "fallen"


@dataclass(frozen=True, slots=True)
class Doubt:
    """One reason not to be sure.

    `part` is "row", "programme", "board" or a pawn's name; `index` counts that line's cards from 0.
    """

    cause: Cause
    part: str
    index: int | None = None
    at: Point | None = None


@dataclass(frozen=True, slots=True)
class Card:
    """A card, or a place in a line where one must lie. `label` is None if it could not be named.

    A doubtful card lists in `candidates` what it could be, best first; none means anything.
    """

    label: str | None
    outline: Outline = ()
    sure: bool = True
    candidates: tuple[str, ...] = ()
    age: float = 0.0


@dataclass(frozen=True, slots=True)
class Line:
    """Cards side by side. It is `whole` if both ends were seen and no card can be missing between them.

    It is `busy` while something moves over it or beside its ends.
    """

    cards: tuple[Card, ...] = ()
    whole: bool = True
    busy: bool = False

    @property
    def labels(self) -> tuple[str | None, ...]:
        return tuple(card.label for card in self.cards)

    @property
    def sure(self) -> bool:
        return self.whole and all(card.sure for card in self.cards)


@dataclass(frozen=True, slots=True)
class CardsReading:
    """Loose cards, in reading order."""

    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class RowReading:
    """A row, from its back to the deck, and the programme, from the left of someone on its side.

    In the row `>` means towards the deck. While that end is unknown the row is not whole.
    """

    row: Line
    programme: Line
    deck: Outline | None = None
    doubts: tuple[Doubt, ...] = ()

    @property
    def sure(self) -> bool:
        return self.row.sure and self.programme.sure and not self.doubts


@dataclass(frozen=True, slots=True)
class Pawn:
    """Where a pawn's base stands. A `space` of None is off the board if sure, and not found if not.

    A doubtful pawn lists in `candidates` where it could be, best first; none means anywhere.
    """

    space: str | None
    sure: bool = True
    candidates: tuple[str, ...] = ()
    outline: Outline = ()
    age: float = 0.0
    lookalikes: tuple[str, ...] = ()
    """Other spaces, on which something looks enough like it to be taken for it while it is lifted."""


@dataclass(frozen=True, slots=True)
class SeenDie:
    """A die's top face. `value` is None where it is doubtful, and `cause` then says why.

    `at` and `side` are in pixels. `angle` is in degrees, from 0 to 90. `colour` is the body's, in CIE Lab.
    """

    value: int | None
    at: Point
    side: float = 0.0
    angle: float = 0.0
    colour: tuple[float, float, float] = (0.0, 0.0, 0.0)
    cause: Cause | None = None

    @property
    def outline(self) -> Outline:
        corners = (
            cmath.rect(self.side / math.sqrt(2), math.radians(self.angle + 45 + 90 * n)) for n in range(4)
        )
        return tuple((self.at[0] + corner.real, self.at[1] + corner.imag) for corner in corners)


@dataclass(frozen=True, slots=True)
class PawnsReading:
    """Every taught pawn, and the board's corners in the picture if it was found.

    It is `busy` while something moves over the board.
    """

    pawns: Mapping[str, Pawn]
    board: Outline | None = None
    doubts: tuple[Doubt, ...] = ()
    dice: tuple[SeenDie, ...] = ()
    """The dice that lie at rest in view."""
    drawn: Card | None = None
    """The face-up card that was last laid in view. Its label and candidates are the kit's ids for cards."""
    busy: bool = False

    @property
    def is_of_dice_alone(self) -> bool:
        """No board was looked for."""
        return not (self.pawns or self.board or self.doubts)

    @property
    def sure(self) -> bool:
        return not self.doubts and all(pawn.sure for pawn in self.pawns.values())


Reading = CardsReading | RowReading | PawnsReading
