"""The on-screen keyboard, with the letters of English, Hungarian and Greek.

Kivy's `VKeyboard` has no Hungarian or Greek layout, and its keys are too small for a child's finger.
"""

from collections.abc import Callable

from kivy.metrics import dp
from kivy.properties import BooleanProperty, StringProperty

from kivy_ui.widgets.buttons import PushButton
from kivy_ui.widgets.kv import load_kv
from kivy_ui.widgets.language import Words, language
from kivy_ui.widgets.pages import Page
from kivy_ui.widgets.theme import TITLE

LAYOUTS = {
    "en": ("qwertyuiop", "asdfghjkl'", "zxcvbnm-."),
    "hu": ("qwertzuiopőú", "asdfghjkléáű", "íyxcvbnmöüó-"),
    "el": ("ςερτυθιοπάέή", "ασδφγηξκλίόύ", "ζχψωβνμώϊϋΐΰ"),
    "signs": ("1234567890", "-.,'!?&+()", "[]{}/äçñèß"),
}
_KEYS_A_ROW = 12


class KeyboardPage(Page):
    """Asks for a line of text. If `on_done` raises a `Fault`, the keyboard stays open."""

    text = StringProperty()
    layout = StringProperty()
    capital = BooleanProperty(True)

    def __init__(
        self, title: Words, on_done: Callable[[str], object], text: str = "", limit: int = 24
    ) -> None:
        super().__init__(title=title, text=text, layout=language.code, capital=not text)
        self._on_done, self._limit = on_done, limit
        self._rows = list(reversed(self.ids.letters.children))
        self._keys = [[self._add_key(row) for _ in range(_KEYS_A_ROW)] for row in self._rows]
        self.bind(layout=self._label_keys, capital=self._label_keys)
        self._label_keys()

    def keyed(self, key: str) -> bool:
        if key == "\b":
            self.text = self.text[:-1]
            self.capital = self.capital or not self.text
        else:
            self.text = (self.text + key)[: self._limit]
            self.capital = key == " "
        return True

    def finish(self) -> None:
        self._on_done(" ".join(self.text.split()))
        self.close()

    def _add_key(self, row: PushButton) -> PushButton:
        key = PushButton(text_dp=TITLE, size_hint_x=None, width=dp(60))
        key.bind(on_release=lambda key: self.keyed(key.words))
        row.add_widget(key)
        return key

    def _label_keys(self, *_: object) -> None:
        for keys, letters in zip(self._keys, LAYOUTS[self.layout], strict=True):
            for place, key in enumerate(keys):
                letter = letters[place : place + 1]
                key.shown, key.name = bool(letter), f"key-{letter}"
                key.words = letter.upper() if self.capital and len(letter.upper()) == 1 else letter


load_kv(__file__)
