"""Confirm a finding over time, before it becomes a verdict.

The finding from `judge` is cached, and each camera frame adds evidence for it in a `core.timing.Timer`. Once
there is enough, its verdict is returned, and its moves are applied to the referee's state.
"""

from dataclasses import replace

from companion.core.timing import BLIND, SURE, WAITING, TableStatus
from companion.core.verdicts import Mode, Verdict
from companion.herceg.referee import guesses, verdicts
from companion.herceg.referee.judge import judge
from companion.herceg.referee.observation import LineTracks, seen_row
from companion.herceg.referee.state import HercegFinding, HercegRefereeState
from companion.herceg.referee.tracking import look_at

_ROW_IS_CHANGING = HercegFinding(TableStatus.UNCLEAR, WAITING, BLIND)


def confirm(memory: HercegRefereeState, tracks: LineTracks, now: float) -> tuple[HercegRefereeState, Verdict]:
    """Count this frame's evidence, and return the new state and the verdict to show."""
    memory, finding = _judged(memory, tracks)
    is_card_down = finding.is_card_down
    row_is_shown = not tracks.could_be_any(finding.rivals, memory.state)
    in_view = row_is_shown and tracks.shows(finding.cards)
    if not finding.verdict.changes_game:
        agrees = finding.table is TableStatus.AGREES and in_view
        if memory.open.unsure_row and agrees and not (finding.unsure_row or tracks.covered_in_row):
            memory = replace(memory, open=replace(memory.open, unsure_row=False))
        if lifted := guesses.now_seen(memory, row_agrees=agrees):
            return lifted
        if tracks.is_blind or _waits_for_view(finding, tracks, in_view=in_view):
            finding = verdicts.cannot_see(tracks.doubt)
    elif not tracks.row.is_settled and any(each.startswith("resolve") for each in finding.verdict.actions):
        finding = _ROW_IS_CHANGING
    timer, is_due = memory.timer.weigh(finding, now, in_view=in_view or _is_timed_by_clock(finding))
    missed_a_row = is_card_down and timer.unclear_for > SURE and not timer.warning
    memory = replace(memory, timer=timer, missed_a_row=memory.missed_a_row or missed_a_row)
    if not (is_due and finding.verdict.changes_game):
        return memory, timer.shown
    has_agreed = finding.table is TableStatus.AGREES or memory.is_following
    memory = replace(memory, mode=Mode.FOLLOWING if has_agreed else Mode.CATCHING_UP)
    return memory.having_taken(finding, in_view=row_is_shown)


def _is_timed_by_clock(finding: HercegFinding) -> bool:
    """A lawful move is taken even if part of the row stays covered. It is then marked as a guess."""
    return finding.table is TableStatus.AGREES and not finding.verdict.take_back


def _waits_for_view(finding: HercegFinding, tracks: LineTracks, *, in_view: bool) -> bool:
    """Whether the finding rests on cards that are covered, so that the referee cannot see."""
    if finding.table is TableStatus.AGREES:
        return tracks.row_is_covered
    return finding.table is not TableStatus.UNCLEAR and not in_view and tracks.is_settled


def _judged(memory: HercegRefereeState, tracks: LineTracks) -> tuple[HercegRefereeState, HercegFinding]:
    """Judge the observation if it or the game has changed, and remember what that shows."""
    observation, earlier = tracks.observation, memory.tracks.observation
    if memory.finding and observation == earlier:
        return replace(memory, tracks=tracks), memory.finding
    is_new = observation.programme is not earlier.programme
    programme, laid = look_at(observation.programme, memory.state, memory.programme, confirms=is_new)
    memory = replace(memory, tracks=tracks, programme=programme)
    finding = judge(memory, seen_row(observation, memory.state), laid)
    return _remembering(replace(memory, finding=finding), finding), finding


def _remembering(memory: HercegRefereeState, finding: HercegFinding) -> HercegRefereeState:
    """Update the mode and the open actions from a new finding."""
    if memory.undone and finding.offered:
        memory = replace(memory, undone=replace(memory.undone, offered=finding.offered))
    if finding.verdict.changes_game:
        return memory
    if finding.table is TableStatus.AGREES:
        return replace(memory, mode=Mode.FOLLOWING, rewound=0)
    if memory.open.unsure_runner and finding.table is TableStatus.MID_MOVE:
        memory = replace(memory, open=replace(memory.open, contested=True))
    return replace(memory, rewound=finding.rewound or memory.rewound)
