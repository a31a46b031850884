"""Estimate the camera's sway against a reference frame, to a fraction of a pixel, so that it can be undone.

Shi-Tomasi corners of the reference are followed by Lucas-Kanade optical flow. RANSAC then fits a similarity
transform, and so leaves out the corners on hands and on pieces that were moved.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, floats, uint8s
from vision.imaging.colour import grey
from vision.readings import Point
from vision.tracking.light import NEUTRAL
from vision.tracking.params import PARAMS

_CORNER_QUALITY = 0.02
_STRIPE = 11  # Pixels.
_WINDOW = (9, 9)
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.02)
_NEGLIGIBLE = 0.04  # Pixels.


@dataclass(frozen=True, eq=False)
class Sway:
    """`matrix`, of shape (2, 3), takes the reference's pixels to a frame's. `size` is (width, height)."""

    matrix: Floats
    size: tuple[int, int]

    @property
    def shift(self) -> Point:
        """How far the middle has moved, in pixels."""
        (a, b, x), (c, d, y) = self.matrix.tolist()
        across, down = self.size[0] / 2, self.size[1] / 2
        return (a - 1) * across + b * down + x, c * across + (d - 1) * down + y

    @property
    def twist(self) -> float:
        """How far rotation and zoom alone move a corner of the picture, in pixels."""
        return math.hypot(self.matrix[0, 0] - 1, self.matrix[1, 0]) * math.hypot(*self.size) / 2

    @property
    def is_knock(self) -> bool:
        return math.hypot(*self.shift) > PARAMS.most_sway or self.twist > PARAMS.most_twist

    def undone(self, image: Bytes) -> Bytes:
        if math.hypot(*self.shift) + self.twist < _NEGLIGIBLE:
            return image
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return uint8s(cv2.warpAffine(image, self.matrix, self.size, None, flags, cv2.BORDER_REPLICATE))


class SwayEstimator:
    """Works on the high-passed thumbnails that `light.separated` gives."""

    def __init__(self, reference: Bytes) -> None:
        self.sway = Sway(floats(np.eye(2, 3)), (reference.shape[1], len(reference)))
        self._choose_corners(reference)

    def update(self, detail: Bytes, reference: Bytes) -> Sway:
        """The last estimate stands while too little can be followed, as on a bare table."""
        matrix, inliers = self._fit(_without_stripes(detail))
        if matrix is not None:
            self.sway = Sway(matrix, self.sway.size)
        if inliers < max(len(self._corners) / 2, PARAMS.fewest_corners):
            self._choose_corners(reference)
        return self.sway

    def _choose_corners(self, reference: Bytes) -> None:
        self._key = _without_stripes(reference)
        corners = cv2.goodFeaturesToTrack(self._key, PARAMS.corners, _CORNER_QUALITY, PARAMS.corner_spacing)
        self._corners = floats(() if corners is None else corners)

    def _fit(self, image: Bytes) -> tuple[Floats | None, int]:
        if len(self._corners) < PARAMS.fewest_corners:
            return None, 0
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            self._key, image, self._corners, self._corners.copy(), winSize=_WINDOW, maxLevel=1, criteria=_STOP
        )
        followed = found.ravel() > 0
        if followed.sum() < PARAMS.fewest_corners:
            return None, 0
        matrix, agreeing = cv2.estimateAffinePartial2D(
            self._corners[followed],
            moved[followed],
            ransacReprojThreshold=PARAMS.inlier_distance,
            maxIters=50,
        )
        inliers = 0 if matrix is None else int(agreeing.sum())
        enough = inliers >= max(len(self._corners) / 3, PARAMS.fewest_corners)
        return floats(matrix) if enough else None, inliers


def _without_stripes(detail: Bytes) -> Bytes:
    """In grey, high-passed along rows and then columns. Corners survive this, and a lamp's bands do not."""
    image = grey(detail)
    for size in (_STRIPE, 1), (1, _STRIPE):
        image = uint8s(cv2.addWeighted(image, 1, cv2.blur(image, size), -1, NEUTRAL))
    return image
