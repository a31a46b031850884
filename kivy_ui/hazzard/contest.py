"""What the page of a race and the page of a tally share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from companion.core.game import Button as Key
from companion.core.phrases import Phrase, say
from companion.core.rulebook import Topic
from companion.hazzard.events import Rolled
from companion.hazzard.names import piece_name, player_name
from companion.hazzard.rulebook import topic_in_play, topics
from companion.hazzard.state import Contest, Verb
from companion.session.view import Moved, SessionEvent
from kivy_ui.hazzard.dice import DiceSheet, DiceView
from kivy_ui.hazzard.drivers import DriverCard
from kivy_ui.hazzard.money import CORRECT_MONEY, LEDGER, BalanceSheet, LedgerPage
from kivy_ui.screens.play.confetti import Confetti
from kivy_ui.screens.play.menu import MenuSheet, Tile
from kivy_ui.screens.play.page import GamePage
from kivy_ui.toolkit import Button, Car, Column, Drawn, Figure, Layers, Live, Look, Row, Space, Text, Words
from kivy_ui.toolkit.theme import MARGIN, SOFT_INK, TITLE, WHITE

State = TypeVar("State", bound=Contest)
_MOST_REMARKS = 5


class ContestPage(GamePage[State]):
    dice: DiceView | None = None

    @property
    def race_is_over(self) -> bool:
        return self.state.expects in (Verb.FLIP, None)

    def asides(self) -> Sequence[Phrase]:
        """The last move, or all of the device's turn, which others must carry out. The dice need no words."""
        moves = self.session.journal.moves
        told: list[Phrase] = []
        for place in reversed(range(1, 0 if self.race_is_over else len(moves))):
            before, move = moves[place - 1].state, moves[place]
            news = replace(
                move, events=tuple(event for event in move.events if not isinstance(event, Rolled))
            )
            told[:0] = (remark.phrase for remark in self.view.game.tell(before, news))
            if before.expects not in (Verb.CARD, Verb.POLICE) or not before.player.device:
                break
        return told[-_MOST_REMARKS:]

    def on_turn(self) -> str | None:
        """The colour that is to do something."""
        return self.state.turn

    def tap_driver(self, colour: str) -> None:
        self.shell.open(BalanceSheet(self.shell, colour))

    def framed(self, *parts: Drawn) -> Drawn:
        return Layers(Column(*parts, padding=MARGIN), Confetti(lambda: self.view.is_over, self.shell.clock))

    def dice_view(self, width: float) -> Drawn:
        self.dice = DiceView(lambda: self.view.pips, self.shell.clock, width=width)
        return self.dice

    def heading(self) -> Drawn:
        return Live(lambda: (self.on_turn(), self.state.race, self.state.expects is None), self._heading)

    def drivers(self, *, tall: bool = False) -> Drawn:
        def card(seat: int) -> Drawn:
            colour = self.state.drivers[seat].colour

            def watched() -> object:
                return self.state.drivers[seat], self.state.finished, self.on_turn() == colour

            def build() -> Drawn:
                tap = partial(self.tap_driver, colour)
                return DriverCard(
                    self.state, self.state.drivers[seat], self.on_turn() == colour, tap, tall=tall
                )

            return Live(watched, build)

        return Row(*map(card, range(len(self.state.drivers))), gap=6, height=None if tall else 62)

    def hear(self, news: Sequence[SessionEvent]) -> None:
        if self.dice and any(isinstance(item, Moved) and item.threw_dice for item in news):
            self.dice.tumble()

    def actions(self) -> Sequence[Drawn]:
        if self.state.expects is None:
            return [self.again_button()]
        if self.state.expects == Verb.FLIP:
            return [self.key_button(Key.FLIP, say("Next race"), "flag")]
        if self.shell.device.settings.real_dice:
            look = Look.MAIN if self.state.expects == Verb.THROW else self.by_touch
            return [Button(say("Tap the dice in"), self._type_dice, icon="dice", look=look, name="type-dice")]
        return [self.key_button(Key.ROLL, say("Roll!"), "dice")]

    def chapters(self) -> tuple[Sequence[Topic], str]:
        return list(topics(self.state.setup.house)), topic_in_play(self.state)

    def tiles(self) -> Sequence[Tile]:
        rolling = self.state.expects in (Verb.THROW, Verb.ROLL)
        return [
            Tile(LEDGER, "ledger", lambda: self.shell.open(LedgerPage(self.shell))),
            Tile(CORRECT_MONEY, "coins", self._ask_whose_money, enabled=self.state.in_race),
            Tile(say("Tap the dice in"), "dice", self._type_dice, enabled=rolling),
        ]

    def name_of(self, label: str) -> Words:
        return piece_name(label)

    def driver_tiles(self, colours: Sequence[str], on_pick: Callable[[str], object]) -> list[Tile]:
        return [
            Tile(player_name(self.state, c), c, partial(on_pick, c), picture=partial(Car, c)) for c in colours
        ]

    def _ask_whose_money(self) -> None:
        tiles = self.driver_tiles(
            self.state.setup.colours, lambda c: self.shell.open(BalanceSheet(self.shell, c))
        )
        self.shell.open(MenuSheet(self.shell, CORRECT_MONEY, tiles))

    def _type_dice(self) -> None:
        if (colour := self.on_turn()) and self.state.expects in (Verb.THROW, Verb.ROLL):
            self.shell.open(DiceSheet(self.shell, colour))

    def _heading(self) -> Drawn:
        state, colour = self.state, self.on_turn()
        words = player_name(state, colour) if colour else say("Finished!")
        race = say("Race {race} of {races}", race=state.race, races=state.setup.races)
        return Row(
            Space(width=2),
            Car(colour, width=54) if colour else Figure("flag", width=44),
            Text(words, TITLE + 2, bold=True, name="turn"),
            Text(race, 14, colour=SOFT_INK, align="center", width=58) if state.setup.races > 1 else None,
            Space(width=1),
            fill=WHITE,
            gap=6,
        )
