"""Buttons in the theme's look, on Kivy's `ButtonBehavior`, and a grid that shows actions as buttons."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from kivy.graphics import Canvas, PopMatrix, PushMatrix, Translate
from kivy.metrics import dp
from kivy.properties import (
    AliasProperty,
    BooleanProperty,
    NumericProperty,
    ObjectProperty,
    StringProperty,
)
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.gridlayout import GridLayout
from kivy.uix.modalview import ModalView
from kivy.uix.widget import Widget

from kivy_ui.widgets import lettering, paint
from kivy_ui.widgets.box import Box
from kivy_ui.widgets.drawing import Painter, box_of, placed_trigger
from kivy_ui.widgets.kv import load_kv
from kivy_ui.widgets.language import Words, spell
from kivy_ui.widgets.layouts import Row, Themed
from kivy_ui.widgets.text import Text
from kivy_ui.widgets.theme import (
    BODY,
    GAP,
    LEGIBLE,
    LIP,
    RADIUS,
    SAND,
    SOFT_INK,
    TEAL,
    TOUCH,
    Colour,
    Look,
    faded,
    ink_on,
)

_SLIP = 16  # dp that a small finger may slide off a button and still mean it
_UNBROKEN = 150  # dp of words that are kept on one line
_TALL = 90  # dp from which a button has its icon above its words


@dataclass(frozen=True, slots=True)
class Action:
    """A button as data. A `painter` draws in the icon's place. It is named after its icon by default."""

    words: Words | None
    run: Callable[[], object] = lambda: None
    icon: str = ""
    name: str = ""
    look: Look = Look.PLAIN
    enabled: bool = True
    painter: Painter | None = None
    text_dp: int = 0
    """For words larger than the grid's own."""


class Keycap(ButtonBehavior):
    """The face of a button, which sinks onto its lip when pressed."""

    look = ObjectProperty(Look.PLAIN)

    def _face(self) -> Look:
        return Look.IDLE if self.disabled else self.look

    def _ink(self) -> Colour:
        return faded(SOFT_INK, 0.7) if self.disabled else ink_on(self.look.face)

    face = AliasProperty(_face, bind=("look", "disabled"), rebind=True)
    ink = AliasProperty(_ink, bind=("look", "disabled"))
    """The colour for whatever stands on it."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        # Not in kv, whose bindings would double the time that it takes to make one.
        self._shape, self._sink = Canvas(), Translate()
        for instruction in self._sink, PushMatrix(), self._shape:
            self.canvas.before.insert(0, instruction)
        self.canvas.after.insert(0, PopMatrix())
        self._reshape_soon = placed_trigger(self, self._reshape)
        for name in "pos", "size", "face", "state":
            self.fbind(name, self._reshape_soon)
        self._reshape_soon()

    def _reshape(self) -> None:
        box, drop = box_of(self), LIP - 1 if self.state == "down" else 0
        top = Box(box.x, box.y + LIP - drop, box.width, box.height - LIP)
        self._sink.y = -dp(drop)  # What stands on the face sinks with it.
        with paint.onto(self._shape):
            paint.rounded(box._replace(height=2 * RADIUS), self.face.lip)  # The face hides the rest.
            paint.rounded(top, self.face.face)
            if self.face is Look.PLAIN:
                paint.frame(top, SAND, width=1.5)

    def collide_point(self, x: float, y: float) -> bool:
        if self.state == "normal":
            return bool(super().collide_point(x, y))
        # Another finger may have opened another page since this one came down.
        return is_in_front(self) and Box(*self.pos, *self.size).inset(-dp(_SLIP)).holds((x, y))


class PushButton(Keycap, Text):
    """Words, an icon, or both. It stacks them if it is tall, or told to."""

    icon = StringProperty()
    painter = ObjectProperty(None, allownone=True)
    """Draws in the icon's place, and a little larger."""
    stacked = BooleanProperty(False)
    bold = BooleanProperty(True)
    halign = StringProperty("center")

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self._picture = Canvas()
        self.canvas.add(self._picture)
        for name in "icon", "painter", "ink":
            self.fbind(name, self.fit_soon)

    def retranslate(self, *_: object) -> None:
        super().retranslate()
        self.fit_soon()  # A painter may write words too.

    def text_box(self) -> Box:
        return self._places()[1]

    def text_colour(self) -> Colour:
        ink: Colour = self.ink
        return ink

    def fit(self) -> None:
        super().fit()
        with paint.onto(self._picture):
            if self.painter:
                self.painter(self._places()[0])
            elif self.icon:
                accent = TEAL if self.face is Look.PLAIN and self.text else self.ink
                paint.icon(self.icon, self._places()[0], accent)

    def _places(self) -> tuple[Box, Box]:
        """Of the picture and of the words, in dp."""
        box = box_of(self)
        inside = box.inset(GAP if box.width > 2 * TOUCH else 3, 2 + LIP / 2).moved(0, LIP / 2)
        if not (self.icon or self.painter):
            return inside, inside
        side = min(inside.height, 48 if self.painter else max(30, self.text_dp * 1.4))
        if not self.text:
            return inside if self.painter else Box.around(inside.centre, side), inside
        if self.stacked or _TALL <= box.height > box.width / 2:
            needed = lettering.height_of(self.text, int(inside.width), self.text_dp, self.bold)
            words = min(needed, inside.height * 0.58)
            side = min(96 if self.painter else 52, inside.height - words - 8)
            bottom = inside.y + (inside.height - side - words - 2) / 2
            picture = Box(inside.centre[0] - side / 2, bottom + words + 2, side, side)
            return picture, Box(inside.x, bottom, inside.width, words)
        words = min(lettering.width_of(self.text, self.text_dp) + 4, inside.width - side - 6)
        left = inside.x + (inside.width - side - 6 - words) / 2
        picture = Box(left, inside.centre[1] - side / 2, side, side)
        return picture, Box(left + side + 6, inside.y, words, inside.height)


class IconButton(PushButton):
    """The smallest button: a square, named after its icon."""


class PanelButton(Keycap, Row):
    """A button with any children. It is a row, unless its `orientation` is vertical."""


class ListButton(PanelButton):
    """A line of a list: an icon or a painter, words, and a `detail` under them. Children go at its end."""

    words = ObjectProperty("")
    detail = ObjectProperty(None, allownone=True)
    icon = StringProperty()
    painter = ObjectProperty(None, allownone=True)
    picture_dp = NumericProperty(56)
    """The painter's width."""


class ActionGrid(Themed, GridLayout):
    """A button for each of its `actions`. One that keeps its name keeps its widget, even under a finger."""

    actions = ObjectProperty(())
    columns = NumericProperty(0)
    """0 puts them all in one row."""
    text_dp = NumericProperty(BODY)
    stacked = BooleanProperty(False)
    to_act_on = BooleanProperty(False)
    __events__ = ("on_action",)

    def __init__(self, **properties: Any) -> None:
        self._buttons: dict[str, PushButton] = {}
        self._actions: dict[str, Action] = {}
        actions = properties.pop("actions", ())
        super().__init__(**properties)
        self.actions = actions or self.actions

    def on_actions(self, *_: object) -> None:
        self._actions = {
            each.name or each.icon or str(place): each for place, each in enumerate(self.actions)
        }
        if list(self._actions) != list(self._buttons):
            # Renaming a button is quicker than making one, but not one that a finger is on.
            gone = (button for name, button in self._buttons.items() if name not in self._actions)
            spare = (button for button in gone if button.state == "normal")
            self._buttons = {
                name: self._buttons.get(name) or next(spare, None) or self._make() for name in self._actions
            }
            self.clear_widgets()
            for button in self._buttons.values():
                self.add_widget(button)
        for name, action in self._actions.items():
            button = self._buttons[name]
            button.words, button.icon, button.painter = action.words, action.icon, action.painter
            button.name, button.look, button.disabled = name, action.look, not action.enabled
            button.text_dp = action.text_dp or self.text_dp

    def on_action(self, action: Action) -> None:
        """Runs after any handler that was bound to it."""
        action.run()

    def _make(self) -> PushButton:
        button = PushButton(stacked=self.stacked, to_act_on=self.to_act_on)
        button.fbind("on_release", lambda _: self.dispatch("on_action", self._actions[button.name]))
        return button


def least_width(action: Action) -> float:
    """Of its button, in dp, with its words at a legible size on two lines at most."""
    text = spell(action.words or "")
    picture = 54 if action.painter else 38 if action.icon else 0
    words = lettering.width_of(text, LEGIBLE)
    if words > _UNBROKEN:
        words = lettering.width_on_two_lines(text, LEGIBLE)
    return max(TOUCH + 2, words + picture + 24 if text else picture)


def is_in_front(widget: Widget) -> bool:
    """Whether it is in the window, with no modal view over it."""
    window = widget.get_root_window()
    if window is None:
        return False
    while widget.parent is not window:
        widget = widget.parent
    return not any(isinstance(above, ModalView) for above in window.children[: window.children.index(widget)])


load_kv(__file__)
