"""Entering what a ? card or a yellow space says."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import say, say_as
from companion.hazzard.instructions import COUNTED, Do, Effect, parse
from companion.hazzard.names import instruction_words
from companion.hazzard.setup import dollars
from kivy_ui.hazzard.board import EFFECT_ICONS
from kivy_ui.toolkit import Button, Column, Drawn, Grid, IconButton, Layers, Look, Row, Sheet, Text, Words
from kivy_ui.toolkit.theme import BODY, LARGE, SOFT_INK, WHITE

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

SpacePicker = Callable[[Callable[[str], None]], None]
MOST_STEPS = 4
_VERBS = {
    Do.FORWARD: say_as("instruction", "Forward"),
    Do.BACK: say_as("instruction", "Back"),
    Do.PAY: say_as("instruction", "Pay"),
    Do.COLLECT: say_as("instruction", "Collect"),
    Do.MISS: say_as("instruction", "Miss turns"),
    Do.AGAIN: say_as("instruction", "Go again"),
    Do.GOTO: say_as("instruction", "Go to…"),
    Do.NOTHING: say_as("instruction", "Nothing"),
}
_SUMS = (1, 2, 3, 4, 5, 10, 15, 20, 25, 30, 40, 50)
_COUNTS = range(1, 13)


def amount_buttons(do: Do, on_pick: Callable[[int], object]) -> Drawn:
    money = do in (Do.PAY, Do.COLLECT)
    buttons = (
        Button(dollars(n) if money else str(n), partial(on_pick, n), size=LARGE, name=f"amount-{n}")
        for n in (_SUMS if money else _COUNTS)
    )
    return Grid(buttons, 6)


class InstructionSheet(Sheet):
    """A verb, then its amount, as often as needed. `pick_space` asks for a space and calls back with it."""

    extent = (760, 430)

    def __init__(
        self,
        shell: "Shell",
        title: Words,
        on_done: Callable[[list[str]], object],
        effects: Sequence[str] = (),
        beside: Drawn | None = None,
        pick_space: SpacePicker | None = None,
    ) -> None:
        super().__init__(shell)
        self.title, self._on_done, self._pick_space = title, on_done, pick_space
        self._beside = beside and Layers(beside, width=190)
        self.effects = parse(effects) if effects else ()
        self.verb: Do | None = None

    def build(self) -> Drawn:
        keys = (
            amount_buttons(self.verb, self._count) if self.verb else Grid(map(self._verb_button, _VERBS), 4)
        )
        ready = bool(self.effects) and not self.verb
        return Column(
            Row(self._beside, keys),
            Row(
                Row(self._summary(), fill=WHITE, padding=8),
                IconButton("minus", partial(self._adjust, -1), enabled=ready and self.effects[-1].amount > 1),
                IconButton("plus", partial(self._adjust, 1), enabled=ready and self.effects[-1].amount > 0),
                IconButton("backspace", self._rub_out, enabled=bool(self.effects or self.verb)),
                Button(
                    say_as("button", "Done"),
                    self._finish,
                    look=Look.MAIN,
                    enabled=ready,
                    name="done",
                    width=130,
                ),
                height=84,
            ),
        )

    def _summary(self) -> Text:
        if self.verb:
            return Text(say("{verb}: how much?", verb=_VERBS[self.verb]), BODY, bold=True)
        if self.effects:
            return Text(instruction_words(self.effects), BODY, bold=True, name="summary")
        return Text(say("Tap what it says. There may be several things."), colour=SOFT_INK)

    def _verb_button(self, do: Do) -> Drawn:
        enabled = len(self.effects) < MOST_STEPS and (do != Do.GOTO or self._pick_space is not None)
        pick = partial(self._pick, do)
        return Button(
            _VERBS[do], pick, icon=EFFECT_ICONS[do], enabled=enabled, stacked=True, name=f"verb-{do}"
        )

    def _pick(self, do: Do) -> None:
        if do in COUNTED:
            self.change(verb=do)
        elif do == Do.GOTO and self._pick_space:
            self._pick_space(lambda space: self._add(Effect(do, space=space)))
        else:
            self._add(Effect(do))

    def _count(self, amount: int) -> None:
        assert self.verb
        self._add(Effect(self.verb, amount))

    def _add(self, effect: Effect) -> None:
        self.change(effects=(*self.effects, effect), verb=None)

    def _adjust(self, by: int) -> None:
        *earlier, last = self.effects
        self.change(effects=(*earlier, Effect(last.do, last.amount + by)))

    def _rub_out(self) -> None:
        self.change(effects=self.effects if self.verb else self.effects[:-1], verb=None)

    def _finish(self) -> None:
        self.close()
        self._on_done([str(effect) for effect in self.effects])
