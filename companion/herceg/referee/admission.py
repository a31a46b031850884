"""Decide whether a tap or a button goes ahead, waits for a clear view, or is refused.

A press may come before the referee has recorded the moves that lead to it. Those are then searched for, and
recorded first if the table shows them.
"""

from dataclasses import replace

from companion.core.phrases import say
from companion.core.timing import SURE, TableStatus
from companion.core.verdicts import Admission, Mode, Status, Verdict
from companion.herceg.referee.histories import infer_histories
from companion.herceg.referee.judge import as_played
from companion.herceg.referee.observation import seen_row
from companion.herceg.referee.state import HercegFinding, HercegRefereeState
from companion.herceg.referee.tracking import look_at


def admit(
    memory: HercegRefereeState, request: str, now: float, *, can_wait: bool
) -> tuple[HercegRefereeState, Admission]:
    state, tracks = memory.state, memory.tracks
    verb = next(iter(request.casefold().split()), "")
    verb = "whim" if verb == "roll" else verb
    if state.expects in (None, verb) or verb == "correct" or memory.mode is Mode.GUIDING:
        return memory, Admission()
    is_clear = tracks.is_settled and not tracks.is_blind
    if is_clear and (actions := _needed_before(memory, verb)):
        finding = HercegFinding(TableStatus.AGREES, Verdict(actions=actions))
        memory, verdict = memory.having_taken(finding, in_view=not tracks.covered)
        return memory, Admission(verdict=verdict)
    has_rested = is_clear and not tracks.covered and now - tracks.changed_at > SURE + SURE / 2
    if can_wait and state.expects != "play" and (not has_rested or memory.timer.unclear_for):
        return memory, Admission(held=True)
    if memory.timer.shown.status is Status.MISTAKE:
        return memory, Admission(refusal=say("First put the table right, or tell me that it is right."))
    return memory, Admission()


def _needed_before(memory: HercegRefereeState, verb: str) -> tuple[str, ...]:
    """The unrecorded actions that the table shows, after which `verb` is due. Empty if that is ambiguous.

    Pressing flip counts as turning the last card down, and clearing the programme away as a flip.
    """
    state, observation = memory.state, memory.tracks.observation
    row, (_, laid) = seen_row(observation, state), look_at(observation.programme, state, memory.programme)
    if laid is None:
        return ()
    laid = as_played(state, row, laid)
    if verb == "flip" and laid.first_up >= state.length - 1 and (state.playback_begun or not state.invisible):
        laid = replace(laid, down=state.length, gone=True)
    ways = infer_histories(state, row, laid)
    flipped = (each.then("flip") for each in ways.fitting if laid.gone and each.state.expects == "flip")
    ready = [
        each
        for each in (*ways.histories, *flipped)
        if each.state.expects == verb and (row.fits(each.state.row) or each in ways.fitting)
    ]
    return ready[0].actions if len({each.state.row for each in ready}) == 1 else ()
