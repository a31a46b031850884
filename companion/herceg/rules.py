"""The rules as a state machine: one function for each verb of a record, and the order of a round.

Each takes the state and the action's words, appends what happens to `events`, and returns the new state.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from companion.core.game import Illegal, Malformed, Move
from companion.core.phrases import say, sentences
from companion.herceg import events as event
from companion.herceg.cards import (
    AGGRAVATORS,
    BLACK_KNIGHT,
    BLANKS,
    COMPETITORS,
    DRAGON,
    EASERS,
    GUESTS,
    PIECE,
    PRINCE,
    PROGRAMME_CARDS,
    ROUTE,
    ROUTES,
    STAR,
    TRICKS,
    WHIMSICAL,
)
from companion.herceg.events import Event
from companion.herceg.names import quoted, trick_rule
from companion.herceg.prompts import out_of_order
from companion.herceg.row import (
    ENDS,
    Row,
    at_end,
    heeding_merlin,
    leader,
    moved,
    parse_row,
    place_of,
    with_card,
    without,
    without_end,
)
from companion.herceg.running import carry_out
from companion.herceg.setup import HercegSetup
from companion.herceg.state import LAST_ROUND, Reason, State
from companion.herceg.tricks import arrangements, can_produce

ARRANGEMENTS_OFFERED = 40


def start(setup: HercegSetup) -> State:
    return _open_round(State(setup, heeding_merlin(setup.row), expects=None))


def apply(state: State, action: str) -> Move[State]:
    verb, *words = (action.casefold().split() if isinstance(action, str) else None) or [""]
    if verb not in _VERBS:
        raise Malformed(say("'{action}' is not an action of this game.", action=quoted(action)))
    if state.expects is None or verb not in (state.expects, "correct"):
        raise Illegal(out_of_order(state, verb))
    events: list[Event] = []
    after = _VERBS[verb](state, words, events)
    return Move(" ".join((verb, *words)), after, tuple(events))


def choices(state: State) -> tuple[str, ...]:
    return tuple(" ".join((state.expects or "", *words)) for words in _wordings(state))


def _wordings(state: State) -> Iterator[tuple[str, ...]]:
    """The words that may follow the verb that is due."""
    match state.expects:
        case "whim":
            yield from zip(state.whims_left)
        case "put":
            yield from zip(ENDS)
        case "take":
            yield from zip(ends_to_take_from(state))
        case "play":
            yield from zip((*state.setup.card_counts, *state.tricks_left))
        case "arrange" if state.trick:
            yield from islice(arrangements(state.trick, state.row), ARRANGEMENTS_OFFERED)
        case "resolve" if len(state.runners) > 1:
            yield from zip(state.runners)
        case "resolve" | "flip":
            yield ()


def ends_to_take_from(state: State) -> tuple[str, ...]:
    """Any route may go at a round's start, but only a blank at its end."""
    return tuple(end for end in ENDS if at_end(state.row, end) in (BLANKS if state.resolved else ROUTES))


def _whim(state: State, words: list[str], events: list[Event]) -> State:
    whim = " ".join(words)
    if whim not in EASERS + AGGRAVATORS:
        raise Malformed(say("'{whim}' is not one of the king's whims.", whim=quoted(whim)))
    if whim in state.earlier_whims + state.whims:
        raise Illegal(say("Each whim comes up only once in a game, and that one already has."))
    if whim not in state.whims_left:
        if whim in EASERS:
            raise Illegal(say("Now comes an aggravator, the kind of whim with a little monster."))
        raise Illegal(say("Now comes an easer, the kind of whim with a heart."))
    events.append(event.WhimDrawn(whim))
    state = replace(state, whims=(*state.whims, whim))
    if whim == "extra-route":
        return replace(state, expects="put")
    return _await_take(state) if whim == "fewer-routes" else _open_round(state)


def _put(state: State, words: list[str], events: list[Event]) -> State:
    end, card = _end(words), state.set_aside or STAR
    state = replace(state, row=with_card(state.row, end, card), set_aside=None)
    events.append(event.RoutePut(card, end, state.row))
    return _return_extra_route(state) if state.resolved else _open_round(state)


def _take(state: State, words: list[str], events: list[Event]) -> State:
    end = _end(words)
    if end not in ends_to_take_from(state):
        if state.resolved:
            raise Illegal(say("Only a blank route may be taken away. Take it from the other end."))
        raise Illegal(say("Only a route may be taken away. Take it from the other end."))
    card, row = at_end(state.row, end), without_end(state.row, end)
    events.append(event.RouteTaken(card, end, row))
    if state.resolved:
        return replace(state, row=row, expects="flip")
    return _open_round(replace(state, row=row, set_aside=card))


def _end(words: list[str]) -> str:
    end = " ".join(words)
    if end not in ENDS:
        raise Malformed(say("A route is added or taken at an end of the row: 'back' or 'finish'."))
    return end


def _play(state: State, words: list[str], events: list[Event]) -> State:
    card = " ".join(words)
    if card not in PROGRAMME_CARDS and card not in TRICKS:
        raise Malformed(say("'{card}' is not a programme card or a trick.", card=quoted(card)))
    events.append(event.CardLaid(state.player, card))
    next_seat = (state.seat + 1) % len(state.setup.players)
    if card in TRICKS:
        if not state.setup.tricks:
            raise Illegal(say("This game is played without trick cards."))
        if not state.tricks_left:
            raise Illegal(
                say("Everyone has one trick in a game, and {player} has used it.", player=state.player)
            )
        state = replace(state, tricks_spent=(*state.tricks_spent, state.seat))
        if not state.setup.tricks_in_programme:
            return replace(state, seat=next_seat, expects="arrange", trick=card)
    return _after_card(replace(state, seat=next_seat, programme=(*state.programme, card)))


def _resolve(state: State, words: list[str], events: list[Event]) -> State:
    runner = _runner(state, " ".join(words))
    row = carry_out(state.row, state.instruction(state.programme[state.resolved]), runner, events)
    if row is not None:
        return _after_card(replace(state, row=row, resolved=state.resolved + 1))
    fallen = next(each.runner for each in events if isinstance(each, event.RanOff))
    rows = [state.row, *event.rows_in(events)]
    return _lost(replace(state, row=rows[-1]), "off-track", fallen)


def _runner(state: State, named: str) -> str:
    runners = state.runners
    if named in runners and len(runners) > 1:
        return named
    if len(runners) > 1:
        raise Illegal(
            say("A black card is given to the prince, the knight, the courtier or the cook. Choose one.")
        )
    if named and runners == (BLACK_KNIGHT,):
        raise Illegal(say("The Black Knight carries out every black card, so nobody is chosen."))
    if named:
        raise Illegal(say("A runner is chosen only for a black card. This card's colour says who runs."))
    return runners[0]


def _arrange(state: State, words: list[str], events: list[Event]) -> State:
    row, trick = parse_row(words), state.trick
    assert trick is not None
    if not can_produce(trick, state.row, row):
        raise Illegal(sentences(say("This trick cannot do that."), trick_rule(trick)))
    events.append(event.Arranged(trick, row))
    return _after_card(
        replace(state, row=row, trick=None, resolved=state.resolved + state.setup.tricks_in_programme)
    )


def _flip(state: State, words: list[str], events: list[Event]) -> State:
    if words:
        raise Malformed(say("Nothing comes after the word 'flip'."))
    row, meal = dragon_eats(state.row, state.setup.dragon_steps, events)
    if meal in COMPETITORS:
        return _lost(replace(state, row=row), "eaten", meal)
    if state.round + 1 == LAST_ROUND and (plain := _without_extras(row, state.setup)) != row:
        row = plain
        events.append(event.ExtrasLeft(row))
    events.append(event.RoundBegan(state.round + 1))
    return _open_round(
        replace(
            state,
            row=row,
            round=state.round + 1,
            programme=(),
            resolved=0,
            whims=(),
            earlier_whims=state.earlier_whims + state.whims,
            earlier_cards=state.earlier_cards + state.programme,
        )
    )


def dragon_eats(row: Row, steps_first: bool, events: list[Event]) -> tuple[Row, str | None]:
    """The row after the meal, and the piece that was eaten."""
    place = place_of(row, DRAGON)
    if place is None:
        return row, None
    if steps_first and place + 1 < len(row):
        crossed, row = row[place + 1], moved(row, place, place + 1)
        events.append(event.Stepped(DRAGON, place, place + 1, crossed, row))
        place += 1
    if place + 1 == len(row):
        return row, None
    meal, row = row[place + 1], without(row, place + 1)
    events.append(event.DragonAte(meal, place + 1, row))
    return row, PIECE[meal]


def _without_extras(row: Row, setup: HercegSetup) -> Row:
    staying = (card for card in row if setup.route_for_guest or PIECE[card] not in GUESTS)
    return tuple(ROUTE if PIECE[card] in WHIMSICAL + GUESTS else card for card in staying)


def _correct(state: State, words: list[str], events: list[Event]) -> State:
    state = replace(state, row=heeding_merlin(parse_row(words)))
    events.append(event.RowCorrected(state.row))
    return _await_take(state) if state.expects == "take" else state


def _open_round(state: State) -> State:
    decks = state.setup.easers + state.setup.aggravators
    return replace(state, expects="whim" if state.round < LAST_ROUND and len(state.whims) < decks else "play")


def _after_card(state: State) -> State:
    """What is due once a card has been laid or carried out."""
    if len(state.programme) < state.playback_at:
        return state if state.expects == "play" else replace(state, expects="play")
    if state.resolved < len(state.programme):
        card = state.programme[state.resolved]
        if card in TRICKS:
            return replace(state, expects="arrange", trick=card)
        return state if state.expects == "resolve" else replace(state, expects="resolve")
    if state.prince_must_lead and leader(state.row) != PRINCE:
        return _lost(state, "prince-behind", leader(state.row))
    if state.round == LAST_ROUND:
        return replace(state, expects=None, result="won")
    return replace(state, expects="put") if state.set_aside else _return_extra_route(state)


def _return_extra_route(state: State) -> State:
    return _await_take(state) if "extra-route" in state.whims else replace(state, expects="flip")


def _await_take(state: State) -> State:
    if ends_to_take_from(state):
        return replace(state, expects="take")
    return _lost(state, "no-spare-route") if state.resolved else _open_round(state)


def _lost(state: State, reason: Reason, culprit: str | None = None) -> State:
    return replace(state, expects=None, result="lost", reason=reason, culprit=culprit)


_VERBS: dict[str, Callable[[State, list[str], list[Event]], State]] = {
    "whim": _whim,
    "put": _put,
    "take": _take,
    "play": _play,
    "resolve": _resolve,
    "arrange": _arrange,
    "flip": _flip,
    "correct": _correct,
}
