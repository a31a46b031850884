"""Roll has been pressed: is the last turn over?"""

from dataclasses import replace

from companion.hazzard import rules
from companion.hazzard.coach import patrols
from companion.hazzard.referee.histories import History, Search, then
from companion.hazzard.referee.judging import judge, take
from companion.hazzard.referee.watch import BLIND, Watch
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb
from companion.phrases import say
from companion.refereeing import Admission

BOUNCE = 2.0  # Seconds after a roll in which another press is a child's, or the button's own.
MOST_GUESSES = 3  # Unseen police moves in a row that the referee can still work out afterwards.


def admit_roll(watch: Watch, now: float, *, can_wait: bool) -> tuple[Watch, Admission]:
    state = watch.state
    if state.expects not in (Verb.ROLL, Verb.POLICE):
        return watch, Admission()
    just_rolled = watch.history[-1].action.startswith(Verb.ROLL) and now < watch.rolled_at + BOUNCE
    if state.expects == Verb.POLICE and just_rolled:
        return watch, Admission()  # The rules refuse it.
    if can_wait and _hand_is_on_last_move(watch, now):
        return replace(watch, held_at=now), Admission(held=True)
    watch = replace(watch, held_at=None, real_dice=False, due=now)
    police = watch.sight.places.get(POLICE) if watch.reading is not None else None
    if police is None:
        return _with_police_unseen(watch, now)
    if state.expects == Verb.ROLL and police == state.police:
        return replace(watch, guesses=0), Admission()
    if history := _police_move_to(watch, police):
        watch, verdict = take(watch, history, now)
        return replace(watch, guesses=0), Admission(verdict=verdict)
    watch, verdict = judge(replace(watch, hurried=True), now)
    watch = replace(watch, verdict=replace(verdict, actions=(), take_back=0))
    if watch.state.expects == Verb.ROLL and watch.state.police == police:
        return replace(watch, guesses=0), Admission(verdict=verdict)
    return watch, Admission(refusal=say("The last turn is not over yet."), verdict=verdict)


def _hand_is_on_last_move(watch: Watch, now: float) -> bool:
    state, sight = watch.state, watch.sight
    if not watch.is_steady(now):
        return True
    if sight.misplaced(state):
        return False
    if state.expects == Verb.POLICE:
        return POLICE not in sight.places
    return bool(sight.off_board(state)) or (bool(sight.hidden(state)) and watch.blind_for(now) < BLIND)


def _police_move_to(watch: Watch, space: str) -> History | None:
    """The history in which this turn's police move ended on a space, if there is one."""
    state = watch.state
    if space in state.police_options:
        return then(watch.history, f"police {space}")
    may_stay = None in rules.police_moves(state).values()
    if may_stay and space == state.police and not watch.sight.misplaced(state):
        return then(watch.history, f"police {rules.STAY}")
    if watch.guesses:  # It seemed not to have moved yet, so an unseen move was not as was thought.
        root, told = watch.guesswork
        search = Search(watch.sight, real_dice=False, whole_turns=True)
        return next(iter(search.run(root, watch.guesses + 1, told)), None)
    return None


def _with_police_unseen(watch: Watch, now: float) -> tuple[Watch, Admission]:
    """Play goes on. The police move stays open, to be put right when the car is next seen."""
    state = watch.state
    if state.expects == Verb.ROLL:
        still_open = watch.revisable and watch.guesses < MOST_GUESSES and not watch.history[-1].told
        if still_open:
            watch = replace(
                watch, guesses=watch.guesses + 1, revisable=watch.revisable if watch.guesses else 1
            )
        return watch, Admission()
    mover = state.player.colour
    in_view = watch.reading is None or mover in watch.sight.places
    if in_view and mover in state.racing and watch.known.get(mover) != state.cars[mover]:
        return watch, Admission(refusal=say("The last turn is not over yet."))
    if watch.guesses >= MOST_GUESSES:
        return watch, Admission(refusal=say("I cannot see the police car. Tap where it went."))
    likely = watch.sight.candidates.get(POLICE, ())
    guess = min(patrols(state), key=lambda patrol: (patrol.space not in likely, len(patrol.fined)))
    revisable = watch.revisable if watch.guesses else 0
    watch = replace(watch, guesses=watch.guesses + 1, revisable=revisable)
    watch, verdict = take(watch, then(watch.history, guess.action), now)
    return watch, Admission(verdict=verdict)
