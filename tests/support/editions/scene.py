"""Things on a table, painted from back to front as a camera sees them."""

import math

import cv2
import numpy as np

from tests.support.editions.camera import Camera, Light, develop

SHADOW_SHRINK = 2


def rectangle(at, size, turn=0.0, height=0.0):
    """Corners in space, clockwise from the top left, of a level rectangle turned by `turn` degrees."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * size / 2 @ [[cos, sin], [-sin, cos]] + at
    return np.column_stack([corners, np.full(4, height)])


def shaded(sprite, share):
    return cv2.multiply(sprite, (share, share, share, 1))


class Scene:
    """`field` is about how many millimetres the picture spans, and `keep` holds points that must show."""

    def __init__(self, rng, lens, table, field, keep, condition, turned=0):
        self.camera = Camera.over(rng, lens, field, keep, condition, turned)
        centre, reach = np.mean(keep, 0), np.ptp(keep, axis=0) * 0.35
        spot = self.camera.project([centre + reach * (rng.uniform(-1, 1), rng.uniform(-1, 1))])[0]
        self.light = Light.any(rng, lens, condition, spot / lens.size)
        self.table, self.field = table, field
        self._ground, self._flat, self._raised = None, [], []

    def lay(self, sprite, at, size, turn=0.0):
        self.lay_face(sprite, rectangle(at, size, turn))

    def lay_face(self, sprite, corners):
        """Add a face that other things stand on. Its corners are (4, 3), and need not be level."""
        self._flat.append((sprite, corners))

    def stand(self, sprite, corners):
        """Add a face that is above the table, and so throws a shadow and hides what is lower."""
        self._raised.append((sprite, corners))

    def stack(self, sprite, at, size, turn, heights, side=None):
        """A solid with the sprite's outline, from the first height to the second."""
        side = shaded(sprite, 0.7) if side is None else side
        for height in np.linspace(*heights, min(14, round(heights[1] - heights[0]) // 2 + 2))[:-1]:
            self.stand(side, rectangle(at, size, turn, height))
        self.stand(sprite, rectangle(at, size, turn, heights[1]))

    def beneath(self, at, height):
        """Where something at this height must be, to appear over a point of the table."""
        eye = self.camera.position
        return np.array(at) + (eye[:2] - at) * height / eye[2]

    def pixel(self, at):
        return tuple(self.camera.lens.bend(self.camera.project([at]))[0].tolist())

    def flatten(self, painted=None):
        """Paint the table and all that lies flat so far, unless a like scene has `painted` it. Returns it."""
        self._ground, self._flat = self._painted_ground() if painted is None else painted, []
        return self._ground

    def photograph(self, rng):
        colours = self._painted_ground()
        if self._raised:
            colours = cv2.multiply(colours, self._shadows(), scale=1 / 255)
        bare = colours[..., 1].copy()
        for sprite, corners in sorted(self._raised, key=lambda face: face[1][:, 2].mean()):
            _paint(colours, sprite, self.camera.project(corners))
        return develop(colours, bare != colours[..., 1], self.camera.lens, self.light, rng)

    def _painted_ground(self):
        if self._ground is None:
            top = self.camera.project(rectangle((0, 0), (self.field * 1.15,) * 2))
            onto, size = _onto(self.table, top), self.camera.lens.size
            colours = cv2.warpPerspective(self.table, onto, size, borderMode=cv2.BORDER_REFLECT)
        else:
            colours = self._ground.copy()
        for sprite, corners in self._flat:
            edge = self.camera.project(corners[:, :2] + np.multiply(self.light.slant, 0.7))
            _paint(colours, cv2.multiply(sprite, (0, 0, 0, 0.4)), edge)
            _paint(colours, sprite, self.camera.project(corners))
        return colours

    def _shadows(self):
        width, height = self.camera.lens.size
        lit = np.full((height // SHADOW_SHRINK, width // SHADOW_SHRINK, 3), 255, np.uint8)
        dark = round(255 * (1 - self.light.shade))
        for sprite, corners in self._raised:
            shadow = cv2.add(cv2.multiply(sprite, (0, 0, 0, 1)), (dark, dark, dark, 0))
            fallen = corners[:, :2] + corners[:, 2:] * self.light.slant
            _paint(lit, shadow, self.camera.project(fallen) / SHADOW_SHRINK)
        return cv2.resize(cv2.GaussianBlur(lit, (0, 0), 1.8), (width, height))


def _onto(sprite, quad):
    height, width = sprite.shape[:2]
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)]) - 0.5
    return cv2.getPerspectiveTransform(corners, np.float32(quad))


def _paint(picture, sprite, quad):
    low = np.maximum(np.floor(quad.min(0)).astype(int) - 1, 0)
    high = np.minimum(np.ceil(quad.max(0)).astype(int) + 2, picture.shape[1::-1])
    if (high <= low).any() or cv2.contourArea(np.float32(quad)) < 1:
        return
    sides = np.linalg.norm(quad[[1, 3]] - quad[0], axis=1)
    if (sprite.shape[1::-1] > 1.5 * sides).any():
        small = np.minimum(np.ceil(sides * 1.2).astype(int), sprite.shape[1::-1])
        sprite = cv2.resize(sprite, small.tolist(), interpolation=cv2.INTER_AREA)
    warp, size = _onto(sprite, quad - low), (high - low).tolist()
    ink = cv2.warpPerspective(sprite[..., :3], warp, size, borderMode=cv2.BORDER_REPLICATE)
    alpha = cv2.warpPerspective(sprite[..., 3], warp, size).astype(np.float32) / 255
    patch = picture[low[1] : high[1], low[0] : high[0]]
    patch[:] = cv2.blendLinear(ink, patch, alpha, 1 - alpha)
