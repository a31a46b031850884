"""Keep track of a game's two dice, searching only the places that have changed.

The network is unsure of some dice, above all a one, which looks like any spot on a tile. In a game there is
more to go by: such a *faint* find counts if it has just arrived, is not a pawn, has the colour of a die seen
before, and one of the two dice is missing.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.dice.finder import DiceFinder, FoundDie
from vision.dice.params import DICE, DiceParams
from vision.pictures import Picture
from vision.readings import Outline, Point, SeenDie
from vision.tracking.change import Change

_PAIR = 2


class DiceFollower:
    def __init__(self, params: DiceParams = DICE) -> None:
        self._params, self._finder = params, DiceFinder(params)
        self._found: list[FoundDie] = []
        self._lookalikes: list[FoundDie] = []
        """Faint finds that were there all along, such as a printed flower."""
        self._pair: Sequence[SeenDie] = ()
        """The last two dice that were clearly seen together. They give the size and the colours to expect."""

    def follow(
        self, picture: Picture, change: Change | None, sides: tuple[float, float], pawns: Sequence[Outline]
    ) -> tuple[SeenDie, ...]:
        """The dice from left to right. `sides` are the least and the most that any die may have, in pixels.

        With no `change` the whole picture is searched.
        """
        if change is None:
            self._search_all(picture, sides)
        else:
            self._search_changes(picture, change, sides)
        clear = [found.die for found in self._found if self._is_clear(found)]
        read = sorted((die for die in clear if die.value), key=lambda die: die.side)
        if len(read) == _PAIR and read[1].side < self._params.size_spread * read[0].side:
            self._pair = read
        likeliest = sorted(self._found, key=lambda found: -found.probability)
        faint = [found.die for found in likeliest[len(clear) :] if self._is_plausible(found.die, pawns)]
        return tuple(sorted(clear + faint[: max(_PAIR - len(clear), 0)], key=lambda die: die.at))

    def _search_all(self, picture: Picture, sides: tuple[float, float]) -> None:
        everything, before = self._finder.candidates(picture, sides), self._found
        self._found = [found for found in everything if self._is_clear(found) or _is_among(found, before)]
        self._lookalikes = [found for found in everything if found not in self._found]
        self._pair = ()

    def _search_changes(self, picture: Picture, change: Change, sides: tuple[float, float]) -> None:
        before = [_shifted(found, change.shift) for found in self._found]
        self._lookalikes = [_shifted(found, change.shift) for found in self._lookalikes]
        altered = change.without_refresh()
        if all(found.die.value or not self._is_clear(found) for found in before):
            change = altered  # The search is costly, so refreshed cells are read only if a die is in doubt.
        self._found = [found for found in before if not change.is_changed(found.die.outline)]
        for each in self._sides_to_try(sides):
            for found in self._in_changes(picture, change, each):
                has_arrived = altered.is_changed(found.die.outline) and not _is_among(found, self._lookalikes)
                is_wanted = self._is_clear(found) or has_arrived or _is_among(found, before)
                if is_wanted and not _is_among(found, self._found):
                    self._found.append(found)
            if len(self._found) != 1:  # Only a lone die is a sign that another was missed.
                break

    def _sides_to_try(self, sides: tuple[float, float]) -> list[tuple[float, float]]:
        """Once a pair of dice has been seen, one level of the pyramid is nearly always enough.

        The next smaller level is for a face that is seen at a slant, far out in the picture.
        """
        if not self._pair:
            return [sides]
        side, spread = sum(die.side for die in self._pair) / _PAIR, self._params.size_spread
        return [(side / spread, side * spread), (side / spread**3, side / spread)]

    def _in_changes(self, picture: Picture, change: Change, sides: tuple[float, float]) -> Iterator[FoundDie]:
        """A die that a change only touches is read again too, so the search reaches beyond the change."""
        reach = round(self._params.search_reach * sides[1])
        for left, top, right, bottom in change.boxes():
            x, y = max(left - reach, 0), max(top - reach, 0)
            in_part = self._finder.candidates(picture[y : bottom + reach, x : right + reach], sides)
            in_picture = (_shifted(found, (x, y)) for found in in_part)
            yield from (found for found in in_picture if change.is_changed(found.die.outline))

    def _is_clear(self, found: FoundDie) -> bool:
        return found.probability > self._params.keep_above

    def _is_plausible(self, die: SeenDie, pawns: Sequence[Outline]) -> bool:
        differences = (math.dist(die.colour, known.colour) for known in self._pair)
        to_pawns = (-cv2.pointPolygonTest(np.array(base, np.float32), die.at, True) for base in pawns)
        is_apart = min(to_pawns, default=math.inf) > self._params.apart * die.side
        return is_apart and min(differences, default=0) < self._params.same_colour


def _is_among(found: FoundDie, others: Sequence[FoundDie]) -> bool:
    return any(math.dist(found.die.at, other.die.at) < found.die.side / 2 for other in others)


def _shifted(found: FoundDie, by: Point) -> FoundDie:
    x, y = found.die.at
    return replace(found, die=replace(found.die, at=(x + by[0], y + by[1])))
