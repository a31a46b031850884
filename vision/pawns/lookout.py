"""Tells where the board looks different from when it was last read, in a picture from the same pose."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, Mask, floats, rows_at
from vision.pawns.background import VERGE
from vision.pawns.reference import PITCH, ReferenceBoard
from vision.pawns.slip import DriftEstimator
from vision.pawns.warp import BoardWarp
from vision.pawns.window import Window, windows_around

# A place has changed if it differs by this many times the usual difference, within these levels.
# They are summed over the three channels.
_NOISE_MULTIPLE = 4
_LEAST_CHANGE, _CERTAIN_CHANGE = 16, 45
_MOST_SLIP = 0.01 * PITCH
# The share of an edge's contrast that shows when the board slips by too little to need a new pose.
_TREMBLE = 3 * 0.05
_MOST_DRIFT = 1.35
_DARKEST, _BRIGHTEST = 12, 235
_PROBES = 800
_REACH = PITCH // 4
_WINDOW_OVERHEAD = 7 * PITCH**2
_LARGEST_MOVE = 28 * PITCH**2
_MOST_WORK = 60 * PITCH**2
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Difference:
    """The `windows` that have changed, besides a `drift` in each channel's exposure."""

    windows: list[Window]
    drift: Floats
    reduced: Bytes
    thumbnail: Bytes


class Lookout:
    """Each place is compared with how it looked when it was read, so a slow change adds up."""

    def __init__(self, reference: ReferenceBoard, warp: BoardWarp, picture: Bytes) -> None:
        self._warp, self._shape = warp, picture.shape
        self._known = warp.thumbnail(warp.reduced(picture))
        self._allowance = _allowance(self._known)
        self._gauge = DriftEstimator(self._known, reference.inside[::2, ::2])
        self._watched = reference.to_nearest_space_at_half_size <= VERGE
        road = np.flatnonzero(reference.road[::2, ::2])
        self._probes = road[:: len(road) // _PROBES + 1]

    def difference(self, picture: Bytes) -> Difference | None:
        """None if too much has changed to read it in parts: the pose, the light, or a hand has come."""
        if picture.shape != self._shape:
            return None
        reduced = self._warp.reduced(picture)
        thumbnail = self._warp.thumbnail(reduced)
        drift = self._drift(thumbnail)
        if drift is None or 2 * self._gauge.slip(thumbnail, drift) > _MOST_SLIP:
            return None
        windows = windows_around(self._changed(thumbnail, drift), _REACH, _WINDOW_OVERHEAD)
        areas = [window.area for window in windows]
        if max(areas, default=0) > _LARGEST_MOVE or sum(areas) + len(areas) * _WINDOW_OVERHEAD > _MOST_WORK:
            return None
        return Difference(windows, drift, reduced, thumbnail)

    def accept(self, difference: Difference) -> None:
        for window in difference.windows:
            part = _exposed(window.cut(difference.thumbnail, 2), 1 / difference.drift)
            self._known[window.slices(2)] = part
            self._allowance[window.slices(2)] = _allowance(part)

    def _drift(self, thumbnail: Bytes) -> Floats | None:
        before, after = (floats(rows_at(each, self._probes)) for each in (self._known, thumbnail))
        usable = (before.min(axis=0) > _DARKEST) & (np.maximum(before, after).max(axis=0) < _BRIGHTEST)
        if usable.mean() < 0.05:
            return None
        drift = floats(np.median(after[:, usable] / before[:, usable], axis=1))
        return drift if drift.min() > 1 / _MOST_DRIFT and drift.max() < _MOST_DRIFT else None

    def _changed(self, thumbnail: Bytes, drift: Floats) -> Mask:
        # The darker is brightened to match, so that highlights are clipped in both alike.
        if drift.mean() > 1:
            difference = cv2.absdiff(_exposed(self._known, drift), thumbnail)
        else:
            difference = cv2.absdiff(self._known, _exposed(thumbnail, 1 / drift))
        blue, green, red = cv2.split(difference)
        change = cv2.blur(cv2.add(cv2.add(blue, green), red), (3, 3))
        usual = np.sort(change.take(self._probes), kind="stable")[: len(self._probes) * 3 // 4].mean()
        enough = min(max(_NOISE_MULTIPLE * float(usual), _LEAST_CHANGE), _CERTAIN_CHANGE)
        return np.asarray((cv2.subtract(change, self._allowance) > int(enough)) & self._watched, bool)


def _exposed(thumbnail: Bytes, gains: Floats) -> Bytes:
    return np.asarray(cv2.transform(thumbnail, np.diag(gains)), np.uint8)


def _allowance(thumbnail: Bytes) -> Bytes:
    contrast = cv2.morphologyEx(cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY), cv2.MORPH_GRADIENT, _NEIGHBOURS)
    return np.asarray(cv2.convertScaleAbs(contrast, alpha=_TREMBLE), np.uint8)
