"""Widgets that are drawn rather than laid out: sketches, icons and figures."""

from collections.abc import Callable
from typing import Any

from kivy.clock import Clock, ClockEvent
from kivy.graphics import Canvas
from kivy.metrics import Metrics
from kivy.properties import ColorProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.layout import Layout
from kivy.uix.widget import Widget

from kivy_ui.widgets import paint
from kivy_ui.widgets.box import Box
from kivy_ui.widgets.language import language
from kivy_ui.widgets.layouts import Themed
from kivy_ui.widgets.theme import INK, SAND, TEAL
from vision.readings import Point

Painter = Callable[[Box], object]
BEFORE_NEXT_FRAME = -1  # as a timeout of Kivy's clock


def box_of(widget: Widget) -> Box:
    """In dp."""
    density = Metrics.density
    return Box(widget.x / density, widget.y / density, widget.width / density, widget.height / density)


def in_dp(pixels: Point) -> Point:
    return pixels[0] / Metrics.density, pixels[1] / Metrics.density


def placed_trigger(widget: Widget, draw: Callable[[], None]) -> ClockEvent:
    """A trigger that calls `draw` before the next frame, once the layouts round the widget are done.

    Anything that was drawn sooner would have to be drawn again.
    """

    def draw_or_wait(_elapsed: float) -> None:
        if _is_placed(widget):
            draw()
        else:
            trigger()

    trigger = Clock.create_trigger(draw_or_wait, BEFORE_NEXT_FRAME)
    return trigger


def _is_placed(widget: Widget) -> bool:
    while isinstance(widget := widget.parent, Widget):
        if isinstance(widget, Layout) and widget._trigger_layout.is_triggered:
            return False
    return True


class Sketch(Themed, Widget):
    """A drawing made with `paint`, in dp. Give it a `painter`, or override `draw`.

    It is drawn again, once a frame at most, when it moves or when a property of its subclass changes.
    So an `Animation` of such a property animates it. Children lie on top of it.
    """

    painter = ObjectProperty(None, allownone=True)

    def __init__(self, **properties: Any) -> None:
        self.redraw = placed_trigger(self, self._redraw)
        super().__init__(**properties)
        self._drawing = Canvas()
        self.canvas.before.add(self._drawing)
        for name in _drawn_properties(type(self)):
            self.fbind(name, self.redraw)
        language.widgets.add(self)
        self.redraw()

    @property
    def box(self) -> Box:
        return box_of(self)

    def draw(self, box: Box) -> None:
        if self.painter:
            self.painter(box)

    def retranslate(self) -> None:
        self.redraw()

    def _redraw(self) -> None:
        with paint.onto(self._drawing):
            if self.parent and self.width >= 1 and self.height >= 1:
                self.draw(self.box)


class TouchSketch(ButtonBehavior, Sketch):
    """Its event `on_tap` gives the point, in the dp in which it draws."""

    __events__ = ("on_tap",)

    def on_release(self) -> None:
        self.dispatch("on_tap", in_dp(self.last_touch.pos))

    def on_tap(self, point: Point) -> None:
        """Does nothing by itself."""


class Icon(Sketch):
    """One of `assets/icons.svg`, as large as fits."""

    icon = StringProperty()
    color = ColorProperty(INK)

    def draw(self, box: Box) -> None:
        if self.icon:
            paint.icon(self.icon, box, self.color)


class Figure(Sketch):
    """One of `assets/pieces.svg`, as large as fits."""

    figure = StringProperty()

    def draw(self, box: Box) -> None:
        if self.figure:
            paint.figure(self.figure, box)


class ProgressStrip(Sketch):
    """A bar, filled by a `share` from 0 to 1. Kivy's `ProgressBar` has its colours in its pictures."""

    share = NumericProperty(0)

    def draw(self, box: Box) -> None:
        paint.rounded(box, SAND)
        if self.share > 0:
            paint.rounded(box._replace(width=max(box.height, box.width * min(1, self.share))), TEAL)


def _drawn_properties(kind: type[Sketch]) -> list[str]:
    own = (vars(base) for base in kind.__mro__ if issubclass(base, Sketch))
    declared = (name for names in own for name, value in names.items() if hasattr(value, "defaultvalue"))
    return ["pos", "size", "parent", *declared]
