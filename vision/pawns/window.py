"""Rectangles of the reference board, for work on a part of it."""

from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.imaging.arrays import Floats, Mask, Pixel, floats
from vision.imaging.filters import square

GRID = 8
"""A window's sides lie on this grid, so that it holds whole pixels of every smaller map."""

_MOST_PATCHES = 24


class Window(NamedTuple):
    """In pixels of the reference. A `step` says how many times smaller than the reference a map is."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    def holds(self, point: Floats) -> bool:
        x, y = point.tolist()
        return bool(self.left <= x < self.right and self.top <= y < self.bottom)

    def slices(self, step: int = 1) -> tuple[slice, slice]:
        """Its rows and columns."""
        return slice(self.top // step, self.bottom // step), slice(self.left // step, self.right // step)

    def cut(self, image: NDArray[Pixel], step: int = 1) -> NDArray[Pixel]:
        return np.ascontiguousarray(image[self.slices(step)])

    def grown(self, margin: int, limit: "Window | None" = None) -> "Window":
        grown = Window(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)
        return Window(*map(max, grown[:2], limit[:2]), *map(min, grown[2:], limit[2:])) if limit else grown

    def joined(self, other: "Window") -> "Window":
        return Window(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def mask_in(self, outer: "Window", step: int = 1) -> Mask:
        """A map of a larger window, in which this one is set."""
        mask = np.zeros(((outer.bottom - outer.top) // step, (outer.right - outer.left) // step), bool)
        x, y = outer[:2]
        mask[Window(self.left - x, self.top - y, self.right - x, self.bottom - y).slices(step)] = True
        return mask


def windows_around(half_size: Mask, overhead: int) -> list[Window]:
    """A few windows that hold all that is set in a half-size mask.

    Each window is taken to cost as much time as `overhead` more pixels would, and two are joined
    wherever that is quicker.
    """
    cell = GRID // 2
    spread = cv2.dilate(half_size.view(np.uint8), square(cell))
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


def value_at(half_size: NDArray[Pixel], at: Floats) -> float:
    """A half-size map's value at a point of the reference."""
    x, y = at.tolist()
    return float(half_size[int(y) // 2, int(x) // 2])
