"""Hands that reach in, carry pieces and leave. Places are pixels of the picture, and times are seconds."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from tests.support.editions import props
from tests.support.live.rooms import GAIN_MAP, wander

GRIP = 40
"""Millimetres from the fingertips to where a piece is held."""
SHADOW_SHRINK = 8


@dataclass(frozen=True, eq=False)
class Cutout:
    """A part of a picture. `anchor` is the pixel in it by which it is placed."""

    colours: np.ndarray
    mask: np.ndarray
    anchor: np.ndarray

    def paste(self, picture, at):
        left, top = np.rint(at - self.anchor).astype(int)
        target = np.s_[
            max(top, 0) : max(top + len(self.mask), 0), max(left, 0) : max(left + self.mask.shape[1], 0)
        ]
        height, width = picture[target].shape[:2]
        if height and width:
            source = np.s_[max(-top, 0) : max(-top, 0) + height, max(-left, 0) : max(-left, 0) + width]
            cv2.copyTo(self.colours[source], self.mask[source], picture[target])

    def covers(self, at, point):
        x, y = np.rint(point - at + self.anchor).astype(int)
        return 0 <= y < len(self.mask) and 0 <= x < self.mask.shape[1] and bool(self.mask[y, x])


class Hand:
    """An arm that comes from `bearing`, in degrees: 0 is from below. `scale` is pixels to a millimetre."""

    def __init__(self, rng, bearing, scale, light):
        self.away = np.array([-math.sin(math.radians(bearing)), math.cos(math.radians(bearing))])
        self.reach = (props.ARM[1] - GRIP) * scale
        self.scale = scale
        sprite = cv2.multiply(props.arm(rng, pointing=False), (*light, 1))
        height, width = sprite.shape[:2]
        grip = width / 2, GRIP * height / props.ARM[1]
        matrix = cv2.getRotationMatrix2D(grip, -bearing, scale * props.ARM[1] / height)
        corners = np.array([(0, 0, 1), (width, 0, 1), (0, height, 1), (width, height, 1)]) @ matrix.T
        matrix[:, 2] -= corners.min(0)
        turned = cv2.warpAffine(sprite, matrix, np.ceil(np.ptp(corners, axis=0)).astype(int).tolist())
        mask = np.uint8(turned[..., 3] > 200)
        self.body = Cutout(np.ascontiguousarray(turned[..., :3]), mask, matrix @ (*grip, 1))
        small = mask[::SHADOW_SHRINK, ::SHADOW_SHRINK].copy()
        self.shadow = Cutout(255 * small, small, self.body.anchor / SHADOW_SHRINK)

    def outside(self, point, size):
        """Where it has just left a picture of this size, when it is drawn back from a point."""
        edges = np.where(self.away > 0, size, 0)
        return point + self.away * (np.min(np.abs((edges - point) / self.away)) + 2 * GRIP * self.scale)


class Reach:
    """One visit of a hand: its `stops` are (time, place), and its `loads` (time, piece or None)."""

    def __init__(self, hand, stops, loads=()):
        self.hand, self.loads = hand, loads
        self.start, self.end = stops[0][0], stops[-1][0]
        self._times, self._places = [at for at, _ in stops], np.array([place for _, place in stops])

    def place(self, now):
        """It eases from stop to stop, and is never quite still."""
        leg, part = divmod(np.interp(now, self._times, range(len(self._times))), 1)
        eased = leg + part * part * (3 - 2 * part)
        path = [np.interp(eased, range(len(self._times)), axis) for axis in self._places.T]
        tremor = [wander((self.start, axis), now, pace=5) for axis in "xy"]
        return np.array(path) + 2.5 * self.hand.scale * np.array(tremor)

    def covers(self, now, points):
        return self.start <= now <= self.end and any(
            self.hand.body.covers(self.place(now), p) for p in points
        )


def paint(picture, reaches, now, slant):
    """Draw the hands that are out at a time, and return their shadows as a gain (see `Room.film`)."""
    shade = np.zeros(np.array(picture.shape[:2]) // SHADOW_SHRINK, np.uint8)
    out = [(reach, reach.place(now)) for reach in reaches if reach.start <= now <= reach.end]
    for reach, place in out:
        held = [piece for at, piece in reach.loads if at <= now]
        if held and held[-1]:
            held[-1].paste(picture, place - reach.hand.away * GRIP * reach.hand.scale / 2)
        reach.hand.body.paste(picture, place)
        fallen = place + np.multiply(slant, props.HAND_HEIGHT * reach.hand.scale)
        reach.hand.shadow.paste(shade, fallen / SHADOW_SHRINK)
    if not out:
        return 1.0
    return 1 - 0.25 / 255 * np.float32(cv2.resize(cv2.GaussianBlur(shade, (0, 0), 1.2), GAIN_MAP))
