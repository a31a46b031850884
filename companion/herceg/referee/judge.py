"""Compare the cards that are seen with the game, and return one finding: a move, a wait or a mistake.

`histories` lists the lawful ways on from the game's state. If one leaves the table as it is seen, its actions
are proposed. Otherwise `layout`, `playback` or `revisions` says what is wrong. Time plays no part here:
`confirmation` decides when a finding is acted on.
"""

from dataclasses import replace

from companion.core.phrases import say
from companion.core.timing import BLIND, PATIENT, PROMPT, SURE, TableStatus
from companion.core.verdicts import Choice, Mode, Status, Verdict
from companion.herceg.cards import FACE_DOWN, PIECE, TRICKS
from companion.herceg.names import card_name, piece_name
from companion.herceg.prompts import prompt
from companion.herceg.referee import guesses, layout, playback, verdicts
from companion.herceg.referee.histories import (
    Continuations,
    History,
    infer_histories,
    lags,
    next_card,
    outcomes,
    resolving,
    stages,
    with_cards_changed,
)
from companion.herceg.referee.observation import SeenRow
from companion.herceg.referee.programme import SeenProgramme
from companion.herceg.referee.revisions import cards_changed, done_differently, guide_back, moved_back
from companion.herceg.referee.state import HercegFinding, HercegRefereeState
from companion.herceg.state import State

HIDDEN_CARDS = 2  # the most unreadable cards in a run that may be assumed to be turned down
FINE = Verdict()


def judge(memory: HercegRefereeState, row: SeenRow, laid: SeenProgramme | None) -> HercegFinding:
    """`laid` is None if the programme cannot be made out."""
    state = memory.state
    if laid is None:
        return _running_off(memory) or verdicts.cannot_see(memory.tracks.doubt)
    laid = as_played(state, row, laid)
    ways = infer_histories(state, row, laid)
    finding = _with_grounds(_compared(memory, row, laid, ways), state, row, laid, ways)
    return replace(finding, is_card_down=laid.down > state.resolved)


def _with_grounds(
    finding: HercegFinding, state: State, row: SeenRow, laid: SeenProgramme, ways: Continuations
) -> HercegFinding:
    """Add to a finding the cards that must be uncovered for it to count, and the rows to rule out."""
    verdict, histories = finding.verdict, ways.histories
    if finding.table is TableStatus.AGREES:
        if not (verdict.actions and ways.only):
            return finding
        histories = tuple(each for each in histories if each.state.resolved == ways.only.state.resolved)
    elif verdict.slip and not verdict.marks:  # It is about the programme alone.
        return replace(finding, cards=laid.in_reading(*range(state.resolved, len(laid.slots))))
    elif verdict.slip and state.expects == "play":
        finding = replace(finding, cards=(len(laid.in_reading(*range(len(laid.slots)))),))
    elif finding.table is TableStatus.DIFFERS and state.expects != "play":
        finding = replace(finding, cards=laid.in_reading(laid.down), about=frozenset({f"card {laid.down}"}))
    return replace(finding, rivals=tuple({each.state.row for each in histories} - {row.certain}))


def _compared(
    memory: HercegRefereeState, row: SeenRow, laid: SeenProgramme, ways: Continuations
) -> HercegFinding:
    """The first that applies: guiding back after an undo, lawful moves, a guess, or comparing the rows."""
    state = memory.state
    onward = cards_changed(memory, laid) or _played_on(memory, row, laid, ways)
    is_ahead = onward or laid.down > state.resolved or not _stands_as(state, row, laid)
    if memory.mode is Mode.GUIDING and is_ahead:
        return guide_back(memory, row, laid, onward)
    if onward:
        return onward
    if len(ways.fitting) > 1 and len(state.runners) > 1:
        return verdicts.who_was_it(state, BLIND)
    if finding := guesses.worked_out(memory, row, laid):
        return finding
    if (
        memory.open.unsure_runner
        and laid.down > state.resolved
        and (finding := done_differently(memory, row, laid))
    ):
        return finding
    if _stands_as(state, row, laid) or (ways.only and laid.gone):
        return _in_step(memory, row, laid)
    return _out_of_step(memory, row, laid, ways)


def as_played(state: State, row: SeenRow, laid: SeenProgramme) -> SeenProgramme:
    """Correct `laid.down` for the invisible variant, where cards lie face down before they are played."""
    if not state.invisible or state.playback_begun or laid.gone:
        return laid
    part = state.playback_at
    unmoved = row.fits(state.row) or not row.legible
    if len(laid.cards) < part or laid.down == part - 1 or (unmoved and laid.down > state.resolved + 1):
        return replace(laid, down=min(state.resolved, laid.down))
    second_part_secret = len(laid.cards) < state.length or laid.down == state.length - 1
    return replace(laid, down=min(laid.down, part)) if second_part_secret else laid


def _stands_as(state: State, row: SeenRow, laid: SeenProgramme) -> bool:
    """Whether the row is the game's, and the programme has not gone backwards."""
    return row.fits(state.row) and len(laid.cards) >= len(state.programme) and laid.first_up >= state.resolved


def _played_on(
    memory: HercegRefereeState, row: SeenRow, laid: SeenProgramme, ways: Continuations
) -> HercegFinding | None:
    """The lawful actions that the table shows beyond the game's state, if only one run of them fits."""
    state = memory.state
    if state.expects == "flip" and laid.fresh:
        return HercegFinding(TableStatus.MID_MOVE, Verdict(actions=("flip",)), SURE)
    if state.expects == "flip" and laid.gone and memory.is_following and not memory.open.unsure_row:
        return HercegFinding(TableStatus.MID_MOVE, Verdict(actions=("flip",)), PATIENT, FINE)
    if (history := ways.only) and history.actions and not (laid.gone and history.state.due):
        # People who turn a black card down first have not yet shown who gets it.
        hasty = history.state.result and history.state.row == state.row
        finding = verdicts.taking(history, row, PATIENT if hasty else SURE if laid.gone else 0.0)
        return replace(finding, unsure_runner=not _shows_runner(state, history, row, laid, ways))
    if not row.certain and not ways.fitting and state.expects == "play" and (card := next_card(state, laid)):
        return HercegFinding(TableStatus.UNCLEAR, Verdict(Status.WAITING, actions=(f"play {card}",)))
    return None


def _shows_runner(
    state: State, history: History, row: SeenRow, laid: SeenProgramme, ways: Continuations
) -> bool:
    """Whether the row shows who got a black card. Another runner and the next card may leave the same row."""
    if row.certain is None or row.certain == state.row or history.state.resolved != laid.first_up:
        return False
    return all(each.state.row == row.certain for each in ways.with_next_card_begun(laid, row.certain))


def _running_off(memory: HercegRefereeState, after: float = PATIENT) -> HercegFinding | None:
    """A card that must run off the track cannot be laid out, so the referee carries it out.

    It asks first if somebody has just taken this ending back, or if the card before may have gone otherwise.
    """
    state = memory.state
    if not state.due or state.resolved in memory.programme.guessed or any(outcomes(state).values()):
        return None
    actions = (resolving(state, state.runners[0]),)
    if (
        (memory.undone and state is memory.undone.state)
        or memory.trail[-1].guessed
        or _black_card_in_doubt(memory)
    ):
        text = say("Card {number} runs off the track.", number=state.resolved + 1)
        return verdicts.question(text, [Choice(say("End the game"), actions)], after)
    return HercegFinding(
        TableStatus.MID_MOVE, Verdict(actions=actions), BLIND if memory.open.unsure_row else after
    )


def _black_card_in_doubt(memory: HercegRefereeState) -> bool:
    """A black card that changes nothing looks the same as one that was turned down before anybody moved."""
    before = memory.trail[-2:][0].state
    after_black = len(before.runners) > 1 and before is not memory.state
    return after_black and (memory.open.unsure_row or before.row == memory.state.row)


def _in_step(memory: HercegRefereeState, row: SeenRow, laid: SeenProgramme) -> HercegFinding:
    """The finding for a row that is right. The programme may still be wrong."""
    state = memory.state
    if state.expects in ("put", "take") and lags(state, laid) and row.certain:
        return layout.route_forgotten(state, row.certain)
    if finding := playback.programme_wrong(memory, laid):
        return finding
    finding = _disputed(memory, laid) or _untaught(state, row) or _still_to_do(memory, laid)
    if not finding and len(state.runners) > 1 and None in outcomes(state).values():
        finding = replace(verdicts.who_was_it(state, PROMPT), meanwhile=FINE)
    return replace(
        finding or HercegFinding(TableStatus.AGREES, FINE),
        table=TableStatus.AGREES,
        unsure_row=not row.certain,
    )


def _untaught(state: State, row: SeenRow) -> HercegFinding | None:
    """Before the first card is laid, name a card of the row that the kit does not know."""
    unknown = (card for card, slot in zip(state.row, row.slots, strict=False) if slot.untaught)
    if state.programme or not (card := next(unknown, None)):
        return None
    return verdicts.pause(
        say("{card}: I do not know this card yet. Teach it to me.", card=piece_name(PIECE[card])), SURE
    )


def _disputed(memory: HercegRefereeState, laid: SeenProgramme) -> HercegFinding | None:
    """Ask about a programme card that now clearly looks unlike the one that was recorded."""
    place = laid.disputed
    if place is None or place < memory.state.resolved or not (card := laid.slots[place].card):
        return None
    if not (
        change := with_cards_changed(memory.trail, (*laid.cards[:place], card, *laid.cards[place + 1 :]))
    ):
        return None
    text = say(
        "Card {number} looks different now: {card}. Is that right?", number=place + 1, card=card_name(card)
    )
    return verdicts.question(text, verdicts.table_is_right(change[1].actions, change[0]), PATIENT)


def _still_to_do(memory: HercegRefereeState, laid: SeenProgramme) -> HercegFinding | None:
    """The prompt or question for whatever the game expects next, while the row is right."""
    state = memory.state
    if laid.leftovers:
        return verdicts.pause(say("Clear the last programme away."), after=0.0)
    if len(laid.cards) > len(state.programme) and state.expects in ("whim", "play"):
        return verdicts.which_whim(state) if state.expects == "whim" else guesses.unseen_card(state, laid)
    if state.expects in ("put", "take", "arrange"):
        return verdicts.pause(prompt(state))
    if not state.due:
        return None
    if (
        state.resolved in memory.programme.guessed
        and state.resolved >= laid.down
        and laid.first_up == laid.down
    ):
        return guesses.which_is_due(memory, laid)
    if (
        not laid.gone
        and laid.down == state.resolved
        and any(slot.card == FACE_DOWN for slot in laid.slots[laid.down :])
    ):
        return _running_off(memory, BLIND) or verdicts.pause(
            say("Turn the whole programme face up."), after=0.0
        )
    if ending := _running_off(memory):
        return ending
    if laid.down > state.resolved and not laid.gone and None in outcomes(state).values():
        return verdicts.who_was_it(state, BLIND)
    if laid.down > state.resolved:
        return verdicts.pause((laid.gone and verdicts.mend_programme(state, laid)) or prompt(state))
    return None


def _out_of_step(
    memory: HercegRefereeState, row: SeenRow, laid: SeenProgramme, ways: Continuations
) -> HercegFinding:
    """The finding when no lawful move leaves the row and the programme as they are seen."""
    state, table = memory.state, row.certain
    if table is None:
        finding = _running_off(memory) or _slip_by_elimination(memory, row, laid, ways)
        return finding or verdicts.cannot_see(memory.tracks.doubt)
    if (
        laid.down < laid.first_up
        and not laid.gone
        and (finding := _hidden_card_done(state, row, laid) or playback.slip_under_doubt(memory, table, laid))
    ):
        return finding
    begun = laid.first_up >= state.resolved and bool(ways.with_next_card_begun(laid, table))
    may_be_back = memory.is_following and not (begun and len(laid.cards) >= len(state.programme))
    if may_be_back and (finding := done_differently(memory, row, laid) or moved_back(memory, table, laid)):
        return finding
    if table == state.row:
        return verdicts.pause(verdicts.mend_programme(state, laid) or prompt(state), SURE)
    if (begun or not memory.open.unsure_row) and (ending := _running_off(memory)):
        return ending
    return playback.row_wrong(memory, table, laid, ways) or layout.row_wrong(memory, table, laid, ways)


def _slip_by_elimination(
    memory: HercegRefereeState, row: SeenRow, laid: SeenProgramme, ways: Continuations
) -> HercegFinding | None:
    """The mistake in playback that the other cards show, whatever the one card in doubt turns out to be.

    It is given longer to mend itself, as the doubt may be a hand that is still at work.
    """
    table = row.completed(each.state.row for each in reversed(ways.histories))
    caught_up = (each.state for each in ways.histories if each.state.due and not lags(each.state, laid))
    is_mid_move = any(row.fits(stage) for state in caught_up for stage in stages(state, state.runners))
    if not table or ways.fitting or is_mid_move:
        return None
    finding = playback.row_wrong(memory, table, laid, ways)
    return replace(finding, after=PATIENT) if finding and finding.verdict.slip else None


def _hidden_card_done(state: State, row: SeenRow, laid: SeenProgramme) -> HercegFinding | None:
    """A card that cannot be made out may be face down. The row says whether it is."""
    for down in range(laid.down + 1, laid.first_up + 1)[:HIDDEN_CARDS]:
        if laid.cards[down - 1] in TRICKS:  # A trick's face is not read, but its back would have been.
            break
        further = as_played(state, row, replace(laid, down=down))
        ways = infer_histories(state, row, further)
        if ways.only and ways.only.state.resolved == down:
            return replace(verdicts.taking(ways.only, row, SURE), unsure_runner=True)
        if (
            further.down > state.resolved + 1
            and row.certain
            and ways.with_next_card_begun(further, row.certain)
        ):
            return verdicts.pause(prompt(state))
    return None
