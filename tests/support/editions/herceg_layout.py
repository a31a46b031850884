"""Where the cards of a Herceg table lie, in millimetres, when laid tidily or with children's habits."""

import math
from dataclasses import dataclass

import numpy as np

from tests.support.editions.shots import seeded

LONGEST_ROW, LONGEST_PROGRAMME, SHORT_LINE = 12, 10, 5
HABITS = ("curved", "askew", "gaps", "overlapping", "two-lines", "slanting", "deck-aside", "piles", "turned")
EVERYTHING = ("curved", "askew", "gaps", "slanting", "piles", "turned")


@dataclass(frozen=True)
class Spot:
    """A centre on the table, and a clockwise turn in degrees."""

    at: tuple
    turn: float = 0.0


class Layout:
    """The slots of one view. A slot never moves, so only what differs in the game differs in the picture.

    `way` is 1 if the finish is on the right. `piles` holds a spot and a number of cards for each hand.
    """

    def __init__(self, cards, rng, key, habits=()):
        self._habits, self._cards, self._key = frozenset(habits), cards, key
        width, height = cards.row_size
        self.way, self._pitch = rng.choice((-1, 1)), width * rng.uniform(1.04, 1.13)
        self._row_y, self._programme_y = -height * 0.7, height * rng.uniform(0.65, 1.2)
        self._deck_x = self.way * self._pitch * (LONGEST_ROW / 2 + 0.3)
        self._deck_step, self._first_x = rng.uniform(1.25, 1.6), -self._pitch * rng.uniform(3.6, 5.2)

        rng = seeded("habits", key)
        self._bend = rng.choice((-1, 1)) * rng.uniform(0.012, 0.025) / self._pitch * ("curved" in habits)
        self._slant = rng.choice((-1, 1)) * rng.uniform(8, 18) * ("slanting" in habits)
        self._programme = self._programme_spots()
        self.deck = self._deck_spot(rng)
        self.piles = self._piles(rng) if "piles" in habits else []

    @property
    def extent(self):
        """The corners of the part of the table that the camera must show."""
        width, height = self._pitch * (LONGEST_ROW + 2) / 2, self._cards.row_size[1]
        corners = [(-width, -1.45 * height), (width, 1.85 * height)]
        if self._habits:
            spots = [self.deck, self.row(LONGEST_ROW - 1), *self._programme]
            reach = 1.5 * self._cards.row_size.max()
            corners += [np.add(spot.at, side * reach) for spot in spots for side in (-1, 1)]
        (left, top), (right, bottom) = np.min(corners, axis=0), np.max(corners, axis=0)
        return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])

    def row(self, slot):
        """Slots count from the deck."""
        steps = self._deck_step + sum(self._spacing("row", n) for n in range(slot))
        return self._untidy(self._deck_x - self.way * self._pitch * steps, self._row_y, 0, ("row", slot))

    def programme(self, slot):
        return self._programme[slot]

    def _spacing(self, line, slot):
        rng = seeded("spacing", self._key, line, slot)
        if "overlapping" in self._habits:
            return rng.uniform(0.85, 0.95)
        return 1 + max(rng.uniform(-0.2, 0.45), 0) * ("gaps" in self._habits)

    def _untidy(self, x, y, turn, slot):
        rng = seeded("untidy", self._key, slot)
        if "askew" in self._habits:
            y, turn = y + self._cards.row_size[1] * rng.uniform(-0.15, 0.15), turn + rng.uniform(-16, 16)
        return Spot((x, y + self._bend * x * x), turn + math.degrees(math.atan(2 * self._bend * x)))

    def _programme_spots(self):
        size = self._cards.programme_size
        roomy = self._pitch / self._cards.row_size[0]
        spots, along, down = [], -size[0] * roomy / 2, 0.0
        for slot in range(LONGEST_PROGRAMME):
            rng = seeded("turned", self._key, slot)
            quarters = rng.choice((0, 0, 1, 2, 3)) * ("turned" in self._habits)
            if slot == SHORT_LINE and "two-lines" in self._habits:
                along, down = -size[0] * roomy / 2, size[1] * rng.uniform(1.1, 1.3)
            step = size[quarters % 2] * roomy * self._spacing("programme", slot)
            spots.append((along + step / 2, down, 90 * quarters))
            along += step
        slope = math.tan(math.radians(self._slant))
        clear = max(-slope * spots[-1][0], 0) + 0.15 * size.max() * bool(self._habits & {"turned", "askew"})
        return [
            self._untidy(
                self._first_x + x * math.cos(math.radians(self._slant)),
                self._programme_y + y + clear + slope * x,
                turn + self._slant,
                ("programme", slot),
            )
            for slot, (x, y, turn) in enumerate(spots)
        ]

    def _deck_spot(self, rng):
        spot = self._untidy(self._deck_x, self._row_y, 0, "deck")
        if "deck-aside" not in self._habits:
            return spot
        aside = self._cards.row_size[1] * rng.uniform(0.7, 1.3)
        return Spot((spot.at[0], spot.at[1] - aside), rng.uniform(-90, 90))

    def _piles(self, rng):
        reach = self._cards.row_size.max()
        lowest = max(spot.at[1] for spot in self._programme)
        places = [(x, self._row_y + self._bend * x * x - 2.1 * reach) for x in np.array([-4, 0, 4]) * reach]
        places.append((rng.uniform(-3, 3) * reach, lowest + 1.7 * reach))
        return [
            (Spot((x + rng.uniform(-20, 20), y + rng.uniform(-8, 8)), rng.uniform(0, 360)), rng.randint(2, 4))
            for x, y in places
        ]
