"""Roll has been pressed: is the last turn over?"""

from dataclasses import replace

from companion.hazzard import rules
from companion.hazzard.coach import patrols
from companion.hazzard.referee.following import distinct
from companion.hazzard.referee.histories import History, Search, strays, then
from companion.hazzard.referee.judging import judge, take
from companion.hazzard.referee.sight import Sight
from companion.hazzard.referee.watch import BLIND, Watch
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb
from companion.phrases import say
from companion.refereeing import Admission

BOUNCE = 2.0  # Seconds after a roll in which another press is a child's, or the button's own.
MOST_GUESSES = 3  # Unseen police moves in a row that the referee can still work out afterwards.
_NOT_OVER = say("The last turn is not over yet.")


def admit_roll(watch: Watch, now: float, *, can_wait: bool) -> tuple[Watch, Admission]:
    state = watch.state
    if state.expects not in (Verb.ROLL, Verb.POLICE):
        return watch, Admission()
    just_rolled = watch.history[-1].action.startswith(Verb.ROLL) and now < watch.rolled_at + BOUNCE
    if state.expects == Verb.POLICE and just_rolled:
        return watch, Admission()  # The rules refuse it.
    if can_wait and _hand_is_on_last_move(watch, now):
        return replace(watch, held_at=now), Admission(held=True)
    watch = replace(watch, held_at=None, due=now)
    police = watch.sight.places.get(POLICE) if watch.reading is not None else None
    if police is None:
        return _with_police_unseen(watch, now)
    if endings := _endings(watch, police):
        *earlier, last = endings[0]
        watch, verdict = take(watch, (*earlier, replace(last, told=True)), now)
        # If it matters which it was, the guesses stay open and the question is asked after the roll.
        return replace(watch, guesses=watch.guesses if len(endings) > 1 else 0), Admission(verdict=verdict)
    watch, verdict = judge(replace(watch, hurried=True), now)
    watch = replace(watch, verdict=replace(verdict, actions=(), take_back=0))
    if watch.state.expects == Verb.ROLL and watch.state.police == police:
        return replace(watch, guesses=0), Admission(verdict=verdict)
    return watch, Admission(refusal=_NOT_OVER, verdict=verdict)


def _hand_is_on_last_move(watch: Watch, now: float) -> bool:
    state, sight = watch.state, watch.sight
    if not watch.is_steady(now):
        return True
    if sight.misplaced(state):
        return False
    if state.expects == Verb.POLICE:
        return POLICE not in sight.places
    return bool(sight.off_board(state)) or (bool(sight.hidden(state)) and watch.blind_for(now) < BLIND)


def _endings(watch: Watch, police: str) -> list[History]:
    """The histories in which the last turn ended with the police car where it is."""
    state = watch.state
    if watch.guesses:
        search = Search(watch.sight, real_dice=False, visited=watch.visited, whole_turns=True)
        if found := watch.rework_guesses(search):
            return distinct(watch, found)
    if state.expects == Verb.ROLL:
        return [watch.history] if police == state.police else []
    if police in state.police_options:
        return [then(watch.history, f"police {police}")]
    may_stay = None in rules.police_moves(state).values()
    if may_stay and police == state.police and not watch.sight.misplaced(state):
        return [then(watch.history, f"police {rules.STAY}")]
    return []


def _with_police_unseen(watch: Watch, now: float) -> tuple[Watch, Admission]:
    """Play goes on. The police move stays open, to be put right when the car is next seen."""
    state = watch.state
    if state.expects == Verb.ROLL:
        still_open = watch.revisable and watch.guesses < MOST_GUESSES and not watch.history[-1].told
        if still_open:
            revisable = watch.revisable if watch.guesses else 1
            watch = replace(watch, guesses=watch.guesses + 1, revisable=revisable)
        return watch, Admission()
    if watch.guesses >= MOST_GUESSES:
        return watch, Admission(refusal=say("I cannot see the police car. Tap where it went."))
    # While the table moves, the cars count as being where they were last seen.
    cars = watch.sight if watch.reading else Sight({c: space for c, space in watch.known.items() if space})
    fitting = [patrol for patrol in patrols(state) if set(cars.misplaced(patrol.after)) <= {POLICE}]
    still_driving = set(cars.misplaced(state)).difference(strays(watch.history, cars), [POLICE])
    if still_driving and not fitting:
        return watch, Admission(refusal=_NOT_OVER)
    likely = watch.sight.candidates.get(POLICE, ())
    guess = min(fitting or patrols(state), key=lambda patrol: (patrol.space not in likely, len(patrol.fined)))
    revisable = watch.revisable if watch.guesses else 0
    watch = replace(watch, guesses=watch.guesses + 1, revisable=revisable)
    watch, verdict = take(watch, then(watch.history, guess.action), now)
    return watch, Admission(verdict=verdict)
