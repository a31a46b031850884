"""Grouping cells into objects, and holding back those that look like arms.

Reading an arm is costly and tells nothing. But an object that looks like one may have a piece joined to it,
so it is only held back for a while.
"""

import cv2
import numpy as np

from vision.imaging.arrays import uint8s
from vision.imaging.filters import square
from vision.tracking.change import Cells, grown
from vision.tracking.params import PARAMS


class CellObjects:
    """Cells that lie near each other, as connected components. Specks of noise are left out.

    Morphological closing fills the plain inside of a card or a hand.
    """

    def __init__(self, cells: Cells) -> None:
        spread = grown(cells, PARAMS.gap).view(np.uint8)
        self._count, labels = cv2.connectedComponents(spread)
        self._labels = np.asarray(labels, np.int32)
        sizes = np.bincount(self._labels[cells], minlength=self._count)
        closed = uint8s(cv2.erode(spread, square(2 * PARAMS.gap + 1))).view(bool)
        self.cells: Cells = closed & (sizes >= PARAMS.smallest_object).take(self._labels)

    def touching(self, seeds: Cells) -> Cells:
        """The cells of every object that is at or beside a seed."""
        chosen = np.zeros(self._count, bool)
        chosen[self._labels[seeds]] = True
        return self.cells & chosen.take(self._labels)


class ArmFilter:
    """Decides which of the cells that differ from the reference are not to be read yet."""

    def __init__(self, shape: tuple[int, int], now: float) -> None:
        self._border, self._margin = _rim(shape, 1), margin_of(shape)
        self._moved_at = np.full(shape, now, float)
        self._released_at = now
        self._read_arms = np.zeros(shape, bool)

    def held_back(self, objects: CellObjects, motion: Cells, now: float) -> Cells:
        """The cells of objects that move or reach in from the edge. Others are read once two frames agree."""
        self._moved_at[grown(motion, PARAMS.motion_reach)] = now
        steady_for = now - self._moved_at
        stirring, from_outside = objects.touching(motion), objects.touching(self._border)

        # Hold what moves in any part or lies at the edge, but release its steady parts every `arm_seconds`.
        held = stirring | (from_outside & self._margin)
        resting = (held & ~stirring) | _without_slivers(stirring & (steady_for >= PARAMS.arm_seconds))

        # An arm that reaches far in and stops usually leaves soon, so it is held for `pause_seconds`.
        # Where an arm has already been read, a change is that arm leaving, and is not held.
        arriving = from_outside & objects.touching(~self._margin) & ~objects.touching(self._read_arms)
        pausing = arriving & ~stirring & objects.touching(steady_for < PARAMS.pause_seconds)

        if now - self._released_at >= PARAMS.arm_seconds and (resting & ~pausing).any():
            self._released_at, held = now, held & ~resting
        held = held | pausing
        np.copyto(self._read_arms, arriving, where=objects.cells & ~held)
        return held


def _without_slivers(cells: Cells) -> Cells:
    """Morphological opening. What is thinner than any piece is an arm's edge."""
    return uint8s(cv2.morphologyEx(cells.view(np.uint8), cv2.MORPH_OPEN, square(PARAMS.thinnest_piece))).view(
        bool
    )


def margin_of(shape: tuple[int, int]) -> Cells:
    """The cells along the picture's edges, where people rest their arms."""
    return _rim(shape, max(1, round(PARAMS.margin * min(shape))))


def _rim(shape: tuple[int, int], width: int) -> Cells:
    cells = np.ones(shape, bool)
    cells[width:-width, width:-width] = False
    return cells
