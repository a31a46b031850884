"""Puts the finding on the timer, and carries out its verdict in the referee's memory once it is due."""

from dataclasses import replace

from companion.core.timing import TableStatus
from companion.core.verdicts import Mode, Verdict
from companion.herceg.referee import guesses, verdicts
from companion.herceg.referee.judge import judge
from companion.herceg.referee.observation import LineTracks, seen_row
from companion.herceg.referee.programme import look_at
from companion.herceg.referee.state import HercegFinding, HercegRefereeState


def pronounce(
    memory: HercegRefereeState, tracks: LineTracks, now: float
) -> tuple[HercegRefereeState, Verdict]:
    is_new = tracks.programme.believed is not memory.tracks.programme.believed
    is_same = tracks.observation == memory.tracks.observation
    memory = replace(memory, tracks=tracks)
    if memory.finding is None or not is_same:
        memory = _judged(memory, is_new=is_new)
    finding = memory.finding
    assert finding is not None
    in_view = tracks.shows(finding.cards) and not tracks.could_be_any(finding.rivals, memory.state)
    if not finding.verdict.changes_game:
        if (
            finding.table is TableStatus.AGREES
            and in_view
            and not finding.unsure_row
            and not tracks.covered_in_row
        ):
            memory = (
                replace(memory, open=replace(memory.open, unsure_row=False))
                if memory.open.unsure_row
                else memory
            )
        if lifted := guesses.now_seen(memory, row_agrees=finding.table is TableStatus.AGREES):
            return lifted
        if tracks.is_blind or _waits_for_view(finding, tracks, in_view=in_view):
            finding = verdicts.cannot_see(tracks.doubt)
    timer, is_due = memory.timer.weigh(finding, now, in_view=in_view or _is_timed_by_clock(finding))
    memory = replace(memory, timer=timer)
    if not (is_due and finding.verdict.changes_game):
        return memory, timer.shown
    mode = Mode.FOLLOWING if finding.table is TableStatus.AGREES else memory.mode
    memory = replace(memory, mode=Mode.CATCHING_UP if mode is Mode.GUIDING else mode)
    return memory.having_taken(finding, in_view=not tracks.could_be_any(finding.rivals, memory.state))


def _is_timed_by_clock(finding: HercegFinding) -> bool:
    """A lawful move is taken even if part of the row stays covered. It is then marked as a guess."""
    return finding.table is TableStatus.AGREES and not finding.verdict.take_back


def _waits_for_view(finding: HercegFinding, tracks: LineTracks, *, in_view: bool) -> bool:
    if finding.table is TableStatus.AGREES:
        return tracks.row_is_covered
    return finding.table is not TableStatus.UNCLEAR and not in_view and tracks.is_settled


def _judged(memory: HercegRefereeState, *, is_new: bool) -> HercegRefereeState:
    observation = memory.tracks.observation
    programme, laid = look_at(observation.programme, memory.state, memory.programme, confirms=is_new)
    memory = replace(memory, programme=programme)
    finding = judge(memory, seen_row(observation, memory.state), laid)
    memory = replace(memory, finding=finding)
    if memory.undone and finding.offered:
        memory = replace(memory, undone=replace(memory.undone, offered=finding.offered))
    if finding.verdict.changes_game:
        return memory
    if finding.table is TableStatus.AGREES:
        return replace(memory, mode=Mode.FOLLOWING, rewound=0)
    contested = memory.open.unsure_runner and (memory.open.contested or finding.table is TableStatus.MID_MOVE)
    return replace(
        memory, rewound=finding.rewound or memory.rewound, open=replace(memory.open, contested=contested)
    )
