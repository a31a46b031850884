"""The table's geometry, learnt from the cards on it, whose shapes are known.

Points and directions on the table are complex numbers, so that dividing by a direction gives
"ahead" as the real part and "clockwise of it" as the imaginary part.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from heapq import nsmallest
from typing import Self

import numpy as np

from vision.cards.geometry import Pose, flattened
from vision.imaging.arrays import Floats
from vision.rows.edition import FoundCard, Suit


@dataclass(frozen=True, eq=False)
class Rectangle:
    """On the table. `heading` has length 1, and `width` is measured along it."""

    centre: complex
    heading: complex
    width: float
    height: float

    @property
    def unit(self) -> float:
        """The side of a square of this area."""
        return math.sqrt(self.width * self.height)

    def offset(self, other: "Rectangle") -> complex:
        """How far the other's centre lies ahead, and clockwise."""
        return (other.centre - self.centre) / self.heading

    def moved(self, by: complex, wider: float = 1.0, taller: float = 1.0) -> "Rectangle":
        return Rectangle(
            self.centre + by * self.heading, self.heading, self.width * wider, self.height * taller
        )


@dataclass(frozen=True, eq=False)
class PlacedCard(Rectangle):
    """A card, whose face's top lies `quarter_turns` clockwise of the rectangle's."""

    card: FoundCard
    quarter_turns: int = 0

    def facing(self, direction: complex) -> Self:
        """The same card, with the heading of its four that is nearest to a direction."""
        turns = round(cmath.phase(self.heading / direction) / (math.pi / 2)) % 4
        if not turns:
            return self
        width, height = (self.height, self.width) if turns % 2 else (self.width, self.height)
        heading, total = self.heading / 1j**turns, (self.quarter_turns + turns) % 4
        return replace(self, heading=heading, width=width, height=height, quarter_turns=total)


class TablePlane:
    """One affine map for the whole table. Perspective is left as a change of size from card to card."""

    def __init__(self, cards: Sequence[FoundCard]) -> None:
        shape = _mean_shape([card.frame for card in cards])
        self._to_picture = shape / math.sqrt(np.linalg.det(shape))
        self._to_table = np.linalg.inv(self._to_picture)

    def placed(self, card: FoundCard) -> PlacedCard:
        xs, ys = (self._to_table @ flattened(card.match.pose)[:2]).tolist()
        across, down, centre = map(complex, xs, ys)
        heading = across / abs(across) + down / abs(down) / 1j
        return PlacedCard(centre, heading / abs(heading), abs(across), abs(down), card)

    def pose(self, area: Rectangle) -> Pose:
        columns = np.array([area.heading * area.width, area.heading * 1j * area.height, area.centre])
        return np.array([*(self._to_picture @ (columns.real, columns.imag)), (0, 0, 1)])


def frame_at(cards: Sequence[FoundCard], suit: Suit, centre: Floats, direction: Floats) -> Pose:
    """The frame that a card of a suit would have at a pixel, if it pointed in a direction in the picture.

    It is the mean of the nearest cards' frames. A pile is raised above the table, and the kit knows the
    two suits' relative size only roughly, so such cards count as further off.
    """
    pixel = centre.tolist()

    def distance(card: FoundCard) -> float:
        is_model = card.suit is suit and not (card.is_back or card.match.cause)
        return math.dist(card.centre, pixel) * (1 if is_model else 2)

    shape = _mean_shape(
        [card.frame * (suit.scale / card.suit.scale) for card in nsmallest(3, cards, distance)]
    )
    (a, b), (_, d) = shape.tolist()
    right, down = direction.tolist()
    way = complex(d * right - b * down, a * down - b * right)
    x, y = way.real / abs(way), way.imag / abs(way)
    return np.array(
        [[a * x + b * y, b * x - a * y, pixel[0]], [b * x + d * y, d * x - b * y, pixel[1]], [0, 0, 1]]
    )


def _mean_shape(frames: Sequence[Pose]) -> Floats:
    """The mean of some frames' axes, whatever their rotations: the square root of their mean metric."""
    axes = np.concatenate([frame[:2, :2] for frame in frames], axis=1)
    (a, b), (_, d) = (axes @ axes.T / len(frames)).tolist()
    root = math.sqrt(a * d - b * b)
    return np.divide([[a + root, b], [b, d + root]], math.sqrt(a + d + 2 * root))
