"""Dim the screen after some idle minutes: a timer lowers the backlight and draws a dark layer on top."""

from collections.abc import Callable

from kivy.clock import Clock
from kivy.properties import BooleanProperty, NumericProperty

from hardware.display import Backlight
from kivy_ui.widgets import Box, Sketch, paint
from kivy_ui.widgets.theme import INK, SAND, faded


class Dimmer(Sketch):
    """Turns the backlight down where there is one, and draws a veil in any case."""

    minutes = NumericProperty(0)
    """0 never dims."""
    dimmed = BooleanProperty(False)

    def __init__(self, may_dim: Callable[[], bool]) -> None:
        super().__init__()
        self._may_dim = may_dim
        self._timer = Clock.create_trigger(self._time_is_up)
        self._backlight = Backlight()
        self._backlight.wake()

    def wake(self) -> bool:
        """Note a sign of life. True if the screen was dim."""
        was_dimmed: bool = self.dimmed
        self.dimmed = False
        self._timer.cancel()
        if self.minutes:
            self._timer = Clock.schedule_once(self._time_is_up, 60 * self.minutes)
        return was_dimmed

    def draw(self, box: Box) -> None:
        if self.dimmed:
            paint.fill(box, faded(INK, 0.9))
            paint.icon("moon", Box.around(box.centre, 96), SAND)

    def on_minutes(self, *_: object) -> None:
        self.wake()

    def on_dimmed(self, *_: object) -> None:
        (self._backlight.dim if self.dimmed else self._backlight.wake)()

    def _time_is_up(self, _elapsed: float) -> None:
        if self._may_dim():
            self.dimmed = True
        else:
            self.wake()
