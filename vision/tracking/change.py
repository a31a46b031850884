"""`Change`: the masks of changed and moving cells that let a reader read only a part of a picture."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from vision.readings import Point

Cells = NDArray[np.bool_]
"""A mask of square cells over a picture, of shape (rows, columns)."""

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in the picture's pixels."""


@dataclass(frozen=True, eq=False)
class Change:
    """How a picture differs from those that the reader was given before, ignoring light and camera sway.

    A place in neither mask still holds what the reader last found there.
    """

    cell: int
    """A cell's side, in the picture's pixels."""
    changed: Cells
    """To be read again: these places are steady now, and differ from when they were last read."""
    moving: Cells
    """Not to be read: something moves over these places. If it leaves them altered, they come as changed."""
    shift: Point = (0.0, 0.0)
    """How far the table has slid since the last picture that the reader was given, in pixels."""
    altered: Cells | None = None
    """The part of `changed` that really differs; the rest is a routine refresh. None means all of it."""

    def without_refresh(self) -> "Change":
        return self if self.altered is None else replace(self, changed=self.altered)

    def boxes(self) -> list[Box]:
        """A box round each connected patch of changed cells."""
        stats = cv2.connectedComponentsWithStats(self.changed.view(np.uint8))[2][1:, :4] * self.cell
        return [(x, y, x + width, y + height) for x, y, width, height in stats.tolist()]

    def is_changed(self, outline: ArrayLike) -> bool:
        return share_inside(self.changed, outline, self.cell) > 0

    def is_moving(self, outline: ArrayLike) -> bool:
        return share_inside(self.moving, outline, self.cell) > 0


def share_inside(cells: Cells, outline: ArrayLike, cell: int) -> float:
    """The share of marked cells in a convex outline, which is (corners, 2) in the picture's pixels."""
    corners = (np.asarray(outline, np.float32).reshape(-1, 2) // cell).astype(np.int32)
    left, top, width, height = cv2.boundingRect(corners)
    part = cells[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
    if not part.any():
        return 0.0
    inside = np.zeros(part.shape, np.uint8)
    cv2.fillConvexPoly(inside, corners - np.maximum((left, top), 0).astype(np.int32), (1,))
    return cv2.countNonZero(inside & part) / max(cv2.countNonZero(inside), 1)


def grown(cells: Cells, reach: int) -> Cells:
    """Dilated by `reach` cells each way."""
    kernel = np.ones((2 * reach + 1,) * 2, np.uint8)
    return np.asarray(cv2.dilate(cells.view(np.uint8), kernel), np.uint8).view(bool)
