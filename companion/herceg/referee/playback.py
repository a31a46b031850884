"""Diagnose a table that no lawful move explains during *playback*, when the programme is carried out.

The last card that was turned down is the suspect. The row is compared with that card's partial results and
with the known `slips`, and otherwise repaired towards the nearest lawful result.
"""

from collections.abc import Iterator
from dataclasses import astuple, replace
from operator import ne

from companion.core.phrases import say, say_n
from companion.core.timing import PATIENT, PROMPT, SURE, TableStatus
from companion.core.verdicts import Choice, Slip, Verdict
from companion.herceg import rulebook, rules
from companion.herceg.cards import COMPETITORS, FORWARD, PROGRAMME_CARDS, ROUTE
from companion.herceg.names import card_name, trick_rule
from companion.herceg.prompts import prompt
from companion.herceg.referee import verdicts
from companion.herceg.referee.histories import (
    Continuations,
    History,
    next_card,
    outcomes,
    resolving,
    rows_ahead,
    stages,
    with_card,
)
from companion.herceg.referee.observation import same_pieces
from companion.herceg.referee.programme import SeenProgramme
from companion.herceg.referee.slips import OUT_OF_ORDER, slip_in
from companion.herceg.referee.state import HercegFinding, HercegRefereeState
from companion.herceg.repairs import repair
from companion.herceg.row import Row
from companion.herceg.state import State
from companion.herceg.tricks import can_produce

HISTORIES_WEIGHED = 4  # those nearest to the table's row are searched for a slip
MISNAMED = 2
"""In how many of colour, turn, steps and crown a card's name may have been taught wrongly."""
# A row so long at both ends that no card can send a runner off it.
_ROOMY_ROW = (*[ROUTE] * 4, *(piece + FORWARD for piece in COMPETITORS), *[ROUTE] * 4)


def row_wrong(
    memory: HercegRefereeState, table: Row, laid: SeenProgramme, ways: Continuations
) -> HercegFinding | None:
    """None if the row's trouble has nothing to do with playback."""
    state = memory.state
    furthest = ways.histories[-1]
    if furthest.actions and furthest.state.expects == "play" and laid.down > len(furthest.state.programme):
        # Playback has gone on to cards that were never seen, so the row says nothing of these.
        return HercegFinding(TableStatus.MID_MOVE, Verdict(actions=furthest.actions), SURE)
    turned_down = [each for each in ways.histories if each.state.due and each.state.resolved < laid.down]
    if turned_down and (same_pieces(table, state.row) or not ways.thorough or laid.fresh):
        return _card_went_wrong(memory, table, laid, ways, turned_down)
    if not state.due and (begun := ways.with_next_card_begun(laid, table)):
        return _catch_up(begun, state)
    if memory.open.unsure_row and (finding := _last_card_went_wrong(memory, table)):
        return finding
    if state.due and _turned_down_early(memory, laid) and not verdicts.knocked(table, state.row):
        return verdicts.mistake(OUT_OF_ORDER, table, state.row, verdicts.correcting(table))
    if state.due:
        return _before_the_card_is_down(memory, table)
    return _trick_went_wrong(state, state.trick, table, ways) if state.trick else None


def slip_under_doubt(memory: HercegRefereeState, table: Row, laid: SeenProgramme) -> HercegFinding | None:
    """A known slip in the card that is due, though it cannot be made out whether that is face down.

    A row that is only a stage of the card is no slip while the card may be face up.
    """
    state = memory.state
    is_known = state.due and laid.down == state.resolved and state.resolved not in memory.programme.guessed
    if not is_known or table in stages(state, state.runners) or table in rows_ahead(state):
        return None
    finding = _named_slip(History(state), table)
    return finding and replace(finding, after=PATIENT)


def programme_wrong(memory: HercegRefereeState, laid: SeenProgramme) -> HercegFinding | None:
    """The mistake in the programme itself: a card too many, or one turned down out of order."""
    state, full = memory.state, memory.state.playback_at
    if state.expects not in ("resolve", "arrange") or len(state.programme) < full or memory.programme.excused:
        return None
    is_unfinished = any(slot.sure for slot in laid.slots[laid.down : full])
    if len(laid.slots) > full and is_unfinished and laid.slots[-1].card in PROGRAMME_CARDS:
        rule = say_n("Playback begins after {n} card.", "Playback begins after {n} cards.", full)
        slip = Slip("too-many-cards", say("There are too many cards in the programme."), rule)
        return verdicts.programme_mistake(slip, verdicts.take_last_card_back(laid), state.row)
    if place := _turned_down_early(memory, laid):
        return verdicts.programme_mistake(OUT_OF_ORDER, verdicts.turn_up(place), state.row)
    return None


def _turned_down_early(memory: HercegRefereeState, laid: SeenProgramme) -> int | None:
    """The place of a card that lies face down while an earlier one is still face up."""
    state = memory.state
    being_turned_up = state.invisible and not state.playback_begun
    if being_turned_up or laid.first_up < state.resolved or memory.programme.excused:
        return None
    # A face-down card beyond the programme's last is a player's pile.
    place = laid.out_of_order
    return place if place is not None and place < state.playback_at else None


def _card_went_wrong(
    memory: HercegRefereeState, table: Row, laid: SeenProgramme, ways: Continuations, due: list[History]
) -> HercegFinding:
    """Cards were turned down, and the row is not what they leave. The last of them is the suspect."""
    state = memory.state
    last = max(each.state.resolved for each in due)
    befores = [each for each in due if each.state.resolved == last]
    befores.sort(key=lambda each: sum(map(str.__ne__, each.state.row, table)))
    del befores[HISTORIES_WEIGHED:]
    several = last > state.resolved
    # A row that was taken on trust may have been caught in the middle of a move.
    on_trust = memory.trail[-1].guessed and memory.trail[-1].action.startswith("correct")
    unseen = on_trust or any(state.resolved <= place < laid.down for place in memory.programme.guessed)
    named = None if unseen else next(filter(None, (_named_slip(before, table) for before in befores)), None)
    if (several or memory.missed_a_row or not named) and (begun := ways.with_next_card_begun(laid, table)):
        return _catch_up(begun, state)
    if (unseen or not ways.thorough) and (finding := _taken_as_it_lies(state, table, laid)):
        return finding
    if unseen or not ways.thorough or (laid.gone and several):
        return _lost_track(state, table, ways)
    if not named and laid.down in memory.programme.guessed:  # That card may have been begun, whatever it is.
        return verdicts.pause(prompt(state))
    finding = named or _ran_off(befores, table) or _nearest_outcome(befores, table)
    if finding.verdict.slip and not several:
        return verdicts.with_choices(finding, *finding.verdict.choices, *_misnamed(memory, table))
    return finding


def _misnamed(memory: HercegRefereeState, table: Row) -> Iterator[Choice]:
    """A button to rename the due card, if a similar card would have left this row: it may be mistaught."""
    state, place = memory.state, memory.state.resolved
    read_as = state.programme[place]

    def difference(card: str) -> int:
        return sum(map(ne, astuple(PROGRAMME_CARDS[card]), astuple(PROGRAMME_CARDS[read_as])))

    for card in sorted(
        (card for card in PROGRAMME_CARDS if 0 < difference(card) <= MISNAMED), key=difference
    ):
        renamed = replace(state, programme=(*state.programme[:place], card, *state.programme[place + 1 :]))
        runner = next((runner for runner, row in outcomes(renamed).items() if row == table), None)
        if runner and (change := with_card(memory.trail, place, card)):
            actions = (*change[1].actions, resolving(renamed, runner))
            yield Choice(
                say("The card is: {card}", card=card_name(card)), actions, change[0], (read_as, card)
            )
            return


def _taken_as_it_lies(state: State, table: Row, laid: SeenProgramme) -> HercegFinding | None:
    """Too little was seen to check these cards. They count as done, and the row is taken on trust."""
    history = History(state)
    if laid.gone or not same_pieces(table, state.row):
        return None
    while history.state.resolved < laid.down:
        if history.state.expects == "play" and (card := next_card(history.state, laid)):
            history = history.then(f"play {card}")
            continue
        # A card that would run off the row as it is known is carried out on a roomy one instead.
        origins = (history, *(history.then(each) for each in verdicts.correcting(_ROOMY_ROW)))
        after = (origin.then(action) for origin in origins for action in rules.choices(origin.state))
        if not history.state.due or not (
            onward := next((each for each in after if each.state.expects), None)
        ):
            return None
        history = onward
    verdict = Verdict(actions=(*history.actions, *verdicts.correcting(table)))
    return HercegFinding(TableStatus.MID_MOVE, verdict, SURE, unsure_runner=True)


def _named_slip(before: History, table: Row) -> HercegFinding | None:
    """The mistake, if one of the known slips leads from this history to the table's row."""
    rows = {runner: row for runner, row in outcomes(before.state).items() if row}
    if not (found := slip_in(before.state, tuple(rows), table)):
        return None
    slip, runner = found
    return verdicts.mistake(slip, table, rows[runner], verdicts.accepting(before, runner, table))


def _catch_up(begun: list[History], state: State) -> HercegFinding:
    """The table is part of the way through a later card. Which history led there may not be clear yet."""
    if len(begun) > 1:
        return verdicts.pause(prompt(state))
    return HercegFinding(TableStatus.MID_MOVE, Verdict(actions=begun[0].actions), SURE)


def _lost_track(state: State, table: Row, ways: Continuations) -> HercegFinding:
    """Ask the players, as too many cards went by unseen to tell what happened."""
    if len(state.runners) > 1:
        return verdicts.who_was_it(state, SURE)
    furthest = ways.histories[-1]
    round_over = furthest.state.expects == "flip" and verdicts.correcting(table)
    choices = verdicts.table_is_right((*furthest.actions, *round_over) if round_over else ())
    return verdicts.question(say("I have lost track. Tell me by touch what was done."), choices, SURE)


def _ran_off(befores: list[History], table: Row) -> HercegFinding | None:
    """Handle a row that is a stage of a runner's way off the track."""
    for before in befores:
        falling = [runner for runner, row in outcomes(before.state).items() if row is None]
        if falling and table in stages(before.state, falling):
            return (
                _catch_up([before], before.state)
                if before.actions
                else verdicts.who_was_it(before.state, PATIENT)
            )
    return None


def _nearest_outcome(befores: list[History], table: Row) -> HercegFinding:
    """A mistake with no name, repaired towards the lawful row that needs the fewest changes."""
    nearest = befores[0]
    text = say("The row is not what card {number} should leave.", number=nearest.state.resolved + 1)
    slip = Slip("wrong-row", text, rulebook.ONE_SWAP_A_STEP)
    ways = [(each, runner, row) for each in befores for runner, row in outcomes(each.state).items() if row]
    if ways:
        before, runner, right = min(ways, key=lambda way: len(repair(table, way[2])))
        return verdicts.mistake(slip, table, right, verdicts.accepting(before, runner, table))
    # The card must run off the track, so the row can be right only up to it.
    return verdicts.mistake(slip, table, nearest.state.row, (*nearest.actions, *verdicts.correcting(table)))


def _last_card_went_wrong(memory: HercegRefereeState, table: Row) -> HercegFinding | None:
    """The card was accepted while part of the row was hidden, and now that part can be seen."""
    before, state = (each.state for each in memory.trail[-2:])
    runners = [runner for runner, row in outcomes(before).items() if row == state.row]
    found = slip_in(before, runners, table) if runners and same_pieces(table, state.row) else None
    if not found or (state.due and table in stages(state, state.runners)):
        return None
    return verdicts.mistake(found[0], table, state.row, verdicts.correcting(table))


def _before_the_card_is_down(memory: HercegRefereeState, table: Row) -> HercegFinding:
    """The row has changed, and the card that is due is still face up. That is a pause."""
    state = memory.state
    if state.resolved in memory.programme.guessed:
        return verdicts.pause(verdicts.turn_down(state.resolved))
    if table in rows_ahead(state):
        return verdicts.pause(
            verdicts.turn_down(state.resolved), PATIENT if len(state.runners) > 1 else PROMPT
        )
    if table in stages(state, state.runners):
        might_fall = None in outcomes(state).values()
        return verdicts.who_was_it(state, PROMPT) if might_fall else verdicts.pause(prompt(state))
    patience = PATIENT if verdicts.knocked(table, state.row) else PROMPT
    return verdicts.guide(verdicts.PUT_BACK, table, state.row, patience if memory.is_following else 0.0)


def _trick_went_wrong(state: State, trick: str, table: Row, ways: Continuations) -> HercegFinding:
    if can_produce(trick, state.row, table):
        return verdicts.pause(verdicts.turn_down(state.resolved))
    if not ways.thorough or not same_pieces(table, state.row):
        return verdicts.guide(verdicts.PUT_BACK, table, state.row, PATIENT)
    slip = Slip("wrong-trick", say("This trick cannot do that."), trick_rule(trick))
    return verdicts.mistake(
        slip, table, state.row, (*verdicts.correcting(table), "arrange " + " ".join(table))
    )
