"""The screen's language. Widgets that hold phrases join a weak set, and are retranslated when it changes."""

from typing import Protocol
from weakref import WeakSet

from companion.core.phrases import Phrase
from companion.i18n.language import words

Words = Phrase | str  # a plain string is the user's own text, or a number


class Translatable(Protocol):
    def retranslate(self) -> None: ...


class _ScreenLanguage:
    """Not a Kivy property: that keeps each dead widget's binding until it next changes, which is rare."""

    def __init__(self) -> None:
        self.code = "en"
        self.widgets: WeakSet[Translatable] = WeakSet()

    def switch(self, code: str) -> None:
        if code != self.code:
            self.code = code
            for widget in list(self.widgets):
                widget.retranslate()


language = _ScreenLanguage()


def spell(text: Words) -> str:
    return text if isinstance(text, str) else words(text, language.code)
