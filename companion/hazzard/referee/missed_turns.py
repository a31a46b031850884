"""Recover turns that the camera missed, from a throw of real dice that has not been recorded yet.

It searches for the fewest actions after which that throw would lead to the table as it is seen.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, product

from companion.core.timing import AT_REST
from companion.core.verdicts import Mode
from companion.hazzard import rules
from companion.hazzard.referee import guesses, verdicts
from companion.hazzard.referee.explanations import CATCH_UP, distinct
from companion.hazzard.referee.histories import History, last_roll, strays, then
from companion.hazzard.referee.search import Budget, Search
from companion.hazzard.referee.state import TURN_STEPS, HazzardFinding, HazzardRefereeState, Throws
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb


def before_throw(memory: HazzardRefereeState, search: Search) -> HazzardFinding | None:
    """Take the actions that lead up to the waiting throw, if the table shows that throw being played."""
    throws, observation = memory.throws, memory.observation
    is_ahead = POLICE in observation.places and strays(memory.history, observation)
    if not throws.waiting or not is_ahead or memory.unseen_patrols:
        return None
    was_blind = memory.mode is Mode.CATCHING_UP
    search = replace(search, missed_turns=was_blind, at_rest=True)
    depth = CATCH_UP if was_blind else TURN_STEPS + 1
    both = [(first.action, last.action) for first, last in product(throws.replaced, throws.waiting)]
    last_only = [(roll.action,) for roll in throws.waiting]
    found = _shortest(memory.history, search, depth, both)
    if not was_blind and None in rules.police_moves(memory.state).values():
        # The dice were thrown with the police car unmoved, so it has more likely stayed than moved late.
        stayed = then(memory.history, f"police {rules.STAY}")
        found = found or _shortest(stayed, search, depth - 1, last_only)
    found = found or _shortest(memory.history, search, depth, last_only)
    if was_blind and any(observation.shows(each[-1].state) and each[-1].verb == Verb.ROLL for each in found):
        # The car is where the throw takes it, but the police car may be at the start of its move or at the
        # end. Wait until it is seen on a second space, or until the next throw.
        if len({space for piece, space in memory.visited if piece == POLICE} - {memory.state.police}) < 2:
            return verdicts.pause(None)
        found = (
            _shortest(memory.history, replace(search, whole_turns=True, budget=Budget()), depth, last_only)
            or found
        )
    earlier = [history[: last_roll(history)] for history in found]
    if not earlier or len(earlier[0]) <= len(memory.history):
        return None
    finding = verdicts.taking(memory, guesses.marked(memory, distinct(memory, earlier)), AT_REST)
    return replace(finding, throws=Throws(throws.waiting))


def _shortest(
    root: History, search: Search, depth: int, readings: Iterable[tuple[str, ...]]
) -> list[History]:
    """Search for every reading of the dice in step, so that a wrong one cannot use up the budget."""
    searches = (search.levels(root, depth, told) for told in readings)
    return next(filter(None, (list(chain(*levels)) for levels in zip(*searches, strict=True))), [])
