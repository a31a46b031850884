"""An image pyramid, from which cards are resampled at any pose and size without aliasing."""

import math
from functools import cache, cached_property, lru_cache

import cv2
import numpy as np

from vision.cards.geometry import UNIT_CARD, Pose, Quad, corners_of
from vision.imaging.arrays import floats, uint8s
from vision.imaging.geometry import area_of
from vision.pictures import Picture


class Pyramid:
    """A picture and its halved copies, each made when it is first needed."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.height, self.width = picture.shape[:2]
        self._levels = [picture]
        self._deepest = int(math.log2(min(self.width, self.height)))

    def halved(self, times: int) -> Picture:
        times = min(times, self._deepest)
        while len(self._levels) <= times:
            last = self._levels[-1]
            self._levels.append(_box_halved(last) if last is self.picture else uint8s(cv2.pyrDown(last)))
        return self._levels[times]

    def scaled(self, scale: float) -> Picture:
        """The whole picture, shrunk by any factor."""
        level = min(max(int(-math.log2(scale)), 0), self._deepest)
        size = max(round(self.width * scale), 1), max(round(self.height * scale), 1)
        return uint8s(cv2.resize(self.halved(level), size, interpolation=cv2.INTER_AREA))

    def halvings_to(self, long_side: int) -> int:
        """How often to halve so that the picture is no longer than this."""
        return min(max(0, math.ceil(math.log2(max(self.width, self.height) / long_side))), self._deepest)

    def cut(self, pose: Pose, card: tuple[float, float], size: tuple[int, int]) -> Picture:
        """A patch of `size` pixels around the pose's centre, in which the card measures `card` pixels.

        It is read from the level at which its pixels lie between one and two apart.
        """
        step = math.sqrt(_area(pose) / (card[0] * card[1]))
        level = min(int(math.log2(max(step, 1))), self._deepest)
        to_level = _to_level(level).dot(pose).dot(_from_patch(card, size))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        source = self.halved(level)
        return uint8s(cv2.warpPerspective(source, to_level, size, None, flags, cv2.BORDER_REPLICATE))

    def square(self, pose: Pose, side: int, margin: int = 0) -> Picture:
        """The card stretched to a square of `side` pixels, with `margin` more all round."""
        return self.cut(pose, (side, side), (side + 2 * margin, side + 2 * margin))

    @property
    def corners(self) -> Quad:
        return floats((UNIT_CARD + 0.5) * (self.width, self.height))

    @cached_property
    def is_grey(self) -> bool:
        """Whether the channels differ by no more than rounding."""
        some = self.picture[:: math.isqrt(self.height), :: math.isqrt(self.width)]
        return bool(np.ptp(some, axis=2).max() <= 2)

    def share_in_view(self, pose: Pose) -> float:
        corners = corners_of(pose)
        inside, _ = cv2.intersectConvexConvex(corners, self.corners)
        return float(inside) / max(area_of(corners), 1.0)


def _box_halved(picture: Picture) -> Picture:
    """The first halving is most of the work, so it is a plain average. That shifts it by half a pixel."""
    even = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
    return uint8s(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))


@cache
def _to_level(level: int) -> Pose:
    shift = -0.5 if level else 0.0
    return np.array([[1, 0, shift], [0, 1, shift], [0, 0, 2**level]])


@lru_cache
def _from_patch(card: tuple[float, float], size: tuple[int, int]) -> Pose:
    """From a patch's pixels to the unit card."""
    (width, height), (columns, rows) = card, size
    return np.array(
        [[1 / width, 0, (1 - columns) / 2 / width], [0, 1 / height, (1 - rows) / 2 / height], [0, 0, 1]]
    )


def _area(pose: Pose) -> float:
    """Of the card, in pixels: the homography's Jacobian at its centre."""
    (a, b, c), (d, e, f), (g, h, i) = pose.tolist()
    return float(abs((a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)) / i**3))
