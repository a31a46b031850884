"""The on-screen keyboard, with the letters of English, Hungarian and Greek."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import say_as
from kivy_ui.toolkit.buttons import Button, Look, Picker
from kivy_ui.toolkit.labels import Text
from kivy_ui.toolkit.layout import Column, Drawn, Live, Row, Space
from kivy_ui.toolkit.lettering import Words
from kivy_ui.toolkit.pages import Page
from kivy_ui.toolkit.theme import TITLE, WHITE
from kivy_ui.widgets.language import language

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

LAYOUTS = {
    "en": ("qwertyuiop", "asdfghjkl'", "zxcvbnm-."),
    "hu": ("qwertzuiopőú", "asdfghjkléáű", "íyxcvbnmöüó-"),
    "el": ("ςερτυθιοπάέή", "ασδφγηξκλίόύ", "ζχψωβνμώϊϋΐΰ"),
    "signs": ("1234567890", "-.,'!?&+()", "[]{}/äçñèß"),
}
_TABS = (("en", "abc"), ("hu", "áőű"), ("el", "αβγ"), ("signs", "123"))
_KEY_WIDTH = 60


class KeyboardPage(Page):
    """Asks for a line of text. If `on_done` raises a `Fault`, that is shown and the keyboard stays."""

    def __init__(
        self, shell: "Shell", title: Words, on_done: Callable[[str], object], text: str = "", limit: int = 24
    ) -> None:
        super().__init__(shell)
        self.title, self.text = title, text
        self._on_done, self._limit = on_done, limit
        self._layout = language.code
        self._capital = not text

    def build(self) -> Drawn:
        typed = Live(lambda: self.text, lambda: Text(f"{self.text}|", TITLE, bold=True, name="typed"))
        field = Row(Space(width=8), typed, fill=WHITE)
        rub_out = Button(None, self._rub_out, icon="backspace", name="backspace", width=96)
        return Column(
            Row(field, rub_out, height=60),
            Live(lambda: (self._layout, self._capital), self._keys),
            Live(lambda: (self._layout, self._capital, bool(self.text.strip())), self._controls, height=64),
        )

    def type(self, character: str) -> None:
        if len(self.text) < self._limit:
            self.text += character
        self._capital = character == " "

    def keyed(self, key: str) -> bool:
        if key == "\b":
            self._rub_out()
        else:
            self.type(key)
        return True

    def _keys(self) -> Drawn:
        rows = (Row(*map(self._key, row), gap=5) for row in LAYOUTS[self._layout])
        return Column(*rows, gap=6)

    def _key(self, letter: str) -> Drawn:
        shown = letter.upper() if self._capital and len(letter.upper()) == 1 else letter
        return Button(shown, partial(self.type, shown), size=TITLE, name=f"key-{letter}", width=_KEY_WIDTH)

    def _controls(self) -> Drawn:
        shift = Look.CHOSEN if self._capital else Look.PLAIN
        return Row(
            Button(None, self._shift, icon="shift", look=shift, name="shift", width=72),
            Picker(_TABS, self._layout, self._switch, name="letters", width=274, height=64),
            Button(say_as("key", "space"), partial(self.type, " "), name="key- "),
            Button(
                say_as("button", "Done"),
                self._finish,
                icon="check",
                look=Look.MAIN,
                enabled=bool(self.text.strip()),
                name="done",
                width=170,
            ),
        )

    def _shift(self) -> None:
        self._capital = not self._capital

    def _switch(self, layout: str) -> None:
        self._layout = layout

    def _rub_out(self) -> None:
        self.text = self.text[:-1]
        self._capital = self._capital or not self.text

    def _finish(self) -> None:
        self._on_done(" ".join(self.text.split()))
        self.close()
