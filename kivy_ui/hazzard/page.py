"""The base class of the race's and the tally's play screens: dice, main buttons, menu and rule examples."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from kivy.properties import ObjectProperty

from companion.core.game import Button
from companion.core.phrases import Phrase, say
from companion.core.rulebook import Topic
from companion.hazzard import tasks
from companion.hazzard.ledger import Payment
from companion.hazzard.names import piece_name, player_name
from companion.hazzard.rulebook import topic_in_play, topics
from companion.hazzard.state import STOP, Contest, Tally, Verb
from companion.session.view import Moved, SessionEvent, View
from kivy_ui.hazzard import drivers, ending  # noqa: F401 (used in the kv files)
from kivy_ui.hazzard.dice import DiceSheet
from kivy_ui.hazzard.money import CORRECT_MONEY, LEDGER, BalanceSheet, LedgerPage
from kivy_ui.hazzard.pictures import illustrate
from kivy_ui.screens.play.game_screen import GameScreen
from kivy_ui.widgets import CANCEL, Action, Look, MenuSheet, Words, paint

ROLL = say("Roll!")
END_RACE = say("End the race now")
_TYPE_DICE = say("Tap the dice in")
_THROWS = (Verb.THROW, Verb.ROLL, Verb.DIE)


class ContestScreen(GameScreen):
    """A subclass's kv rule must have a `DiceView` with the id `dice`."""

    _taught: tasks.RoadExample | None = None
    actor = ObjectProperty(None, allownone=True)
    """The colour whom the step on show concerns, which may not be the one on turn."""
    example = ObjectProperty(None, allownone=True)
    """The picture of a rule that is being taught. It takes the table's place."""
    balances = ObjectProperty({})
    """Each colour's money, as the steps so far have left it."""

    def refresh(self, *args: object) -> None:
        super().refresh(*args)
        if self.message.waiting and (not self.actions or self.view.steps.needs_tap(self.view.verdict)):
            self.actions = [self.next_button()]
        elif self.message.waiting or self.view.steps.gives_way_to(self.view.verdict):
            # The next action can be taken already, but is not the next thing to do.
            self.actions = [replace(action, look=Look.PLAIN) for action in self.actions]
        self.balances = _balances(self.view)
        task = self.message.task
        self.actor = _actor(self.view, task)
        if not isinstance(task, tasks.RoadExample):
            self.example = None
        elif self.example is None or self._taught != task:
            self.example, self._taught = illustrate(task, self.state), task

    def buttons(self) -> Sequence[Action]:
        if self.state.expects is None:
            return [self.press_button(Button.FLIP, say("One more race"), "flag")]
        if self.state.expects == Verb.FLIP:
            return [self.press_button(Button.FLIP, say("Next race"), "flag")]
        if self.settings.real_dice:
            return [Action(_TYPE_DICE, self._type_dice, "dice", "type-dice", self.by_touch)]
        return [self.press_button(Button.ROLL, ROLL, "dice")]

    def topics(self) -> tuple[Sequence[Topic], str]:
        return topics(self.state.setup.house), topic_in_play(self.state)

    def tiles(self) -> Sequence[Action]:
        state = self.state
        return [
            Action(LEDGER, lambda: self.app.open(LedgerPage(self.answers)), "ledger"),
            Action(CORRECT_MONEY, self.ask_whose_money, "coins", enabled=state.in_race),
            Action(_TYPE_DICE, self._type_dice, "dice", enabled=state.expects in _THROWS),
            Action(END_RACE, self.end_race, "moon", enabled=state.in_race or state.expects == Verb.FLIP),
        ]

    def name_of(self, label: str) -> Words:
        return piece_name(label)

    def hear(self, events: Sequence[SessionEvent]) -> None:
        super().hear(events)
        if any(isinstance(event, Moved) and event.threw_dice for event in events):
            self.ids.dice.tumble()

    def tap_driver(self, colour: str) -> None:
        self.open_balance(colour)

    def open_balance(self, colour: str) -> None:
        self.app.open(BalanceSheet(colour))

    def roller(self) -> str:
        """The colour whose throw is next."""
        return str(self.state.turn)

    def player_buttons(self, colours: Sequence[str], on_pick: Callable[[str], object]) -> list[Action]:
        return [
            Action(
                player_name(self.state, colour),
                partial(on_pick, colour),
                name=colour,
                painter=partial(paint.car, colour),
            )
            for colour in colours
        ]

    def ask_player(self, question: Phrase, colours: Sequence[str], on_pick: Callable[[str], object]) -> None:
        """With only one to choose from, nothing is asked."""
        if len(colours) == 1:
            on_pick(colours[0])
        else:
            self.app.open(MenuSheet(question, self.player_buttons(colours, on_pick)))
            self.app.speak(question)

    def ask_whose_money(self) -> None:
        self.ask_player(CORRECT_MONEY, self.state.setup.colours, self.open_balance)

    def end_race(self) -> None:
        end = Action(say("End it"), self.act(STOP), "moon", "stop", Look.MAIN)
        self.app.ask(END_RACE, say("The cars are placed by how far they have come."), CANCEL, end)

    def _type_dice(self) -> None:
        if self.state.expects in _THROWS:
            self.app.open(DiceSheet(self.roller()))


def _balances(view: View) -> dict[str, int]:
    """The game is ahead of the table while steps are waiting, so their payments are taken back."""
    money = {driver.colour: driver.money for driver in view.state.drivers}
    for step in reversed(view.steps.coming):
        match step.task:
            case tasks.DealMoney():  # Earlier payments belong to the last race.
                break
            case Payment(payer, payee, amount):
                if payer:
                    money[payer] += amount
                if payee:
                    money[payee] -= amount
    return money


def _actor(view: View, task: object) -> str | None:
    state: Contest = view.state
    before: Contest = view.before or state
    if view.steps.is_rule or not view.steps.waiting:
        return state.broke if isinstance(state, Tally) and state.broke else state.turn
    match task:
        case Payment(payer, payee):
            return payer or payee
        case tasks.MovePiece(leg):
            return leg.colour if leg.colour in state.setup.colours else before.turn
    return getattr(task, "colour", state.turn)
