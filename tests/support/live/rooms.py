"""What a living room and a cheap camera do to every frame. All of it is byte arithmetic, for speed."""

import math
from functools import lru_cache

import cv2
import numpy as np

from tests.support.editions.shots import seeded

DISTURBANCES = ("heads", "sway", "bands", "hunting")
GAIN_MAP = (96, 270)
"""Width and height. Shadows are soft, but a lamp's bands need many rows."""
_GRAIN_MARGIN = 40
_SWAY_MARGIN = 6


class Room:
    """Every room has fresh noise in each frame. Its `disturbances` have strengths drawn from the seed.

    - heads: the soft shadows of two heads wander over the table.
    - sway: the stand swings by up to 3 pixels in 1920.
    - bands: a dimmed LED lamp throws 3 to 25 bands, which roll over the picture.
    - hunting: exposure and white balance jump about once a second.
    """

    def __init__(self, seed, disturbances=DISTURBANCES, noise=None):
        rng = seeded("room", seed)
        self.seed, self.disturbances = seed, tuple(disturbances)
        self._noise = rng.uniform(2, 5) if noise is None else noise
        self._shade, self._softness = rng.uniform(0.1, 0.2), rng.uniform(0.03, 0.1)
        self._swing, self._swings_a_second = rng.uniform(1, 3), rng.uniform(0.7, 2.2)
        self._bands, self._band_depth = rng.uniform(3, 25), rng.uniform(0.04, 0.09)
        self._x, self._y = np.meshgrid(
            np.linspace(-1.8, 1.8, GAIN_MAP[0], dtype=np.float32),
            np.linspace(-1, 1, GAIN_MAP[1], dtype=np.float32),
        )

    def film(self, picture, now, shadows=1.0):
        """The frame that the camera takes at a time. `shadows` is a further gain, of `GAIN_MAP`'s size."""
        if "sway" in self.disturbances:
            picture = self._swayed(picture, now)
        height, width = picture.shape[:2]
        gain = cv2.convertScaleAbs(self._gain(now, shadows), alpha=128)
        lit = cv2.multiply(picture, cv2.resize(gain, (width, height)), scale=1 / 128)
        rng = seeded("grain", self.seed, now)
        top, left = rng.randrange(_GRAIN_MARGIN), rng.randrange(_GRAIN_MARGIN)
        grain = _grain(height, width)[top : top + height, left : left + width]
        return cv2.addWeighted(lit, 1, grain, self._noise / 16, -8 * self._noise, lit)

    def _gain(self, now, shadows):
        gain, tint = np.ones_like(self._x) * shadows, (1, 1, 1)
        for side in (-1, 1) if "heads" in self.disturbances else ():
            x = side * 0.6 + 0.9 * wander((self.seed, "x", side), now)
            y = side * (0.5 + 0.6 * wander((self.seed, "y", side), now))
            outside = (np.hypot(self._x - x, self._y - y) - 0.45) / self._softness
            gain *= 1 - self._shade * (0.5 - 0.5 * np.tanh(outside / 2))
        if "bands" in self.disturbances:
            gain *= 1 - self._band_depth * (1 + np.sin(math.pi * self._bands * self._y[:, :1] + 7.3 * now))
        if "hunting" in self.disturbances:
            rng = seeded("hunting", self.seed, int(now * 0.9))
            warmth = rng.uniform(-0.1, 0.1)
            tint = np.multiply((1 - warmth, 1, 1 + warmth), rng.uniform(0.88, 1.12))
        return cv2.merge([gain * np.float32(channel) for channel in tint])

    def _swayed(self, picture, now):
        """Shifted along the diagonal, by blending the two nearest whole shifts."""
        height, width = picture.shape[:2]
        shift = self._swing * width / 1920 / math.sqrt(2) * math.sin(math.tau * self._swings_a_second * now)
        whole, part = divmod(_SWAY_MARGIN + shift, 1)
        padded = cv2.copyMakeBorder(picture, *[_SWAY_MARGIN] * 4, cv2.BORDER_REPLICATE)
        near, far = (padded[n : n + height, n : n + width] for n in (int(whole), int(whole) + 1))
        return cv2.addWeighted(near, 1 - part, far, part, 0)


def wander(key, now, pace=0.8):
    """A smooth path between -1 and 1 that does not repeat."""
    return sum(math.sin(now * pace * rate + phase) for rate, phase in _waves(key)) / 3


@lru_cache
def _waves(key):
    rng = seeded("wander", key)
    return [(rng.uniform(0.5, 1.7), rng.uniform(0, 7)) for _ in range(3)]


@lru_cache(maxsize=2)
def _grain(height, width):
    """Noise about 128, with a spread of 16."""
    tile = np.random.default_rng(1).normal(128.5, 16, (251, 241, 3)).clip(0, 255).astype(np.uint8)
    return cv2.copyMakeBorder(tile, 0, height + _GRAIN_MARGIN, 0, width + _GRAIN_MARGIN, cv2.BORDER_WRAP)
