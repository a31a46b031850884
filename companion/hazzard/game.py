"""The race on a board, and the tally without one, each as a `companion.core.game.Game`."""

from collections.abc import Sequence
from itertools import permutations, product
from typing import Any, Generic

from companion.core.game import Advice, Button, Die, Illegal, Json, Move, Remark, Standing
from companion.core.phrases import Phrase, say
from companion.core.steps import TableStep, Tutorial
from companion.hazzard import prompts, rules, steps, tally, tutorial
from companion.hazzard.coach import advice
from companion.hazzard.instructions import Penalty, spell
from companion.hazzard.notation import FACES
from companion.hazzard.referee import RaceReferee
from companion.hazzard.referee.tally import TallyReferee
from companion.hazzard.refusals import not_now
from companion.hazzard.state import ANOTHER_RACE, Race, Tally, Verb
from companion.hazzard.turn import State

_THROWS = tuple(f"throw {pips}" for pips in FACES)
_ROLLS = tuple(f"roll {car} {police}" for car, police in product(FACES, FACES))
_PLAIN_CARDS = ("nothing", "forward 2", "back 2", "pay 5", "collect 5", "miss 1", "again")


class _Hazzard(Generic[State]):
    """The methods that the race and the tally share."""

    def is_over(self, state: State) -> bool:
        return state.expects is None

    def choices(self, state: State) -> Sequence[str]:
        by_verb: dict[Verb | None, Sequence[str]] = {
            Verb.THROW: _THROWS,
            Verb.ROLL: _ROLLS,
            Verb.DIE: tuple(f"die {pips}" for pips in FACES),
            Verb.DONE: ("done",),
            Verb.CHOOSE: [f"choose {rival}" for rival in state.rivals],
            Verb.FLIP: ("flip",),
        }
        return by_verb.get(state.expects, ())

    def summary(self, state: State) -> dict[str, Any]:
        return {
            "race": state.race,
            "expects": state.expects and state.expects.value,
            "turn": state.turn,
            "money": {driver.colour: driver.money for driver in state.drivers},
            "finished": list(state.finished),
            "points": {driver.colour: driver.points for driver in state.drivers},
            "winners": list(state.winners) or None,
            "misses": {driver.colour: driver.misses for driver in state.drivers},
            "queuing": [driver.colour for driver in state.drivers if driver.queuing],
            "kept": {driver.colour: [penalty.value for penalty in driver.kept] for driver in state.drivers},
        }

    def standing(self, state: State) -> Standing:
        return prompts.standing(state)

    def prompt(self, state: State) -> Phrase:
        return prompts.prompt(state)

    def tell(self, before: State, move: Move[State]) -> Sequence[Remark]:
        return [Remark(step.text) for step in steps.steps_after(before, move)]

    def steps_after(self, before: State, move: Move[State]) -> Sequence[TableStep]:
        return steps.steps_after(before, move)

    def steps_due(self, state: State) -> Sequence[TableStep]:
        return steps.steps_due(state)

    def tutorial(self, state: State) -> Tutorial | None:
        return tutorial.tutorial(state)

    def press(self, state: State, button: Button, die: Die) -> str:
        if button == Button.ROLL and state.expects in (Verb.THROW, Verb.DIE):
            return f"{state.expects} {die()}"
        if button == Button.ROLL and state.expects == Verb.ROLL:
            return f"roll {die()} {die()}"
        if button == Button.FLIP and state.expects in (Verb.FLIP, None):
            return state.expects or ANOTHER_RACE
        raise Illegal(not_now(state, button))

    def pips(self, state: State) -> tuple[int, int]:
        return state.dice


class RaceGame(_Hazzard[Race]):
    """The game on a board, where the rules move every piece."""

    name = "hazzard"
    title = say("The Dukes of Hazzard")
    kit_kind = "pawns"
    referee = RaceReferee()

    def start(self, setup: Json) -> Race:
        return rules.start(setup)

    def apply(self, state: Race, action: str) -> Move[Race]:
        return rules.apply(state, action)

    def choices(self, state: Race) -> Sequence[str]:
        if state.expects == Verb.POLICE:
            return list(rules.police_moves(state))
        if state.expects == Verb.CARD:
            return [f"card {card}" for card in dict.fromkeys(map(spell, state.cards_left)) or _PLAIN_CARDS]
        return super().choices(state)

    def summary(self, state: Race) -> dict[str, Any]:
        return super().summary(state) | {
            "cars": state.cars or None,
            "police": state.police,
            "police_options": list(state.police_options) or None,
            "pending": spell(state.pending) or None,
        }

    def own_action(self, state: Race, die: Die) -> str | None:
        if state.turn is None or not state.player.device:
            return None
        if state.expects in (Verb.THROW, Verb.ROLL, Verb.DIE):
            return self.press(state, Button.ROLL, die)
        return advice.choose(state, die)

    def advise(self, state: Race, hand: Sequence[str]) -> Advice:
        return advice.advise(state)


class TallyGame(_Hazzard[Tally]):
    """The game without a board, where only turns, dice and money are kept."""

    name = "hazzard-tally"
    title = say("The Dukes of Hazzard: tally")
    kit_kind = None
    referee = TallyReferee()

    def start(self, setup: Json) -> Tally:
        return tally.start(setup)

    def apply(self, state: Tally, action: str) -> Move[Tally]:
        return tally.apply(state, action)

    def choices(self, state: Tally) -> Sequence[str]:
        if state.expects == Verb.BROKE:
            return [f"broke {side}" for side in tally.SIDES]
        if state.expects != Verb.ROLL:
            return super().choices(state)
        notes = [f"tow {payer} {payee}" for payer, payee in permutations(state.racing, 2)]
        notes += [f"give {payer} {payee} 10" for payer, payee in permutations(state.racing, 2)]
        for colour in state.racing:
            notes += [f"keep {colour} {penalty}" for penalty in Penalty]
            notes += [f"fine {colour}", f"pay {colour} 10", f"collect {colour} 5", f"miss {colour} 1"]
            notes.append(f"bank {colour}" if state.driver(colour).queuing else f"finish {colour}")
        if state.dice[1] and state.turn in state.racing:
            notes.append("again")
        return [*_ROLLS, "next", *notes]

    def summary(self, state: Tally) -> dict[str, Any]:
        return super().summary(state) | {"next": tally.roller(state), "broke": state.broke}

    def own_action(self, state: Tally, die: Die) -> str | None:
        return None

    def advise(self, state: Tally, hand: Sequence[str]) -> Advice:
        raise Illegal(say("Hints need a board. In tally mode I do not know where the cars are."))
