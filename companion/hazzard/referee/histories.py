"""The search for moves that would have left the table as it is seen."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from companion.core.game import Illegal
from companion.hazzard import rules
from companion.hazzard.board import Kind
from companion.hazzard.notation import FACES
from companion.hazzard.referee.observation import HazzardObservation
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race, Verb
from companion.hazzard.turn import FINE

MOST_HISTORIES = 120  # Followed up at once, which bounds the work on a table that nothing explains.

Stop = tuple[str, str]  # A piece, and a space where it stood.


@dataclass(frozen=True, slots=True)
class Step:
    """An action and the state after it. It was `told` by a tap or a button, or else read off the table.

    The steps from before the referee began to memory have no `action`.
    A police move that was told is `awaited` until the table has been seen to follow it.
    """

    action: str
    state: Race
    told: bool = True
    awaited: bool = False

    @property
    def is_worked_out_roll(self) -> bool:
        return not self.told and self.action.startswith(Verb.ROLL)


History = tuple[Step, ...]


def then(history: History, action: str, *, told: bool = False) -> History:
    move = rules.apply(history[-1].state, action)
    return (*history, Step(move.action, move.state, told))


def ways(history: History, observation: HazzardObservation) -> dict[str, set[str]]:
    """Where each piece in play may stand without a mistake: its own space, or along its unfinished way."""
    state = history[-1].state
    lawful = {piece: {space} for piece, space in state.pieces.items()}
    legs = state.legs
    if state.expects == Verb.POLICE and history[-1].told:
        lawful[POLICE] |= state.board.patrol_way(state.police, state.dice[1]).difference(state.police_options)
    # Once the police car has set off, the car's own move is over.
    if history[-1].action.startswith(Verb.POLICE) and len(history) > 1:
        before, awaited = history[-2].state, history[-1].awaited
        if awaited:
            lawful[POLICE] |= before.board.patrol_way(before.police, before.dice[1])
        if not (awaited and observation.allows(POLICE, (before.police,))):
            legs = legs[len(before.legs) :]
    elif not observation.allows(POLICE, (state.police,)) or (
        state.expects == Verb.ROLL and not history[-1].action
    ):
        legs = ()
    for leg in legs:
        lawful.get(leg.colour, set()).update((leg.source, *leg.path))
    return lawful


def strays(history: History, observation: HazzardObservation) -> list[str]:
    return [
        piece for piece, lawful in ways(history, observation).items() if not observation.allows(piece, lawful)
    ]


def stops(steps: Iterable[Step]) -> set[Stop]:
    """Where these steps would have let a piece be seen."""
    found: set[Stop] = set()
    for step in steps:
        found.update(step.state.pieces.items())
        for leg in step.state.legs:
            found.update((leg.colour, space) for space in (leg.source, *leg.path))
    return found


def outcome(state: Race) -> object:
    """All that matters about a state: not the dice that led to it."""
    fortunes = tuple((driver.money, driver.misses, driver.queuing) for driver in state.drivers)
    return state.spaces, state.police, fortunes, state.expects, state.turn, state.again, state.finished


@dataclass(frozen=True, slots=True)
class Search:
    """Without `real_dice`, a move that left nothing to see is not believed unless `whole_turns` needs it.

    With `whole_turns`, no history may end before its police move. With `at_rest`, the police car is
    not half way.
    """

    observation: HazzardObservation
    real_dice: bool
    visited: Collection[Stop] = ()
    whole_turns: bool = False
    at_rest: bool = False

    def run(self, root: History, depth: int, told: tuple[str, ...] = ()) -> list[History]:
        """The shortest histories that fit, with the `told` actions in them and at most `depth` others.

        Of those, only the ones that best explain where pieces were seen on the way.
        """
        frontier = [(root, told)]
        drawing: list[History] = []
        for remaining in range(depth, -1, -1):
            frontier = [node for history, left in frontier if (node := _replay(history, left))]
            if fitting := drawing + [
                history for history, left in frontier if not left and self._fits(history)
            ]:
                scores = [len(stops(found[len(root) - 1 :]).intersection(self.visited)) for found in fitting]
                return [found for found, score in zip(fitting, scores, strict=True) if score == max(scores)]
            drawing = [history for history, _ in frontier if self._fits_but_for_card(history)]
            distinct: dict[object, tuple[History, tuple[str, ...]]] = {}
            for history, left in frontier if remaining else ():
                for longer in self._continue(history, more_told=bool(left), is_last=remaining == 1):
                    state = longer[-1].state
                    key = outcome(state), state.police_options, state.legs, left
                    distinct.setdefault(key, (longer, left))
            frontier = list(distinct.values())[:MOST_HISTORIES]
        return []

    def _fits(self, history: History) -> bool:
        step, observation = history[-1], self.observation
        if self.whole_turns and step.state.expects != Verb.ROLL:
            return False
        if self.at_rest and not observation.allows(POLICE, (step.state.police,)):
            return False
        wrong = strays(history, observation)
        if step.is_worked_out_roll and (mover := history[-2].state.player.colour) in step.state.finished:
            # A placed car is ignored, but only once it has been seen to get there.
            passing = {space for piece, space in stops([step]) if piece == mover}
            return not wrong and observation.allows(mover, passing)
        return not wrong

    def _fits_but_for_card(self, history: History) -> bool:
        """The car is on a ? space, and the police car has shown its die before the card was told."""
        step, state = history[-1], history[-1].state
        if not step.is_worked_out_roll or state.expects != Verb.CARD:
            return False
        ends = state.board.patrol(state.police, state.dice[1])
        return strays(history, self.observation) == [POLICE] and self.observation.allows(POLICE, ends)

    def _continue(self, history: History, *, more_told: bool, is_last: bool) -> Iterator[History]:
        state = history[-1].state
        if history[-1].is_worked_out_roll and not self._may_be_over(history):
            return
        if state.expects == Verb.POLICE:
            may_stay = (self.real_dice and not state.player.device) or self.whole_turns or more_told
            moves = rules.police_moves(state).items()
            yield from (then(history, action) for action, space in moves if space or may_stay)
        elif state.expects == Verb.ROLL and not more_told and not state.player.device:
            yield from self._rolls(history, FACES[:1] if is_last else FACES)

    def _rolls(self, history: History, police_dice: range) -> Iterator[History]:
        """One police die will do for a roll that no police move is to follow."""
        state = history[-1].state
        mover = state.player.colour
        seen = self.observation.places.get(mover)
        if mover in self.observation.doubts or (seen == state.cars[mover] and not self.real_dice):
            return
        for pips in FACES:
            first = then(history, f"roll {pips} {FACES[0]}")
            if (mover, seen) in stops(first[-1:]) or self._may_be_over(first):
                yield first
                yield from (then(history, f"roll {pips} {police}") for police in police_dice[1:])

    def _may_be_over(self, history: History) -> bool:
        """Whether the car that has just rolled could have ended its move where the roll takes it."""
        mover, state = history[-2].state.player.colour, history[-1].state
        space = state.cars[mover]
        if space == state.board.finish:
            return self.observation.allows(mover, (space,))
        if mover in self.observation.lifted:
            return False
        was_towed_off = state.setup.house.tow_occupant and space in self.observation.places.values()
        was_sent_back = state.driver(mover).money <= FINE
        return self.observation.allows(mover, (space,)) or state.again or was_towed_off or was_sent_back


def _replay(history: History, told: tuple[str, ...]) -> tuple[History, tuple[str, ...]] | None:
    """Take told actions up to the next police move that nobody told. None if the rules refuse one."""
    while told and (history[-1].state.expects != Verb.POLICE or told[0].startswith(Verb.POLICE)):
        try:
            history, told = then(history, told[0], told=True), told[1:]
        except Illegal:
            return None
    return history, told


def proven(history: History, observation: HazzardObservation) -> History:
    """The history without a last roll that the table has not yet borne out."""
    state = history[-1].state
    if not history[-1].is_worked_out_roll:
        return history
    race_won = (
        not state.in_race and observation.places.get(history[-2].state.player.colour) == state.board.finish
    )
    return history if race_won or not observation.allows(POLICE, (state.police,)) else history[:-1]


def pips_to_question(state: Race, visited: Collection[Stop]) -> int | None:
    """The die that would have landed the car on turn on a ? space where it was seen, the farthest such."""
    mover = state.player.colour
    for pips in reversed(FACES):
        path = state.board.forward(state.cars[mover], pips)
        seen_there = path and (mover, path[-1]) in visited and state.board[path[-1]].kind == Kind.QUESTION
        if seen_there and rules.apply(state, f"roll {pips} {FACES[0]}").state.expects == Verb.CARD:
            return pips
    return None
