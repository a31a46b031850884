"""Controls for a setting. None changes by itself: each dispatches `on_change`, and shows what it is given.

So what is on the screen is always what was stored. Kivy's `Switch` and `ToggleButton` keep a state of
their own, which would have to be put back whenever a change is refused.
"""

from functools import partial
from typing import Any

from kivy.properties import BooleanProperty, ObjectProperty

from kivy_ui.widgets import paint
from kivy_ui.widgets.box import Box
from kivy_ui.widgets.buttons import Action, ActionGrid, ListButton
from kivy_ui.widgets.drawing import Sketch
from kivy_ui.widgets.kv import load_kv
from kivy_ui.widgets.layouts import RoundedPanel, Row
from kivy_ui.widgets.theme import SAND, SOFT_INK, TEAL, WHITE, Look


class Knob(Sketch):
    value = BooleanProperty(False)

    def draw(self, box: Box) -> None:
        track = Box.around(box.centre, 66, 36)
        knob = track.at(0.73 if self.value else 0.27, 0.5)
        paint.rounded(track, TEAL if self.value else SAND, track.height)
        paint.disc(knob, 14, WHITE)
        paint.icon("check" if self.value else "close", Box.around(knob, 18), TEAL if self.value else SOFT_INK)


class Toggle(ListButton):
    """A line with a switch at its end."""

    value = BooleanProperty(False)
    __events__ = ("on_change",)

    def on_release(self) -> None:
        self.dispatch("on_change", not self.value)

    def on_change(self, value: bool) -> None:
        """Does nothing by itself."""


class Picker(ActionGrid):
    """One of a few `options`, each a value and its words. Their buttons are named `NAME-VALUE`."""

    options = ObjectProperty(())
    value = ObjectProperty(None, allownone=True)
    __events__ = ("on_change",)

    def on_kv_post(self, _root: object) -> None:
        for name in "options", "value":
            self.fbind(name, self._offer)
        self._offer()

    def on_change(self, value: Any) -> None:
        """Does nothing by itself."""

    def _offer(self, *_: object) -> None:
        self.actions = [
            Action(
                words,
                partial(self.dispatch, "on_change", value),
                name=f"{self.name}-{value}",
                look=Look.CHOSEN if value == self.value else Look.PLAIN,
            )
            for value, words in self.options
        ]


class Stepper(Row):
    """A number of the `allowed` range, between buttons named `NAME-less` and `NAME-more`."""

    value = ObjectProperty(0)
    allowed = ObjectProperty(range(1), rebind=True)
    words = ObjectProperty(None, allownone=True)
    """Shown in place of the bare number."""
    __events__ = ("on_change",)

    def on_change(self, value: int) -> None:
        """Does nothing by itself."""


class SettingRow(RoundedPanel):
    """Words and a `detail`, with its children, such as a picker, at their right."""

    words = ObjectProperty("")
    detail = ObjectProperty(None, allownone=True)


load_kv(__file__)
