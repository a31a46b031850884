"""Confirm a finding over time, before it becomes a verdict.

The finding from `judge` is cached, and each camera frame adds evidence for it in a `core.timing.Timer`. Once
there is enough, its verdict is returned, and its moves are applied to the referee's state.
"""

from dataclasses import replace

from companion.core.timing import BLIND, TableStatus
from companion.core.verdicts import Mode, Verdict
from companion.hazzard.referee import dice_only, throws
from companion.hazzard.referee.judge import judge
from companion.hazzard.referee.patrols import with_unseen_patrol
from companion.hazzard.referee.state import HazzardFinding, HazzardRefereeState
from companion.hazzard.state import Verb


def confirm(
    memory: HazzardRefereeState, now: float, *, at_once: bool = False
) -> tuple[HazzardRefereeState, Verdict]:
    """Count this frame's evidence, and return the new state and the verdict. `at_once` skips the wait."""
    finding = memory.finding
    if finding is None or (
        finding.table is TableStatus.UNCLEAR and memory.state.turn and memory.state.player.device
    ):
        memory = memory.having_seen()
        finding = dice_only.judge(memory) if memory.sees_only_dice else judge(memory)
    accused = finding.verdict.marks[:1] if finding.table is TableStatus.DIFFERS else ()
    in_view = all(memory.tracks.is_in_view(mark.piece, now) for mark in accused)
    timer, is_due = memory.timer.weigh(
        replace(finding, after=0.0) if at_once else finding, now, in_view=in_view
    )
    memory = replace(memory, timer=timer, finding=finding)
    if is_due:
        memory = _carried_out(memory, finding, now)
    blind_since = memory.tracks.blind_since
    if (
        blind_since is not None
        and now >= blind_since + BLIND
        and memory.mode is Mode.FOLLOWING
        and not timer.warning
    ):
        memory = memory.in_mode(Mode.CATCHING_UP, frozenset(memory.state.pieces))
    return memory, replace(timer.shown, notes=memory.dice.notes) if timer.shown.changes_game else timer.shown


def _carried_out(memory: HazzardRefereeState, finding: HazzardFinding, now: float) -> HazzardRefereeState:
    if finding.guides:
        return memory.in_mode(Mode.GUIDING, finding.guides)
    if finding.pips_to_card and not memory.pips_to_card:
        return replace(memory, pips_to_card=finding.pips_to_card)
    if finding.history is None:
        return memory
    was_in_race, had_card = memory.state.in_race, memory.state.expects == Verb.CARD
    if finding.unseen_patrol:
        memory = with_unseen_patrol(memory)
    memory = memory.having_taken(finding.history, now)
    memory = replace(memory, timer=replace(memory.timer, warning=None))
    if finding.throws:
        memory = throws.having_taken(memory, finding.throws)
    if had_card or (memory.state.expects == Verb.ROLL and not memory.throws.waiting):
        memory = memory.with_card_dealt()
    if memory.state.in_race and not was_in_race:
        return memory.in_mode(Mode.GUIDING, frozenset(memory.state.pieces))
    return memory
