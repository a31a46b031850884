"""A sheet for entering what a ? card or a yellow space says, one effect at a time, and its space picker."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.widget import Widget

from companion.core.phrases import Phrase, say, say_as
from companion.hazzard.board import Board
from companion.hazzard.instructions import COUNTED, MONEY, TO_SPACE, Do, Effect, Instruction, parse
from companion.hazzard.names import instruction_words
from companion.hazzard.setup import dollars
from kivy_ui.hazzard import board as _board  # noqa: F401 (the kv file uses its `BoardView`)
from kivy_ui.hazzard.layout import BoardLayout
from kivy_ui.hazzard.symbols import effect_icon
from kivy_ui.shell import AppPage, AppSheet, running_app
from kivy_ui.widgets import Action, Words, load_kv, theme

SpacePicker = Callable[[Callable[[str], None]], None]
MOST_EFFECTS = 4
# Each group's label, and its effects as they are written without an amount or a space.
_GROUPS: dict[str, tuple[Phrase, dict[str, Phrase]]] = {
    "usual": (
        say_as("instructions", "Usual"),
        {
            Do.FORWARD: say_as("instruction", "Forward"),
            Do.BACK: say_as("instruction", "Back"),
            Do.PAY: say_as("instruction", "Pay"),
            Do.COLLECT: say_as("instruction", "Collect"),
            Do.MISS: say_as("instruction", "Miss turns"),
            Do.AGAIN: say_as("instruction", "Go again"),
            Do.GOTO: say_as("instruction", "Go to…"),
            Do.BY_HAND: say_as("instruction", "We'll do it by hand"),
        },
    ),
    "moves": (
        say_as("instructions", "Moves"),
        {
            Do.THROW_FORWARD: say_as("instruction", "Throw, go forward"),
            Do.THROW_BACK: say_as("instruction", "Throw, go back"),
            Do.OTHER_FORWARD: say_as("instruction", "Another car forward"),
            Do.OTHER_BACK: say_as("instruction", "Another car back"),
            "goto-next question": say_as("instruction", "To the next ?"),
            "goto-next yellow": say_as("instruction", "To the next yellow"),
            "goto-next blue": say_as("instruction", "To the next blue"),
            Do.SWAP: say("Swap places"),
        },
    ),
    "money": (
        say_as("by hand", "Money"),
        {
            Do.PAY_EACH: say_as("instruction", "Pay everyone"),
            Do.COLLECT_EACH: say_as("instruction", "Collect from everyone"),
            Do.PAY_PLAYER: say_as("instruction", "Pay a player"),
            Do.COLLECT_PLAYER: say_as("instruction", "Collect from a player"),
        },
    ),
    "police": (
        say_as("instructions", "Police"),
        {
            Do.POLICE_FORWARD: say_as("instruction", "Police forward"),
            Do.POLICE_BACK: say_as("instruction", "Police back"),
            Do.POLICE_GOTO: say_as("instruction", "Police to a space"),
            Do.POLICE_SEND: say_as("instruction", "Police to a car"),
        },
    ),
    "other": (
        say_as("instructions", "Other"),
        {
            "keep fine": say_as("instruction", "Keep it: no fine"),
            "keep miss": say_as("instruction", "Keep it: no missed turn"),
            Do.NOTHING: say_as("instruction", "Nothing"),
        },
    ),
}
EFFECT_LABELS = {written: label for _, labels in _GROUPS.values() for written, label in labels.items()}
_SUMS = (1, 2, 3, 4, 5, 10, 15, 20, 25, 30, 40, 50)
_COUNTS = range(1, 13)


def amount_buttons(do: Do, on_pick: Callable[[int], object]) -> list[Action]:
    return [
        Action(
            dollars(amount) if do in MONEY else str(amount),
            partial(on_pick, amount),
            name=f"amount-{amount}",
            text_dp=theme.HUGE,
        )
        for amount in (_SUMS if do in MONEY else _COUNTS)
    ]


def space_picker(layout: BoardLayout) -> SpacePicker:
    return lambda on_pick: running_app().open(SpacePickerPage(layout, on_pick))


class SpacePickerPage(AppPage):
    layout = ObjectProperty(None)

    def __init__(self, layout: BoardLayout, on_pick: Callable[[str], None]) -> None:
        self._on_pick = on_pick
        super().__init__(layout=layout)

    def pick(self, space: str) -> None:
        self.close()
        self._on_pick(space)


class InstructionSheet(AppSheet):
    """An effect, then its amount, as often as needed.

    `beside` is a picture of what is being read. `pick_space` asks for a space and calls back with it, and
    with the `board` such a space is named.
    """

    groups = tuple((key, label) for key, (label, _) in _GROUPS.items())
    group = StringProperty("usual")
    effects = ObjectProperty(())
    counting = ObjectProperty(None, allownone=True)
    """The verb whose amount is being asked for."""
    beside = ObjectProperty(None, allownone=True)

    def __init__(
        self,
        title: Words,
        on_done: Callable[[list[str]], object],
        effects: Sequence[str] = (),
        beside: Widget | None = None,
        pick_space: SpacePicker | None = None,
        board: Board | None = None,
    ) -> None:
        self._on_done, self._pick_space, self._board = on_done, pick_space, board
        super().__init__(title=title, effects=parse(effects) if effects else (), beside=beside)

    def keys(self, group: str, counting: Do | None, effects: Instruction) -> list[Action]:
        if counting:
            return amount_buttons(counting, lambda amount: self._add(Effect(counting, amount)))
        return [self._effect_button(written, len(effects) < MOST_EFFECTS) for written in _GROUPS[group][1]]

    def summary(self, counting: Do | None, effects: Instruction) -> Phrase:
        if counting:
            return say("{verb}: how much?", verb=EFFECT_LABELS[counting])
        if effects:
            return instruction_words(effects, self._board)
        return say("Tap what it says. There may be several things.")

    def adjust(self, by: int) -> None:
        *earlier, last = self.effects
        self.effects = (*earlier, replace(last, amount=last.amount + by))

    def rub_out(self) -> None:
        self.effects, self.counting = self.effects if self.counting else self.effects[:-1], None

    def finish(self) -> None:
        self.close()
        self._on_done([str(effect) for effect in self.effects])

    def _effect_button(self, written: str, has_room: bool) -> Action:
        verb, _, kind = written.partition(" ")
        effect = Effect(Do(verb), kind=kind)
        enabled = has_room and (effect.do not in TO_SPACE or self._pick_space is not None)
        pick = partial(self._pick, effect)
        return Action(EFFECT_LABELS[written], pick, effect_icon(effect), f"verb-{written}", enabled=enabled)

    def _pick(self, effect: Effect) -> None:
        if effect.do in COUNTED:
            self.counting = effect.do
        elif effect.do in TO_SPACE and self._pick_space:
            self._pick_space(lambda space: self._add(replace(effect, space=space)))
        else:
            self._add(effect)

    def _add(self, effect: Effect) -> None:
        self.effects, self.counting = (*self.effects, effect), None


load_kv(__file__)
