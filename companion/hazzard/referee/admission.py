"""Decide whether a tap or a button goes ahead, waits for a clear view, or is refused.

Before a roll, the last turn's police move is read from the table and recorded, or guessed if the car is
hidden. Before `done`, the game is corrected to where the pieces stand.
"""

from dataclasses import replace

from companion.core.phrases import say
from companion.core.timing import PATIENT
from companion.core.verdicts import Admission
from companion.hazzard import rules
from companion.hazzard.notation import split
from companion.hazzard.referee import guesses, throws, verdicts
from companion.hazzard.referee.confirmation import confirm
from companion.hazzard.referee.dice import DiceSource
from companion.hazzard.referee.explanations import distinct, rework_patrols
from companion.hazzard.referee.histories import History, then
from companion.hazzard.referee.patrols import MOST_UNSEEN_PATROLS, likely_patrol, with_unseen_patrol
from companion.hazzard.referee.search import Search
from companion.hazzard.referee.state import HazzardRefereeState, Throws
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb

BOUNCE = 2.0
"""Seconds after a roll, or a refused press, in which another press is taken for an accident."""
_NOT_OVER = say("The last turn is not over yet.")

Answer = tuple[HazzardRefereeState, Admission]


def admit(memory: HazzardRefereeState, request: str, now: float, *, can_wait: bool) -> Answer:
    if memory.sees_only_dice:
        return memory, Admission()
    verb, dice = split(request)
    if verb == Verb.DONE and memory.state.expects == Verb.DONE:
        return _done_by_hand(memory, now, can_wait=can_wait)
    if verb != Verb.ROLL or not memory.state.in_race:
        return memory, Admission()
    # A roll that is pressed or typed replaces one read from the dice, if the car has not yet moved.
    if memory.throws.played and throws.car_has_yet_to_leave(memory):
        history = memory.history[:-1]
        admission = Admission(verdict=memory.verdict_for(history))
        return replace(memory.changed_to(history, now), throws=Throws()), admission
    if memory.state.expects not in (Verb.ROLL, Verb.POLICE):
        return memory, Admission()
    # Typing one roll does not mean that players with real dice will type the next. Typing two does.
    last_roll = next((step for step in reversed(memory.history) if step.verb == Verb.ROLL), None)
    typed_before = memory.source is DiceSource.INFERRED and last_roll is not None and last_roll.told
    if not (dice and memory.has_real_dice) or typed_before:
        memory = replace(memory, source=DiceSource.TYPED if dice else DiceSource.BUTTON)
    return _roll(memory, now, can_wait=can_wait)


def _done_by_hand(memory: HazzardRefereeState, now: float, *, can_wait: bool) -> Answer:
    """The table is taken as the players have left it."""
    observation = memory.observation
    if can_wait and not all(_is_in_view(memory, piece) for piece in memory.state.pieces):
        return memory, Admission(held=True)
    actions, state = verdicts.corrections(memory.state, observation)
    if state.in_race and POLICE in observation.misplaced(state):
        actions.append(f"correct police {observation.places[POLICE]}")
    history = memory.history
    for action in actions:
        history = then(history, action, told=True)
    return memory.changed_to(history, now), Admission(verdict=memory.verdict_for(history))


def _is_in_view(memory: HazzardRefereeState, piece: str) -> bool:
    return piece in memory.observation.places and memory.tracks.is_in_view(piece, memory.timer.looked_at)


def _roll(memory: HazzardRefereeState, now: float, *, can_wait: bool) -> Answer:
    just_rolled = memory.history[-1].verb == Verb.ROLL and now < memory.pressed_at + BOUNCE
    if memory.state.expects == Verb.POLICE and just_rolled and memory.tracks.moved_at <= memory.pressed_at:
        # A double press. It is passed on as it is, and the rules refuse a roll during a turn.
        return replace(memory, pressed_at=now), Admission()
    # A hand soon leaves, but there is no use in waiting for a camera that has lost the whole board.
    is_blind = memory.tracks.blind_since is not None and now >= memory.tracks.blind_since + PATIENT
    if can_wait and not is_blind and _hand_is_on_last_move(memory):
        return memory, Admission(held=True)
    if not _is_in_view(memory, POLICE):
        return _with_police_unseen(memory, now)
    police = memory.observation.places[POLICE]
    if endings := _endings(memory, police):
        *earlier, last = guesses.marked(memory, endings)
        history = (*earlier, replace(last, told=True))
        taken = replace(memory.having_taken(history, now), unseen_patrols=0, revisable=0)
        return taken, Admission(verdict=memory.verdict_for(history))
    memory, verdict = confirm(
        replace(memory, roll_came_early=True, finding=None), memory.timer.looked_at, at_once=True
    )
    if memory.state.expects == Verb.ROLL and memory.state.police == police:
        return replace(memory, unseen_patrols=0), Admission(verdict=verdict)
    return memory, Admission(refusal=_NOT_OVER, verdict=verdict)


def _hand_is_on_last_move(memory: HazzardRefereeState) -> bool:
    state, observation, tracks = memory.state, memory.observation, memory.tracks
    if not tracks.is_settled or observation.off_board(state):
        return True
    if state.expects == Verb.POLICE:
        awaited = observation.misplaced(state) or [POLICE]
        # A piece that is uncovered, but could be on several spaces, gets no clearer by waiting.
        unclear = (piece for piece in awaited if not _is_in_view(memory, piece))
        return tracks.busy or any(len(observation.candidates.get(piece, ())) < 2 for piece in unclear)
    if tracks.busy and observation.misplaced(state):
        return True
    # The police move was only just recorded, and the hand that hides the car may be moving it further.
    has_just_moved = memory.revisable and memory.timer.looked_at < memory.changed_at + PATIENT
    return bool(has_just_moved) and not _is_in_view(memory, POLICE)


def _endings(memory: HazzardRefereeState, police: str) -> list[History]:
    """The histories in which the last turn ended with the police car where it is."""
    state = memory.state
    search = Search(memory.observation, memory.visited, whole_turns=True)
    if memory.unseen_patrols and (found := rework_patrols(memory, search)):
        return distinct(memory, found)
    if state.expects == Verb.ROLL:
        return [memory.history] if police == state.police else []
    if police in state.police_options:
        return [then(memory.history, f"police {police}")]
    may_stay = None in rules.police_moves(state).values()
    if may_stay and police == state.police and not memory.observation.misplaced(state):
        return [then(memory.history, f"police {rules.STAY}")]
    return []


def _with_police_unseen(memory: HazzardRefereeState, now: float) -> Answer:
    """Play goes on. The police move stays open, to be put right when the car is next seen."""
    has_room = memory.unseen_patrols < MOST_UNSEEN_PATROLS
    if memory.state.expects == Verb.ROLL:
        still_open = memory.revisable and has_room and not memory.history[-1].told
        return with_unseen_patrol(memory, kept_open=1) if still_open else memory, Admission()
    if history := likely_patrol(memory):
        verdict = memory.verdict_for(history)
        return with_unseen_patrol(memory).having_taken(history, now), Admission(verdict=verdict)
    refusal = _NOT_OVER if has_room else say("I cannot see the police car. Tap where it went.")
    return memory, Admission(refusal=refusal)
