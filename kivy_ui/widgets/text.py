"""Labels that hold a phrase, follow the language, and fit themselves to their place."""

from typing import Any

from kivy.graphics import Color, Rectangle
from kivy.metrics import Metrics, dp
from kivy.properties import (
    BooleanProperty,
    ColorProperty,
    NumericProperty,
    ObjectProperty,
    StringProperty,
)
from kivy.uix.widget import Widget

from kivy_ui.widgets import lettering
from kivy_ui.widgets.box import Box
from kivy_ui.widgets.drawing import box_of, placed_trigger
from kivy_ui.widgets.kv import load_kv
from kivy_ui.widgets.language import language, spell
from kivy_ui.widgets.layouts import Column, Themed
from kivy_ui.widgets.lettering import FittedText
from kivy_ui.widgets.theme import BODY, INK, LEGIBLE, TITLE, Colour


class Text(Themed, Widget):
    """Wraps, then shrinks, to fit. If even that fails it ends in dots, and `fitted` is not whole.

    Kivy's `Label` cannot shrink. Nor is it the base: making one takes a millisecond, and a page has dozens.
    """

    words = ObjectProperty("", allownone=True)
    """A `Phrase`, or a string that is never translated."""
    text = StringProperty()
    """The words in the screen's language."""
    bold = BooleanProperty(False)
    text_dp = NumericProperty(BODY)
    """The size of its letters where there is room, in dp."""
    color = ColorProperty(INK)
    halign = StringProperty("left")
    to_act_on = BooleanProperty(False)
    """It tells a player what to do. The gallery fails if it comes out small or long."""
    fitted: FittedText | None = None

    def __init__(self, **properties: Any) -> None:
        self.fit_soon = placed_trigger(self, self.fit)
        super().__init__(**properties)
        with self.canvas:  # Not in kv, whose bindings would double the time that it takes to make one.
            self._tint, self._letters = Color(), Rectangle(size=(0, 0))
        self.retranslate()
        language.widgets.add(self)
        self.fbind("words", self.retranslate)
        for name in "pos", "size", "text", "text_dp", "bold", "halign", "color":
            self.fbind(name, self.fit_soon)
        self.fit_soon()

    def retranslate(self, *_: object) -> None:
        self.text = spell(self.words or "")

    def text_box(self) -> Box:
        """Where the words may go, in dp."""
        return box_of(self)

    def text_colour(self) -> Colour:
        return tuple(self.color)

    def fit(self) -> None:
        if not self.text.strip():
            self.fitted, self._letters.size = None, (0, 0)
            return
        box = self.text_box()
        self.fitted = lettering.fit(self.text, int(box.width), int(box.height), self.text_dp, self.bold)
        texture = lettering.rendered(self.fitted, self.halign, Metrics.density).texture
        width, height = texture.size if texture else (0, 0)
        across = {"left": 0, "center": 0.5, "right": 1}[self.halign]
        x, y = box.at(across, 0.5)
        self._tint.rgba = self.text_colour()
        self._letters.texture, self._letters.size = texture, (width, height)
        self._letters.pos = round(dp(x) - across * width), round(dp(y) - height / 2)  # or the letters blur


class Paragraph(Text):
    """In a `Prose` it asks for the height that its words need, and with no words it is left out."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self.fbind("text", self._trigger_parent_layout)
        self._trigger_parent_layout()

    def height_at(self, width: float, size: int) -> float:
        """In pixels, as `width` is."""
        return float(dp(lettering.height_of(self.text, int(width / Metrics.density), size, self.bold)))

    def _trigger_parent_layout(self, *_: object) -> None:
        self.shown = bool(self.text)
        if isinstance(self.parent, Prose):
            self.parent.trigger_layout()


class Headline(Paragraph):
    """The one thing to do now. In a `Prose` the other paragraphs shrink first."""

    text_dp = NumericProperty(TITLE)
    bold = BooleanProperty(True)
    to_act_on = BooleanProperty(True)


class Prose(Column):
    """Paragraphs that stand together in the middle of their place, and share it if it is too small."""

    def trigger_layout(self) -> None:
        self._trigger_layout()

    def do_layout(self, *args: object) -> None:
        room = self.height - self.spacing * (len(self.children) - 1)
        for paragraph in self.children:
            paragraph.size_hint_y = paragraph.height_at(self.width, paragraph.text_dp)
            least = paragraph.height_at(self.width, LEGIBLE) if paragraph.to_act_on else None
            paragraph.size_hint_min_y = least and min(least, paragraph.size_hint_y, room)
        self.padding = 0, max(0, room - sum(paragraph.size_hint_y for paragraph in self.children)) / 2
        super().do_layout(*args)


load_kv(__file__)
