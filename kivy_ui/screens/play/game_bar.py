"""The bar at the top of a game's screen, which also asks about a fresh guess."""

from collections.abc import Sequence

from kivy.metrics import dp
from kivy.properties import BooleanProperty, ObjectProperty
from kivy.uix.widget import Widget

from companion.core.phrases import say
from kivy_ui.widgets import Action, Column, load_kv
from kivy_ui.widgets.buttons import least_width
from kivy_ui.widgets.theme import GAP, MARGIN, WIDTH

SOMETHING_ELSE = say("Something else…")


class GameBar(Column):
    """Home, undo, redo, hint and the menu. Its children go in the middle.

    A fresh guess puts its question there instead, and its answers on a second line.
    """

    screen = ObjectProperty(None, rebind=True)
    guess = ObjectProperty(None, allownone=True, rebind=True)
    answers = ObjectProperty(())
    has_old_guess = BooleanProperty(False)

    def add_widget(self, widget: Widget) -> None:
        """The answers are the last of the bar's own children, so any after them are a game's."""
        if "answers" in self.ids and self.ids.answers in self._members:
            self.ids.middle.add_widget(widget)
        else:
            super().add_widget(widget)

    def on_screen(self, *_: object) -> None:
        self.screen.bind(view=self._show_guess, settings=self._show_guess)
        self._show_guess()

    def _show_guess(self, *_: object) -> None:
        self.guess = self.screen.view.fresh_guess
        self.has_old_guess = bool(self.screen.view.guesses) and self.guess is None
        answers = self.screen.answers(self.guess) if self.guess else []
        more = Action(SOMETHING_ELSE, self.screen.open_guess, name="guess-more")
        shorter = ([*answers[:count], more] for count in reversed(range(len(answers))))
        self.answers = next(line for line in (answers, *shorter) if _fit_on_a_line(line))
        self.ids.answers.cols_minimum = dict(enumerate(dp(least_width(each)) for each in self.answers))


def _fit_on_a_line(actions: Sequence[Action]) -> bool:
    return sum(least_width(action) + GAP for action in actions) <= WIDTH - 2 * MARGIN + GAP


load_kv(__file__)
