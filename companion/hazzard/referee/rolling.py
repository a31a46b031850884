"""Roll has been pressed: is the last turn over?"""

from dataclasses import replace

from companion.core.phrases import say
from companion.core.verdicts import Admission
from companion.hazzard import rules
from companion.hazzard.coach.advice import patrols
from companion.hazzard.referee.following import distinct
from companion.hazzard.referee.histories import History, Search, strays, then
from companion.hazzard.referee.judge import judge, take
from companion.hazzard.referee.observation import HazzardObservation
from companion.hazzard.referee.state import BLIND, HazzardRefereeState
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb

BOUNCE = 2.0  # Seconds after a roll in which another press is a child's, or the button's own.
MOST_GUESSES = 3  # Unseen police moves in a row that the referee can still work out afterwards.
_NOT_OVER = say("The last turn is not over yet.")


def admit_roll(
    memory: HazzardRefereeState, now: float, *, can_wait: bool
) -> tuple[HazzardRefereeState, Admission]:
    state = memory.state
    if state.expects not in (Verb.ROLL, Verb.POLICE):
        return memory, Admission()
    just_rolled = memory.history[-1].action.startswith(Verb.ROLL) and now < memory.rolled_at + BOUNCE
    if state.expects == Verb.POLICE and just_rolled:
        return memory, Admission()  # The rules refuse it.
    if can_wait and _hand_is_on_last_move(memory, now):
        return replace(memory, held_at=now), Admission(held=True)
    memory = replace(memory, held_at=None, due=now)
    police = memory.observation.places.get(POLICE) if memory.reading is not None else None
    if police is None:
        return _with_police_unseen(memory, now)
    if endings := _endings(memory, police):
        *earlier, last = endings[0]
        memory, verdict = take(memory, (*earlier, replace(last, told=True)), now)
        # If it matters which it was, the guesses stay open and the question is asked after the roll.
        return replace(memory, guesses=memory.guesses if len(endings) > 1 else 0), Admission(verdict=verdict)
    memory, verdict = judge(replace(memory, hurried=True), now)
    memory = replace(memory, verdict=replace(verdict, actions=(), take_back=0))
    if memory.state.expects == Verb.ROLL and memory.state.police == police:
        return replace(memory, guesses=0), Admission(verdict=verdict)
    return memory, Admission(refusal=_NOT_OVER, verdict=verdict)


def _hand_is_on_last_move(memory: HazzardRefereeState, now: float) -> bool:
    state, observation = memory.state, memory.observation
    if not memory.is_steady(now):
        return True
    if observation.misplaced(state):
        return False
    if state.expects == Verb.POLICE:
        return POLICE not in observation.places
    return bool(observation.off_board(state)) or (
        bool(observation.hidden(state)) and memory.blind_for(now) < BLIND
    )


def _endings(memory: HazzardRefereeState, police: str) -> list[History]:
    """The histories in which the last turn ended with the police car where it is."""
    state = memory.state
    if memory.guesses:
        search = Search(memory.observation, real_dice=False, visited=memory.visited, whole_turns=True)
        if found := memory.rework_guesses(search):
            return distinct(memory, found)
    if state.expects == Verb.ROLL:
        return [memory.history] if police == state.police else []
    if police in state.police_options:
        return [then(memory.history, f"police {police}")]
    may_stay = None in rules.police_moves(state).values()
    if may_stay and police == state.police and not memory.observation.misplaced(state):
        return [then(memory.history, f"police {rules.STAY}")]
    return []


def _with_police_unseen(memory: HazzardRefereeState, now: float) -> tuple[HazzardRefereeState, Admission]:
    """Play goes on. The police move stays open, to be put right when the car is next seen."""
    state = memory.state
    if state.expects == Verb.ROLL:
        still_open = memory.revisable and memory.guesses < MOST_GUESSES and not memory.history[-1].told
        if still_open:
            revisable = memory.revisable if memory.guesses else 1
            memory = replace(memory, guesses=memory.guesses + 1, revisable=revisable)
        return memory, Admission()
    if memory.guesses >= MOST_GUESSES:
        return memory, Admission(refusal=say("I cannot see the police car. Tap where it went."))
    # While the table moves, the cars count as being where they were last seen.
    cars = (
        memory.observation
        if memory.reading
        else HazzardObservation({c: space for c, space in memory.known.items() if space})
    )
    fitting = [patrol for patrol in patrols(state) if set(cars.misplaced(patrol.after)) <= {POLICE}]
    still_driving = set(cars.misplaced(state)).difference(strays(memory.history, cars), [POLICE])
    if still_driving and not fitting:
        return memory, Admission(refusal=_NOT_OVER)
    likely = memory.observation.candidates.get(POLICE, ())
    guess = min(fitting or patrols(state), key=lambda patrol: (patrol.space not in likely, len(patrol.fined)))
    revisable = memory.revisable if memory.guesses else 0
    memory = replace(memory, guesses=memory.guesses + 1, revisable=revisable)
    memory, verdict = take(memory, then(memory.history, guess.action), now)
    return memory, Admission(verdict=verdict)
