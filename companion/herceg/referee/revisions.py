"""When the table goes backwards: a changed mind, pieces put back, and the way back after an undo."""

from dataclasses import replace

from companion.core.phrases import say
from companion.core.verdicts import Choice, Status, Verdict
from companion.herceg.referee import verdicts
from companion.herceg.referee.histories import follow, lags, with_cards_changed
from companion.herceg.referee.observation import HercegObservation, SeenRow
from companion.herceg.referee.programme import Laid
from companion.herceg.referee.slips import slip_in
from companion.herceg.referee.state import SURE, Finding, HercegRefereeState, Table
from companion.herceg.row import Row


def cards_changed(watch: HercegRefereeState, laid: Laid) -> Finding | None:
    """A card was swapped for another, or misread as it was laid."""
    if not (change := with_cards_changed(watch.trail, laid.cards)):
        return None
    take_back, history = change
    return Finding(Table.MID_MOVE, Verdict(actions=history.actions, take_back=take_back))


def guide_back(
    watch: HercegRefereeState, sight: HercegObservation, row: SeenRow, laid: Laid, onward: Finding | None
) -> Finding:
    """After an undo the table is still ahead, and following it would only do the move again."""
    state = watch.state
    ahead = onward.verdict.actions if onward else ()
    if onward and watch.offered is not None and ahead != watch.offered[: len(ahead)]:
        return onward  # They have played on from there.
    if row.certain and row.certain != state.row:
        finding = verdicts.guide(verdicts.PUT_BACK, row.certain, state.row)
    elif mend := verdicts.mend_programme(state, laid):
        finding = Finding(
            Table.ASTRAY, Verdict(Status.WAITING, say("Let's put the programme right."), repair=mend)
        )
    elif onward and row.fits(state.row):
        return onward
    else:
        return verdicts.cannot_see(sight.doubt)
    if not onward:
        return finding
    finding = verdicts.with_choices(finding, *verdicts.table_is_right(ahead, onward.verdict.take_back))
    return replace(finding, offered=watch.offered or ahead)


def done_differently(watch: HercegRefereeState, row: SeenRow, laid: Laid) -> Finding | None:
    """A choice was changed, such as a black card's runner, or play went on from an earlier point."""
    still_open = laid.down <= watch.state.resolved or (watch.guessed and not _plain_slip(watch, row, laid))
    for take_back in sorted({watch.rewound, watch.revisable if still_open else 0} - {0}):
        if (
            take_back >= len(watch.trail)
            or (earlier := watch.trail[-1 - take_back]).round != watch.state.round
        ):
            continue
        history = follow(earlier, row, laid).only
        if not history or history.state in watch.trail or (history.state.result and not watch.rewound):
            continue
        as_far = watch.guessed and history.state.resolved >= watch.state.resolved
        if as_far or not lags(history.state, laid):
            return replace(verdicts.taking(history, row, SURE, take_back), guess=lags(history.state, laid))
    return None


def _plain_slip(watch: HercegRefereeState, row: SeenRow, laid: Laid) -> bool:
    """Whether the last row was seen clearly, and one known slip leads from it to this one."""
    state = watch.state
    if (
        watch.unproven
        or watch.contested
        or not row.certain
        or laid.down != state.resolved + 1
        or not state.due
    ):
        return False
    return slip_in(state, state.runners, row.certain) is not None


def moved_back(watch: HercegRefereeState, table: Row, laid: Laid) -> Finding | None:
    """An offer to undo, if the row is as it was earlier in the round."""
    state = watch.state
    this_round = (
        (count, each) for count, each in enumerate(reversed(watch.trail)) if each.round == state.round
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
    return Finding(Table.ASTRAY, verdict, SURE, rewound=counts[0] if exact else 0)
