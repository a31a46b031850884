"""The root widget, which scales design units to the window."""

from collections.abc import Callable

from kivy.graphics import PopMatrix, PushMatrix, Scale
from kivy.input import MotionEvent
from kivy.metrics import Metrics

from kivy_ui.toolkit.box import Box
from kivy_ui.toolkit.layout import Drawn
from vision.readings import Point


class Stage(Drawn):
    """Everything inside it is at least 800 by 480 units, whatever the window's pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.scale = 1.0
        self.canvas.after.add(PopMatrix())
        self.canvas.before.add(PushMatrix())

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width / self.scale, self.height / self.scale)

    def act(self, source: Drawn, action: Callable[[], object]) -> None:
        """Do what a touch on `source` asks for."""
        action()

    def to_local(self, x: float, y: float, **_: object) -> Point:
        return x / self.scale, y / self.scale

    def to_parent(self, x: float, y: float, **_: object) -> Point:
        return x * self.scale, y * self.scale

    def offer(self, event: str, touch: MotionEvent, widget: Drawn) -> bool:
        """Pass a touch on, in design units."""
        touch.push()
        touch.apply_transform_2d(self.to_local)
        taken = widget.dispatch(event, touch)
        touch.pop()
        return bool(taken)

    def paint(self, box: Box) -> None:
        PushMatrix()
        Scale(self.scale, self.scale, 1)

    def on_size(self, *_: object) -> None:
        if self.width and self.height:
            self.scale = Metrics.density
            for widget in self.descendants():
                widget.redraw()
