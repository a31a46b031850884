"""Which histories explain the table: the game as it stands, a move made since, or a move made otherwise.

The cheapest explanations are tried first, and all of them share one search budget.
"""

from dataclasses import replace

from companion.core.timing import PATIENT
from companion.hazzard.referee.dice import DiceSource
from companion.hazzard.referee.histories import History, outcome, proven, shared_length, stops, strays
from companion.hazzard.referee.search import Search
from companion.hazzard.referee.state import TURN_STEPS, HazzardRefereeState
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb

CATCH_UP = 8
"""The most actions searched for between two clear views: three turns, a ? card, and the next car's move."""


def search_for(memory: HazzardRefereeState) -> Search:
    return Search(memory.observation, memory.visited, memory.may_miss_rolls, drawn=memory.card.unplayed)


def explanations(memory: HazzardRefereeState, search: Search) -> list[History]:
    """Empty if the table cannot be explained, and several if it does not show which it was."""
    observation = memory.observation
    if memory.unseen_patrols:
        return _after_unseen_patrols(memory, replace(search, unseen_moves=False))
    found = [proven(history, observation) for history in _search(memory, search)]
    # With the police car hidden, no turn can be seen to end. Only a finish or a chosen car is recorded.
    if found and POLICE not in observation.places:
        found = [
            history for history in found if not history[-1].state.in_race or history[-1].verb == Verb.CHOOSE
        ] or [memory.history]
    return distinct(memory, found)


def distinct(memory: HazzardRefereeState, histories: list[History]) -> list[History]:
    """One history for each different outcome, the one with the fewest payments first."""
    by_outcome: dict[object, History] = {}
    # Among histories with the same outcome, prefer the one that changes the record least.
    for history in sorted(
        histories, key=lambda each: (-shared_length(memory.history, each), _payments(each))
    ):
        by_outcome.setdefault(outcome(history[-1].state), history)
    return sorted(by_outcome.values(), key=_payments)


def _payments(history: History) -> int:
    return len(history[-1].state.ledger)


def rework_patrols(memory: HazzardRefereeState, search: Search) -> list[History]:
    """Search anew from the first unseen police move, through all that was told since, to this turn's end.

    Once the car has been seen where the game has it, its next move is first taken for this turn's.
    """
    if not memory.police_is_unplaced and (found := search.run(memory.history, 1)):
        return found
    since = memory.history[-memory.revisable :]
    told = tuple(step.action for step in since if step.told)
    return search.run(memory.history[: -memory.revisable], len(since) - len(told) + 1, told)


def moved_back(memory: HazzardRefereeState) -> int:
    """How many actions ago the pieces stood as they now do again, or 0."""
    for steps, step in enumerate(reversed(memory.history)):
        if step.state.race != memory.state.race or not step.state.in_race:
            break
        if steps >= memory.agreed and memory.observation.shows(step.state):
            return steps if steps > memory.agreed else 0
    return 0


def _after_unseen_patrols(memory: HazzardRefereeState, search: Search) -> list[History]:
    police = search.observation.places.get(POLICE)
    if police is None and not strays(memory.history, search.observation):
        return [memory.history]
    found = rework_patrols(memory, replace(search, at_rest=True)) or rework_patrols(memory, search)
    found = [proven(history, search.observation) for history in found]
    # Take the likeliest without asking. It stays marked as a guess, and the screen offers the others.
    return distinct(memory, found)[:1]


def _search(memory: HazzardRefereeState, search: Search) -> list[History]:
    """Try in turn: one more action, a revision of the latest ones, then whole unseen turns."""
    history, state, observation = memory.history, memory.state, memory.observation
    if found := _through_card(memory, search) or search.run(history, 1):
        return found
    hidden = set(observation.hidden(state))
    # This uses `doubts`, not `hidden`, to include a car that has finished but has yet to move the police.
    mover_is_unseen = any(
        colour in observation.doubts and colour not in observation.places for colour in _maybe_on_turn(memory)
    )
    if memory.has_real_dice and state.expects == Verb.ROLL and mover_is_unseen:
        return [history]
    revisions = range(1, memory.revisable + 1)
    for steps in () if _next_car_has_left(memory) or memory.dice.trouble else revisions:
        if found := search.run(history[:-steps], steps):
            if memory.source is DiceSource.INFERRED and memory.tracks.moved_at > memory.changed_at + PATIENT:
                # After so long a pause, the police move may instead end a new turn in which the car could not
                # move.
                found += search.run(history, TURN_STEPS)
            return found
    next_turn_has_begun = any(colour not in (state.turn, POLICE) for colour in observation.misplaced(state))
    if state.expects == Verb.CARD and not (memory.throws.waiting or next_turn_has_begun):
        # The card is not guessed yet: `judge` asks the players what it said.
        return []
    miscounted = state.expects == Verb.POLICE and state.turn in observation.misplaced(state)
    if (miscounted and not (state.again and memory.unplaced)) or (
        not search.unseen_moves and moved_back(memory)
    ):
        return []
    depth = CATCH_UP if search.unseen_moves else TURN_STEPS + (state.expects not in (Verb.ROLL, Verb.POLICE))
    roots = (history, *(history[:-steps] for steps in revisions))
    with_cards = memory.has_real_dice or bool(memory.unplaced)
    for guess_cards in (False, True) if with_cards else (False,):
        for root in roots:
            if found := replace(search, guess_cards=guess_cards).run(root, depth):
                return found if not guess_cards else _with_police_moved(found, memory)
    # With real dice, a hidden car may have had its turn, so wait for it before calling a mistake.
    may_have_rolled = search.unseen_moves and (memory.has_real_dice or state.expects == Verb.ROLL)
    return [history] if may_have_rolled and hidden - {POLICE} else []


def _through_card(memory: HazzardRefereeState, search: Search) -> list[History]:
    """A car that rested on a ? space and has left it was moved by the card, not by a higher roll."""
    pips, state = memory.pips_to_card, memory.state
    if not pips or memory.observation.allows(POLICE, (state.police,)):
        return []
    mover = state.player.colour
    if memory.observation.allows(mover, (state.board.forward(state.cars[mover], pips) or ())[-1:]):
        return []
    return replace(search, guess_cards=True, first_pips=pips).run(memory.history, TURN_STEPS + 1)


def _with_police_moved(found: list[History], memory: HazzardRefereeState) -> list[History]:
    """A ? card is guessed only once its turn is over. Until then the players may still tell it."""
    first = len(memory.history) - memory.revisable
    return [history for history in found if any(step.verb == Verb.POLICE for step in history[first:])]


def _maybe_on_turn(memory: HazzardRefereeState) -> set[str | None]:
    """Until the next car has left, a police car that moves may still be making the last turn's move."""
    still_open = memory.revisable and not _next_car_has_left(memory)
    return {memory.state.turn, memory.history[-2].state.turn} if still_open else {memory.state.turn}


def _next_car_has_left(memory: HazzardRefereeState) -> bool:
    """With real dice that begins the next turn, even if the car has since come back."""
    state = memory.state
    own_way = stops(memory.history[-1:]).union(state.cars.items())
    return memory.has_real_dice and any(piece == state.turn for piece, _ in memory.visited - own_way)
