"""One settled look at the table, weighed against the game."""

from dataclasses import replace

from companion.core.phrases import say
from companion.core.verdicts import Choice, Status, Verdict
from companion.herceg.cards import FACE_DOWN, TRICKS
from companion.herceg.names import card_name
from companion.herceg.prompts import prompt
from companion.herceg.referee import layout, playback, verdicts
from companion.herceg.referee.histories import (
    Course,
    follow,
    lags,
    next_card,
    outcomes,
    resolving,
    with_cards_changed,
)
from companion.herceg.referee.observation import HercegObservation, SeenRow, seen_row
from companion.herceg.referee.programme import Laid
from companion.herceg.referee.revisions import cards_changed, done_differently, guide_back, moved_back
from companion.herceg.referee.state import BLIND, PATIENT, PROMPT, SURE, Finding, HercegRefereeState, Table
from companion.herceg.state import State

HIDDEN_CARDS = 2  # how many in a line may be taken for turned down
FINE = Verdict()


def judge(watch: HercegRefereeState, sight: HercegObservation, laid: Laid | None) -> Finding:
    state = watch.state
    row = seen_row(sight, state)
    if laid is None:
        return _fall(watch) or verdicts.cannot_see(sight.doubt)
    laid = as_played(state, row, laid)
    course = follow(state, row, laid)
    onward = cards_changed(watch, laid) or _played_on(watch, row, laid, course)
    if watch.guiding and (onward or laid.down > state.resolved or not _stands_as(state, row, laid)):
        return guide_back(watch, sight, row, laid, onward)
    if onward:
        return onward
    if len(course.fitting) > 1 and len(state.runners) > 1:
        return verdicts.who_was_it(state, BLIND)
    if watch.guessed and laid.down > state.resolved and (finding := done_differently(watch, row, laid)):
        return finding
    if _stands_as(state, row, laid) or (course.only and laid.gone):
        return _in_step(watch, sight, row, laid)
    return _out_of_step(watch, sight, row, laid, course)


def as_played(state: State, row: SeenRow, laid: Laid) -> Laid:
    """Until an invisible programme is played back, a face-down card is a secret, not a card that is done."""
    if not state.invisible or state.playback_begun or laid.gone:
        return laid
    part = state.playback_at
    unmoved = row.fits(state.row) or not row.legible
    if len(laid.cards) < part or laid.down == part - 1 or (unmoved and laid.down > state.resolved + 1):
        return replace(laid, down=min(state.resolved, laid.down))
    second_part_secret = len(laid.cards) < state.length or laid.down == state.length - 1
    return replace(laid, down=min(laid.down, part)) if second_part_secret else laid


def _stands_as(state: State, row: SeenRow, laid: Laid) -> bool:
    """Whether the row is the game's, and the programme has not gone backwards."""
    return row.fits(state.row) and len(laid.cards) >= len(state.programme) and laid.first_up >= state.resolved


def _played_on(watch: HercegRefereeState, row: SeenRow, laid: Laid, course: Course) -> Finding | None:
    state = watch.state
    if state.expects == "flip" and laid.fresh:
        return Finding(Table.MID_MOVE, Verdict(actions=("flip",)), SURE)
    if (history := course.only) and history.actions and not (laid.gone and history.state.due):
        # People who turn a black card down first have not yet shown who gets it.
        hasty = history.state.result and history.state.row == state.row
        finding = verdicts.taking(history, row, PATIENT if hasty else SURE if laid.gone else 0.0)
        plain = row.certain not in (None, state.row) and history.state.resolved == laid.first_up
        return replace(finding, guess=not plain)
    if (
        not row.certain
        and not course.fitting
        and state.expects == "play"
        and (card := next_card(state, laid))
    ):
        return Finding(Table.UNCLEAR, Verdict(Status.WAITING, actions=(f"play {card}",)))
    return None


def _fall(watch: HercegRefereeState, after: float = PATIENT) -> Finding | None:
    """A card that must run off the track cannot be laid out, so the referee carries it out.

    It asks first if somebody has just taken this ending back, or if the card before may have gone otherwise.
    """
    state = watch.state
    if not state.due or any(outcomes(state).values()):
        return None
    actions = (resolving(state, state.runners[0]),)
    if state is watch.restored or _black_card_in_doubt(watch):
        text = say("Card {number} runs off the track.", number=state.resolved + 1)
        return verdicts.question(text, [Choice(say("End the game"), actions)], after)
    return Finding(Table.MID_MOVE, Verdict(actions=actions), BLIND if watch.unproven else after)


def _black_card_in_doubt(watch: HercegRefereeState) -> bool:
    """A black card that changes nothing looks the same as one that was turned down before anybody moved."""
    before = watch.trail[-2:][0]
    after_black = len(before.runners) > 1 and before is not watch.state
    return after_black and (watch.unproven or before.row == watch.state.row)


def _in_step(watch: HercegRefereeState, sight: HercegObservation, row: SeenRow, laid: Laid) -> Finding:
    """The row is right. The programme may still call for a word."""
    state = watch.state
    table = Table.AGREES if row.certain else Table.PROBABLY_AGREES
    if state.expects in ("put", "take") and lags(state, laid) and row.certain:
        return layout.route_forgotten(state, row.certain)
    if finding := playback.programme_wrong(watch, laid):
        return finding
    finding = _disputed(watch, laid) or _still_to_do(watch, sight, laid)
    if finding:
        return finding if finding.table is Table.UNCLEAR else replace(finding, table=table)
    if len(state.runners) > 1 and None in outcomes(state).values():
        return replace(verdicts.who_was_it(state, PROMPT), table=table, meanwhile=FINE)
    return Finding(table, FINE)


def _disputed(watch: HercegRefereeState, laid: Laid) -> Finding | None:
    place = laid.disputed
    if place is None or place < watch.state.resolved or not (card := laid.slots[place].card):
        return None
    if not (change := with_cards_changed(watch.trail, (*laid.cards[:place], card, *laid.cards[place + 1 :]))):
        return None
    text = say(
        "Card {number} looks different now: {card}. Is that right?", number=place + 1, card=card_name(card)
    )
    return verdicts.question(text, verdicts.table_is_right(change[1].actions, change[0]), PATIENT)


def _still_to_do(watch: HercegRefereeState, sight: HercegObservation, laid: Laid) -> Finding | None:
    state = watch.state
    if laid.leftovers:
        return verdicts.pause(say("Clear the last programme away."), after=0.0)
    if len(laid.cards) > len(state.programme) and state.expects in ("whim", "play"):
        return verdicts.which_whim(state) if state.expects == "whim" else verdicts.which_card(state, laid)
    if state.expects in ("put", "take", "arrange"):
        return verdicts.pause(prompt(state))
    if not state.due:
        return None
    if (
        not laid.gone
        and laid.down == state.resolved
        and any(slot.card == FACE_DOWN for slot in laid.slots[laid.down :])
    ):
        return _fall(watch, BLIND) or verdicts.pause(say("Turn the whole programme face up."), after=0.0)
    if fall := _fall(watch):
        return fall
    if laid.down > state.resolved and not laid.gone and None in outcomes(state).values():
        return verdicts.who_was_it(state, BLIND)
    if laid.down > state.resolved:
        return verdicts.pause((laid.gone and verdicts.mend_programme(state, laid)) or prompt(state))
    return None


def _out_of_step(
    watch: HercegRefereeState, sight: HercegObservation, row: SeenRow, laid: Laid, course: Course
) -> Finding:
    state, table = watch.state, row.certain
    if table is None:
        return _fall(watch) or verdicts.cannot_see(sight.doubt)
    if laid.down < laid.first_up and not laid.gone and (finding := _hidden_card_done(state, row, laid)):
        return finding
    begun = laid.first_up >= state.resolved and bool(course.with_next_card_begun(laid, table))
    may_be_back = watch.in_step and not (begun and len(laid.cards) >= len(state.programme))
    if may_be_back and (finding := done_differently(watch, row, laid) or moved_back(watch, table, laid)):
        return finding
    if table == state.row:
        return verdicts.pause(verdicts.mend_programme(state, laid) or prompt(state), SURE)
    if (begun or not watch.unproven) and (fall := _fall(watch)):
        return fall
    return playback.row_wrong(watch, table, laid, course) or layout.row_wrong(watch, table, laid, course)


def _hidden_card_done(state: State, row: SeenRow, laid: Laid) -> Finding | None:
    """A card that cannot be made out may be face down. The row says whether it is."""
    for down in range(laid.down + 1, laid.first_up + 1)[:HIDDEN_CARDS]:
        if laid.cards[down - 1] in TRICKS:  # It is never made out, but its back would be.
            break
        further = as_played(state, row, replace(laid, down=down))
        course = follow(state, row, further)
        if course.only and course.only.state.resolved == down:
            return replace(verdicts.taking(course.only, row, SURE), guess=True)
        if (
            further.down > state.resolved + 1
            and row.certain
            and course.with_next_card_begun(further, row.certain)
        ):
            return verdicts.pause(prompt(state))
    return None
