"""Handle a table that goes backwards: a swapped card, pieces put back, or an undo.

The search for lawful moves is run again from an earlier state, and the actions since are taken back. After an
undo the players are instead guided to put the cards back.
"""

from dataclasses import replace

from companion.core.phrases import say
from companion.core.timing import SURE, TableStatus
from companion.core.verdicts import Choice, Status, Verdict
from companion.herceg.referee import verdicts
from companion.herceg.referee.histories import infer_histories, lags, with_cards_changed
from companion.herceg.referee.observation import SeenRow
from companion.herceg.referee.programme import SeenProgramme
from companion.herceg.referee.slips import slip_in
from companion.herceg.referee.state import HercegFinding, HercegRefereeState
from companion.herceg.row import Row


def cards_changed(memory: HercegRefereeState, laid: SeenProgramme) -> HercegFinding | None:
    """A card was swapped for another, or misread as it was laid."""
    if not (change := with_cards_changed(memory.trail, laid.cards)):
        return None
    take_back, history = change
    return HercegFinding(TableStatus.MID_MOVE, Verdict(actions=history.actions, take_back=take_back))


def guide_back(
    memory: HercegRefereeState, row: SeenRow, laid: SeenProgramme, onward: HercegFinding | None
) -> HercegFinding:
    """After an undo, guide the cards back. Following the table would only record the undone move again."""
    state = memory.state
    ahead = onward.verdict.actions if onward else ()
    offered = memory.undone.offered if memory.undone else None
    if onward and offered is not None and ahead != offered[: len(ahead)]:
        return onward  # They have played on from there.
    if row.certain and row.certain != state.row:
        finding = verdicts.guide(verdicts.PUT_BACK, row.certain, state.row)
    elif mend := verdicts.mend_programme(state, laid):
        finding = HercegFinding(
            TableStatus.DIFFERS, Verdict(Status.WAITING, say("Let's put the programme right."), repair=mend)
        )
    elif onward and row.fits(state.row):
        return onward
    else:
        return verdicts.cannot_see(memory.tracks.doubt)
    if not onward:
        return finding
    finding = verdicts.with_choices(finding, *verdicts.table_is_right(ahead, onward.verdict.take_back))
    return replace(finding, offered=offered or ahead)


def done_differently(memory: HercegRefereeState, row: SeenRow, laid: SeenProgramme) -> HercegFinding | None:
    """A choice was changed, such as a black card's runner, or play went on from an earlier point."""
    still_open = laid.down <= memory.state.resolved or (
        memory.open.unsure_runner and not _plain_slip(memory, row, laid)
    )
    for take_back in sorted({memory.rewound, memory.open.count if still_open else 0} - {0}):
        if (
            take_back >= len(memory.trail)
            or (earlier := memory.trail[-1 - take_back].state).round != memory.state.round
        ):
            continue
        history = infer_histories(earlier, row, laid).only
        if (
            not history
            or any(history.state == each.state for each in memory.trail)
            or (history.state.result and not memory.rewound)
        ):
            continue
        as_far = memory.open.unsure_runner and history.state.resolved >= memory.state.resolved
        if as_far or not lags(history.state, laid):
            return replace(
                verdicts.taking(history, row, SURE, take_back), unsure_runner=lags(history.state, laid)
            )
    return None


def _plain_slip(memory: HercegRefereeState, row: SeenRow, laid: SeenProgramme) -> bool:
    """Whether the last row was seen clearly, and one known slip leads from it to this one."""
    state = memory.state
    if (
        memory.open.unsure_row
        or memory.open.contested
        or not row.certain
        or row.certain == state.row
        or laid.down != state.resolved + 1
        or not state.due
    ):
        return False
    return slip_in(state, state.runners, row.certain) is not None


def moved_back(memory: HercegRefereeState, table: Row, laid: SeenProgramme) -> HercegFinding | None:
    """An offer to undo, if the row is as it was earlier in the round."""
    state = memory.state
    this_round = (
        (count, each.state)
        for count, each in enumerate(reversed(memory.trail))
        if each.state.round == state.round
    )
    earlier = {count: each for count, each in this_round if count and each.row == table}
    place = len(laid.cards), min(laid.down, state.resolved)
    exact = [
        count
        for count, each in earlier.items()
        if (len(each.programme), each.resolved) == place and not lags(each, laid)
    ]
    only_the_row = table != state.row and laid.down == state.resolved and not laid.gone
    counts = exact or [count for count, each in earlier.items() if only_the_row and each.expects != "play"]
    if not counts:
        return None
    text = say("The table is as it was before. Shall we go back?")
    if table == state.row:
        verdict = Verdict(text=text, repair=verdicts.mend_programme(state, laid))
    else:
        verdict = verdicts.guide(text, table, state.row).verdict
    choices = (Choice(say("Yes, go back"), take_back=counts[0]), *verdict.choices)
    verdict = replace(verdict, status=Status.QUESTION, choices=choices)
    return HercegFinding(TableStatus.DIFFERS, verdict, SURE, rewound=counts[0] if exact else 0)
