"""Where a card lies: as four corners, or as a pose that maps the unit card onto the picture."""

import cmath
import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.imaging.arrays import Floats
from vision.readings import Outline, Point

Pose = NDArray[np.float64]
"""A 3x3 homography from a card of side 1, centred on the origin, to pixels."""
Quad = Floats
"""Four corners, clockwise, as (4, 2) in pixels. Several are (n, 4, 2)."""

UNIT_CARD: Quad = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]], np.float32)
QUARTER_TURN = np.array([[0.0, -1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]])
TURNS = tuple(np.linalg.matrix_power(QUARTER_TURN, turns) for turns in range(4))


def pose_of(corners: Quad | Outline) -> Pose:
    return np.asarray(cv2.getPerspectiveTransform(UNIT_CARD, np.asarray(corners, np.float32)), np.float64)


def corners_of(pose: Pose) -> Quad:
    return np.asarray(cv2.perspectiveTransform(UNIT_CARD[None], pose)[0], np.float32)


def centre_of(pose: Pose) -> NDArray[np.float64]:
    return np.asarray(pose[:2, 2] / pose[2, 2])


def point_of(pose: Pose) -> Point:
    x, y, scale = pose[:, 2].tolist()
    return round(x / scale, 1), round(y / scale, 1)


def flattened(pose: Pose) -> Pose:
    """The affine pose that agrees at the card's centre, and so can be carried far beyond the card."""
    (a, b, x), (c, d, y), (g, h, _) = (pose / pose[2, 2]).tolist()
    return np.array([[a - x * g, b - x * h, x], [c - y * g, d - y * h, y], [0, 0, 1]])


def size_of(pose: Pose) -> tuple[float, float]:
    """Width and height in pixels."""
    (a, b, _), (c, d, _), _ = flattened(pose).tolist()
    return math.hypot(a, c), math.hypot(b, d)


def moved(pose: Pose, right: float = 0.0, down: float = 0.0, wider: float = 1.0, taller: float = 1.0) -> Pose:
    """A pose shifted and stretched, in its own card's widths and heights."""
    return np.asarray(pose @ np.array([[wider, 0.0, right], [0.0, taller, down], [0.0, 0.0, 1.0]]))


def turned(pose: Pose, quarters: int) -> Pose:
    """The pose of the same card if its top were so many quarter turns further clockwise."""
    return np.asarray(pose @ TURNS[quarters % 4])


def shifted(pose: Pose, by: Point) -> Pose:
    """A pose slid over the picture, in pixels."""
    return np.asarray(pose + np.outer((*by, 0), pose[2]))


def form_of(corners: Quad) -> Floats:
    """A shape, however it lies: the log lengths of its sides and the log ratio of its diagonals."""
    spans = corners[..., [1, 2, 3, 0, 2, 3], :] - corners[..., [0, 1, 2, 3, 0, 1], :]
    lengths = np.log(np.linalg.norm(spans, axis=-1))
    return np.concatenate([lengths[..., :4], lengths[..., 4:5] - lengths[..., 5:]], axis=-1)


def from_top_left(corners: Quad) -> Quad:
    """Clockwise, beginning so that the first side points most nearly to the right."""
    if cv2.contourArea(corners, oriented=True) < 0:
        corners = corners[::-1]
    a, b, c, d = (complex(x, y) for x, y in corners.tolist())
    across, down = b - a + c - d, d - a + c - b
    turns = [abs(cmath.phase(way)) for way in (across, down, -across, -down)]
    first = turns.index(min(turns))
    return np.concatenate([corners[first:], corners[:first]])


def in_rows(quads: Sequence[Quad]) -> list[list[int]]:
    """Indices row by row from the top, each row from the left. Rows may slant and bend."""
    if not quads:
        return []
    upright = np.array([from_top_left(quad) for quad in quads])
    along = np.median(upright[:, 1] - upright[:, 0] + upright[:, 2] - upright[:, 3], axis=0)
    along /= max(float(np.hypot(*along)), 1e-6)
    x, y = (upright.mean(axis=1) @ np.array([along, [-along[1], along[0]]]).T).T
    heights = np.hypot(*(upright[:, 3] - upright[:, 0]).T)
    rows: list[list[int]] = []
    for index in map(int, np.argsort(x)):
        nearest = min(rows, key=lambda row: abs(y[row[-1]] - y[index]), default=None)
        if nearest is not None and abs(y[nearest[-1]] - y[index]) < heights[index] / 2:
            nearest.append(index)
        else:
            rows.append([index])
    return sorted(rows, key=lambda row: float(y[row].mean()))


def reading_order(quads: Sequence[Quad]) -> list[int]:
    return [index for row in in_rows(quads) for index in row]
