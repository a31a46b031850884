"""A page that lists every payment, and a sheet for correcting a player's money and missed turns."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.properties import NumericProperty, ObjectProperty
from kivy.uix.widget import Widget

from companion.core.phrases import Phrase, say
from companion.core.verdicts import Guess
from companion.hazzard.ledger import Payment
from companion.hazzard.names import player_name
from companion.hazzard.notation import LARGEST_NUMBER
from companion.hazzard.prompts import payment_words
from companion.hazzard.setup import dollars
from kivy_ui.hazzard.drivers import points_words
from kivy_ui.hazzard.symbols import paint_notes, paint_party
from kivy_ui.screens.play.moment import MomentSheet
from kivy_ui.shell import AppPage, running_app
from kivy_ui.widgets import Action, Box, Look, MenuSheet, RoundedPanel, load_kv, paint
from kivy_ui.widgets.theme import GREEN

LEDGER = say("Who paid what")
CORRECT_MONEY = say("Correct the money")


class LedgerLine(RoundedPanel):
    words = ObjectProperty("")
    painter = ObjectProperty(None)
    mend = ObjectProperty(None, allownone=True)
    """Asks about the guess that the payment rests on, if there is one."""


class LedgerPage(AppPage):
    """The newest payment first. `answers` gives a guess's buttons."""

    lines = ObjectProperty(())
    """Each payment, and the guess that it rests on or None."""

    def __init__(self, answers: Callable[[Guess], Sequence[Action]]) -> None:
        self._answers = answers
        super().__init__(title=LEDGER)
        self.on_view()

    def on_view(self, *_: object) -> None:
        assert self.device.session
        moves = self.device.session.journal.moves
        guesses = {number: guess for guess in self.view.guesses for number in guess.span}
        lines = [(payment, None) for payment in moves[0].state.ledger] + [
            (event, guesses.get(number))
            for number, move in enumerate(moves)
            for event in move.events
            if isinstance(event, Payment) and event.amount
        ]
        if lines[::-1] != self.lines:
            self.lines = lines[::-1]

    def make_line(self, line: tuple[Payment, Guess | None]) -> Widget:
        payment, guess = line
        return LedgerLine(
            words=payment_words(self.view.state, payment),
            painter=partial(_paint_payment, payment),
            mend=guess and (lambda: self.app.open(MenuSheet(guess.text, self._answers(guess)))),
        )


class BalanceSheet(MomentSheet):
    """One player's money and turns to miss."""

    driver = ObjectProperty(None)
    money = NumericProperty(0)
    misses = NumericProperty(0)

    def __init__(self, colour: str) -> None:
        state = running_app().view.state
        driver = state.driver(colour)
        super().__init__(
            title=player_name(state, colour), driver=driver, money=driver.money, misses=driver.misses
        )

    def points(self) -> Phrase:
        return points_words(self.driver.points)

    def balance(self, money: int) -> Phrase:
        return dollars(money)

    def keys(self, money: int, *changes: int) -> list[Action]:
        return [
            Action(
                f"{change:+}".replace("-", "−"),
                partial(setattr, self, "money", money + change),
                name=f"by{change:+}",
                enabled=self.view.state.in_race and 0 <= money + change <= LARGEST_NUMBER,
            )
            for change in changes
        ]

    def correct(self) -> None:
        colour = self.driver.colour
        changes = [f"money {colour} {self.money}"] if self.money != self.driver.money else []
        changes += [f"misses {colour} {self.misses}"] if self.misses != self.driver.misses else []
        action = f"correct {', '.join(changes)}"
        can_run_out = not self.driver.queuing and colour in self.state.racing
        if self.money or not self.driver.money or not can_run_out:
            self.finish(action)
            return
        self.app.ask(
            self.title,
            say("No money left! By the rules, the car now goes back for more."),
            Action(say("Just leave it at $0"), partial(self.finish, action), name="stay"),
            Action(
                say("Go back for more"),
                partial(self.finish, f"{action}, broke {colour}"),
                name="broke",
                look=Look.MAIN,
            ),
        )


def _paint_payment(payment: Payment, box: Box) -> None:
    paint_party(payment.payer, box.part(0, 0, 0.26, 1))
    paint_notes(payment.amount, box.part(0.3, 0.1, 0.3, 0.7))
    paint.icon("next", box.part(0.62, 0, 0.11, 1), GREEN)
    paint_party(payment.payee, box.part(0.74, 0, 0.26, 1))


load_kv(__file__)
