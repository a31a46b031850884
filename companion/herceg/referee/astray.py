"""What to say about a table that no way of playing on explains."""

from companion.game import Malformed
from companion.herceg import rules, topics
from companion.herceg.cards import DRAGON, FORWARD, MERLIN, PIECE, PRINCE, PROGRAMME_CARDS
from companion.herceg.names import card_name, trick_rule
from companion.herceg.prompts import prompt
from companion.herceg.referee import verdicts
from companion.herceg.referee.histories import Course, History, outcomes, rows_ahead, stages
from companion.herceg.referee.programme import Laid
from companion.herceg.referee.sight import same_pieces
from companion.herceg.referee.slips import OUT_OF_ORDER, Slip, slip_in
from companion.herceg.referee.watch import PATIENT, PROMPT, SURE, Finding, Table, Watch
from companion.herceg.repairs import repair
from companion.herceg.row import Row, heeding_merlin, holds
from companion.herceg.setup import starting_row
from companion.herceg.state import State
from companion.herceg.tricks import can_produce
from companion.phrases import say, say_n
from companion.refereeing import Choice, Verdict

KNOCKED = 3  # with so many cards astray, the table was bumped rather than played wrongly
HISTORIES_WEIGHED = 4


def astray(watch: Watch, table: Row, laid: Laid, course: Course) -> Finding:
    state = watch.state
    playback = [each for each in course.histories if each.state.due and each.state.resolved < laid.down]
    if playback and same_pieces(table, playback[-1].state.row):
        return _card_went_wrong(state, table, laid, course, playback)
    if not state.due and (begun := course.with_next_card_begun(laid, table)):
        return _catch_up(begun, state)
    if watch.unproven and (finding := _last_card_went_wrong(watch, table)):
        return finding
    match state.expects:
        case "resolve" if (
            _turned_down_early(state, laid) and not watch.memory.excused and not _knocked(table, state.row)
        ):
            return verdicts.mistake(OUT_OF_ORDER, table, state.row, verdicts.correcting(table))
        case "resolve":
            return _before_the_card_is_down(watch, table)
        case "arrange" if state.trick and same_pieces(table, state.row):
            return _trick_went_wrong(state, state.trick, table, course)
        case "put" | "take":
            return _route_went_wrong(state, table, laid)
        case "whim" | "flip":
            return _between_rounds(watch, table, laid)
        case "play":
            return _while_laying(watch, table, laid, course)
    return verdicts.guide(verdicts.PUT_BACK, table, state.row, PATIENT)


def programme_wrong(watch: Watch, laid: Laid) -> Finding | None:
    state = watch.state
    if (
        state.expects not in ("resolve", "arrange")
        or len(state.programme) < state.playback_at
        or watch.memory.excused
    ):
        return None
    if len(laid.slots) > state.playback_at > laid.down and laid.slots[-1].card in PROGRAMME_CARDS:
        rule = say_n("Playback begins after {n} card.", "Playback begins after {n} cards.", state.playback_at)
        slip = Slip("too-many-cards", say("There are too many cards in the programme."), rule)
        return verdicts.programme_mistake(slip, verdicts.take_last_card_back(laid), state.row)
    place = _turned_down_early(state, laid)
    return (
        None
        if place is None
        else verdicts.programme_mistake(OUT_OF_ORDER, verdicts.turn_up(place), state.row)
    )


def _turned_down_early(state: State, laid: Laid) -> int | None:
    being_turned_up = state.invisible and not state.playback_begun
    return None if being_turned_up or laid.first_up < state.resolved else laid.out_of_order


def _distance(one: Row, other: Row) -> int:
    return sum(map(str.__ne__, one, other))


def _card_went_wrong(
    state: State, table: Row, laid: Laid, course: Course, playback: list[History]
) -> Finding:
    """Cards were turned down, and the row is not what they leave."""
    last = max(each.state.resolved for each in playback)
    befores = sorted(
        (each for each in playback if each.state.resolved == last),
        key=lambda each: _distance(each.state.row, table),
    )
    befores = befores[:HISTORIES_WEIGHED]
    several = last > state.resolved
    named = next(filter(None, (_named_slip(before, table) for before in befores)), None)
    if (several or not named) and (begun := course.with_next_card_begun(laid, table)):
        return _catch_up(begun, state)
    if not course.thorough or (laid.gone and several):
        lost = verdicts.question(say("I have lost track. Tell me by touch what was done."), (), PATIENT)
        return verdicts.who_was_it(state, PATIENT) if len(state.runners) > 1 else lost
    if named:
        return named
    for before in befores:
        falling = [runner for runner, row in outcomes(before.state).items() if row is None]
        if falling and table in stages(before.state, falling):
            if before.actions:
                return Finding(Table.MID_MOVE, Verdict(actions=before.actions), SURE)
            return verdicts.who_was_it(state, PATIENT)
    return _nearest_outcome(befores, table)


def _named_slip(before: History, table: Row) -> Finding | None:
    rows = {runner: row for runner, row in outcomes(before.state).items() if row}
    if not (found := slip_in(before.state, tuple(rows), table)):
        return None
    slip, runner = found
    return verdicts.mistake(slip, table, rows[runner], verdicts.accepting(before, runner, table))


def _catch_up(begun: list[History], state: State) -> Finding:
    """The table is part of the way through a later card. Which history led there may not be clear yet."""
    if len(begun) > 1:
        return verdicts.pause(prompt(state))
    return Finding(Table.MID_MOVE, Verdict(actions=begun[0].actions), SURE)


def _nearest_outcome(befores: list[History], table: Row) -> Finding:
    slip = Slip(
        "wrong-row",
        say("The row is not what card {number} should leave.", number=befores[0].state.resolved + 1),
        topics.ONE_SWAP_A_STEP,
    )
    ways = [
        (before, runner, row) for before in befores for runner, row in outcomes(before.state).items() if row
    ]
    if not ways:  # The card must run off the track, so the row can be right only up to it.
        return verdicts.mistake(
            slip, table, befores[0].state.row, (*befores[0].actions, *verdicts.correcting(table))
        )
    before, runner, right = min(ways, key=lambda way: len(repair(table, way[2])))
    return verdicts.mistake(slip, table, right, verdicts.accepting(before, runner, table))


def _last_card_went_wrong(watch: Watch, table: Row) -> Finding | None:
    """The card was accepted while part of the row was hidden, and now that part can be seen."""
    state, before = watch.state, watch.trail[-2]
    runners = [runner for runner, row in outcomes(before).items() if row == state.row]
    found = slip_in(before, runners, table) if runners and same_pieces(table, state.row) else None
    if not found or (state.due and table in stages(state, state.runners)):
        return None
    return verdicts.mistake(found[0], table, state.row, verdicts.correcting(table))


def _before_the_card_is_down(watch: Watch, table: Row) -> Finding:
    state = watch.state
    if table in rows_ahead(state):
        return verdicts.pause(verdicts.turn_down(state.resolved))
    if table in stages(state, state.runners):
        might_fall = None in outcomes(state).values()
        return verdicts.who_was_it(state, PROMPT) if might_fall else verdicts.pause(prompt(state))
    if not watch.in_step:
        return verdicts.guide(verdicts.PUT_BACK, table, state.row)
    return verdicts.guide(
        verdicts.PUT_BACK, table, state.row, PATIENT if _knocked(table, state.row) else PROMPT
    )


def _knocked(table: Row, right: Row) -> bool:
    return not same_pieces(table, right) or len(repair(table, right)) >= KNOCKED


def _trick_went_wrong(state: State, trick: str, table: Row, course: Course) -> Finding:
    if can_produce(trick, state.row, table):
        return verdicts.pause(verdicts.turn_down(state.resolved))
    if not course.thorough:
        return verdicts.guide(verdicts.PUT_BACK, table, state.row, PATIENT)
    accept = (*verdicts.correcting(table), "arrange " + " ".join(table))
    return verdicts.mistake(
        Slip("wrong-trick", say("This trick cannot do that."), trick_rule(trick)), table, state.row, accept
    )


def route_forgotten(state: State, table: Row) -> Finding:
    return _route_mistake(state, table, Slip("route-forgotten", prompt(state), topics.ROUTES_AT_ENDS))


def _route_went_wrong(state: State, table: Row, laid: Laid) -> Finding:
    done = rules.apply(state, rules.choices(state)[0]).state.row
    if same_pieces(table, done) and not _knocked(table, done) and not laid.gone:
        return _route_mistake(
            state, table, Slip("wrong-route", say("That is not an end of the row."), topics.ROUTES_AT_ENDS)
        )
    return verdicts.guide(
        prompt(state),
        table,
        state.row if table != state.row and same_pieces(table, state.row) else done,
        PATIENT,
    )


def _route_mistake(state: State, table: Row, slip: Slip) -> Finding:
    ways = [History(state).then(action) for action in rules.choices(state)]
    nearest = min(ways, key=lambda way: (len(repair(table, way.state.row)), _distance(table, way.state.row)))
    accept = () if nearest.state.result else (*nearest.actions, *verdicts.correcting(table))
    return verdicts.mistake(slip, table, nearest.state.row, accept)


def _between_rounds(watch: Watch, table: Row, laid: Laid) -> Finding:
    state = watch.state
    if state.expects == "flip" and rules.apply(state, "flip").state.row != state.row:
        return verdicts.pause(prompt(state))  # The dragon's meal and the clear-up may come before the button.
    if state.expects == "whim" and (laid.cards or (watch.in_step and len(table) != len(state.row))):
        return verdicts.which_whim(state)
    return (
        _setting_out(watch, table)
        if state.expects == "whim"
        else verdicts.guide(verdicts.PUT_BACK, table, state.row, SURE)
    )


def _setting_out(watch: Watch, table: Row) -> Finding:
    state = watch.state
    if watch.in_step:
        return verdicts.guide(verdicts.PUT_BACK, table, state.row, SURE)
    text = (
        say("Lay out the starting row.") if state.round == 1 else say("Get the row ready for the new round.")
    )
    return verdicts.guide(text, table, state.row)


def _while_laying(watch: Watch, table: Row, laid: Laid, course: Course) -> Finding:
    state, accept = watch.state, verdicts.correcting(table)
    begun = len(laid.cards) > len(state.programme)
    if (
        len(laid.cards) >= state.playback_at
        and same_pieces(table, state.row)
        and (watch.in_step or laid.down)
    ):
        # The programme is full, so the row may have moved because playback has begun.
        if laying := [action for action in course.histories[-1].actions if action.startswith("play")]:
            return Finding(
                Table.MID_MOVE, Verdict(actions=tuple(laying[: state.playback_at - len(state.programme)]))
            )
        return verdicts.which_card(state, laid)
    if not state.programme and not (begun and watch.in_step):
        return (
            _first_card(watch, table, begun) if begun or not watch.in_step else _row_moved(watch, table, SURE)
        )
    if not watch.in_step and not begun:
        return verdicts.guide(verdicts.PUT_BACK, table, state.row)
    if _knocked(table, state.row) or _tricks_that_fit(state, table):
        return _row_moved(watch, table, PATIENT)
    return verdicts.mistake(
        Slip("moved-too-early", say("Something in the row has moved."), topics.ROW_RESTS),
        table,
        state.row,
        accept,
    )


def _tricks_that_fit(state: State, table: Row) -> list[str]:
    tricks = () if state.setup.tricks_in_programme else state.tricks_left
    return [trick for trick in tricks if can_produce(trick, state.row, table)]


def _row_moved(watch: Watch, table: Row, after: float) -> Finding:
    state = watch.state
    if not (tricks := _tricks_that_fit(state, table)):
        return verdicts.guide(verdicts.PUT_BACK, table, state.row, after)
    choices = [Choice(card_name(trick), (f"play {trick}", "arrange " + " ".join(table))) for trick in tricks]
    text = say("{player}, did you play your trick?", player=state.player)
    return verdicts.question(
        text, (*choices, *verdicts.table_is_right(verdicts.correcting(table))), SURE, Table.ASTRAY
    )


def _first_card(watch: Watch, table: Row, begun: bool) -> Finding:
    """Getting the row ready is a pause, until the round's first card is laid."""
    state, accept = watch.state, verdicts.correcting(table)
    if not begun:
        return _setting_out(watch, table)
    if state.round == 1 and same_pieces(table, state.row):
        try:
            starting_row(
                [
                    PRINCE + FORWARD if PIECE[card] == PRINCE and holds(table, MERLIN) else card
                    for card in table
                ]
            )
        except Malformed as fault:
            slip = Slip("wrong-start", say("The starting row is not right yet."), fault.phrase)
            return verdicts.mistake(slip, table, state.row, accept)
        if heeding_merlin(table) == table:
            return Finding(Table.AGREES, Verdict(actions=accept), SURE)
    last_round = next((each.row for each in reversed(watch.trail) if each.round < state.round), None)
    if table == last_round:
        rule = topics.DRAGON_EATS if holds(state.row, DRAGON) else topics.EXTRAS_LEAVE
        return verdicts.mistake(
            Slip("row-not-ready", say("The row is not ready for this round."), rule), table, state.row, accept
        )
    return _setting_out(watch, table)
