"""Smoothing, gradients and morphology. Lengths are in pixels."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.imaging.arrays import Bytes, Floats, Mask, Pixel, floats


def blurred(image: NDArray[Pixel], sigma: float) -> NDArray[Pixel]:
    """A Gaussian blur, in the image's own type."""
    return np.asarray(cv2.GaussianBlur(image, (0, 0), sigma), image.dtype)  # type: ignore[arg-type]


def averaged(image: Floats, width: int) -> Floats:
    """A box filter. An even width is rounded up."""
    return floats(cv2.blur(image, (width | 1, width | 1)))


def gradients(image: Floats) -> list[Floats]:
    """The Sobel derivatives along x and along y, in levels a pixel."""
    return [floats(cv2.Sobel(image, cv2.CV_32F, dx, 1 - dx, scale=1 / 8)) for dx in (1, 0)]


def gradient_magnitude(image: Floats) -> Floats:
    """The length of the Sobel gradient, in levels a pixel."""
    along_x, along_y = gradients(image)
    return floats(cv2.magnitude(along_x, along_y))


def disc(radius: float) -> Floats:
    """A kernel that is 1 within `radius` of its centre, with an antialiased rim."""
    steps = np.arange(-int(radius + 0.5), int(radius + 0.5) + 1)
    return floats(np.clip(radius + 0.5 - np.hypot(*np.meshgrid(steps, steps)), 0, 1))


def square(side: int) -> Bytes:
    """A square structuring element, for erosion and dilation."""
    return np.ones((side, side), np.uint8)


def distance_to(mask: Mask) -> Floats:
    """Each pixel's Euclidean distance to the nearest one that is set."""
    return floats(cv2.distanceTransform((~mask).astype(np.uint8), cv2.DIST_L2, 5))
