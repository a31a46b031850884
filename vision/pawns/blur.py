"""How blurred a rectified picture is, by the gradient ratio on the road's steepest printed edges."""

import numpy as np

from vision.errors import LessonError
from vision.imaging.arrays import Bytes, Floats, floats
from vision.imaging.colour import grey
from vision.imaging.filters import blurred, gradient_magnitude
from vision.imaging.sharpness import blur_from_ratio
from vision.pawns import params
from vision.pawns.reference import ReferenceBoard

_SOBEL = floats([[-1, 0, 1, -2, 0, 2, -1, 0, 1], [-1, -2, -1, 0, 0, 0, 1, 2, 1]]) / 8


class BlurEstimator:
    def __init__(self, reference: ReferenceBoard) -> None:
        road = np.flatnonzero(reference.road)
        slopes = gradient_magnitude(floats(grey(reference.picture))).take(road)
        edges = road[slopes >= np.percentile(slopes, params.STEEP_EDGE_PERCENTILE)]
        neighbours = [down * reference.size[0] + across for down in (-1, 0, 1) for across in (-1, 0, 1)]
        self._around_edges = np.add.outer(neighbours, edges)

    def blur_of(self, rectified: Bytes) -> float:
        """A sigma, in pixels of the reference."""
        plane = floats(grey(rectified))
        ratio = self._mean_slope(plane) / self._mean_slope(blurred(plane, params.PROBE_BLUR))
        return blur_from_ratio(ratio, 0, params.PROBE_BLUR)

    def _mean_slope(self, plane: Floats) -> float:
        across, down = _SOBEL @ plane.take(self._around_edges)
        return float(np.hypot(across, down).mean()) + 1e-6


def require_sharp(blur: float) -> None:
    if blur > params.MAX_BLUR_TO_TEACH:
        raise LessonError("The picture is blurred. Focus the camera, hold it still and try again.")
