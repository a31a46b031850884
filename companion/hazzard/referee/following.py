"""Which histories explain the table: the game as it stands, a move made since, or a move made otherwise."""

from dataclasses import replace

from companion.hazzard.referee import offers
from companion.hazzard.referee.histories import History, Search, outcome, proven, stops, strays
from companion.hazzard.referee.observation import HazzardObservation
from companion.hazzard.referee.state import HazzardRefereeState
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb

CATCH_UP = 7  # Actions between two clear views: three whole turns, and the next car.
LAST_TURN = 2  # Actions: a roll and a police move.
AT_REST = 3.0  # Seconds after which a police car that moves again may be making the next turn's move.


def explanations(memory: HazzardRefereeState, observation: HazzardObservation) -> list[History]:
    """Empty if the table cannot be explained, and several if the players must say which it was."""
    search = Search(observation, memory.real_dice is not False, memory.visited)
    if memory.guesses:
        return _after_guesses(memory, replace(search, real_dice=False))
    found = [proven(history, observation) for history in _search(memory, search)]
    if found and POLICE not in observation.places:  # Then the end of a turn cannot be told, but a race's can.
        found = [history for history in found if not history[-1].state.in_race] or [memory.history]
    return distinct(memory, found)


def distinct(memory: HazzardRefereeState, histories: list[History]) -> list[History]:
    """One history for each different outcome, the one with the fewest payments first."""
    by_outcome: dict[object, History] = {}
    # Of two that end alike, the one that is already written down stands.
    for history in sorted(histories, key=lambda found: (memory.rewrite(found)[0], _payments(found))):
        by_outcome.setdefault(outcome(history[-1].state), history)
    return sorted(by_outcome.values(), key=_payments)


def _payments(history: History) -> int:
    return len(history[-1].state.ledger)


def _after_guesses(memory: HazzardRefereeState, search: Search) -> list[History]:
    police = search.observation.places.get(POLICE)
    if police is None and not strays(memory.history, search.observation):
        return [memory.history]
    at_rest = memory.rework_guesses(replace(search, at_rest=True))
    found = distinct(memory, at_rest or memory.rework_guesses(search))
    turn_is_over = police and all(history[-1].state.expects == Verb.ROLL for history in found)
    return found if turn_is_over else found[:1]  # The rest of the turn may yet settle it.


def _search(memory: HazzardRefereeState, search: Search) -> list[History]:
    history = memory.history
    if found := search.run(history, 1):
        return found
    hidden = set(search.observation.hidden(memory.state))
    # A car that has just finished counts too: its turn may not be over.
    mover_is_unseen = not _whose_turn_it_could_be(memory).isdisjoint(search.observation.doubts)
    if memory.real_dice and memory.state.expects == Verb.ROLL and mover_is_unseen:
        return [history]
    revisions = range(1, memory.revisable + 1)
    for steps in () if _next_car_has_left(memory) else revisions:
        if found := search.run(history[:-steps], steps):
            if memory.real_dice and memory.since > memory.changed_at + AT_REST:
                found += search.run(history, 2)  # Or the next car rolled, and had to stay where it was.
            return found
    miscounted = memory.state.expects != Verb.ROLL and memory.state.turn in search.observation.misplaced(
        memory.state
    )
    if miscounted or (not search.real_dice and offers.undo(memory)):
        return []
    for root in (history, *(history[:-steps] for steps in revisions)):
        if found := search.run(root, CATCH_UP if search.real_dice else LAST_TURN):
            return found
    # With real dice, a car that cannot be seen may have had its turn.
    may_have_rolled = memory.real_dice or (search.real_dice and memory.state.expects == Verb.ROLL)
    return [history] if may_have_rolled and hidden - {POLICE} else []


def _whose_turn_it_could_be(memory: HazzardRefereeState) -> set[str | None]:
    """Until the next car has left, a police car that moves may still be making the last turn's move."""
    still_open = memory.revisable and not _next_car_has_left(memory)
    return {memory.state.turn, memory.history[-2].state.turn} if still_open else {memory.state.turn}


def _next_car_has_left(memory: HazzardRefereeState) -> bool:
    """With real dice that begins the next turn, even if the car has since come back."""
    state = memory.state
    own_way = stops(memory.history[-1:]).union(state.cars.items())
    return bool(memory.real_dice) and any(piece == state.turn for piece, _ in memory.visited - own_way)
