"""Dims the screen when nobody has played for a while."""

from collections.abc import Callable

from hardware.display import Backlight
from kivy_ui.toolkit import Box, Drawn, paint
from kivy_ui.toolkit.theme import INK, SAND, faded


class Dimmer(Drawn):
    """Turns the backlight down where there is one, and draws a veil in any case."""

    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__()
        self.dimmed = False
        self._clock, self._active_at = clock, clock()
        self._backlight = Backlight()
        self._backlight.wake()

    def wake(self) -> bool:
        """Note a sign of life. True if the screen was dim."""
        was_dimmed, self.dimmed, self._active_at = self.dimmed, False, self._clock()
        if was_dimmed:
            self._backlight.wake()
            self.redraw()
        return was_dimmed

    def tick(self, minutes: int) -> None:
        if minutes and not self.dimmed and self._clock() - self._active_at >= 60 * minutes:
            self.dimmed = True
            self._backlight.dim()
            self.redraw()

    def paint(self, box: Box) -> None:
        if self.dimmed:
            paint.fill(box, faded(INK, 0.9))
            paint.icon("moon", Box.around(box.centre, 96), SAND)
