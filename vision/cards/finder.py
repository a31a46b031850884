"""Finding cards whose faces are not known yet, by their borders."""

import math
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from vision.cards.borders import Borders, Candidate
from vision.cards.choosing import Shapes
from vision.cards.contours import is_card_shaped, level_masks, quads_in
from vision.cards.geometry import Quad, area_of, from_top_left, outline_of, pose_of, reading_order, size_of
from vision.cards.islands import cards_by_print
from vision.cards.mending import mended
from vision.pictures import Picture
from vision.readings import Outline

WORKING_SIDE = 1280
SMALLEST_PICTURE = 32
LEVELS = tuple(np.linspace(0.06, 0.94, 12))
LEAST_QUALITY = 0.3
SAME_CORNER = 1.5
MOST_SHAPES = 2500
# Where most cards have no border this plain, they are sought by their print, if enough can agree on a size.
PLAIN_BORDER = 0.78
FEWEST_ISLANDS = 4


def find_cards(picture: Picture, expected: int | None = None) -> list[Outline]:
    """Separate cards in reading order, each clockwise from its top left corner.

    `expected` helps to choose among doubtful shapes. It never adds or drops a plain card.
    """
    return [outline_of(quad) for quad in Finder(picture).cards(expected)]


class Finder:
    def __init__(self, picture: Picture) -> None:
        self._scale = max(1.0, max(picture.shape[:2]) / WORKING_SIDE)
        self._candidates: list[Candidate] = []
        self._seen = np.empty((0, 4, 2), np.float32)
        if min(picture.shape[:2]) / self._scale >= SMALLEST_PICTURE:
            shrink = 1 / self._scale
            small = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
            self._borders = borders = Borders(np.asarray(small, np.uint8))
            self._consider(borders, _contours(borders))
            shapes = Shapes(self._candidates)
            for size in shapes.main_sizes():
                self._consider(borders, _more_like(borders, shapes.corners[size[: (len(size) + 1) // 2]]))

    def cards(self, expected: int | None = None) -> list[Quad]:
        shapes = Shapes(self._candidates)
        cards = [Candidate(shapes.corners[card], shapes.quality[card]) for card in shapes.cards(expected)]
        if not self._candidates:
            return []
        sizes = [size_of(pose_of(shapes.corners[size[0]])) for size in shapes.main_sizes()]
        found = mended(self._borders, cards, sizes)
        plain = sum(card.quality > PLAIN_BORDER for card in cards)
        if expected and expected >= max(FEWEST_ISLANDS, 2 * plain):
            found = cards_by_print(self._borders, expected, found)
        quads = [self._in_picture(quad) for quad in found]
        return [quads[index] for index in reading_order(quads)]

    def shapes(self, least: float) -> list[Quad]:
        """Everything whose border shows at least so well, the largest first."""
        quads = (self._in_picture(each.corners) for each in self._candidates if each.quality >= least)
        return sorted(quads, key=area_of, reverse=True)

    def _in_picture(self, corners: Quad) -> Quad:
        return from_top_left(((corners + 0.5) * self._scale - 0.5).astype(np.float32))

    def _consider(self, borders: Borders, quads: Iterable[Quad]) -> None:
        for quad in quads:
            if len(self._seen) >= MOST_SHAPES or not is_card_shaped(quad) or self._is_seen(quad):
                continue
            self._seen = np.concatenate([self._seen, quad[None]])
            found = borders.snapped(quad)
            if (
                found.quality > 0.7 * LEAST_QUALITY
                and is_card_shaped(found.corners)
                and not self._is_seen(found.corners)
            ):
                found = borders.snapped(found.corners)
            if found.quality >= LEAST_QUALITY and is_card_shaped(found.corners):
                self._candidates.append(found)

    def _is_seen(self, quad: Quad) -> bool:
        return bool((np.abs(self._seen - quad).reshape(-1, 8).max(axis=1) < SAME_CORNER).any())


def _contours(borders: Borders) -> Iterator[Quad]:
    for mask in borders.masks():
        yield from quads_in(mask)
    for plane in cv2.split(borders.colour):
        for mask in level_masks(plane, LEVELS):
            yield from quads_in(mask)
    yield from borders.between_segments()


def _more_like(borders: Borders, models: Quad) -> list[Quad]:
    x, y = np.median(models[:, 1] - models[:, 0] + models[:, 2] - models[:, 3], axis=0)
    width, height = np.median([size_of(pose_of(corners)) for corners in models], axis=0)
    return borders.rectangles(width, height, math.atan2(y, x))
