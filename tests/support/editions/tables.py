"""Table tops, as square pictures that repeat by mirroring."""

import cv2
import numpy as np

from tests.support.editions.art import WHITE, Canvas, any_colour, clouds, mix, ring, varied

SIDE = 1024
WOODS = ((95, 140, 180), (58, 76, 112), (150, 190, 215), (42, 50, 68), (70, 105, 165), (150, 155, 160))


def bare_table(rng):
    """Wood, mostly; sometimes paint or felt."""
    if rng.random() < 0.25:
        colour = rng.choice(((222, 226, 228), (70, 105, 50), (62, 58, 56), (170, 150, 125)))
        return _tinted(colour, 0.02 * _noise(rng, 9, 9) + 0.025 * _noise(rng, 500, 500))
    rings = np.linspace(0, rng.uniform(25, 70), SIDE, dtype=np.float32)[:, None]
    rings = (rings + rng.uniform(0.6, 1.4) * _noise(rng, 7, 30)) % 1
    grain = rng.uniform(0.1, 0.25) * (0.4 - rings**2) + 0.04 * _noise(rng, 24, 500) + 0.04 * _noise(rng, 4, 9)
    if rng.random() < 0.35:
        grain[:: SIDE // rng.randint(5, 8)] -= 0.5
    return _tinted(varied(rng, rng.choice(WOODS), 8), grain if rng.random() < 0.7 else grain.T)


def cloth(rng):
    """Gingham, tartan, stripes, dots or flowers."""
    colour, other = any_colour(rng, value=(0.3, 0.85)), rng.choice((WHITE, any_colour(rng)))
    count = rng.choice((16, 24, 32, 44))
    kind = rng.choice(("gingham", "tartan", "stripes", "dots", "flowers"))
    if kind in ("dots", "flowers"):
        pattern = _sprinkled(rng, colour, other, count // 2, kind == "flowers")
    else:
        sett = [colour] * 8 + [other] * 8
        if kind == "tartan":
            sett = [colour] * 13 + [mix(colour, (0, 0, 0), 0.6)] * 9 + [other] + [any_colour(rng)] * 9
        threads = np.float32(sett)[np.arange(SIDE) * count * 16 // SIDE % len(sett)]
        across = np.broadcast_to(threads, (SIDE, SIDE, 3))
        pattern = across if kind == "stripes" else (across + threads[:, None]) / 2
    weave = 0.035 * _noise(rng, 600, 600) + 0.04 * _noise(rng, 6, 8)
    return cv2.GaussianBlur(_tinted(pattern, weave), (3, 3), 0.6)


def _sprinkled(rng, ground, ink, count, petals):
    canvas = Canvas(count, count, SIDE / count, ground)
    heart = any_colour(rng)
    for row in range(count):
        for column in range(count):
            x, y = column + 0.25 + row % 2 / 2, row + 0.5
            for petal in ring(x, y, 0.17, 5, rng.random() * 6) if petals else ():
                canvas.disc(*petal, 0.1, ink)
            canvas.disc(x, y, 0.09 if petals else 0.2, heart if petals else ink)
    return canvas.sprite()[..., :3]


def _noise(rng, across, down):
    return clouds(rng, (across, down), (SIDE, SIDE))


def _tinted(colour, relief):
    return np.clip(np.float32(colour) * (1 + relief[..., None]), 0, 255).astype(np.uint8)
