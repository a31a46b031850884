"""Findings for a race that has no kit: the camera reads the dice, and all else is played by touch."""

from dataclasses import replace

from companion.core.timing import PATIENT, TableStatus
from companion.core.verdicts import Status, Verdict
from companion.hazzard.referee import throws, verdicts
from companion.hazzard.referee.dice import WHICH_DIE, as_choices
from companion.hazzard.referee.histories import then
from companion.hazzard.referee.state import HazzardFinding, HazzardRefereeState, Throws
from companion.hazzard.state import Verb

_SILENT = Verdict()


def judge(memory: HazzardRefereeState) -> HazzardFinding:
    """No move can show which die is the car's, so the players are asked: once, or each time for twins."""
    state, rolls = memory.state, memory.throws.waiting
    if state.expects not in (Verb.ROLL, *throws.ONE_DIE) or state.player.device:
        return HazzardFinding(TableStatus.AGREES, _SILENT)
    if finding := throws.told_by_table(memory):
        return finding
    if state.expects == Verb.ROLL and len(rolls) == 1:
        history = then(memory.history, rolls[0].action, told=True)
        return replace(verdicts.taking(memory, history), throws=Throws())
    if state.expects == Verb.ROLL and rolls:
        return verdicts.question(WHICH_DIE, as_choices(rolls), after=0.0)
    return HazzardFinding(TableStatus.AGREES, Verdict(Status.WAITING, memory.dice.trouble), PATIENT, _SILENT)
