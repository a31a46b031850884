"""A rectangle of the plan, for work on a part of it."""

from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.imaging.arrays import Floats, Mask, Pixel, floats

GRID = 8
"""A window's sides lie on this grid, so that it holds whole pixels of every smaller map."""

_MOST_PATCHES = 16


class Window(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    def slices(self, step: int = 1) -> tuple[slice, slice]:
        """Its rows and columns in a map that is `step` times smaller than the plan."""
        return slice(self.top // step, self.bottom // step), slice(self.left // step, self.right // step)

    def cut(self, image: NDArray[Pixel], step: int = 1) -> NDArray[Pixel]:
        return np.ascontiguousarray(image[self.slices(step)])

    def grown(self, margin: int, limit: "Window") -> "Window":
        return Window(
            max(self.left - margin, limit.left),
            max(self.top - margin, limit.top),
            min(self.right + margin, limit.right),
            min(self.bottom + margin, limit.bottom),
        )

    def joined(self, other: "Window") -> "Window":
        return Window(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def inside(self, outer: "Window") -> "Window":
        """The same place, counted from the corner of a larger window."""
        return Window(
            self.left - outer.left, self.top - outer.top, self.right - outer.left, self.bottom - outer.top
        )


def windows_around(half_size: Mask, margin: int, overhead: int) -> list[Window]:
    """A few windows that hold all that is marked. Each costs as much time as `overhead` more pixels would."""
    cell = GRID // 2
    spread = cv2.dilate(half_size.view(np.uint8), np.ones((cell + margin, cell + margin), np.uint8))
    cells = np.ascontiguousarray(spread[cell // 2 :: cell, cell // 2 :: cell])
    boxes = GRID * cv2.connectedComponentsWithStats(cells)[2][1:, :4]
    if len(boxes) > _MOST_PATCHES:
        boxes = GRID * np.array([cv2.boundingRect(cells)])
    windows = [Window(x, y, x + width, y + height) for x, y, width, height in boxes.tolist()]

    def worth_joining(pair: tuple[Window, Window]) -> bool:
        return pair[0].joined(pair[1]).area <= pair[0].area + pair[1].area + overhead

    while pair := next(filter(worth_joining, combinations(windows, 2)), None):
        windows = [window for window in windows if window not in pair] + [pair[0].joined(pair[1])]
    return windows


def peak_of(half_size: Floats) -> tuple[Floats, float]:
    """Where a half-size map is highest, in pixels at full size, and how high."""
    _, highest, _, at = cv2.minMaxLoc(half_size)
    return floats(at) * 2 + 0.5, highest
