"""A hint: the choices that there are now, best first, each with its reason."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.core.game import Advice, Option
from companion.core.phrases import Phrase, say, say_as
from kivy_ui.screens.play.passing import Passing
from kivy_ui.toolkit import Button, Column, Drawn, Figure, Look, PagedList, Prose, Row, Sheet, Text
from kivy_ui.toolkit.theme import LARGE, SMALL

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

BEST = say("My choice")
THINKING = say("Let me think…")


class AdviceSheet(Passing, Sheet):
    """`picture_of` illustrates an action. A tap on a choice takes it."""

    title: Phrase = say_as("title", "Hint")
    extent = (760, 450)

    def __init__(self, shell: "Shell", picture_of: Callable[[str], Drawn]) -> None:
        super().__init__(shell)
        self._picture_of = picture_of
        self.advice: Advice | None = None
        self.session.mark_hinted()
        shell.work(self, partial(self.view.game.advise, self.view.state, ()), self._advised)

    def build(self) -> Drawn:
        if self.advice is None:
            return Column(Figure("mascot", height=120), Text(THINKING, LARGE, align="center", height=50))
        return PagedList(self.advice.options, self._option, row_height=80)

    def _advised(self, advice: Advice) -> None:
        self.change(advice=advice)

    def _option(self, option: Option) -> Drawn:
        assert self.advice
        best = option.action == self.advice.best
        why = Prose(Text(BEST, SMALL, bold=True) if best else None, Text(option.why), gap=0)
        return Button(
            None,
            partial(self.finish, option.action),
            look=Look.MAIN if best else Look.PLAIN,
            content=Row(self._picture_of(option.action), why, Figure("star", width=44) if best else None),
            name=option.action,
        )
