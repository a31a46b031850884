"""Drawing. A sprite is an array of blue, green, red and alpha; colours are in that order too."""

import colorsys
import math

import cv2
import numpy as np
from PIL import Image, ImageDraw

WHITE, BLACK, GOLD = (244, 246, 247), (34, 30, 30), (40, 200, 245)
INKS = {
    "red": (48, 44, 205),
    "blue": (190, 95, 35),
    "green": (70, 155, 45),
    "yellow": (45, 205, 238),
    "black": (52, 46, 44),
}
FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX)


def any_colour(rng, saturation=(0.4, 0.9), value=(0.5, 0.95)):
    rgb = colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), rng.uniform(*value))
    return tuple(round(255 * channel) for channel in reversed(rgb))


def mix(colour, other, share):
    return tuple(round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))


def varied(rng, colour, by):
    return tuple(min(255, max(0, channel + rng.randint(-by, by))) for channel in colour)


def clouds(rng, cells, size):
    """Smooth noise of about unit spread, with `cells` (across, down) swellings in `size` pixels."""
    coarse = np.random.default_rng(rng.getrandbits(32)).standard_normal(cells[::-1], np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def ring(x, y, radius, corners, turn=0.0, inner=1.0):
    """The corners of a regular polygon, or of a star if `inner` is less than 1."""
    angles = [turn + math.tau * n / corners for n in range(corners)]
    radii = [radius * (inner if n % 2 else 1) for n in range(corners)]
    return [(x + r * math.sin(a), y - r * math.cos(a)) for a, r in zip(angles, radii, strict=True)]


class Canvas:
    """Draws in units of `unit` pixels. With a `pen`, shapes are outlined in that colour."""

    def __init__(self, width=1.0, height=1.0, unit=160, ground=None, pen=None):
        self.width, self.height, self.unit, self.pen = width, height, unit, pen
        size = round(width * unit), round(height * unit)
        self.image = Image.new("RGBA", size, (*ground, 255) if ground else (110, 110, 110, 0))
        self.draw = ImageDraw.Draw(self.image)

    def _pixels(self, points):
        return [(x * self.unit, y * self.unit) for x, y in points]

    def _outline(self):
        return {"outline": self.pen, "width": max(1, round(self.unit / 45))}

    def oval(self, x, y, across, down, colour):
        corners = self._pixels([(x - across, y - down), (x + across, y + down)])
        self.draw.ellipse(corners, colour, **self._outline())

    def disc(self, x, y, radius, colour):
        self.oval(x, y, radius, radius, colour)

    def box(self, left, top, right, bottom, colour, rounding=0.0):
        corners = self._pixels([(left, top), (right, bottom)])
        self.draw.rounded_rectangle(corners, rounding * self.unit, colour, **self._outline())

    def shape(self, points, colour):
        self.draw.polygon(self._pixels(points), colour)
        if self.pen:
            self.line([*points, points[0]], 1 / 45, self.pen)

    def line(self, points, width, colour):
        self.draw.line(self._pixels(points), colour, max(1, round(width * self.unit)), joint="curve")

    def put(self, sprite, x, y, width, turn=0.0):
        """Paste a sprite by its centre, turned clockwise by `turn` degrees."""
        across = max(1, round(width * self.unit))
        down = max(1, round(across * sprite.shape[0] / sprite.shape[1]))
        image = Image.fromarray(cv2.resize(sprite, (across, down), interpolation=cv2.INTER_AREA))
        if turn:
            image = image.rotate(-turn, Image.Resampling.BILINEAR, expand=True)
        corner = round(x * self.unit - image.width / 2), round(y * self.unit - image.height / 2)
        self.image.alpha_composite(image, corner)

    def write(self, text, x, y, height, colour, font=FONTS[1], turn=0.0, rim=None):
        sprite = lettering(text, colour, font, rim)
        self.put(sprite, x, y, height * sprite.shape[1] / sprite.shape[0], turn)

    def sprite(self):
        return np.array(self.image)


def lettering(text, colour, font, rim=None):
    (width, height), _ = cv2.getTextSize(text, font, 3, 9)
    sprite = np.full((height + 26, width + 20, 4), (*(rim or colour), 0), np.uint8)
    for ink, thickness in ((rim, 19), (colour, 10)):
        if ink:
            cv2.putText(sprite, text, (10, height + 10), font, 3, (*ink, 255), thickness)
    return sprite


def printed(sprite, rng, outline):
    """Cut a sprite to the alpha of `outline`, and mottle it as ink on card is."""
    size = sprite.shape[1::-1]
    mottle = 1 + 0.018 * clouds(rng, (size[0] // 24 + 2, size[1] // 24 + 2), size)
    sprite[..., :3] = np.clip(sprite[..., :3] * mottle[..., None], 0, 255)
    sprite[..., 3] = outline[..., 3]
    return sprite


def patchwork(canvas, rng, palette, grain):
    """Cover the canvas to its edges with patches about `grain` across."""
    for _ in range(round(2.2 * canvas.width * canvas.height / grain**2) + 3):
        x, y = rng.uniform(0, canvas.width), rng.uniform(0, canvas.height)
        size, colour = grain * rng.uniform(0.35, 1.1), varied(rng, rng.choice(palette), 10)
        if rng.random() < 0.5:
            canvas.oval(x, y, size, size * rng.uniform(0.4, 1), colour)
        else:
            canvas.shape(ring(x, y, size * 1.2, rng.randint(3, 6), rng.random() * 6), colour)
