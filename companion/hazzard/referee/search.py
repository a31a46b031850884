"""Breadth-first search for the actions that would have left the pieces where they are seen."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from companion.core.game import Illegal
from companion.hazzard import rules
from companion.hazzard.instructions import spell
from companion.hazzard.notation import FACES
from companion.hazzard.referee.histories import History, Stop, outcome, rolls_in, stops, strays, then
from companion.hazzard.referee.observation import HazzardObservation
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race, Verb
from companion.hazzard.turn import FINE

MOST_ACTIONS_TRIED = 300
"""For one look at the table, so that the screen is never held up."""
PLAIN_CARDS = ("nothing", *(f"{way} {steps}" for steps in FACES for way in ("forward", "back")), "again")
"""What a ? card is taken to have said, where the deck has nothing that fits."""

# A history, and the entered or seen actions that have yet to be added to it.
_Node = tuple[History, tuple[str, ...]]


@dataclass(slots=True)
class Budget:
    """How many more actions the searches that share it may try."""

    left: int = MOST_ACTIONS_TRIED


@dataclass(slots=True)
class _Level:
    """What one level of the search has found, so that it is not tried again from another police space."""

    is_last: bool
    reached: set[object] = field(default_factory=set)
    suits: dict[object, bool] = field(default_factory=dict)
    cards: dict[object, list[str]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Search:
    """One search's target (the observation) and options. `run` gives the shortest histories that fit it."""

    observation: HazzardObservation
    visited: Collection[Stop] = ()
    """Where pieces were seen on the way. Histories that pass more of these are preferred."""
    unseen_moves: bool = False
    """Whether to believe in a move that left nothing to see."""
    whole_turns: bool = False
    """No history may end before its police move."""
    at_rest: bool = False
    """The police car is not half way."""
    guess_cards: bool = False
    """Whether to try ? cards that nobody told."""
    drawn: str | None = None
    """The ? card that lies face up, which is tried before any other."""
    first_pips: int | None = None
    """What the car's die showed in the first roll, if that is known."""
    missed_turns: bool = False
    """Whether whole turns may have come before a told roll."""
    most_rolls: int | None = None
    """How many rolls a history may have after its first step."""
    budget: Budget = field(default_factory=Budget)

    def run(self, root: History, depth: int, told: tuple[str, ...] = ()) -> list[History]:
        """The shortest histories that fit, with the `told` actions in them and at most `depth` others."""
        fitting = next(filter(None, self.levels(root, depth, told)), [])
        scores = [self._score(history, root) for history in fitting]
        return [history for history, score in zip(fitting, scores, strict=True) if score == max(scores)]

    def levels(self, root: History, depth: int, told: tuple[str, ...] = ()) -> Iterator[list[History]]:
        """The histories that fit with no action more than is told, then with one, and so on."""
        frontier = [(root, told)]
        awaiting_card: list[History] = []
        for remaining in range(depth, -1, -1):
            put_off = [
                node
                for node in frontier
                if self.missed_turns and node[1] and node[0][-1].state.expects == Verb.ROLL
            ]
            frontier = [node for history, left in frontier if (node := self._replay(history, left))] + put_off
            yield awaiting_card + [history for history, left in frontier if not left and self._fits(history)]
            awaiting_card = [history for history, _ in frontier if self._fits_but_for_card(history)]
            frontier = self._expand(frontier, root, is_last=remaining == 1) if remaining else []

    def _score(self, history: History, root: History) -> int:
        return len(stops(history[len(root) - 1 :]).intersection(self.visited)) if self.visited else 0

    def _then(self, history: History, action: str, *, told: bool = False) -> History:
        self.budget.left -= 1
        return then(history, action, told=told)

    def _replay(self, history: History, told: tuple[str, ...]) -> _Node | None:
        """Take told actions up to the next that nobody told. None if the rules refuse one."""
        while told and (
            history[-1].state.expects in (Verb.ROLL, told[0].partition(" ")[0]) or _any_time(told)
        ):
            try:
                history, told = self._then(history, told[0], told=True), told[1:]
            except Illegal:
                return None
        return history, told

    def _expand(self, frontier: list[_Node], root: History, *, is_last: bool) -> list[_Node]:
        """One more action for each node. Of the ways to one outcome, the best attested is kept."""
        if len(frontier) > 1:
            frontier = sorted(frontier, key=lambda node: -self._score(node[0], root))
        level = _Level(is_last)
        distinct: dict[object, _Node] = {}
        for history, left in frontier:
            if self.budget.left <= 0:
                break
            first_pips = self.first_pips if len(history) == len(root) else None
            for longer in self._continue(history, left, level, first_pips):
                state = longer[-1].state
                police_die = state.police_options or (state.expects != Verb.ROLL and state.dice[1])
                distinct.setdefault((outcome(state), police_die, state.legs, left), (longer, left))
        return list(distinct.values())

    def _fits(self, history: History) -> bool:
        step, observation = history[-1], self.observation
        if self.whole_turns and step.state.expects != Verb.ROLL:
            return False
        if self.at_rest and not observation.allows(POLICE, (step.state.police,)):
            return False
        if strays(history, observation):
            return False
        if step.is_inferred_throw and (mover := history[-2].state.player.colour) in step.state.finished:
            # `strays` ignores a car that has finished, so check here that it is really on its way there.
            return observation.allows(mover, {space for piece, space in stops([step]) if piece == mover})
        return True

    def _fits_but_for_card(self, history: History) -> bool:
        """The car is on a ? space, and the police car has shown its die before the card was told."""
        step, state = history[-1], history[-1].state
        if not step.is_inferred_throw or state.expects != Verb.CARD or self.whole_turns:
            return False
        ends = state.board.patrol(state.police, state.dice[1])
        return strays(history, self.observation) == [POLICE] and self.observation.allows(POLICE, ends)

    def _continue(
        self, history: History, left: tuple[str, ...], level: _Level, pips: int | None
    ) -> Iterator[History]:
        state = history[-1].state
        match state.expects:
            case Verb.POLICE if not history[-1].is_inferred_throw or self._may_be_over(history):
                yield from self._patrols(history, left, level)
            case Verb.ROLL if bool(left) == self.missed_turns and not state.player.device:
                may_roll = self.most_rolls is None or rolls_in(history) < self.most_rolls
                if may_roll and (not history[-1].is_inferred_throw or self._may_be_over(history)):
                    yield from self._rolls(history, (pips,) if pips else FACES, level)
            case Verb.CARD if self.guess_cards and not state.player.device:
                yield from self._cards(history, level)
            case Verb.CHOOSE if not state.player.device:
                yield from (self._then(history, f"choose {rival}") for rival in state.rivals)
            case Verb.DIE if not state.player.device:
                yield from (self._then(history, f"die {face}") for face in FACES)

    def _patrols(self, history: History, left: tuple[str, ...], level: _Level) -> Iterator[History]:
        state = history[-1].state
        may_stay = (self.unseen_moves and not state.player.device) or self.whole_turns or left
        cars = outcome(state)[1:], left
        for action, space in rules.police_moves(state).items():
            end = space or state.police
            in_vain = level.is_last and not left and not self.observation.allows(POLICE, (end,))
            if (space or may_stay) and not in_vain and (cars, end, not space) not in level.reached:
                level.reached.add((cars, end, not space))
                yield self._then(history, action)

    def _rolls(self, history: History, faces: Sequence[int], level: _Level) -> Iterator[History]:
        """The rolls that suit the car, each with the police dice that lead to a space not yet reached."""
        state = history[-1].state
        mover = state.player.colour
        seen = self.observation.places.get(mover)
        if mover in self.observation.doubts and not seen:
            return
        if seen == state.cars[mover] and not self.unseen_moves:
            return
        cars = outcome(state)[1:]
        for pips in faces:
            if (cars, pips) not in level.suits:
                probe = self._then(history, f"roll {pips} {FACES[0]}")
                level.suits[cars, pips] = (mover, seen) in stops(probe[-1:]) or self._may_be_over(probe)
            for die in (FACES[:1] if level.is_last else FACES) if level.suits[cars, pips] else ():
                ends = {(cars, pips, end) for end in state.board.patrol(state.police, die) or (None,)}
                # If the police car has not moved yet, any die fits, so one is always kept.
                is_waiting = die == FACES[0] and self.observation.places.get(POLICE) == state.police
                if is_waiting or not ends <= level.reached:
                    level.reached |= ends
                    yield self._then(history, f"roll {pips} {die}")

    def _cards(self, history: History, level: _Level) -> list[History]:
        """The card that lies face up if it suits the car, or else those of the deck, or else plain ones."""
        state = history[-1].state
        cars = outcome(state)[1:]
        if cars in level.cards:
            return [self._then(history, action) for action in level.cards[cars]]
        suited: list[History] = []
        for cards in (
            (self.drawn,) if self.drawn else (),
            dict.fromkeys(map(spell, state.cards_left)),
            PLAIN_CARDS,
        ):
            tried = (self._then(history, f"card {card}") for card in cards)
            suited = suited or [each for each in tried if self._suits_card(each, state)]
        level.cards[cars] = [each[-1].action for each in suited]
        return suited

    def _suits_card(self, history: History, before: Race) -> bool:
        mover, state = before.player.colour, history[-1].state
        waits = state.expects in (Verb.CHOOSE, Verb.DIE)
        return waits or state.again or self.observation.allows(mover, (state.cars[mover],))

    def _may_be_over(self, history: History) -> bool:
        """Whether the car that has just rolled could have ended its move where the roll takes it."""
        mover, state = history[-2].state.player.colour, history[-1].state
        space = state.cars[mover]
        if space == state.board.finish:
            return self.observation.allows(mover, (space,))
        if mover in self.observation.lifted:
            return False
        goes_on = state.expects in (Verb.CHOOSE, Verb.DIE) or (
            state.expects == Verb.CARD and self.guess_cards
        )
        was_towed_off = state.setup.house.tow_occupant and space in self.observation.places.values()
        was_sent_back = state.driver(mover).money <= FINE
        moved_again = goes_on or state.again or was_towed_off or was_sent_back
        return moved_again or self.observation.allows(mover, (space,))


def _any_time(told: tuple[str, ...]) -> bool:
    return told[0].startswith(rules.CORRECT)
