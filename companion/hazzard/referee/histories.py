"""The search for moves that would have left the table as it is seen."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from companion.game import Illegal
from companion.hazzard import rules
from companion.hazzard.board import Kind
from companion.hazzard.events import Leg
from companion.hazzard.notation import FACES
from companion.hazzard.referee.sight import Sight
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race, Verb
from companion.hazzard.turn import FINE

Stop = tuple[str, str]  # A piece, and a space where it stood.


@dataclass(frozen=True, slots=True)
class Step:
    """An action and the state after it. It was `told` by a tap or a button, or else read off the table."""

    action: str
    state: Race
    told: bool = True

    @property
    def is_worked_out_roll(self) -> bool:
        return not self.told and self.action.startswith(Verb.ROLL)


History = tuple[Step, ...]


def then(history: History, action: str, *, told: bool = False) -> History:
    move = rules.apply(history[-1].state, action)
    return (*history, Step(move.action, move.state, told))


def ways(history: History, sight: Sight) -> dict[str, set[str]]:
    """Where each piece in play may stand without a mistake: its own space, or along its unfinished way."""
    state = history[-1].state
    lawful = {piece: {space} for piece, space in state.pieces.items()}
    legs, police_from = state.legs, state.police
    if state.expects == Verb.POLICE and history[-1].told:
        lawful[POLICE] |= state.board.patrol_way(state.police, state.dice[1])
    later: tuple[Leg, ...] = ()
    if len(history) > 1 and history[-1].action.startswith(Verb.POLICE):
        before = history[-2].state
        later, police_from = legs[len(before.legs) :], before.police
        if history[-1].told:
            lawful[POLICE] |= state.board.patrol_way(before.police, before.dice[1])
    if not sight.allows(POLICE, (police_from,)):  # The next piece has moved, so the car's own move is over.
        legs = later
    for leg in legs:
        lawful.get(leg.colour, set()).update((leg.source, *leg.path))
    return lawful


def strays(history: History, sight: Sight) -> list[str]:
    return [piece for piece, lawful in ways(history, sight).items() if not sight.allows(piece, lawful)]


def stops(steps: Iterable[Step]) -> set[Stop]:
    """Where these steps would have let a piece be seen."""
    found = set()
    for step in steps:
        found.add((POLICE, step.state.police))
        for leg in step.state.legs:
            found.update((leg.colour, space) for space in (leg.source, *leg.path))
    return found


def outcome(state: Race) -> object:
    """All that matters about a state: not the dice that led to it."""
    fortunes = tuple((driver.money, driver.misses, driver.queuing) for driver in state.drivers)
    return state.spaces, state.police, fortunes, state.expects, state.turn, state.again, state.finished


@dataclass(frozen=True, slots=True)
class Search:
    """Without `real_dice`, a roll that nobody pressed for is believed only if it moved the car.

    With `whole_turns`, no history may end before its police move.
    """

    sight: Sight
    real_dice: bool
    visited: Collection[Stop] = ()
    whole_turns: bool = False

    def run(self, root: History, depth: int, told: tuple[str, ...] = ()) -> list[History]:
        """The shortest histories that fit, with the `told` actions in them and at most `depth` others.

        Of those, only the ones that best explain where pieces were seen on the way.
        """
        frontier = [(root, told)]
        for remaining in range(depth, -1, -1):
            frontier = [node for history, left in frontier if (node := _replay(history, left))]
            if fitting := [history for history, left in frontier if not left and self._fits(history)]:
                scores = [len(stops(found[len(root) :]).intersection(self.visited)) for found in fitting]
                return [found for found, score in zip(fitting, scores, strict=True) if score == max(scores)]
            distinct: dict[object, tuple[History, tuple[str, ...]]] = {}
            for history, left in frontier if remaining else ():
                for longer in self._continue(history, bool(left)):
                    state = longer[-1].state
                    key = outcome(state), state.police_options, state.legs, left
                    distinct.setdefault(key, (longer, left))
            frontier = list(distinct.values())
        return []

    def _fits(self, history: History) -> bool:
        step, sight = history[-1], self.sight
        if self.whole_turns and step.state.expects != Verb.ROLL:
            return False
        wrong = strays(history, sight)
        if step.is_worked_out_roll and (mover := history[-2].state.player.colour) in step.state.finished:
            # A placed car is ignored, but only once it has been seen to get there.
            passing = {space for piece, space in stops([step]) if piece == mover}
            return not wrong and sight.allows(mover, passing)
        if step.is_worked_out_roll and step.state.expects == Verb.CARD and wrong == [POLICE]:
            return sight.allows(POLICE, step.state.board.patrol(step.state.police, step.state.dice[1]))
        return not wrong

    def _continue(self, history: History, more_told: bool) -> Iterator[History]:
        state = history[-1].state
        if history[-1].is_worked_out_roll and not self._may_be_over(history):
            return
        if state.expects == Verb.POLICE:
            yield from (then(history, action) for action in rules.police_moves(state))
        elif state.expects == Verb.ROLL and not more_told and not state.player.device:
            yield from self._rolls(history)

    def _rolls(self, history: History) -> Iterator[History]:
        state = history[-1].state
        mover = state.player.colour
        seen = self.sight.places.get(mover)
        if not self.real_dice and (seen == state.cars[mover] or mover in self.sight.doubts):
            return
        for pips in FACES:
            first = then(history, f"roll {pips} {FACES[0]}")
            if (mover, seen) in stops(first[-1:]) or self._may_be_over(first):
                yield first
                yield from (then(history, f"roll {pips} {police}") for police in FACES[1:])

    def _may_be_over(self, history: History) -> bool:
        """Whether the car that has just rolled could have ended its move where the roll takes it."""
        mover, state = history[-2].state.player.colour, history[-1].state
        space = state.cars[mover]
        if mover in self.sight.lifted:
            return space == state.board.finish
        was_towed_off = state.setup.house.tow_occupant and space in self.sight.places.values()
        was_sent_back = state.driver(mover).money <= FINE
        return self.sight.allows(mover, (space,)) or state.again or was_towed_off or was_sent_back


def _replay(history: History, told: tuple[str, ...]) -> tuple[History, tuple[str, ...]] | None:
    """Take told actions up to the next police move that nobody told. None if the rules refuse one."""
    while told and (history[-1].state.expects != Verb.POLICE or told[0].startswith(Verb.POLICE)):
        try:
            history, told = then(history, told[0], told=True), told[1:]
        except Illegal:
            return None
    return history, told


def proven(history: History, sight: Sight) -> History:
    """The history without a last roll that the table has not yet borne out."""
    state = history[-1].state
    if not history[-1].is_worked_out_roll:
        return history
    race_won = not state.in_race and sight.places.get(history[-2].state.player.colour) == state.board.finish
    return history if race_won or not sight.allows(POLICE, (state.police,)) else history[:-1]


def pips_to_question(state: Race, visited: Collection[Stop]) -> int | None:
    """The die that would have landed the car on turn on a ? space where it was seen, the farthest such."""
    mover = state.player.colour
    for pips in reversed(FACES):
        path = state.board.forward(state.cars[mover], pips)
        seen_there = path and (mover, path[-1]) in visited and state.board[path[-1]].kind == Kind.QUESTION
        if seen_there and rules.apply(state, f"roll {pips} {FACES[0]}").state.expects == Verb.CARD:
            return pips
    return None
