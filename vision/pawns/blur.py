"""How blurred a flattened picture is, as a sigma in pixels of the plan."""

import cv2
import numpy as np

from vision.errors import LessonError
from vision.imaging.arrays import Bytes, Floats, floats
from vision.imaging.filters import blurred, gradients
from vision.pawns.reference import PITCH, ReferenceBoard

_TOO_BLURRED_TO_TEACH = 0.056 * PITCH
TOO_BLURRED_TO_READ = 0.07 * PITCH
_PROBE = 1.5
_STEEPEST_PERCENT = 4
_SOBEL = floats([[-1, 0, 1, -2, 0, 2, -1, 0, 1], [-1, -2, -1, 0, 0, 0, 1, 2, 1]]) / 8


class BlurEstimator:
    def __init__(self, reference: ReferenceBoard) -> None:
        road = np.flatnonzero(reference.road)
        steepness = np.hypot(*gradients(_grey(reference.picture))).take(road)
        edges = road[steepness >= np.percentile(steepness, 100 - _STEEPEST_PERCENT)]
        neighbours = [down * reference.size[0] + across for down in (-1, 0, 1) for across in (-1, 0, 1)]
        self._around_edges = np.add.outer(neighbours, edges)

    def blur_of(self, flat: Bytes) -> float:
        """A little more blur flattens the road's edges if they were sharp, and hardly changes soft ones."""
        grey = _grey(flat)
        ratio = self._steepness(grey) / self._steepness(blurred(grey, _PROBE))
        return float(_PROBE / np.sqrt(max(ratio**2 - 1, 1e-3)))

    def _steepness(self, grey: Floats) -> float:
        across, down = _SOBEL @ grey.take(self._around_edges)
        return float(np.hypot(across, down).mean()) + 1e-6


def require_sharp(blur: float) -> None:
    if blur > _TOO_BLURRED_TO_TEACH:
        raise LessonError("The picture is blurred. Focus the camera, hold it still and try again.")


def softened(picture: Bytes, sigma: float) -> Bytes:
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), sigma), np.uint8)


def _grey(picture: Bytes) -> Floats:
    return floats(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
