"""A `History` is a tuple of actions, each with the state after it: one hypothesis of what was played.

These functions extend and compare histories, and give the spaces on which each lets a piece stand.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from companion.core.game import Illegal
from companion.hazzard import rules
from companion.hazzard.board import Kind
from companion.hazzard.notation import FACES
from companion.hazzard.referee.observation import HazzardObservation
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race, Verb

Stop = tuple[str, str]
"""A piece, and a space where it stood."""


@dataclass(frozen=True)
class RaceAction:
    """An action and the state after it.

    It was `told` by a tap, a button or dice in view; any other was worked out from the pieces, and may be
    `guessed`. A police move that was told is `awaited` until the table has been seen to follow it.
    """

    action: str
    state: Race
    told: bool = True
    awaited: bool = False
    guessed: bool = False

    @property
    def verb(self) -> str:
        return self.action.partition(" ")[0]

    @property
    def is_inferred_throw(self) -> bool:
        return not self.told and self.verb in (Verb.ROLL, Verb.DIE)

    @cached_property
    def stops(self) -> frozenset[Stop]:
        """Where each piece stands after it, and every space passed since the last roll."""
        passed = ((leg.colour, space) for leg in self.state.legs for space in (leg.source, *leg.path))
        return frozenset((*self.state.pieces.items(), *passed))


History = tuple[RaceAction, ...]


def then(history: History, action: str, *, told: bool = False) -> History:
    move = rules.apply(history[-1].state, action)
    return (*history, RaceAction(move.action, move.state, told))


def with_action(history: History, index: int, action: str) -> History | None:
    """The history with this action told at `index`, and the rest as before. None if the rules refuse it."""
    try:
        changed = then(history[:index], action, told=True)
        for step in history[index + 1 :]:
            changed = then(changed, step.action, told=step.told)
    except Illegal:
        return None
    return changed


def as_guess(history: History, first: int) -> History:
    """The history with its steps from `first` on marked as guessed."""
    return (*history[:first], *(replace(step, guessed=True) for step in history[first:]))


def shared_length(one: History, other: History) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((i for i, (mine, theirs) in pairs if mine.action != theirs.action), min(len(one), len(other)))


def last_roll(history: History) -> int | None:
    """The index of the latest roll, if the step before it is remembered too."""
    return next((i for i in range(len(history) - 1, 0, -1) if history[i].verb == Verb.ROLL), None)


def rolls_in(history: History) -> int:
    return sum(step.verb == Verb.ROLL for step in history[1:])


def ways(history: History, observation: HazzardObservation) -> dict[str, set[str]]:
    """Where each piece in play may stand without a mistake: its own space, or along its unfinished way."""
    last, state = history[-1], history[-1].state
    lawful = {piece: {space} for piece, space in state.pieces.items()}
    legs = state.legs
    if state.expects == Verb.POLICE and last.told:
        lawful[POLICE] |= state.board.patrol_way(state.police, state.dice[1]).difference(state.police_options)
    # Once the police car has set off, a car may no longer stand part of the way along its own move.
    if last.verb == Verb.POLICE and len(history) > 1:
        before = history[-2].state
        if last.awaited:
            lawful[POLICE] |= before.board.patrol_way(before.police, before.dice[1])
        if not (last.awaited and observation.allows(POLICE, (before.police,))):
            legs = legs[len(before.legs) :]
    elif not observation.allows(POLICE, {state.police, *_passed(state, POLICE)}):
        legs = ()
    for leg in legs:
        lawful.get(leg.colour, set()).update((leg.source, *leg.path))
    return lawful


def _passed(state: Race, piece: str) -> set[str]:
    return {space for leg in state.legs if leg.colour == piece for space in (leg.source, *leg.path)}


def strays(history: History, observation: HazzardObservation) -> list[str]:
    """The pieces that surely stand where this history does not let them."""
    if not observation.misplaced(history[-1].state):
        return []
    lawful = ways(history, observation)
    return [piece for piece, spaces in lawful.items() if not observation.allows(piece, spaces)]


def stops(steps: Iterable[RaceAction]) -> set[Stop]:
    """Where these steps would have let a piece be seen."""
    return set().union(*(step.stops for step in steps))


def outcome(state: Race) -> tuple[object, ...]:
    """All that matters about a state, which the dice that led to it do not. The police car comes first."""
    drivers = tuple((driver.money, driver.misses, driver.queuing, driver.kept) for driver in state.drivers)
    return state.police, state.spaces, drivers, state.expects, state.turn, state.again, state.finished


def proven(history: History, observation: HazzardObservation) -> History:
    """The history without a last inferred throw that the police car's move has not yet borne out."""
    state = history[-1].state
    if not history[-1].is_inferred_throw:
        return history
    mover = history[-2].state.player.colour
    race_won = not state.in_race and observation.places.get(mover) == state.board.finish
    police_moved = not observation.allows(POLICE, (history[-2].state.police,))
    return history if race_won or police_moved else history[:-1]


def pips_to_question(state: Race, visited: Collection[Stop]) -> int | None:
    """The die that would have landed the car on turn on a ? space where it was seen, the farthest such."""
    mover = state.player.colour
    for pips in reversed(FACES):
        path = state.board.forward(state.cars[mover], pips)
        seen_there = path and (mover, path[-1]) in visited and state.board[path[-1]].kind == Kind.QUESTION
        if seen_there and rules.apply(state, f"roll {pips} {FACES[0]}").state.expects == Verb.CARD:
            return pips
    return None
