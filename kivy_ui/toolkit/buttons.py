"""Things to touch."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from typing import TypeVar, Unpack

from kivy.graphics import Translate
from kivy.input import MotionEvent

from kivy_ui.toolkit.box import Box
from kivy_ui.toolkit.labels import Icon, Prose, Text
from kivy_ui.toolkit.layout import Drawn, Placing, Row, Sketch
from kivy_ui.toolkit.lettering import Words
from kivy_ui.toolkit.stage import Stage
from kivy_ui.toolkit.theme import (
    BODY,
    CREAM,
    GAP,
    INK,
    LARGE,
    ORANGE,
    RED,
    SAND,
    SMALL,
    SOFT_INK,
    SUN,
    TEAL,
    TOUCH,
    WHITE,
    ink_on,
    mix,
)
from kivy_ui.widgets import lettering, paint
from vision.readings import Point

Action = Callable[[], object]
Value = TypeVar("Value")
_SLIP = 16  # a small finger may slide this far off a button and still mean it
_LIP = 4
_TALL = 90
_LARGEST_ICON = 52


class Touchable(Drawn):
    """Acts when a finger that came down on it is lifted there."""

    enabled = True
    pressed = False

    def tapped(self, at: Point) -> None:
        raise NotImplementedError

    def show_pressed(self, pressed: bool) -> None:
        self.pressed = pressed

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.enabled or self.pressed or not self.box.holds(touch.pos):
            return False
        touch.grab(self)
        self.show_pressed(True)
        return True

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        self.show_pressed(False)
        stage = self.within(Stage)
        if stage and self.box.inset(-_SLIP).holds(touch.pos):
            stage.act(self, partial(self.tapped, touch.pos))
        return True


class Look(Enum):
    """A button's face and lip. A screen has one `MAIN` button at most: the next thing to do."""

    PLAIN = WHITE, mix(SAND, INK, 0.12)
    MAIN = SUN, mix(ORANGE, SUN, 0.2)
    CHOSEN = TEAL, mix(TEAL, INK, 0.45)
    DANGER = RED, mix(RED, INK, 0.45)
    IDLE = mix(CREAM, SAND, 0.5), SAND


class Button(Touchable):
    """A chunky key with a label, an icon, both, or any `content`. A tall key stacks icon and label."""

    def __init__(
        self,
        label: Words | None,
        on_tap: Action,
        *,
        icon: str | None = None,
        look: Look = Look.PLAIN,
        enabled: bool = True,
        stacked: bool = False,
        size: int = BODY,
        content: Drawn | None = None,
        **placing: Unpack[Placing],
    ) -> None:
        super().__init__(**placing)
        self._on_tap, self.enabled = on_tap, enabled
        self.look = look if enabled else Look.IDLE
        self._size, self._stacked = size, stacked
        self._sink, self._rise = Translate(), Translate()
        self.canvas.after.add(self._rise)
        ink = ink_on(self.look.value[0]) if enabled else mix(SAND, INK, 0.35)
        accent = TEAL if self.look is Look.PLAIN and label is not None else ink
        self._icon = Icon(icon, max(30, size * 1.4), accent) if icon else None
        self._text = None if label is None else Text(label, size, bold=True, colour=ink, align="center")
        self.hold(self._icon, self._text, content)

    def tapped(self, at: Point) -> None:
        self._on_tap()

    def show_pressed(self, pressed: bool) -> None:
        super().show_pressed(pressed)
        self._sink.y = 1 - _LIP if pressed else 0
        self._rise.y = -self._sink.y

    def paint(self, box: Box) -> None:
        face, lip = self.look.value
        paint.rounded(box._replace(height=box.height - _LIP), lip)
        self._sink = Translate()
        self._rise.y = 0
        paint.rounded(self._face(box), face)
        if self.look is Look.PLAIN:
            paint.frame(self._face(box), SAND, width=1.5)

    def arrange(self, box: Box) -> None:
        inside = self._face(box).inset(GAP if box.width > 2 * TOUCH else 3, 2)
        if not (self._icon and self._text):
            super().arrange(inside)
        elif self._stacked or _TALL <= box.height > box.width / 2:
            words = min(self._text.height_for(inside.width, 1), inside.height * 0.58)
            side = self._icon.own_width = self._icon.own_height = min(
                _LARGEST_ICON, inside.height - words - 10
            )
            bottom = inside.y + (inside.height - side - words - 2) / 2
            self._icon.place(Box(inside.x, bottom + words + 2, inside.width, side))
            self._text.place(Box(inside.x, bottom, inside.width, words))
        else:
            side = self._icon.own_width or 0
            words = min(lettering.width_of(self._text.words, self._size) + 4, inside.width - side - 6)
            left = inside.x + (inside.width - side - 6 - words) / 2
            self._icon.place(Box(left, inside.y, side, inside.height))
            self._text.place(Box(left + side + 6, inside.y, words, inside.height))

    @staticmethod
    def _face(box: Box) -> Box:
        return Box(box.x, box.y + _LIP, box.width, box.height - _LIP)


class IconButton(Button):
    """The smallest button: a square with an icon. It is named after the icon unless told otherwise."""

    def __init__(
        self, icon: str, on_tap: Action, *, look: Look = Look.PLAIN, enabled: bool = True, name: str = ""
    ) -> None:
        super().__init__(
            None, on_tap, icon=icon, look=look, enabled=enabled, name=name or icon, width=TOUCH, height=TOUCH
        )


class Entry(Button):
    """A line of a list: a picture or an icon, a title, a line that explains it, and a part at its end."""

    def __init__(
        self,
        title: Words,
        detail: Words | None,
        on_tap: Action,
        *,
        lead: Drawn | str | None = None,
        end: Drawn | None = None,
        look: Look = Look.PLAIN,
        enabled: bool = True,
        **placing: Unpack[Placing],
    ) -> None:
        ink = ink_on(look.value[0]) if enabled else SOFT_INK
        soft = SOFT_INK if look is Look.PLAIN else ink
        wording = Prose(
            Text(title, bold=True, colour=ink),
            None if detail is None else Text(detail, SMALL, colour=soft),
            gap=0,
        )
        if isinstance(lead, str):
            lead = Icon(lead, 34, TEAL if look is Look.PLAIN else ink)
        content = Row(lead, wording, end, gap=10, padding=2)
        super().__init__(None, on_tap, look=look, enabled=enabled, content=content, **placing)


class Toggle(Entry):
    """A switch. It does not change by itself: `on_change` stores the value and refreshes the page."""

    def __init__(
        self,
        title: Words,
        detail: Words | None,
        value: bool,
        on_change: Callable[[bool], object],
        *,
        lead: Drawn | str | None = None,
        **placing: Unpack[Placing],
    ) -> None:
        switch = Sketch(self._paint_switch, width=66, height=36)
        super().__init__(title, detail, lambda: on_change(not value), lead=lead, end=switch, **placing)
        self.value = value

    def _paint_switch(self, box: Box) -> None:
        paint.rounded(box, TEAL if self.value else SAND, box.height)
        knob = box.at(0.73 if self.value else 0.27, 0.5)
        paint.disc(knob, 14, WHITE)
        paint.icon("check" if self.value else "close", Box.around(knob, 18), TEAL if self.value else SOFT_INK)


class Picker(Row):
    """One of a few `(value, label)` options, side by side. Each button is named `NAME-VALUE`."""

    def __init__(
        self,
        options: Sequence[tuple[Value, Words]],
        chosen: Value | None,
        on_pick: Callable[[Value], object],
        **placing: Unpack[Placing],
    ) -> None:
        buttons = (
            Button(
                label,
                partial(on_pick, value),
                look=Look.CHOSEN if value == chosen else Look.PLAIN,
                name=f"{placing.get('name', 'pick')}-{value}",
            )
            for value, label in options
        )
        placing.setdefault("height", TOUCH)
        super().__init__(*buttons, gap=6, **placing)


class Stepper(Row):
    """A number between minus and plus, which are named `NAME-less` and `NAME-more`."""

    def __init__(
        self,
        value: int,
        allowed: range,
        on_change: Callable[[int], object],
        *,
        label: Words | None = None,
        name: str = "step",
    ) -> None:
        def step(icon: str, suffix: str, to: int) -> Button:
            return IconButton(icon, partial(on_change, to), enabled=to in allowed, name=f"{name}-{suffix}")

        super().__init__(
            step("minus", "less", value - allowed.step),
            Text(label or str(value), LARGE, bold=True, align="center", name=name),
            step("plus", "more", value + allowed.step),
            gap=4,
            width=3.5 * TOUCH,
            height=TOUCH,
        )
