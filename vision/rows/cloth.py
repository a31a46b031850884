"""Telling bare table from whatever might hide a card, on a cloth that was never taught."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.colour import OPPONENT
from vision.cards.geometry import Floats, Pose, Quad, centre_of, corners_of, moved, size_of
from vision.cards.scene import Scene
from vision.cards.sweep import Span, area_of_stretch
from vision.pictures import Picture

CELL = 4
CELLS_A_CARD = 6
WINDOW = np.ones((3, 3), np.uint8)
# How far the table is studied beyond the outermost cards and to the row's sides, in cards.
REGION = (3.0, 4.5)
LEAST_BEYOND = 1.8
# The table is cut into strips across the row. A hand reaches into three at most.
STRIPS, AGREEING_STRIPS = 8, 4
SAMPLES_A_STRIP = 80
LOG = np.log(np.arange(256) + 4).astype(np.float32)
FINEST = 0.004
# The least difference that means anything in: lightness, saturation, hue, grain one way and the other,
# coloured grain, and the sharpest edge. Shadow and sheen change the first two a great deal.
LEAST_SPREAD = np.array([0.45, 0.02, 0.015, 0.3, 0.3, 0.35, 0.35], np.float32)
SATURATION_SPREAD = 0.12
ODD, STRANGE = 1.25, 2.1
SHARPER, SMOOTHER = 0.6, 1.0
THING_REACH = 9

Mask = NDArray[np.uint8]


@dataclass(frozen=True)
class Thing:
    """Its `length` is in the side of a square as large as a row card. It `runs_out` of what was studied."""

    length: float
    runs_out: bool


class Cloth:
    """The table is whatever looks alike in several places around the row. An arm is only in one.

    A patch of sheen is also only in one place, but it has no edge, and a thing that lies on the table has.
    """

    def __init__(self, scene: Scene, row: Sequence[Pose], cards: Sequence[Pose]) -> None:
        first, last = (centre_of(pose) for pose in (row[0], row[-1]))
        unit = float(np.sqrt(np.prod(size_of(row[len(row) // 2]))))
        cos, sin = along = (last - first) / np.hypot(*(last - first))
        places = [(centre_of(pose) - first) @ along for pose in cards]
        x, y = first + along * (min(places) + max(places)) / 2
        frame = np.array([[cos * unit, -sin * unit, x], [sin * unit, cos * unit, y], [0, 0, 1]])
        columns = round(((max(places) - min(places)) / unit + 2 * REGION[0]) * CELLS_A_CARD)
        rows = round(2 * REGION[1] * CELLS_A_CARD)
        to_cells = np.array(
            [[CELLS_A_CARD, 0, (columns - 1) / 2], [0, CELLS_A_CARD, (rows - 1) / 2], [0, 0, 1]]
        )
        self.area = moved(frame, 0, 0, columns / CELLS_A_CARD, rows / CELLS_A_CARD)
        self._to_cells = to_cells @ np.linalg.inv(frame)
        free = np.zeros((rows, columns), np.uint8)
        self._fill(free, scene.corners, 1)
        self._verge = cv2.erode(free, WINDOW, iterations=2, borderValue=(0,)) == 0
        for pose in cards:
            self._fill(free, corners_of(pose), 0)
        self._free = cv2.erode(free, WINDOW).astype(bool)
        patch = scene.cut(frame, (CELL * CELLS_A_CARD,) * 2, (columns * CELL, rows * CELL))
        self._things = _things(_looks(patch), self._free) if self._free.any() else np.zeros_like(free)

    def surrounds(self, cards: Sequence[Pose]) -> bool:
        """Whether it reaches far enough past these cards to show where their lines end."""
        centres = cv2.perspectiveTransform(np.array([[centre_of(pose) for pose in cards]]), self._to_cells)
        beyond = np.minimum(centres, self._free.shape[::-1] - centres)[0, :, 0] / CELLS_A_CARD
        return bool(beyond.min() > LEAST_BEYOND)

    def covered(self, frame: Pose, across: Span, down: Span) -> float:
        """The share of a stretch, given in cards, on which something unknown lies."""
        things = self._things[self._stretch(frame, across, down) & self._free]
        return float(things.mean()) if len(things) else 0.0

    def most_covered(self, frame: Pose, across: Span, down: Span, side: float) -> tuple[float, Pose]:
        """The same for the worst square of so many cards with its centre in the stretch, and its place."""
        cells = max(1, round(side * CELLS_A_CARD))
        shares = cv2.blur(self._things.astype(np.float32), (cells, cells)) * self._stretch(
            frame, across, down
        )
        _, share, _, (x, y) = cv2.minMaxLoc(shares)
        place = frame.copy()
        place[:, 2] = np.linalg.solve(self._to_cells, (x, y, 1))
        return share, place

    def thing_at(self, place: Pose) -> Thing:
        _, things = cv2.connectedComponents(self._things)
        under = np.asarray(things, np.intp)[self._stretch(place, (-0.5, 0.5), (-0.5, 0.5))]
        if not under.any():
            return Thing(0, runs_out=False)
        own = things == np.bincount(under[under > 0]).argmax()
        length = max(cv2.minAreaRect(np.argwhere(own).astype(np.float32))[1]) / CELLS_A_CARD
        return Thing(length, runs_out=bool((own & self._verge).any()))

    def clear(self, cards: Sequence[Pose]) -> None:
        """Takes note of more cards that are known, and so hide nothing."""
        for pose in cards:
            self._fill(self._things, corners_of(moved(pose, 0, 0, 1.4, 1.4)), 0)

    def _stretch(self, frame: Pose, across: Span, down: Span) -> NDArray[np.bool_]:
        mask = np.zeros(self._free.shape, np.uint8)
        self._fill(mask, corners_of(area_of_stretch(frame, across, down)), 1)
        return mask.astype(bool)

    def _fill(self, mask: Mask, corners: Quad, value: int) -> None:
        cells = cv2.perspectiveTransform(corners[None], self._to_cells)
        cv2.fillConvexPoly(mask, np.rint(np.multiply(cells, 16)).astype(np.int32), (value,), shift=4)


def _looks(patch: Picture) -> Floats:
    """For the window around each cell, its colour and texture in units of how much the table's own vary."""

    def by_cell(plane: Floats) -> Floats:
        return np.asarray(
            cv2.resize(plane, None, fx=1 / CELL, fy=1 / CELL, interpolation=cv2.INTER_AREA), np.float32
        )

    colour = np.asarray(cv2.transform(cv2.LUT(patch, LOG), OPPONENT), np.float32)
    along, across = (by_cell(np.abs(colour - cv2.blur(colour, size))) for size in ((3, 1), (1, 3)))
    grains = np.dstack([along[..., 0], across[..., 0], (along + across)[..., 1:].sum(axis=2) / 2])
    sharpest = cv2.dilate(grains.sum(axis=2), WINDOW)
    textures = np.log(np.dstack([cv2.blur(grains, WINDOW.shape), sharpest]) + FINEST)
    means = np.asarray(cv2.blur(by_cell(colour), WINDOW.shape), np.float32)
    red, blue = np.median(means[::3, ::3, 1:], axis=(0, 1))
    saturation, hue = float(np.hypot(red, blue)), float(np.arctan2(blue, red))
    means[..., 1:] = means[..., 1:] @ np.array(
        [[np.cos(hue), -np.sin(hue)], [np.sin(hue), np.cos(hue)]], np.float32
    )
    looks = np.dstack([means, textures])
    steps = np.median(np.abs(looks[3::3, ::2] - looks[:-3:3, ::2]), axis=(0, 1))
    least = LEAST_SPREAD + np.eye(len(LEAST_SPREAD))[1] * SATURATION_SPREAD * saturation
    return np.asarray(looks / np.maximum(0.6 * steps, least), np.float32)


def _strangeness(looks: Floats, free: NDArray[np.bool_]) -> Floats:
    """How far each window is from the nearest in several strips of the table."""
    strips = np.nonzero(free)[1] * STRIPS // free.shape[1]
    seen = looks[free] - looks[free].mean(axis=0)
    asked = np.ascontiguousarray(np.c_[seen, np.ones(len(seen), np.float32)].T)
    nearest = []
    for strip in np.unique(strips):
        own = seen[strips == strip]
        samples = own[np.linspace(0, len(own) - 1, SAMPLES_A_STRIP).astype(int)]
        nearest.append((np.c_[-2 * samples, (samples**2).sum(axis=1)] @ asked).min(axis=0))
    agreed = np.sort(nearest, axis=0)[min(AGREEING_STRIPS, len(nearest)) - 1]
    strangeness = np.zeros(free.shape, np.float32)
    strangeness[free] = np.sqrt(np.maximum(agreed + (seen**2).sum(axis=1), 0))
    return strangeness


def _things(looks: Floats, free: NDArray[np.bool_]) -> Mask:
    """Whatever is odd, near something strange that has an edge or lacks the cloth's pattern."""
    strangeness = _strangeness(looks, free)
    edges = (looks[..., -1] - np.median(looks[..., -1][free])) * LEAST_SPREAD[-1]
    certain = ((strangeness > STRANGE) & ((edges > SHARPER) | (edges < -SMOOTHER))).astype(np.uint8)
    things = np.asarray(cv2.morphologyEx(certain, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)), np.uint8)
    for _ in range(THING_REACH):
        things = np.logical_and(cv2.dilate(things, WINDOW), strangeness > ODD).astype(np.uint8)
    return np.asarray(cv2.morphologyEx(things, cv2.MORPH_CLOSE, WINDOW), np.uint8)
