"""The play screen without a board. Tapping a player opens a menu of what can happen to them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.core.game import Button
from companion.core.phrases import Phrase, say, say_as
from companion.hazzard.instructions import Do, Penalty
from companion.hazzard.names import player_name
from companion.hazzard.state import STOP, Tally, Verb
from companion.hazzard.tally import roller
from kivy_ui.hazzard.instructions import EFFECT_LABELS, amount_buttons
from kivy_ui.hazzard.money import CORRECT_MONEY
from kivy_ui.hazzard.page import ROLL, ContestScreen
from kivy_ui.hazzard.symbols import PENALTY_ICONS
from kivy_ui.widgets import Action, Look, MenuSheet, load_kv, paint


class TallyScreen(ContestScreen):
    has_hints = False

    def roller(self) -> str:
        return str(roller(self.state))

    def buttons(self) -> Sequence[Action]:
        if self.state.expects == Verb.BROKE:
            return [
                Action(say("Before the bank"), self.act("broke before"), "back", "before"),
                Action(say("After the bank"), self.act("broke after"), "next", "after"),
            ]
        if self.state.expects != Verb.ROLL:
            return super().buttons()
        if self.settings.real_dice:
            car = partial(paint.car, self.view.game.apply(self.state, "next").state.turn)
            return [Action(say("Next player"), self.act("next"), name="next", look=Look.MAIN, painter=car)]
        roll = self.press_button(Button.ROLL, ROLL, "dice")
        return [replace(roll, painter=partial(paint.car, self.roller()))]

    def pressed(self, button: str) -> bool:
        """With real dice, the roll button hands the turn on and throws nothing."""
        hands_on = button == Button.ROLL and self.settings.real_dice and self.state.expects == Verb.ROLL
        if hands_on:
            self.session.act("next")
        return bool(hands_on)

    def tap_driver(self, colour: str) -> None:
        state: Tally = self.state
        if state.expects != Verb.ROLL or colour not in state.racing:
            self.open_balance(colour)
            return
        has_played = colour == state.turn and (bool(state.dice[1]) or state.handed_on)
        queuing = state.driver(colour).queuing
        tiles = [
            Action(say("Pays for a tow"), partial(self._ask_tow, colour), "tow"),
            Action(say("Gets a fine"), self.act(f"fine {colour}"), "siren"),
            self._counted(Do.PAY, "money", f"pay {colour}"),
            self._counted(Do.COLLECT, "coins", f"collect {colour}"),
            Action(EFFECT_LABELS[Do.PAY_PLAYER], partial(self._ask_payee, colour), "players"),
            self._counted(Do.MISS, "hourglass", f"miss {colour}"),
            Action(EFFECT_LABELS[Do.AGAIN], self.act("again"), "again", enabled=has_played),
            Action(say_as("instruction", "Keep a card"), partial(self._ask_kept, colour), "cards"),
            Action(say("Reaches the bank"), self.act(f"bank {colour}"), "bank", enabled=queuing),
            Action(say("Reaches the finish"), self.act(f"finish {colour}"), "flag"),
            Action(CORRECT_MONEY, partial(self.open_balance, colour), "pencil"),
        ]
        self.app.open(MenuSheet(player_name(state, colour), tiles))

    def end_race(self) -> None:
        if self.state.racing:
            self._rank(())
        else:
            super().end_race()

    def _rank(self, ranked: tuple[str, ...]) -> None:
        """Ask for the racing cars one by one, the farthest first, and then end the race."""
        if left := [colour for colour in self.state.racing if colour not in ranked]:
            question = say("And who comes next?") if ranked else say("Whose car has come farthest?")
            self.ask_player(question, left, lambda colour: self._rank((*ranked, colour)))
        else:
            self.session.act(f"{STOP} {', '.join(ranked)}")

    def _counted(self, do: Do, icon: str, action: str) -> Action:
        return Action(EFFECT_LABELS[do], partial(self._ask_amount, do, action), icon)

    def _ask_amount(self, do: Do, action: str) -> None:
        amounts = amount_buttons(do, lambda amount: self.session.act(f"{action} {amount}"))
        self.app.open(MenuSheet(say("{verb}: how much?", verb=EFFECT_LABELS[do]), amounts))

    def _ask_tow(self, payer: str) -> None:
        question = say("Whose car was there first?")
        self._ask_other(question, payer, lambda payee: self.session.act(f"tow {payer} {payee}"))

    def _ask_payee(self, payer: str) -> None:
        question = say("Who gets the money?")
        self._ask_other(question, payer, lambda payee: self._ask_amount(Do.PAY, f"give {payer} {payee}"))

    def _ask_other(self, question: Phrase, colour: str, on_pick: Callable[[str], object]) -> None:
        if others := [other for other in self.state.racing if other != colour]:
            self.ask_player(question, others, on_pick)

    def _ask_kept(self, colour: str) -> None:
        tiles = [
            Action(
                EFFECT_LABELS[f"keep {penalty}"], self.act(f"keep {colour} {penalty}"), PENALTY_ICONS[penalty]
            )
            for penalty in Penalty
        ]
        self.app.open(MenuSheet(say("What does the card say?"), tiles))


load_kv(__file__)
