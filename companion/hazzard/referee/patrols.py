"""Guess a police move that the camera did not see, so that play can go on.

The guess is the lawful move that fits the other cars, ranks highest among the reader's candidates, and fines
the fewest. `explanations` revises it once the police car is seen.
"""

from dataclasses import replace

from companion.hazzard.coach.advice import patrols
from companion.hazzard.referee.histories import History, as_guess, strays, then
from companion.hazzard.referee.state import HazzardRefereeState
from companion.hazzard.setup import POLICE

MOST_UNSEEN_PATROLS = 3
"""More of them in a row could not be worked out afterwards."""


def likely_patrol(memory: HazzardRefereeState) -> History | None:
    """The history with the likeliest police move.

    None if there have been too many, or a car is plainly still on its way.
    """
    state, observation = memory.state, memory.observation.without(POLICE)
    if memory.unseen_patrols >= MOST_UNSEEN_PATROLS:
        return None
    options = patrols(state)
    fitting = [patrol for patrol in options if not observation.misplaced(patrol.after)]
    if not fitting and set(observation.misplaced(state)).difference(strays(memory.history, observation)):
        return None
    rank: dict[str | None, int]
    rank = {space: n for n, space in enumerate(observation.candidates.get(POLICE, ()))}
    guess = min(fitting or options, key=lambda patrol: (rank.get(patrol.space, len(rank)), len(patrol.fined)))
    return as_guess(then(memory.history, guess.action), len(memory.history))


def with_unseen_patrol(memory: HazzardRefereeState, kept_open: int = 0) -> HazzardRefereeState:
    """Count one more. The first keeps the game's last `kept_open` steps open to rework."""
    revisable = memory.revisable if memory.unseen_patrols else kept_open
    return replace(memory, unseen_patrols=memory.unseen_patrols + 1, revisable=revisable)
