"""A picture to work on: it zooms and pans, and some of its marks can be dragged."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from kivy.input import MotionEvent

from kivy_ui.toolkit import Box, Drawn, IconButton, Overlay, Picture
from kivy_ui.toolkit.theme import TOUCH
from vision.readings import Point

Drag = Callable[[list[Point], bool], object]
_ZOOM = 1.7
_MOST_MAGNIFICATION = 4


@dataclass(frozen=True, slots=True)
class Painted:
    """An overlay made of a function."""

    painter: Callable[[Callable[[Point], Point]], object]

    def paint(self, to_screen: Callable[[Point], Point]) -> None:
        self.painter(to_screen)


class Bench(Picture):
    """`grip` says what a drag from a point does. Where it gives None, the drag moves the picture."""

    def __init__(
        self,
        on_tap: Callable[[Point], object] | None = None,
        grip: Callable[[Point], Drag | None] = lambda _: None,
        name: str = "bench",
    ) -> None:
        super().__init__(on_tap=on_tap, name=name)
        self.enabled = True
        self._grip = grip

    @property
    def reach(self) -> float:
        """How near to a mark a finger must come, in the picture's pixels."""
        return TOUCH / 2 / self.magnification

    def mark(self, overlays: Sequence[Overlay]) -> None:
        self.show(self.image, overlays)

    def frame(self, points: Sequence[Point], margin: float) -> None:
        """Show these points as large as they fit."""
        self.region = around(points, margin) if points else None
        self.redraw()

    def zoom_buttons(self, focus: Callable[[], Point | None] = lambda: None) -> list[Drawn]:
        return [
            IconButton("zoom-out", partial(self._zoom_by, 1 / _ZOOM, focus)),
            IconButton("zoom-in", partial(self._zoom_by, _ZOOM, focus)),
        ]

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.pressed and self.box.holds(touch.pos):
            self.on_drag = self._grip(self.to_picture(touch.pos))
        return super().on_touch_down(touch)

    def _zoom_by(self, factor: float, focus: Callable[[], Point | None]) -> None:
        whole, scale = self.whole, min(self.magnification * factor, _MOST_MAGNIFICATION)
        if scale <= min(self.width / whole.width, self.height / whole.height):
            self.frame((), 0)
        else:
            centre = focus() or (self.region or whole).centre
            self._look_at(Box.around(centre, self.width / scale, self.height / scale))


def around(points: Sequence[Point], margin: float) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inset(-margin)


def nearest(points: Sequence[Point], to: Point, reach: float) -> int | None:
    index = min(range(len(points)), key=lambda i: math.dist(points[i], to), default=None)
    return index if index is not None and math.dist(points[index], to) <= reach else None


def carried(point: Point, stroke: Sequence[Point]) -> Point:
    """A point, moved as far as the finger has."""
    return point[0] + stroke[-1][0] - stroke[0][0], point[1] + stroke[-1][1] - stroke[0][1]
