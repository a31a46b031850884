"""A `Spread` is one picture of cards laid out for a guide, with each card's outline and, later, label."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.cards import cut_out, group_equal
from vision.cards.geometry import reading_order
from vision.pictures import Picture
from vision.readings import Outline, Point

_USUAL_CARD = (0.05, 0.07)  # in widths of the picture, for an outline with no other to copy


@dataclass(frozen=True, slots=True)
class LaidCard:
    """Cards that look the same share a `face`. `tint` is the colour that the card seems to have."""

    outline: Outline
    label: str | None = None
    face: int | None = None
    tint: str | None = None


@dataclass(frozen=True, slots=True)
class Spread:
    part: str
    picture: str
    cards: tuple[LaidCard, ...]

    @property
    def labels(self) -> tuple[str | None, ...]:
        return tuple(card.label for card in self.cards)

    def card_at(self, point: Point) -> int | None:
        for index, card in enumerate(self.cards):
            if cv2.pointPolygonTest(np.array(card.outline, np.float32), point, measureDist=False) >= 0:
                return index
        return None

    def labelled(self, labels: Sequence[str | None]) -> "Spread":
        cards = (replace(card, label=label) for card, label in zip(self.cards, labels, strict=True))
        return replace(self, cards=tuple(cards))

    def with_card(self, index: int, card: LaidCard) -> "Spread":
        return replace(self, cards=(*self.cards[:index], card, *self.cards[index + 1 :]))

    def without(self, index: int) -> "Spread":
        return replace(self, cards=self.cards[:index] + self.cards[index + 1 :])

    def with_outline_at(self, point: Point, picture_width: int) -> "Spread":
        """The new outline has the shape of the nearest."""
        shapes = [np.array(card.outline) for card in self.cards]
        usual = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * _USUAL_CARD * picture_width
        shape = min(shapes, key=lambda each: float(np.hypot(*(each.mean(axis=0) - point))), default=usual)
        added = LaidCard(as_outline(shape - shape.mean(axis=0) + point))
        return replace(self, cards=(*self.cards, added)).in_reading_order()

    def in_reading_order(self) -> "Spread":
        order = reading_order([np.array(card.outline, np.float32) for card in self.cards])
        return replace(self, cards=tuple(self.cards[index] for index in order))


def as_outline(corners: np.typing.ArrayLike) -> Outline:
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in np.asarray(corners))


def is_card_shaped(outline: Outline) -> bool:
    corners = np.array(outline, np.float32)
    return bool(cv2.isContourConvex(corners)) and cv2.contourArea(corners, oriented=True) > 100


def equal_cards(pictures: Sequence[tuple[Picture, Sequence[Outline]]]) -> list[list[int]]:
    """Groups of cards that look the same, as indices that run on through all the pictures."""
    strips, outlines, top = [], [], 0
    width = max((picture.shape[1] for picture, _ in pictures), default=0)
    for picture, cards in pictures:
        strips.append(np.pad(picture, ((0, 0), (0, width - picture.shape[1]), (0, 0))))
        outlines += [as_outline(np.add(outline, (0, top))) for outline in cards]
        top += len(picture)
    return group_equal(np.concatenate(strips), outlines) if outlines else []


def close_ups(picture: Picture, spread: Spread) -> list[Picture]:
    return [cut_out(picture, card.outline) for card in spread.cards]
