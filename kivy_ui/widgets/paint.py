"""Kivy's canvas instructions, grouped into the theme's shapes. Call them in `Sketch.draw`; lengths are dp."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from kivy.factory import Factory
from kivy.graphics import (
    Canvas,
    Color,
    Mesh,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Rotate,
    Scale,
    SmoothLine,
    StencilPop,
    StencilPush,
    StencilUnUse,
    StencilUse,
)
from kivy.graphics.texture import Texture
from kivy.metrics import Metrics

from kivy_ui.widgets import lettering, textures
from kivy_ui.widgets.box import Box
from kivy_ui.widgets.language import Words, spell
from kivy_ui.widgets.theme import INK, RADIUS, SMALL, WHITE, Colour, faded, ink_on, piece_style
from vision.readings import Point

_NINE_PATCH_UV = 0, 0.49, 0.51, 1
_SMALL_RADIUS = 12  # Below it the disc is shrunk so far that it needs mipmaps, which are slower to draw.


def _triangles(patches: Iterable[int]) -> list[int]:
    """Indices into a four by four grid of vertices. A patch is named by its lower left vertex."""
    return [patch + corner for patch in patches for corner in (0, 1, 5, 0, 5, 4)]


_BORDER, _MIDDLE = _triangles((0, 1, 2, 4, 6, 8, 9, 10)), _triangles((5,))


class RoundedBox(Mesh):
    """A rounded rectangle or its outline, as a nine-patch of a disc.

    Kivy's `RoundedRectangle` has jagged corners without multisampling, which triples the cost of a frame.
    Its `BorderImage` would also draw the empty middle of an outline.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(mode="triangles", **options)

    def _set_shape(self, shape: tuple[Any, ...]) -> None:
        (x, y), (width, height), radius, *stroke = shape
        radius = max(0, min(radius, width / 2, height / 2))
        hole = max(0, round(1 - stroke[0] / max(1, radius), 2)) if stroke else 0
        columns = list(zip((x, x + radius, x + width - radius, x + width), _NINE_PATCH_UV, strict=True))
        rows = zip((y, y + radius, y + height - radius, y + height), _NINE_PATCH_UV, strict=True)
        self.texture = textures.disc(hole, mipmap=radius < _SMALL_RADIUS)
        self.vertices = [value for up, v in rows for across, u in columns for value in (across, up, u, v)]
        self.indices = _BORDER if hole else _BORDER + _MIDDLE

    shape = property(fset=_set_shape, doc="Its corner, size and radius, and for an outline the line's width.")


Factory.register("RoundedBox", cls=RoundedBox)


@contextmanager
def onto(canvas: Canvas) -> Iterator[None]:
    """Replace what a canvas shows with what is painted meanwhile."""
    canvas.clear()
    with canvas:
        PushMatrix()
        Scale(Metrics.density, Metrics.density, 1)
        try:
            yield
        finally:
            PopMatrix()


def fill(box: Box, colour: Colour) -> None:
    Color(*colour)
    Rectangle(pos=box[:2], size=box[2:])


def rounded(box: Box, colour: Colour, radius: float = RADIUS) -> None:
    Color(*colour)
    RoundedBox().shape = box[:2], box[2:], radius


def frame(box: Box, colour: Colour, radius: float = RADIUS, width: float = 3) -> None:
    """A rounded outline, just inside the box."""
    Color(*colour)
    RoundedBox().shape = box[:2], box[2:], radius, width


def shadow(box: Box, radius: float = RADIUS) -> None:
    rounded(box.moved(0, -3), faded(INK, 0.13), radius)


def disc(centre: Point, radius: float, colour: Colour) -> None:
    picture(textures.disc(), Box.around(centre, 2 * radius), colour)


def ring(centre: Point, radius: float, colour: Colour, width: float = 3) -> None:
    frame(Box.around(centre, 2 * radius), colour, radius, width)


def picture(texture: Texture, box: Box, tint: Colour = WHITE, *, mirrored: bool = False) -> None:
    Color(*tint)
    if mirrored:
        box = Box(box.right, box.y, -box.width, box.height)
    Rectangle(texture=texture, pos=box[:2], size=box[2:])


def icon(name: str, box: Box, colour: Colour = INK, *, mirrored: bool = False) -> None:
    picture(textures.icon(name), box.fitting(), colour, mirrored=mirrored)


def figure(name: str, box: Box, tint: Colour = WHITE, *, mirrored: bool = False) -> None:
    picture(textures.figure(name), box.fitting(), tint, mirrored=mirrored)


def car(colour_name: str, box: Box) -> None:
    """A player's car with its emblem on the door, or the police car."""
    if colour_name == "police":
        figure("police", box)
        return
    look, square = piece_style(colour_name), box.fitting()
    figure("car-paint", square, look.paint)
    figure("car-trim", square)
    icon(look.icon, square.part(0.39, 0.325, 0.22, 0.22), ink_on(look.paint))


def line(points: Sequence[Point], colour: Colour, width: float = 3, *, closed: bool = False) -> None:
    Color(*colour)
    flat = [float(value) for point in points for value in point]
    SmoothLine(points=flat, width=width / 2, close=closed, overdraw_width=1.2)


def dotted(points: Sequence[Point], colour: Colour, radius: float = 3) -> None:
    """A trail of dots with pale rims, which shows on any picture."""
    for (x, y), (to_x, to_y) in pairwise(points):
        count = max(1, round(math.dist((x, y), (to_x, to_y)) / (3.4 * radius)))
        for share in (step / count for step in range(count)):
            dot = x + (to_x - x) * share, y + (to_y - y) * share
            disc(dot, radius + 1.5, WHITE)
            disc(dot, radius, colour)


def arrow(start: Point, end: Point, colour: Colour, *, bend: float = 0) -> None:
    """An arrow whose middle is raised by `bend`."""
    shares = [step / 8 for step in range(9)]
    way = [
        (start[0] + (end[0] - start[0]) * t, start[1] + (end[1] - start[1]) * t + 4 * bend * t * (1 - t))
        for t in shares
    ]
    line(way, WHITE, 9)
    line(way, colour, 5)
    heading = math.degrees(math.atan2(end[1] - way[-2][1], end[0] - way[-2][0]))
    with turned(end, heading):
        icon("play", Box.around(end, 28), WHITE)
        icon("play", Box.around(end, 21), colour)


def words(
    text: Words, box: Box, size: int, colour: Colour = INK, *, bold: bool = True, align: str = "center"
) -> lettering.FittedText:
    """Wraps the text, and shrinks it if it must."""
    fitted = lettering.fit(spell(text), int(box.width), int(box.height), size, bold)
    if any(fitted.lines):
        scale = Metrics.density
        texture = lettering.rendered(fitted, align, scale).texture
        width, height = texture.width / scale, texture.height / scale
        x = box.x + (box.width - width) * {"left": 0, "center": 0.5, "right": 1}[align]
        y = box.y + (box.height - height) / 2
        # On whole pixels, or the letters blur.
        picture(texture, Box(round(x * scale) / scale, round(y * scale) / scale, width, height), colour)
    return fitted


def tag(text: Words, centre: Point, colour: Colour = INK, size: int = SMALL) -> Box:
    """A short label on a pill."""
    height = size * lettering.LINE_HEIGHT + 2
    box = Box.around(centre, max(height, lettering.width_of(text, size) + size * 0.7), height)
    rounded(box, colour, height / 2)
    words(text, box, size, ink_on(colour))
    return box


@contextmanager
def turned(centre: Point, degrees: float) -> Iterator[None]:
    PushMatrix()
    Rotate(angle=degrees, origin=centre)
    yield
    PopMatrix()


@contextmanager
def clipped(box: Box) -> Iterator[None]:
    StencilPush()
    Rectangle(pos=box[:2], size=box[2:])
    StencilUse()
    yield
    StencilUnUse()
    Rectangle(pos=box[:2], size=box[2:])
    StencilPop()
