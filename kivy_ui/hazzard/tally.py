"""Tally mode: no board, only turns, dice, money and places."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import Phrase, say, say_as
from companion.hazzard.instructions import Do
from companion.hazzard.names import player_name
from companion.hazzard.state import Tally, Verb
from companion.hazzard.tally import roller
from kivy_ui.hazzard.contest import ContestPage
from kivy_ui.hazzard.drivers import Podium
from kivy_ui.hazzard.instructions import amount_buttons
from kivy_ui.hazzard.money import BalanceSheet
from kivy_ui.screens.play.menu import MenuSheet, Tile
from kivy_ui.screens.play.passing import Passing
from kivy_ui.toolkit import Button, Drawn, Row, Sheet, Text
from kivy_ui.toolkit.theme import SOFT_INK

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell


class TallyPage(ContestPage[Tally]):
    has_hints = False

    def on_turn(self) -> str | None:
        return self.state.broke or roller(self.state)

    def compose(self) -> Drawn:
        how = Text(
            say("Something happened? Tap that player."), 20, colour=SOFT_INK, align="center", width=250
        )
        if self.race_is_over:
            return self.framed(self.bar(self.heading()), Podium(self.state), self.banner(104))
        dice = Row(self.dice_view(230), how, gap=40, height=88)
        return self.framed(self.bar(self.heading()), self.drivers(tall=True), dice, self.banner(104))

    def watched(self) -> object:
        return super().watched(), self.race_is_over and self.state

    def actions(self) -> Sequence[Drawn]:
        if self.state.expects != Verb.BROKE:
            return super().actions()
        return [
            Button(say("Before the bank"), self.act("broke before"), size=18, name="before"),
            Button(say("After the bank"), self.act("broke after"), size=18, name="after"),
        ]

    def tap_driver(self, colour: str) -> None:
        state = self.state
        if state.expects != Verb.ROLL or colour not in state.racing:
            super().tap_driver(colour)
            return

        def counted(label: Phrase, icon: str, do: Do) -> Tile:
            return Tile(label, icon, lambda: self.shell.open(AmountSheet(self.shell, label, do, colour)))

        just_moved = colour == state.turn and bool(state.dice[1])
        tiles = (
            Tile(say("Pays for a tow"), "tow", partial(self._tow, colour)),
            Tile(say("Gets a fine"), "siren", self.act(f"fine {colour}")),
            counted(say_as("instruction", "Pay"), "money", Do.PAY),
            counted(say_as("instruction", "Collect"), "coins", Do.COLLECT),
            counted(say_as("instruction", "Miss turns"), "hourglass", Do.MISS),
            Tile(say_as("instruction", "Go again"), "dice", self.act("again"), enabled=just_moved),
            Tile(
                say("Reaches the bank"),
                "bank",
                self.act(f"bank {colour}"),
                enabled=state.driver(colour).queuing,
            ),
            Tile(say("Reaches the finish"), "flag", self.act(f"finish {colour}")),
            Tile(
                say("Correct the money"), "pencil", lambda: self.shell.open(BalanceSheet(self.shell, colour))
            ),
        )
        self.shell.open(MenuSheet(self.shell, player_name(state, colour), tiles))

    def _tow(self, payer: str) -> None:
        others = [colour for colour in self.state.racing if colour != payer]
        tiles = self.driver_tiles(others, lambda payee: self.session.act(f"tow {payer} {payee}"))
        if len(tiles) == 1:
            tiles[0].action()
        elif tiles:
            self.shell.open(MenuSheet(self.shell, say("Whose car was there first?"), tiles))


class AmountSheet(Passing, Sheet):
    extent = (640, 280)

    def __init__(self, shell: "Shell", label: Phrase, do: Do, colour: str) -> None:
        super().__init__(shell)
        self.title, self._do, self._colour = say("{verb}: how much?", verb=label), do, colour

    def build(self) -> Drawn:
        return amount_buttons(self._do, lambda amount: self.finish(f"{self._do} {self._colour} {amount}"))
