"""A card resampled for the photometric comparison, and the filters that part its print from the light.

Planes are (3, SIDE, SIDE), in log opponent colour.
"""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.cards.geometry import Pose, Quad
from vision.cards.params import PHOTOMETRY
from vision.cards.pyramid import Pyramid
from vision.imaging.arrays import Floats, floats, uint8s
from vision.imaging.filters import square
from vision.imaging.geometry import projected
from vision.pictures import Picture

SIDE = PHOTOMETRY.side
_DEPTH = (np.minimum(np.arange(SIDE), np.arange(SIDE)[::-1]) + 0.5) / PHOTOMETRY.taper
INSIDE, WELL_INSIDE = (floats(np.outer(ramp, ramp)) for ramp in np.clip([_DEPTH, _DEPTH - 2 / 3], 0, 1))
"""Weights that fall to 0 at the rim, and a little before it."""
CORE = np.s_[..., 4:-4:2, 4:-4:2]
"""A quarter of the pixels within the rim, which is enough for a statistic."""
_HALF_ICON = PHOTOMETRY.icon_window // 2 | 1  # An icon's width in a halved close-up, made odd.
LEVELS_A_LOG = 64  # OpenCV's wide median filter takes only bytes.


class _SeparableFilter:
    """A filter as two matrix products, which on planes this small cost less than setting up OpenCV's.

    The `matrix` is what the filter makes of an identity matrix when it runs down the columns alone.
    """

    def __init__(self, matrix: MatLike) -> None:
        self._down, self._across = floats(matrix), floats(matrix.T.copy())

    def __call__(self, planes: Floats) -> Floats:
        return self._down @ planes @ self._across


@cache
def _gaussian(sigma: float) -> _SeparableFilter:
    size = 2 * round(2 * sigma) + 1
    return _SeparableFilter(cv2.GaussianBlur(np.eye(SIDE), (1, size), sigma, borderType=cv2.BORDER_REPLICATE))


_BOX = _SeparableFilter(
    cv2.blur(np.eye(SIDE), (1, PHOTOMETRY.detail_window), borderType=cv2.BORDER_REPLICATE)
)
_HALVED = _SeparableFilter(cv2.resize(np.eye(SIDE), (SIDE, SIDE // 2), interpolation=cv2.INTER_AREA))
_DOUBLED = _SeparableFilter(cv2.resize(np.eye(SIDE // 2), (SIDE // 2, SIDE)))


def close_up(pyramid: Pyramid, pose: Pose) -> Picture:
    card = SIDE / PHOTOMETRY.crop
    patch = pyramid.cut(pose, (card, card), (SIDE, SIDE))
    return uint8s(cv2.GaussianBlur(patch, (3, 3), PHOTOMETRY.noise_blur))


def visible_part(pose: Pose, neighbours: Sequence[Quad]) -> Floats:
    """For each pixel of a close-up, 0 if it is under or just beside one of the neighbours, and else 1."""
    hidden = np.zeros((SIDE, SIDE), np.uint8)
    for corners in neighbours:
        pixels = projected(corners, np.linalg.inv(pose)) * SIDE / PHOTOMETRY.crop + SIDE / 2
        cv2.fillConvexPoly(hidden, pixels.astype(np.int32), (1,))
    return 1 - floats(cv2.dilate(hidden, square(PHOTOMETRY.detail_window - 2)))


def smoothed(planes: Floats, sigma: float = PHOTOMETRY.pool_blur) -> Floats:
    """A Gaussian blur of one plane or several."""
    return _gaussian(sigma)(planes)


def dot(first: Floats, second: Floats) -> Floats:
    """At each pixel, over the planes."""
    return floats(np.einsum("cij,cij->ij", first, second))


def energy(planes: Floats) -> Floats:
    return dot(planes, planes)


def detail_of(planes: Floats) -> Floats:
    """A high-pass filter: the planes less their box-filtered selves."""
    return planes - _BOX(planes)


def light_of(planes: Floats) -> Floats:
    """A median filter, which keeps a shadow's edge sharp and passes over anything as small as an icon."""
    small = _HALVED(planes).reshape(3, -1)
    floor = small.sum(axis=1, keepdims=True) / small.shape[1] - 2
    levels = cv2.convertScaleAbs(np.maximum(small - floor, 0).T, alpha=LEVELS_A_LOG)
    medians = cv2.medianBlur(levels.reshape(SIDE // 2, SIDE // 2, 3), _HALF_ICON)
    light = floats(medians.reshape(-1, 3).T.copy()) / LEVELS_A_LOG + floor
    return _DOUBLED(light.reshape(3, SIDE // 2, SIDE // 2))


def quantile(values: Floats, share: float) -> Floats:
    """Along the last axis, without interpolation: many times quicker than NumPy's on small arrays."""
    rank = int(share * values.shape[-1])
    values = values.copy()
    values.partition(rank)
    return values[..., rank]
