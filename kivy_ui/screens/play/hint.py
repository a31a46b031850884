"""The hint sheet: it runs `Game.advise` off the UI thread, and lists the choices with their reasons."""

from collections.abc import Callable
from functools import partial

from kivy.properties import ObjectProperty
from kivy.uix.widget import Widget

from companion.core.game import Option
from companion.core.phrases import say
from kivy_ui.screens.play.moment import MomentSheet
from kivy_ui.widgets import ListButton, Look, Painter, load_kv

BEST = say("My choice")
THINKING = say("Let me think…")


class HintSheet(MomentSheet):
    """`painter_of` illustrates an action. A tap on a choice takes it."""

    advice = ObjectProperty(None, allownone=True)

    def __init__(self, painter_of: Callable[[str], Painter | None]) -> None:
        super().__init__()
        self._painter_of = painter_of
        self.session.mark_hinted()
        self.app.work(self, partial(self.view.game.advise, self.state, ()), partial(setattr, self, "advice"))

    def on_advice(self, *_: object) -> None:
        self.app.speak(next(each.why for each in self.advice.options if each.action == self.advice.best))

    def make_row(self, option: Option) -> Widget:
        best = option.action == self.advice.best
        row = ListButton(
            name=option.action,
            words=option.why,
            detail=BEST if best else None,
            painter=self._painter_of(option.action),
            look=Look.MAIN if best else Look.PLAIN,
        )
        row.bind(on_release=lambda _: self.finish(option.action))
        return row


load_kv(__file__)
