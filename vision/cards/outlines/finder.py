"""Find cards whose faces are not known: propose shapes, snap them to their borders, and choose among them."""

import math
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from vision.cards.geometry import Quad, from_top_left, pose_of, reading_order, size_of
from vision.cards.outlines.borders import Borders
from vision.cards.outlines.choosing import ScoredShapes
from vision.cards.outlines.contours import distinct, is_card_shaped, level_masks, quads_in
from vision.cards.outlines.merging import merged
from vision.cards.params import BORDER, CONTOUR, OUTLINE, PROPOSAL
from vision.cards.pyramid import Pyramid
from vision.imaging.geometry import area_of, outline_of
from vision.pictures import Picture
from vision.readings import Outline

_SAME_CORNER = BORDER.reach / 2  # Pixels. Shapes whose corners are all this near snap to the same border.


def find_cards(picture: Picture, expected: int | None = None) -> list[Outline]:
    """Separate cards in reading order, each clockwise from its top left corner.

    `expected` says that this is a lesson: so many cards, in rows and mostly of one size. It helps to choose
    among doubtful shapes, but never adds or drops a plain card.
    """
    return [outline_of(quad) for quad in OutlineFinder(Pyramid(picture)).cards(expected)]


class OutlineFinder:
    """Works on the picture shrunk to a `scale`, and answers in the picture's own pixels.

    A reader, which can also find a card by its artwork, need not be as `thorough` as a lesson must.
    """

    def __init__(self, pyramid: Pyramid, scale: float | None = None, *, thorough: bool = True) -> None:
        self._scale = scale or min(1, PROPOSAL.working_sides[1] / max(pyramid.width, pyramid.height))
        self._proposed = np.empty((0, 4, 2), np.float32)
        self._shapes = ScoredShapes(self._proposed, np.empty(0, np.float32))
        self._borders: Borders | None = None
        if min(pyramid.width, pyramid.height) * self._scale >= CONTOUR.shortest_side * 2:
            self._borders = borders = Borders(pyramid.scaled(self._scale))
            self._consider(borders, _contours(borders, thorough=thorough))
            models = [self._shapes.corners[size[: (len(size) + 1) // 2]] for size in self._shapes.main_sizes]
            self._consider(borders, (quad for each in models for quad in _more_like(borders, each)))

    def cards(self, expected: int | None = None) -> list[Quad]:
        chosen = self._shapes.cards(expected)
        found = self._shapes.corners[chosen]
        if expected and self._borders:
            found = merged(self._borders, found, self._shapes.quality[chosen], expected)
        quads = [self._in_picture(quad) for quad in found]
        return [quads[index] for index in reading_order(quads)]

    def shapes(self, least: float) -> list[Quad]:
        """Everything whose border shows at least so well, the largest first."""
        quads = map(self._in_picture, self._shapes.corners[self._shapes.quality >= least])
        return sorted(quads, key=area_of, reverse=True)

    def _in_picture(self, corners: Quad) -> Quad:
        return from_top_left(((corners + 0.5) / self._scale - 0.5).astype(np.float32))

    def _consider(self, borders: Borders, proposals: Iterable[Quad]) -> None:
        """Snap the new proposals to their borders, and keep those that show well enough."""
        quads = np.array(list(proposals), np.float32).reshape(-1, 4, 2)
        known = len(self._proposed)
        quads = np.concatenate([self._proposed, quads[is_card_shaped(quads)]])
        self._proposed = quads[distinct(quads, _SAME_CORNER)][: OUTLINE.most_shapes]
        quads = self._proposed[known:]
        corners, quality = borders.snapped(quads)
        # A shape that has moved far may have further to go.
        again = (np.abs(corners - quads).max(axis=(1, 2)) >= _SAME_CORNER) & is_card_shaped(corners)
        again &= quality > OUTLINE.least_quality * 2 / 3
        corners[again], quality[again] = borders.snapped(corners[again])
        good = (quality >= OUTLINE.least_quality) & is_card_shaped(corners)
        self._shapes = ScoredShapes(
            np.concatenate([self._shapes.corners, corners[good]]),
            np.concatenate([self._shapes.quality, quality[good]]),
        )


def _contours(borders: Borders, *, thorough: bool) -> Iterator[Quad]:
    """Shapes from masks of edges, from thresholds of each colour plane, and from pairs of straight edges."""
    levels = OUTLINE.levels if thorough else OUTLINE.levels // 2
    shares = tuple(np.linspace(0, 1, levels + 2)[1:-1])
    yield from quads_in(borders.masks())
    yield from quads_in(mask for plane in cv2.split(borders.colour) for mask in level_masks(plane, shares))
    if thorough:
        yield from borders.between_segments()


def _more_like(borders: Borders, models: Quad) -> Quad:
    """More places for a rectangle of the models' median size and direction."""
    x, y = np.median(models[:, 1] - models[:, 0] + models[:, 2] - models[:, 3], axis=0)
    width, height = np.median([size_of(pose_of(corners)) for corners in models], axis=0)
    return borders.rectangles(width, height, math.atan2(y, x))
