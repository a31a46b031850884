"""A small camera above the table. The table is the plane z = 0, in millimetres, and z points up."""

import math
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import cv2
import numpy as np

from tests.support.editions.art import clouds

SIZES = ((1920, 1080),) * 4 + ((1640, 1232), (2304, 1296), (1600, 900), (1280, 720))
NOISE_MARGIN = 64


@dataclass(frozen=True)
class Lens:
    """What stays the same through an edition's pictures."""

    size: tuple
    focal: float
    barrel: float
    blur: float
    noise: float
    vignette: float

    @classmethod
    def any(cls, rng):
        size = rng.choice(SIZES)
        return cls(
            size,
            focal=size[0] * rng.uniform(0.7, 0.95),
            barrel=rng.choice((0, 0.005, 0.012)),
            blur=rng.uniform(0.55, 1.0) * size[0] / 1920,
            noise=rng.uniform(1.5, 3.5),
            vignette=rng.uniform(0.1, 0.35),
        )

    def bend(self, pixels):
        """Where the barrel distortion takes these pixels of a perfect picture."""
        centre = np.array(self.size) / 2
        straight = bent = (pixels - centre) / centre[0]
        for _ in range(8):
            bent = straight / (1 + self.barrel * ((bent**2).sum(-1, keepdims=True) - 1))
        return bent * centre[0] + centre


@dataclass(frozen=True)
class Camera:
    """Looks at `target` from `distance`, leaning `tilt` degrees towards `bearing`."""

    lens: Lens
    target: tuple
    distance: float
    tilt: float
    bearing: float
    roll: float

    @classmethod
    def over(cls, rng, lens, field, keep, condition, turned=0):
        """Aimed to show about `field` millimetres across, and backed off until it shows all of `keep`."""
        moved = condition == "moved"
        stray = field * (0.06 if moved else 0.015)
        camera = cls(
            lens,
            target=(rng.uniform(-stray, stray), rng.uniform(-stray, stray) / 2),
            distance=field * lens.focal / lens.size[0] * (rng.uniform(0.88, 1.2) if moved else 1),
            tilt=rng.uniform(20, 35) if condition == "tilt" else rng.uniform(0, 10),
            bearing=rng.uniform(0, 360),
            roll=turned + rng.uniform(-1, 1) * (20 if moved else 2.5),
        )
        return camera.showing(keep)

    def showing(self, keep):
        """This camera, backed off until it shows all the points of `keep`."""
        camera = self
        while np.abs(camera.project(keep) / self.lens.size - 0.5).max() > 0.485:
            camera = replace(camera, distance=camera.distance * 1.02)
        return camera

    @property
    def _axes(self):
        bearing = math.radians(self.bearing)
        lean = math.radians(self.tilt) * np.array([math.cos(bearing), math.sin(bearing), 0])
        return cv2.Rodrigues(np.array([0, 0, math.radians(self.roll)]))[0] @ cv2.Rodrigues(lean)[0]

    @property
    def position(self):
        return np.array([*self.target, 0]) + self._axes[2] * self.distance

    def project(self, points):
        """The pixels of a perfect picture at which points (x, y) or (x, y, z) appear."""
        points = np.array(points, float)
        seen = (np.pad(points, ((0, 0), (0, 3 - points.shape[1]))) - self.position) @ self._axes.T
        return seen[:, :2] / -seen[:, 2:] * self.lens.focal + np.array(self.lens.size) / 2


@dataclass(frozen=True)
class Light:
    """`gain` and `glare` are small maps of linear light over the picture; `slant` is a shadow's way."""

    gain: object
    glare: object
    slant: tuple
    shade: float
    noise: float

    @classmethod
    def any(cls, rng, lens, condition, spot):
        """`spot` is where glare would fall, as shares of the picture's width and height."""
        size = 480, 480 * lens.size[1] // lens.size[0]
        x, y = np.meshgrid(*(np.linspace(-1, 1, side, dtype=np.float32) * side / 480 for side in size))
        level = 1 - lens.vignette * (x * x + y * y) + 0.06 * clouds(rng, (3, 2), size)
        level *= 1 + (0.35 if condition == "warm" else 0.14) * _across(rng, x, y)
        tint = np.float32([rng.uniform(0.9, 1.08), 1, rng.uniform(0.92, 1.08)]) * rng.uniform(0.7, 0.95)
        glare = rng.uniform(0.005, 0.03) * _spot(x, y, rng.uniform(-1, 1), rng.uniform(-0.6, 0.6), 0.6)
        if condition == "warm":
            tint *= np.float32([rng.uniform(0.36, 0.6), 0.85, 1.15])
        elif condition == "dim":
            tint *= rng.uniform(0.17, 0.33)
            glare *= 0.3
        elif condition == "shadow":
            level *= 1.15 - rng.uniform(0.7, 0.97) * _window_bars(rng, x, y)
        elif condition == "glare":
            at = 2 * spot[0] - 1, (2 * spot[1] - 1) * size[1] / 480
            glare += rng.uniform(0.12, 0.3) * _spot(x, y, *at, rng.uniform(0.16, 0.4)) + 0.015
        way, length = rng.uniform(0, math.tau), rng.uniform(0.3, 1.1 if condition == "shadow" else 0.8)
        return cls(
            gain=level[..., None] * tint,
            glare=glare,
            slant=(length * math.cos(way), length * math.sin(way)),
            shade=rng.uniform(0.25, 0.5),
            noise=lens.noise * (2.2 if condition == "dim" else 1),
        )


def develop(colours, matte, lens, light, rng):
    """The picture that the sensor makes of surface `colours`. Glare spares what is `matte`."""
    linear = cv2.LUT(colours, (0.012 + 0.988 * np.linspace(0, 1, 256) ** 2).astype(np.float32))
    cv2.multiply(linear, cv2.resize(light.gain, lens.size), linear)
    glare = cv2.resize(light.glare, lens.size)
    glare[matte] *= 0.3
    cv2.add(linear, cv2.merge([glare] * 3), linear)
    picture = cv2.convertScaleAbs(cv2.sqrt(linear, linear), alpha=255)
    if lens.barrel:
        picture = cv2.remap(picture, *_barrel_maps(lens), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    picture = cv2.GaussianBlur(picture, (5, 5), lens.blur)
    left, top = rng.randrange(NOISE_MARGIN), rng.randrange(NOISE_MARGIN)
    grain = _grain(lens.size)[top : top + lens.size[1], left : left + lens.size[0]]
    return cv2.addWeighted(picture, 1, grain, light.noise / 24, -128 * light.noise / 24)


def _across(rng, x, y):
    way = rng.uniform(0, math.tau)
    return x * math.cos(way) + y * math.sin(way)


def _spot(x, y, at_x, at_y, radius):
    return np.exp(-((x - at_x) ** 2 + (y - at_y) ** 2) / radius**2)


def _window_bars(rng, x, y):
    along, soft = _across(rng, x, y), rng.uniform(0.01, 0.04)
    first = rng.uniform(-0.4, 0)
    depth = np.maximum.reduce(
        [
            rng.uniform(0.02, 0.05) - abs(along - first),
            rng.uniform(0.02, 0.05) - abs(along - first - rng.uniform(0.3, 0.5)),
            0.02 - abs(_across(rng, x, y) - rng.uniform(-0.4, 0.4)),
            _across(rng, x, y) - rng.uniform(0.25, 0.8),
        ]
    )
    return np.clip(0.5 + depth / soft, 0, 1)


@lru_cache(maxsize=2)
def _barrel_maps(lens):
    half = lens.size[0] / 2
    x, y = np.meshgrid(*((np.arange(side, dtype=np.float32) - side / 2) / half for side in lens.size))
    stretch = half * (1 + lens.barrel * (x * x + y * y - 1))
    return cv2.convertMaps(x * stretch + half, y * stretch + lens.size[1] / 2, cv2.CV_16SC2)


@cache
def _grain(size):
    """Noise about 128 with a spread of 24, a little clumped and mostly colourless, as a sensor's is."""
    shape = size[1] + NOISE_MARGIN, size[0] + NOISE_MARGIN
    tile = np.random.default_rng(0).standard_normal((509, 521, 4), np.float32)
    tile = cv2.GaussianBlur(0.7 * tile[..., :3] + tile[..., 3:], (3, 3), 0.6)
    tile = np.clip(128.5 + 24 * tile / tile.std(), 0, 255).astype(np.uint8)
    return np.pad(tile, ((0, shape[0] - 509), (0, shape[1] - 521), (0, 0)), "wrap")
