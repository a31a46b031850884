"""The panel that says one thing at a time, large, with its picture and its buttons."""

import math
from typing import Any

from kivy.input import MotionEvent
from kivy.metrics import Metrics
from kivy.properties import AliasProperty, BooleanProperty, NumericProperty, ObjectProperty
from kivy.uix.widget import Widget

from companion.core.phrases import say_as, verbatim
from kivy_ui.games import SCREENS
from kivy_ui.screens.play.messages import Message
from kivy_ui.widgets import Box, RoundedPanel, Sketch, load_kv, paint
from kivy_ui.widgets.buttons import least_width
from kivy_ui.widgets.theme import SAND, TEAL, TOUCH, WHITE

_WIDE, _NARROW = 600, 400  # dp
_KEY_GAP = 6
_MOST_DOTS = 5


class MoodBadge(Sketch):
    mood = ObjectProperty(None, allownone=True)

    def draw(self, box: Box) -> None:
        if self.mood:
            paint.disc(box.centre, 12, self.mood.colour)
            paint.icon(self.mood.icon, Box.around(box.centre, 16), WHITE)


class StepDots(Sketch):
    """A dot for each step that is still to come, and an arrow that invites a tap."""

    waiting = NumericProperty(0)

    def draw(self, box: Box) -> None:
        x, y = box.right - 12, box.centre[1]
        paint.disc((x, y), 12, TEAL)
        paint.icon("right", Box.around((x, y), 16), WHITE)
        for place in range(min(self.waiting, _MOST_DOTS)):
            paint.disc((x - 21 - 10 * place, y), 4, SAND)


class StepPanel(RoundedPanel):
    """Give it its `screen`. It suits any place from 290 by 300 dp upright to 780 by 130 dp lying down."""

    screen = ObjectProperty(None)
    pictured = BooleanProperty(True)
    """False if the game draws each step on its own table."""
    message = ObjectProperty(Message(verbatim("")), rebind=True)
    actions = ObjectProperty(())
    picture = ObjectProperty(None, allownone=True)

    def _wide(self) -> bool:
        return bool(self.width >= _WIDE * Metrics.density)

    def _upright(self) -> bool:
        return bool(self.width < _NARROW * Metrics.density)

    def _key_layout(self) -> tuple[int, float]:
        """The buttons' columns, and the dp that they take: across if they stand beside the words, else up."""
        count, (width, height) = len(self.actions), (side / Metrics.density - 16 for side in self.size)
        each = max(map(least_width, self.actions), default=TOUCH) + _KEY_GAP
        if self.wide:
            columns = math.ceil(count / max(1, (height + _KEY_GAP) // (TOUCH + _KEY_GAP))) or 1
            return columns, min(max(170, columns * each), width * 0.56)
        rows = math.ceil(count / max(1, (width + _KEY_GAP) // each)) or 1
        return math.ceil(count / rows) or 1, rows * (TOUCH + 4 + _KEY_GAP) - _KEY_GAP

    wide = AliasProperty(_wide, bind=("width",), cache=True)
    upright = AliasProperty(_upright, bind=("width",), cache=True)
    key_layout = AliasProperty(_key_layout, bind=("actions", "size", "wide"), cache=True)

    def on_screen(self, _panel: Widget, screen: Any) -> None:
        screen.bind(message=self.setter("message"), actions=self.setter("actions"), kit=self._illustrate)
        self.bind(pictured=self._illustrate)
        self._task = None

    def on_message(self, *_: object) -> None:
        if self.message.task != self._task:
            self._illustrate()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if super().on_touch_down(touch):
            return True
        if not self.ids.step.collide_point(*touch.pos):
            return False
        if self.message.rule:
            self.screen.app.ask(say_as("title", "Rules"), self.message.rule)
            self.screen.app.speak(self.message.rule)
        elif self.message.waiting:
            self.screen.session.steps.skip()
        return True

    def _illustrate(self, *_: object) -> None:
        view, self._task = self.screen.view, self.message.task
        wanted = self.pictured and self._task is not None
        self.picture = SCREENS[view.game.name].illustrate(self._task, view.state) if wanted else None


load_kv(__file__)
