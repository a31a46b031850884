"""Array types, and the few image operations that every step of the reader shares."""

from typing import Any, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Pixel = TypeVar("Pixel", bound=np.generic)

_LEVELS = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4).astype(np.float32)
_THIRDS = np.full((1, 3), 1 / 3)


def floats(array: object) -> Floats:
    return np.asarray(array, np.float32)


def linear(picture: Bytes) -> Floats:
    """Undo the camera's gamma, so that light multiplies and glare adds."""
    return floats(cv2.LUT(picture, _LINEAR))


def brightness(colours: Floats) -> Floats:
    """The mean of an image's three channels."""
    return floats(cv2.transform(colours, _THIRDS))


def rows_at(image: NDArray[Pixel], at: Indices) -> NDArray[Pixel]:
    """The colours of some pixels, as a row for each channel."""
    return np.ascontiguousarray(image.reshape(-1, 3).take(at, axis=0).T)


def blurred(image: Floats, sigma: float) -> Floats:
    return floats(cv2.GaussianBlur(image, (0, 0), sigma))


def averaged(image: Floats, width: int) -> Floats:
    return floats(cv2.blur(image, (width | 1, width | 1)))


def slopes(image: Floats) -> list[Floats]:
    """Across, then down."""
    return [floats(cv2.Sobel(image, cv2.CV_32F, dx, 1 - dx, scale=1 / 8)) for dx in (1, 0)]


def shrunk(image: Floats, factor: int) -> Floats:
    """The mean of each block. The image's sides are multiples of `factor`."""
    return floats(cv2.resize(image, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA))


def enlarged(image: Floats, factor: int) -> Floats:
    return floats(cv2.resize(image, None, fx=factor, fy=factor, interpolation=cv2.INTER_LINEAR))


def scaled(picture: Bytes, scale: float) -> tuple[Bytes, Floats]:
    """A picture resized without aliasing, and the homography that takes its old pixels to the new."""
    small, left = picture, scale
    while left <= 0.5 and min(small.shape[:2]) > 1:
        small = np.asarray(cv2.resize(small, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
        left *= 2
    if left != 1 and min(small.shape[:2]) > 1:
        small = np.asarray(cv2.resize(small, None, fx=left, fy=left), np.uint8)
    shift = (scale - 1) / 2
    return small, np.array([[scale, 0, shift], [0, scale, shift], [0, 0, 1]])


def projected(points: Floats, homography: Floats) -> Floats:
    return floats(cv2.perspectiveTransform(floats(points).reshape(-1, 1, 2), homography)).reshape(-1, 2)


def disc(radius: float) -> Floats:
    """A kernel that is 1 within `radius` of its centre, with a soft rim."""
    steps = np.arange(-int(radius + 0.5), int(radius + 0.5) + 1)
    return floats(np.clip(radius + 0.5 - np.hypot(*np.meshgrid(steps, steps)), 0, 1))


def peak_of(half_size: Floats) -> tuple[Floats, float]:
    """Where a map is highest, in pixels at full size, and how high."""
    _, highest, _, at = cv2.minMaxLoc(half_size)
    return floats(at) * 2 + 0.5, highest


def distance_to(mask: Mask) -> Floats:
    return floats(cv2.distanceTransform((~mask).astype(np.uint8), cv2.DIST_L2, 5))
