"""Diagnose a wrong row outside playback: in setting up, between rounds, and while cards are laid.

The action that the game expects decides whether the row is guided into place, asked about, or a mistake.
"""

from companion.core.game import Malformed
from companion.core.phrases import say
from companion.core.timing import PATIENT, SURE, TableStatus
from companion.core.verdicts import Choice, Slip, Verdict
from companion.herceg import rulebook, rules
from companion.herceg.cards import DRAGON, FORWARD, MERLIN, PIECE, PRINCE
from companion.herceg.names import card_name
from companion.herceg.prompts import prompt
from companion.herceg.referee import guesses, verdicts
from companion.herceg.referee.histories import Continuations, History
from companion.herceg.referee.observation import same_pieces
from companion.herceg.referee.programme import SeenProgramme
from companion.herceg.referee.state import HercegFinding, HercegRefereeState
from companion.herceg.repairs import repair
from companion.herceg.row import Row, heeding_merlin, holds
from companion.herceg.setup import starting_row
from companion.herceg.state import State
from companion.herceg.tricks import can_produce


def row_wrong(
    memory: HercegRefereeState, table: Row, laid: SeenProgramme, ways: Continuations
) -> HercegFinding:
    state = memory.state
    match state.expects:
        case "put" | "take":
            return _route_went_wrong(state, table, laid)
        case "flip" if rules.apply(state, "flip").state.row != state.row:
            return verdicts.pause(prompt(state))  # The meal and the clear-up may come before the button.
        case "flip":
            return verdicts.guide(verdicts.PUT_BACK, table, state.row, SURE)
        case "whim" if laid.cards or (memory.is_following and len(table) != len(state.row)):
            return verdicts.which_whim(state)
        case "whim":
            return _setting_out(memory, table)
    full = len(laid.cards) >= state.playback_at
    if full and same_pieces(table, state.row) and (memory.is_following or laid.down):
        return _playback_has_begun(state, laid, ways)
    return _while_laying(memory, table, begun=len(laid.cards) > len(state.programme))


def route_forgotten(state: State, table: Row) -> HercegFinding:
    return _route_mistake(state, table, Slip("route-forgotten", prompt(state), rulebook.ROUTES_AT_ENDS))


def _route_went_wrong(state: State, table: Row, laid: SeenProgramme) -> HercegFinding:
    """A route was to be added or taken away, and the row shows something else."""
    done = rules.apply(state, rules.choices(state)[0]).state.row
    if not verdicts.knocked(table, done) and not laid.gone:
        slip = Slip("wrong-route", say("That is not an end of the row."), rulebook.ROUTES_AT_ENDS)
        return _route_mistake(state, table, slip)
    if same_pieces(table, state.row):
        return verdicts.guide(verdicts.PUT_BACK, table, state.row, PATIENT)
    return verdicts.guide(prompt(state), table, done, PATIENT)


def _route_mistake(state: State, table: Row, slip: Slip) -> HercegFinding:
    ways = [History(state).then(action) for action in rules.choices(state)]
    nearest = min(ways, key=lambda way: len(repair(table, way.state.row)))
    accept = () if nearest.state.result else (*nearest.actions, *verdicts.correcting(table))
    return verdicts.mistake(slip, table, nearest.state.row, accept)


def _setting_out(memory: HercegRefereeState, table: Row) -> HercegFinding:
    """Guide the row into place for the start of a round."""
    state = memory.state
    if memory.is_following:
        return verdicts.guide(verdicts.PUT_BACK, table, state.row, SURE)
    if state.round == 1:
        return verdicts.guide(say("Lay out the starting row."), table, state.row)
    return verdicts.guide(say("Get the row ready for the new round."), table, state.row)


def _playback_has_begun(state: State, laid: SeenProgramme, ways: Continuations) -> HercegFinding:
    """The row can be judged only once the whole programme is known."""
    plays = [action for action in ways.histories[-1].actions if action.startswith("play")]
    if not plays:
        return guesses.unseen_card(state, laid)
    return HercegFinding(
        TableStatus.MID_MOVE, Verdict(actions=tuple(plays[: state.playback_at - len(state.programme)]))
    )


def _while_laying(memory: HercegRefereeState, table: Row, begun: bool) -> HercegFinding:
    """`begun` says that a new card has been laid beside this row."""
    state = memory.state
    if not memory.is_following and not state.programme:
        return _first_card(memory, table) if begun else _setting_out(memory, table)
    if not memory.is_following and not begun:
        return verdicts.guide(verdicts.PUT_BACK, table, state.row)
    if question := _untold_trick(state, table):
        return question
    if verdicts.knocked(table, state.row) or not (state.programme or begun):
        return verdicts.guide(verdicts.PUT_BACK, table, state.row, PATIENT)
    slip = Slip("moved-too-early", say("Something in the row has moved."), rulebook.ROW_RESTS)
    return verdicts.mistake(slip, table, state.row, verdicts.correcting(table))


def _untold_trick(state: State, table: Row) -> HercegFinding | None:
    """Ask whether a trick card was played, if one that is still in hand would explain the row."""
    held = () if state.setup.tricks_in_programme else state.tricks_left
    arrange = "arrange " + " ".join(table)
    choices = [
        Choice(card_name(each), (f"play {each}", arrange))
        for each in held
        if can_produce(each, state.row, table)
    ]
    if not choices:
        return None
    choices += verdicts.table_is_right(verdicts.correcting(table))
    text = say("{player}, did you play your trick?", player=state.player)
    return verdicts.question(text, choices, SURE, TableStatus.DIFFERS)


def _first_card(memory: HercegRefereeState, table: Row) -> HercegFinding:
    """Getting the row ready is a pause only until the round's first card is laid."""
    state, accept = memory.state, verdicts.correcting(table)
    if state.round == 1 and same_pieces(table, state.row):
        try:
            starting_row(_as_recorded(table))
        except Malformed as fault:
            slip = Slip("wrong-start", say("The starting row is not right yet."), fault.phrase)
            return verdicts.mistake(slip, table, state.row, accept)
        if heeding_merlin(table) == table:
            return HercegFinding(TableStatus.AGREES, Verdict(actions=accept), SURE)
    if table == next(
        (each.state.row for each in reversed(memory.trail) if each.state.round < state.round), None
    ):
        rule = rulebook.DRAGON_EATS if holds(state.row, DRAGON) else rulebook.EXTRAS_LEAVE
        slip = Slip("row-not-ready", say("The row is not ready for this round."), rule)
        return verdicts.mistake(slip, table, state.row, accept)
    return _setting_out(memory, table)


def _as_recorded(table: Row) -> Row:
    """A record's starting row has the prince facing the finish, even where Merlin turns him at once."""
    return tuple(
        PRINCE + FORWARD if PIECE[card] == PRINCE and holds(table, MERLIN) else card for card in table
    )
