"""Dice as sprites: a rounded cube is ray-marched once, and then painted and lit in many ways."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from tests.support.dice.clutter import any_colour, clouds

SPRITE, PIXELS_A_SIDE = 64, 36
# How much of the second face shows, as a share of the first: less if it lies flat, more if it is cocked.
FLAT_BELOW, COCKED_ABOVE = 0.72, 0.84
# The pips that each value shows, out of: the middle, a diagonal pair, the other pair, and the pair of a six.
_SHOWN = np.array(
    [[0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0], [1, 1, 0, 0], [0, 1, 1, 0], [1, 1, 1, 0], [0, 1, 1, 1]]
)
_LUMA = np.array([0.11, 0.59, 0.3])


@dataclass(frozen=True)
class Solid:
    """The pixels of a die of side 1, seen with its top face in the sprite's middle."""

    inside: np.ndarray  # (SPRITE, SPRITE) mask
    normals: np.ndarray  # (pixels, 3), in the camera's axes
    faces: np.ndarray  # (pixels,): 2 is the top, 0 and 1 the sides in view
    uv: np.ndarray  # (2, pixels), from the middle of each pixel's face
    angle: float
    cocked: bool


def any_solid(rng, cocked=False):
    while True:
        tilt, bearing = math.radians(rng.uniform(0, 55) * rng.choice((0.35, 1))), rng.uniform(0, 2 * math.pi)
        angle = rng.uniform(0, 2 * math.pi)
        lean = cv2.Rodrigues(tilt * np.array([math.cos(bearing), math.sin(bearing), 0]))[0]
        turn = np.float32(lean @ cv2.Rodrigues(np.array([0, 0, angle]))[0])
        second = np.abs(turn[2, :2]).max() / turn[2, 2]
        if second > COCKED_ABOVE if cocked else second < FLAT_BELOW:
            break
    edge, corner = rng.uniform(0.02, 0.17), rng.uniform(0.68, 0.88)

    def distance(points):
        beyond = np.maximum(np.abs(points) - (0.5 - edge), 0)
        return np.maximum(np.sqrt((beyond**2).sum(0)) - edge, np.sqrt((points**2).sum(0)) - corner)

    y, x = (np.mgrid[:SPRITE, :SPRITE].reshape(2, -1).astype(np.float32) - (SPRITE - 1) / 2) / PIXELS_A_SIDE
    points = turn.T @ np.stack([x + turn[0, 2] / 2, y + turn[1, 2] / 2, np.ones_like(x)])
    for _ in range(20):
        points -= turn[2][:, None] * np.minimum(distance(points), 1)
    inside = distance(points) < 0.012
    points = points[:, inside]
    slope = np.stack([distance(points + step[:, None]) - distance(points) for step in 0.01 * np.eye(3)])
    normals = np.float32(turn @ (slope / (np.linalg.norm(slope, axis=0) + 1e-9))).T
    faces, each = np.abs(points).argmax(0), np.arange(points.shape[1])
    uv = np.stack([points[(faces + 1) % 3, each], points[(faces + 2) % 3, each]])
    return Solid(inside.reshape(SPRITE, SPRITE), normals, faces, uv, angle, cocked)


def any_paint(rng):
    """The colours of a die's body and of its pips, from 0 to 1."""
    while True:
        kind = rng.random()
        body = rng.uniform(0.8, 1) * rng.uniform(0.88, 1, 3) if kind < 0.45 else any_colour(rng)
        plain = np.full(
            3, rng.uniform(0, 0.16) if body @ _LUMA > rng.uniform(0.35, 0.6) else rng.uniform(0.8, 1)
        )
        pips = any_colour(rng) if rng.random() < 0.18 else plain
        if abs((body - pips) @ _LUMA) > 0.2:
            return body, pips


def sprite(rng, solid, value, paint, lamp):
    """(SPRITE, SPRITE, 4) floats, with the colour multiplied by the alpha. `lamp` is a unit vector."""
    body, ink = (np.broadcast_to(np.float32(colour), (len(solid.faces), 3)) for colour in paint)
    if rng.random() < 0.2:  # marbled or translucent
        veins = clouds(rng, SPRITE, rng.integers(3, 12))[solid.inside][:, None] * rng.uniform(0.2, 0.7)
        body = body * (1 - veins) + np.float32(any_colour(rng)) * veins
    if value in (1, 4) and paint[0] @ _LUMA > 0.7 and rng.random() < 0.15:
        ink = np.where(solid.faces[:, None] == 2, np.float32([0.1, 0.1, 0.75]), ink)
    pips, glints = _pips(rng, solid, value)
    ambient = rng.uniform(0.25, 0.8)
    shade = ambient + (1 - ambient) * np.maximum(solid.normals @ lamp, 0)
    shade *= 1 - rng.uniform(0, 0.5) * (1 - solid.normals[:, 2])
    halfway = (lamp + np.float32([0, 0, 1])) / np.linalg.norm(lamp + np.float32([0, 0, 1]))
    gloss = rng.uniform(0, 0.7) * np.maximum(solid.normals @ halfway, 0) ** rng.uniform(20, 120)
    gloss *= np.where(solid.normals @ halfway > 0.9, 0.5, 1) * (1 - 0.7 * pips)
    colour = (body + (ink - body) * pips[:, None]) * shade[:, None] + (gloss + glints)[:, None]
    picture = np.zeros((SPRITE, SPRITE, 4), np.float32)
    picture[solid.inside] = np.column_stack([colour, np.ones(len(colour))])
    return picture


def _pips(rng, solid, value):
    """How much of each pixel is pip, and the highlights in the pips' hollows."""
    first = rng.choice([n for n in range(1, 7) if n not in (value, 7 - value)])
    second = rng.choice([n for n in range(1, 7) if n not in (value, 7 - value, first, 7 - first)])
    values = np.array([first, second, value])[solid.faces]
    u, v = solid.uv[:: rng.choice((1, -1))] * np.float32([[rng.choice((1, -1))], [1]])
    apart = rng.uniform(0.19, 0.29)
    radius = min(rng.uniform(0.07, 0.125), apart * 0.5)
    across = np.where(values == 6, apart * rng.uniform(0.78, 1), apart)
    along = np.where(values == 6, min(apart * rng.uniform(1, 1.2), 0.3), apart)
    u, v = u * np.sign(u), v * np.sign(u)  # Every face is the same after half a turn.
    distances = np.hypot([u, u - across, u - across, u - across], [v, v - along, v + along, v])
    nearest = np.where(_SHOWN[values].T, distances, 1).min(0)
    radii = np.where(values == 1, radius * rng.choice((1, 1, rng.uniform(1, 1.9))), radius)
    pips = np.clip((radii - nearest) * PIXELS_A_SIDE + 0.5, 0, 1)
    return pips, np.clip(1 - nearest / (0.5 * radii), 0, 1) * rng.choice((0, rng.uniform(0, 0.7)))
