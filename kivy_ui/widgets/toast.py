"""A short message at the top of the window, removed after a few seconds. Touches go through it."""

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.widget import Widget

from kivy_ui.widgets.kv import load_kv
from kivy_ui.widgets.language import Words
from kivy_ui.widgets.text import Text

SECONDS = 4


class Toast(Text):
    def __init__(self) -> None:
        super().__init__()
        self._hide_later = Clock.create_trigger(self.hide, SECONDS)

    def show(self, words: Words, window: Widget) -> None:
        self.hide()
        self.words, self.size = words, (dp(580), dp(60))  # It is made before the app has chosen the dp.
        window.add_widget(self, canvas="after")
        self._hide_later()

    def hide(self, *_: object) -> None:
        self._hide_later.cancel()
        if self.parent:
            self.parent.remove_widget(self)


load_kv(__file__)
