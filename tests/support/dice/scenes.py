"""Pictures of dice on a ground, as a poor camera would take them."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from tests.support.dice.clutter import any_colour, clouds, ground
from tests.support.dice.solids import PIXELS_A_SIDE, SPRITE, any_paint, sprite

COCKED = 7


class Thrown(NamedTuple):
    """`value` is `COCKED` for a die on its edge. The rest is in pixels and radians."""

    value: int
    x: float
    y: float
    side: float
    angle: float


def scene(rng, solids, size, sides, pitch):
    """A square picture with dice `pitch` pixels apart, some touching, whose sides are in a range."""
    picture = np.float32(ground(rng, size, rng.choice((0, rng.random(), rng.random())))) / 255
    lamp = np.append(rng.normal(0, rng.uniform(0.1, 0.8), 2), 1).astype(np.float32)
    lamp /= np.linalg.norm(lamp)
    grid = np.arange(pitch * 0.6, size - pitch * 0.55, pitch)
    dice = []
    for at in (np.array([x, y]) + rng.uniform(-0.06, 0.06, 2) * pitch for x in grid for y in grid):
        side, paint = math.exp(rng.uniform(*np.log(sides))), any_paint(rng)
        if rng.random() < 0.15:  # A die of the ground's own colour shows only by its shading.
            body = picture[int(at[1]), int(at[0])] * rng.uniform(0.85, 1.15)
            paint = body, np.full(3, 0.05 if body.mean() > 0.4 else 0.95)
        bearing = rng.uniform(0, 7)
        beside = at + side * rng.uniform(1.05, 1.3) * np.array([math.cos(bearing), math.sin(bearing)])
        for place in (beside, at) if rng.random() < 0.16 else (at,):
            if all(math.dist(place, (die.x, die.y)) > (side + die.side) / 2 for die in dice):
                solid, value = solids[rng.integers(len(solids))], int(rng.integers(1, 7))
                put(rng, picture, sprite(rng, solid, value, paint, lamp), place, side, lamp)
                dice.append(Thrown(COCKED if solid.cocked else value, *place, side, solid.angle))
    return photographed(rng, picture), dice


def put(rng, picture, die, at, side, lamp):
    """Lay a sprite and its shadow on a picture of floats."""
    reach, scale = int(side * 1.5), side / PIXELS_A_SIDE
    left, top = np.maximum(np.int32(at) - reach, 0)
    window = picture[top : int(at[1]) + reach, left : int(at[0]) + reach]
    if not window.size:
        return
    smooth = cv2.GaussianBlur(die, (0, 0), 0.35 / scale)

    def placed(image, centre):
        x, y = centre - (left, top) - scale * (SPRITE - 1) / 2
        return cv2.warpAffine(image, np.float32([[scale, 0, x], [0, scale, y]]), window.shape[1::-1])

    shadow = placed(smooth[..., 3], at - lamp[:2] * side * rng.uniform(0.1, 0.6))
    window *= (
        1
        - rng.uniform(0.15, 0.75)
        * cv2.GaussianBlur(shadow, (0, 0), side * rng.uniform(0.03, 0.18))[..., None]
    )
    laid = placed(smooth, at)
    window[:] = window * (1 - laid[..., 3:]) + laid[..., :3]


def photographed(rng, picture):
    """Uneven and tinted light, blur, sharpening, noise and JPEG, on a picture of floats."""
    light = rng.choice((rng.uniform(0.35, 1.2), rng.uniform(1, 1.5))) * (
        1 - rng.uniform(0, 0.45) * (1 - any_colour(rng)) ** 2
    )
    picture = (
        picture * np.float32(light) * (1 - rng.uniform(0, 0.5) * clouds(rng, len(picture), 7))[..., None]
    )
    picture = cv2.GaussianBlur(picture, (0, 0), 0.2 + 0.9 * rng.random() ** 2.5)
    picture += rng.choice((0, rng.uniform(0, 1))) * (picture - cv2.GaussianBlur(picture, (0, 0), 1.2))
    picture = 255 * np.clip(picture, 0, 1) ** np.float32(rng.uniform(0.7, 1.25))
    picture += rng.standard_normal(picture.shape, np.float32) * np.float32(6 * rng.random() ** 2.5)
    picture = np.uint8(np.clip(picture, 0, 255))
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(55, 100))]
    return cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], 1) if rng.random() < 0.5 else picture
