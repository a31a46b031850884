"""Picture widgets for set-up: one with marks that can be dragged, and one that ignores touches."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from kivy.input import MotionEvent
from kivy.properties import ObjectProperty

from kivy_ui.widgets import Action, Box, PictureView
from kivy_ui.widgets.drawing import in_dp
from kivy_ui.widgets.theme import TOUCH
from vision.readings import Point

ToScreen = Callable[[Point], Point]
Drag = Callable[[list[Point], bool], object]  # takes the stroke so far, and whether it is finished
_ZOOM = 1.7
_MOST_MAGNIFICATION = 4  # dp to a pixel


@dataclass(frozen=True, slots=True)
class FunctionOverlay:
    painter: Callable[[ToScreen], object]

    def paint(self, to_screen: ToScreen) -> None:
        self.painter(to_screen)


class PassivePicture(PictureView):
    """Lets touches through, so it can stand on a button."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(disabled=True, **properties)


class EditablePicture(PictureView):
    """Its marks can be dragged. All points are in the picture's pixels."""

    drag_from = ObjectProperty(lambda point: None)
    """Gives the `Drag` for a finger that comes down on a point. With None, the finger pans the picture."""
    _drag: Drag | None = None

    @property
    def reach(self) -> float:
        """How near to a mark a finger must come."""
        return TOUCH / 2 / self.magnification

    def zoom_tools(self, focus: Callable[[], Point | None] = lambda: None) -> list[Action]:
        """`focus` gives the point to zoom in on, if it is not the middle."""
        return [
            Action(None, partial(self._zoom_by, 1 / _ZOOM, focus), "zoom-out"),
            Action(None, partial(self._zoom_by, _ZOOM, focus), "zoom-in"),
        ]

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if self.collide_point(*touch.pos):
            self._drag = self.drag_from(self.to_picture(in_dp(touch.pos)))
            self.takes_strokes = self._drag is not None
        return super().on_touch_down(touch)

    def on_stroke(self, points: list[Point], finished: bool) -> None:
        if self._drag:
            self._drag(points, finished)

    def _zoom_by(self, factor: float, focus: Callable[[], Point | None]) -> None:
        box, whole, scale = self.box, self.whole, min(self.magnification * factor, _MOST_MAGNIFICATION)
        if scale <= min(box.width / whole.width, box.height / whole.height):
            self.region = None
        else:
            region = Box.around(focus() or self.seen.centre, box.width / scale, box.height / scale)
            self.region = region.moved_into(whole)


def region_around(points: Sequence[Point], margin: float) -> Box | None:
    return Box.spanning(points).inset(-margin) if points else None


def nearest(points: Sequence[Point], to: Point, reach: float) -> int | None:
    index = min(range(len(points)), key=lambda i: math.dist(points[i], to), default=None)
    return index if index is not None and math.dist(points[index], to) <= reach else None


def dragged(point: Point, stroke: Sequence[Point]) -> Point:
    """A point, moved as far as the finger has."""
    return point[0] + stroke[-1][0] - stroke[0][0], point[1] + stroke[-1][1] - stroke[0][1]
