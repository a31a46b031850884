"""Change by place: frame differencing, cell by cell, on registered thumbnails with the light taken out.

Each frame is compared with the *reference*, which shows every cell as it was when last read, and with the
frame before it. A cell that matches the reference is in view and known. One that differs is *changed* if
it is steady, and otherwise *moving*.
"""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, uint8s
from vision.imaging.filters import square
from vision.pictures import Picture
from vision.readings import Point
from vision.tracking.change import Cells
from vision.tracking.light import NEUTRAL, cell_side, separated, thumbnail_of, without_bands
from vision.tracking.objects import ArmFilter, CellObjects
from vision.tracking.params import PARAMS
from vision.tracking.registration import SwayEstimator


@dataclass(frozen=True, eq=False)
class Differences:
    """What one frame shows."""

    changed: Cells
    """Differs from the reference, and is steady."""
    moving: Cells
    """Differs from the reference, and is not steady yet."""
    motion: Cells
    """Differs from the frame before."""
    shift: Point
    """How far the table has slid from the reference, in the picture's pixels."""
    knocked: bool = False
    """The camera or the whole table has moved, so that the reference is of no more use."""


class _Thumbnail(NamedTuple):
    """A frame as `light.separated` gives it."""

    detail: Bytes
    contrast: Bytes
    """The local maximum less the local minimum of `detail`, which is high at edges."""
    weights: Bytes

    @classmethod
    def of(cls, detail: Bytes, weights: Bytes) -> "_Thumbnail":
        return cls(detail, uint8s(cv2.morphologyEx(detail, cv2.MORPH_GRADIENT, square(3))), weights)


class ChangeDetector:
    """Compares one camera's frames with a first one, which is the reference until `accept` revises it."""

    def __init__(self, picture: Picture, now: float) -> None:
        self.cell = cell_side(picture)
        self._picture = picture
        self._latest = _Thumbnail.of(*separated(thumbnail_of(picture)))
        self._reference = _Thumbnail(*(plane.copy() for plane in self._latest))
        self._estimator = SwayEstimator(self._reference.detail)
        height, width = self._latest.detail.shape[:2]
        self.shape = height // 2, width // 2
        """Rows and columns of cells."""
        self._arms = ArmFilter(self.shape, now)
        self._differs = False

    def compare(self, picture: Picture, now: float) -> Differences:
        nothing = np.zeros(self.shape, bool)
        previous = self._latest
        is_fresh = picture is not self._picture  # A recording may show one picture for many looks.
        if is_fresh and not self._register(picture):
            return Differences(nothing, ~nothing, ~nothing, (0, 0), knocked=True)
        different = _differing(self._reference, self._latest)
        x, y = (pixels * self.cell / 2 for pixels in self._estimator.sway.shift)
        differed, self._differs = self._differs, bool(different.any())
        if not (differed or self._differs):  # Both frames are like the reference, and so like each other.
            return Differences(nothing, nothing, nothing, (x, y))
        motion = _differing(previous, self._latest) if is_fresh else nothing
        if motion.any():
            motion = CellObjects(motion).cells & motion
        objects = CellObjects(different)
        moving = self._arms.held_back(objects, motion, now)
        knocked = cv2.countNonZero(objects.cells.view(np.uint8)) > PARAMS.most_changed * different.size
        return Differences(objects.cells & ~moving, moving, motion, (x, y), knocked)

    def accept(self, cells: Cells) -> None:
        """These cells have been read: the latest frame becomes their reference."""
        for latest, reference in zip(self._latest, self._reference, strict=True):
            mask = cv2.resize(cells.view(np.uint8), latest.shape[1::-1], interpolation=cv2.INTER_NEAREST)
            cv2.copyTo(latest, mask, reference)

    def _register(self, picture: Picture) -> bool:
        """Make the picture the latest frame. False if it cannot be lined up with the reference."""
        if picture.shape != self._picture.shape:
            return False
        thumbnail = thumbnail_of(picture)
        detail, weights = separated(thumbnail)
        sway = self._estimator.update(detail, self._reference.detail)
        self._picture = picture
        detail = without_bands(sway.undone(detail), self._reference.detail, thumbnail)
        self._latest = _Thumbnail.of(detail, weights)
        return not sway.is_knock


def _differing(one: _Thumbnail, other: _Thumbnail) -> Cells:
    """The cells whose mean difference, in any channel, is more than noise and their edges explain."""
    difference = cv2.absdiff(one.detail, other.detail)
    counts = cv2.calcHist([difference[::4]], [1], None, [256], [0, 256]).ravel().cumsum()
    noise = np.interp(counts[-1] / 2, counts, np.arange(256) + 0.5)
    enough = min(max(PARAMS.noise_multiple * noise, PARAMS.least_change), PARAMS.certain_change)
    excess = cv2.addWeighted(difference, 1, cv2.min(one.contrast, other.contrast), -PARAMS.edge_tolerance, 0)
    by_cell = cv2.resize(excess, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    by_cell = cv2.multiply(by_cell, cv2.max(one.weights, other.weights), scale=1 / NEUTRAL)
    return np.asarray(cv2.inRange(by_cell, np.zeros(3), np.full(3, enough // 1)) == 0, bool)
