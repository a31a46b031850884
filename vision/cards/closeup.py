"""A card resampled for the photometric comparison, and the filters that part its print from the light.

Planes are (3, SIDE, SIDE), in log opponent colour.
"""

from collections.abc import Sequence

import cv2
import numpy as np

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
LEVELS_A_LOG = 64  # OpenCV's wide median filter takes only bytes.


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
    """A Gaussian blur of one plane or several. Several bleed into each other, but only in the rim."""
    size = 2 * round(2 * sigma) + 1
    result = cv2.GaussianBlur(planes.reshape(-1, SIDE), (size, size), sigma, borderType=cv2.BORDER_REPLICATE)
    return floats(result).reshape(planes.shape)


def dot(first: Floats, second: Floats) -> Floats:
    """At each pixel, over the planes."""
    return floats(np.einsum("cij,cij->ij", first, second))


def energy(planes: Floats) -> Floats:
    return dot(planes, planes)


def detail_of(planes: Floats) -> Floats:
    """A high-pass filter: the planes less their box-filtered selves."""
    smooth, window = np.empty_like(planes), (PHOTOMETRY.detail_window,) * 2
    for plane, result in zip(planes, smooth, strict=True):
        cv2.blur(plane, window, result, borderType=cv2.BORDER_REPLICATE)
    return planes - smooth


def light_of(planes: Floats) -> Floats:
    """A median filter, which keeps a shadow's edge sharp and passes over anything as small as an icon."""
    small = floats(cv2.resize(planes.reshape(-1, SIDE), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    small = small.reshape(3, SIDE // 2, SIDE // 2)
    floor = small.sum(axis=(1, 2), keepdims=True) / small[0].size - 2
    levels = cv2.convertScaleAbs(cv2.merge(list(np.maximum(small - floor, 0))), alpha=LEVELS_A_LOG)
    smooth = cv2.resize(cv2.medianBlur(levels, PHOTOMETRY.light_window), (SIDE, SIDE))
    return floats(floats(cv2.split(smooth)) / LEVELS_A_LOG + floor)


def quantile(values: Floats, share: float) -> Floats:
    """Along the last axis, without interpolation: many times quicker than NumPy's on small arrays."""
    rank = int(share * values.shape[-1])
    values = values.copy()
    values.partition(rank)
    return values[..., rank]
