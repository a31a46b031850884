"""A picture from which cards are cut at any pose and size."""

import math
from functools import cached_property

import cv2
import numpy as np

from vision.cards.geometry import UNIT_CARD, Pose, Quad, corners_of
from vision.pictures import Picture

SMALLEST_SIDE = 8
SMALLEST_PICTURE = 48
GREY_TOLERANCE = 2
# Reading pixels further apart than this would alias, so a smaller copy is read instead.
WIDEST_STEP = 1.9


class Scene:
    """Keeps halved copies of its picture, made as they are first needed."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.height, self.width = picture.shape[:2]
        self._halves = [picture]

    def halved(self, times: int) -> Picture:
        while len(self._halves) <= times:
            self._halves.append(_half_of(self._halves[-1], is_first=len(self._halves) == 1))
        return self._halves[times]

    def halvings_to(self, long_side: int) -> int:
        """How often to halve so that the picture is no longer than this."""
        return max(0, math.ceil(math.log2(max(self.width, self.height) / long_side)))

    def cut(self, pose: Pose, card: tuple[float, float], size: tuple[int, int]) -> Picture:
        """A patch of `size` pixels around the pose's centre, in which the card measures `card` pixels."""
        step = math.sqrt(_area(pose) / (card[0] * card[1]))
        times = 0
        while step > WIDEST_STEP * 2**times and min(self.width, self.height) >> times > SMALLEST_SIDE:
            times += 1
        to_card = np.array(
            [
                [1 / card[0], 0, (1 - size[0]) / 2 / card[0]],
                [0, 1 / card[1], (1 - size[1]) / 2 / card[1]],
                [0, 0, 1],
            ]
        )
        to_picture = pose @ to_card
        if times:
            to_picture[:2] = (to_picture[:2] - to_picture[2] / 2) / 2**times
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        patch = cv2.warpPerspective(self.halved(times), to_picture, size, None, flags, cv2.BORDER_REPLICATE)
        return np.asarray(patch, np.uint8)

    def square(self, pose: Pose, side: int, margin: int = 0) -> Picture:
        """The card stretched to a square, whatever its shape."""
        return self.cut(pose, (side, side), (side + 2 * margin, side + 2 * margin))

    @property
    def corners(self) -> Quad:
        return np.asarray((UNIT_CARD + 0.5) * (self.width, self.height), np.float32)

    @property
    def can_show_a_card(self) -> bool:
        return bool(min(self.width, self.height) >= SMALLEST_PICTURE)

    @cached_property
    def is_grey(self) -> bool:
        some = self.picture[::16, ::16]
        return bool(np.ptp(some, axis=2).max() <= GREY_TOLERANCE)

    def share_in_view(self, pose: Pose) -> float:
        corners = corners_of(pose)
        inside, _ = cv2.intersectConvexConvex(corners, self.corners)
        return float(inside) / max(float(cv2.contourArea(corners)), 1.0)


def _half_of(picture: Picture, *, is_first: bool) -> Picture:
    """The first halving is most of the work, so it is a plain average. That shifts it by half a pixel."""
    if is_first and min(picture.shape[:2]) > 1:
        even = picture[: picture.shape[0] // 2 * 2, : picture.shape[1] // 2 * 2]
        return np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
    return np.asarray(cv2.pyrDown(picture), np.uint8)


def _area(pose: Pose) -> float:
    (a, b, c), (d, e, f), (g, h, i) = pose.tolist()
    return float(abs((a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)) / i**3))
