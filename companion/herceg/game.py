"""Adapts the rules, steps, referee and coach of A Herceg Nyer! to the `core.game.Game` interface."""

from collections.abc import Sequence
from typing import Any

from companion.core.game import Advice, Button, Die, Illegal, Json, Move, Remark, Standing
from companion.core.phrases import Phrase, say, sentences, verbatim
from companion.core.steps import TableStep, Tutorial
from companion.herceg import ladder, narration, prompts, rules, steps, tutorial
from companion.herceg.coach import advice, hints
from companion.herceg.referee import HercegReferee
from companion.herceg.setup import parse_setup
from companion.herceg.state import State
from companion.herceg.variants import variants_of

MOST_THROWS = 20


class Herceg:
    name = "herceg"
    title = verbatim("A Herceg Nyer!")
    kit_kind = "herceg"
    referee = HercegReferee()

    def start(self, setup: Json) -> State:
        return rules.start(parse_setup(setup))

    def apply(self, state: State, action: str) -> Move[State]:
        return rules.apply(state, action)

    def choices(self, state: State) -> Sequence[str]:
        return rules.choices(state)

    def is_over(self, state: State) -> bool:
        return state.result is not None

    def summary(self, state: State) -> dict[str, Any]:
        return {
            "round": state.round,
            "expects": state.expects,
            "turn": None if state.result else state.player,
            "row": list(state.row),
            "programme": list(state.programme),
            "resolved": state.resolved,
            "result": state.result,
            "reason": state.reason,
        }

    def standing(self, state: State) -> Standing:
        under_way = say("Round {number} of 4", number=state.round)
        return Standing(
            prompts.ending(state) if state.result else under_way,
            state.setup.players,
            winners=state.setup.players if state.result == "won" else (),
            variant=ladder.description(variants_of(state.setup)),
        )

    def prompt(self, state: State) -> Phrase:
        return prompts.prompt(state)

    def steps_due(self, state: State) -> Sequence[TableStep]:
        return steps.steps_due(state)

    def tell(self, before: State, move: Move[State]) -> Sequence[Remark]:
        told = list(narration.tell(before, move))
        if move.action.startswith("play") and (trouble := advice.gentle_warning(move.state)):
            warning = sentences(say("Careful!"), trouble, say("You may take that card back."))
            told.append(Remark(warning))
        return told

    def steps_after(self, before: State, move: Move[State]) -> Sequence[TableStep]:
        return steps.steps_after(before, move)

    def tutorial(self, state: State) -> Tutorial:
        return tutorial.tutorial(state)

    def press(self, state: State, button: Button, die: Die) -> str:
        if state.expects is None or (button is Button.FLIP and state.expects != "flip"):
            raise Illegal(prompts.out_of_order(state, "flip"))
        if button is Button.FLIP:
            return "flip"
        if state.expects != "whim":
            raise Illegal(
                sentences(say("In this game, roll only draws the king's whims."), self.prompt(state))
            )
        return f"whim {_draw(state.whims_left, die)}"

    def pips(self, state: State) -> tuple[int, int]:
        return state.round, 0

    def own_action(self, state: State, die: Die) -> str | None:
        return None

    def advise(self, state: State, hand: Sequence[str]) -> Advice:
        return hints.advise(state, hand)


def _draw(whims: tuple[str, ...], die: Die) -> str:
    """One of them, each as likely: a throw that is too high is thrown again."""
    throws = (die() for _ in range(MOST_THROWS))
    return whims[next((throw for throw in throws if throw <= len(whims)), 1) - 1]
