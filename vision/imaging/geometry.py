"""Resizing, homographies and polygons. Points are (n, 2) arrays of x and y, in pixels."""

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, floats, uint8s
from vision.readings import Outline


def shrunk(image: Floats, factor: int) -> Floats:
    """The mean of each block of `factor` by `factor` pixels. The sides must be multiples of `factor`."""
    return floats(cv2.resize(image, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA))


def enlarged(image: Floats, factor: int) -> Floats:
    """Bilinear upsampling: the reverse of `shrunk`."""
    return floats(cv2.resize(image, None, fx=factor, fy=factor, interpolation=cv2.INTER_LINEAR))


def scaled(picture: Bytes, scale: float) -> tuple[Bytes, Floats]:
    """A picture resized without aliasing, and the homography from its old pixels to the new.

    It is halved as often as fits, which is OpenCV's quick case, and the rest is bilinear.
    """
    small, remaining = picture, scale
    while remaining <= 0.5 and min(small.shape[:2]) > 1:
        small = uint8s(cv2.resize(small, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        remaining *= 2
    if remaining != 1 and min(small.shape[:2]) > 1:
        small = uint8s(cv2.resize(small, None, fx=remaining, fy=remaining))
    shift = (scale - 1) / 2
    return small, np.array([[scale, 0, shift], [0, scale, shift], [0, 0, 1]])


def projected(points: Floats, homography: Floats) -> Floats:
    """Where a 3x3 homography takes the points."""
    return floats(cv2.perspectiveTransform(floats(points).reshape(-1, 1, 2), homography)).reshape(-1, 2)


def outline_of(points: Floats) -> Outline:
    """The points as plain data for a reading, to a tenth of a pixel."""
    return tuple((round(x, 1), round(y, 1)) for x, y in points.tolist())


def area_of(polygon: Floats) -> float:
    return float(cv2.contourArea(floats(polygon)))


def overlap(one: Floats, other: Floats) -> float:
    """The area that two convex polygons have in common, as a share of the smaller."""
    common, _ = cv2.intersectConvexConvex(floats(one), floats(other))
    return float(common) / max(min(area_of(one), area_of(other)), 1.0) if common else 0.0
