"""The ledger, and correcting a balance."""

from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import say, say_as, say_n
from companion.hazzard.ledger import Payment
from companion.hazzard.names import player_name
from companion.hazzard.narration import payment_words
from companion.hazzard.setup import dollars
from companion.hazzard.state import Contest
from kivy_ui.screens.play.passing import Passing
from kivy_ui.toolkit import Button, Car, Column, Drawn, Figure, Icon, Look, Page, PagedList, Row, Sheet, Text
from kivy_ui.toolkit.theme import HUGE, LARGE, SOFT_INK, WHITE

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

LEDGER = say("Who paid what")
CORRECT_MONEY = say("Correct the money")


class LedgerPage(Page):
    title = LEDGER

    def watched(self) -> Contest:
        assert self.shell.device.view
        state: Contest = self.shell.device.view.state
        return state

    def build(self) -> Drawn:
        payments = list(reversed(self.watched().ledger))
        if not payments:
            return Text(say("No money has changed hands yet."), LARGE, colour=SOFT_INK, align="center")
        return PagedList(payments, self._line, row_height=56)

    def _line(self, payment: Payment) -> Drawn:
        payer, payee = (
            Car(party, width=52) if party else Figure("bank", width=52)
            for party in (payment.payer, payment.payee)
        )
        amount = Text(dollars(payment.amount), LARGE, bold=True, align="center", width=64)
        words = Text(payment_words(self.watched(), payment), 18)
        return Row(payer, Icon("next", 22, SOFT_INK), payee, amount, words, fill=WHITE, padding=5)


class BalanceSheet(Passing, Sheet):
    extent = (620, 320)

    def __init__(self, shell: "Shell", colour: str) -> None:
        super().__init__(shell)
        self._colour, self._driver = colour, self.view.state.driver(colour)
        self.title = player_name(self.view.state, colour)
        self.money = self._driver.money

    def tools(self) -> tuple[Drawn, ...]:
        points = say_n("{n} point", "{n} points", self._driver.points)
        return Text(points, colour=SOFT_INK, align="right", width=120), Car(self._colour, width=70)

    def build(self) -> Drawn:
        less, more = ([self._step(by) for by in steps] for steps in ((-5, -1), (1, 5)))
        ledger = Button(LEDGER, lambda: self.shell.open(LedgerPage(self.shell)), icon="ledger", name="ledger")
        correct = Button(
            say_as("button", "Correct it"),
            partial(self.finish, f"correct money {self._colour} {self.money}"),
            icon="check",
            look=Look.MAIN,
            enabled=self.money != self._driver.money,
            name="done",
        )
        money = Text(dollars(self.money), HUGE, bold=True, align="center", name="balance")
        return Column(Row(*less, money, *more), Row(ledger, correct, height=68))

    def _step(self, by: int) -> Drawn:
        return Button(
            f"{by:+}".replace("-", "−"),
            lambda: self.change(money=self.money + by),
            enabled=self.view.state.in_race and self.money + by >= 0,
            size=LARGE,
            name=f"by{by:+}",
            width=84,
            height=84,
        )
