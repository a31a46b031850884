"""Events, the ledger and the next thing to do, in words."""

from collections.abc import Iterator

from companion.core.game import Move, Remark, Standing
from companion.core.phrases import Phrase, say, say_n, sentences
from companion.hazzard import events
from companion.hazzard.board import Board
from companion.hazzard.events import Leg, Why
from companion.hazzard.ledger import BANK, Payment, Reason
from companion.hazzard.names import (
    instruction_words,
    patrol_name,
    piece_name,
    place_name,
    player_name,
    player_names,
    space_name,
    steps_name,
    way_name,
)
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Contest, Race, Tally, Verb
from companion.hazzard.tally import roller
from companion.hazzard.turn import State

_REASONS = {
    Reason.DEAL: say("starting money"),
    Reason.HAND_IN: say("end of the race"),
    Reason.TOW: say("a tow"),
    Reason.FINE: say("a police fine"),
    Reason.INSTRUCTION: say("a yellow space or ? card"),
    Reason.RESTART: say("starting again"),
    Reason.BANK_VISIT: say("a visit to the bank"),
    Reason.CORRECTION: say("a correction"),
}


def reason_words(reason: Reason) -> Phrase:
    return _REASONS[reason]


def payment_words(state: Contest, payment: Payment) -> Phrase:
    """A line of the ledger."""
    amount, why = payment.amount, reason_words(payment.reason)
    if payment.payer is BANK:
        name = player_name(state, payment.payee)
        return say("{name} gets ${amount} from the bank: {why}.", name=name, amount=amount, why=why)
    name = player_name(state, payment.payer)
    if not amount:
        return say("{name} has no money to pay with: {why}.", name=name, why=why)
    if payment.payee is BANK:
        return say("{name} pays the bank ${amount}: {why}.", name=name, amount=amount, why=why)
    payee = player_name(state, payment.payee)
    return say(
        "{name} pays ${amount} and {payee} gets it: {why}.", name=name, amount=amount, payee=payee, why=why
    )


def tell(before: Contest, move: Move[State]) -> Iterator[Remark]:
    state, by_device = move.state, before.turn is not None and before.player.device
    for event in move.events:
        if isinstance(event, Payment):
            if event.reason not in (Reason.DEAL, Reason.HAND_IN):
                yield Remark(payment_words(state, event), spoken=True)
        elif isinstance(state, Race) and (remark := _road_remark(state.board, event, by_device)):
            yield remark
        else:
            yield Remark(_order_words(state, event) or _fortune_words(state, event), spoken=True)
    if state.expects in (Verb.FLIP, None):
        yield Remark(headline(state), spoken=True)


def _order_words(state: Contest, event: object) -> Phrase | None:
    match event:
        case events.Threw(colour, pips):
            return say("{name} throws {pips}.", name=player_name(state, colour), pips=pips)
        case events.Tied(colours):
            return say("{names} are tied, and throw again.", names=player_names(state, colours))
        case events.LinedUp(race, order):
            return say("Race {race}. The order is {names}.", race=race, names=player_names(state, order))
        case events.Rolled(colour, car, police):
            name = player_name(state, colour)
            return say("{name} rolls: car {car}, police {police}.", name=name, car=car, police=police)
        case events.Skipped(colour, turns):
            name = player_name(state, colour)
            return say_n("{name} misses {n} turn.", "{name} misses {n} turns.", turns, name=name)
    return None


def _fortune_words(state: Contest, event: object) -> Phrase:
    assert isinstance(event, events.Instructed | events.RanOut | events.Placed)
    name = player_name(state, event.colour)
    if isinstance(event, events.Instructed):
        board = state.board if isinstance(state, Race) else None
        return say(
            "{name}: {instruction}", name=name, instruction=instruction_words(event.instruction, board)
        )
    if isinstance(event, events.Placed):
        return say("{name}: {place}!", name=name, place=place_name(event.place))
    if event.before_bank:
        return say("{name} has run out of money, and goes back to START.", name=name)
    return say("{name} has run out of money, and goes back to queue at the bank.", name=name)


def _road_remark(board: Board, event: object, by_device: bool) -> Remark | None:
    match event:
        case Leg(why=Why.TOW):
            way = steps_name(len(event.path), backward=True)
            return Remark(
                say("{piece} is towed {way}.", piece=piece_name(event.colour), way=way), spoken=True
            )
        case Leg():
            return _going(event.colour, _leg_way(board, event), by_device)
        case events.Overshot(colour):
            phrase = say("{piece} stays: the finish needs the exact number.", piece=piece_name(colour))
            return Remark(phrase, spoken=True)
        case events.Reshuffled():
            return Remark(say("That was the last ? card. Shuffle them all."), spoken=True)
        case events.Patrolled(source, target, steps):
            way = patrol_name(board, source, target, steps) if steps else way_name(board, source, target)
            return _going(POLICE, way, by_device)
        case events.PoliceStayed(stuck=True):
            return Remark(say("The police car has nowhere to go, so it stays."), spoken=True)
        case events.PoliceStayed():
            return Remark(say("The police car stays where it is."))
        case events.Corrected(piece, space):
            where = space_name(board, space)
            return Remark(say("{piece} is now here: {space}.", piece=piece_name(piece), space=where))
    return None


def _going(piece: str, way: Phrase, by_device: bool) -> Remark:
    """The device has no hands, so it asks."""
    if by_device:
        return Remark(repair_words(piece, way), spoken=True)
    return Remark(say("{piece} goes {way}.", piece=piece_name(piece), way=way))


def repair_words(piece: str, way: Phrase) -> Phrase:
    return say("{piece}: move it {way}.", piece=piece_name(piece), way=way)


def _leg_way(board: Board, leg: Leg) -> Phrase:
    if leg.why in (Why.GOTO, Why.RESTART, Why.QUEUE) or not leg.path:
        return way_name(board, None, leg.target)
    steps = steps_name(len(leg.path), backward=leg.why == Why.BACK)
    return (
        say("{steps}, by the loop", steps=steps)
        if leg.why != Why.BACK and board[leg.source].detour
        else steps
    )


def headline(state: Contest) -> Phrase:
    if state.expects is None:
        names = player_names(state, state.winners)
        if len(state.winners) > 1:
            return say("{names} share the win!", names=names)
        return say("{name} wins!", name=names)
    if state.expects == Verb.FLIP:
        return say("{name} wins race {race}.", name=player_name(state, state.finished[0]), race=state.race)
    return say("Race {race} of {races}", race=state.race, races=state.setup.races)


def standing(state: Contest) -> Standing:
    ranked = sorted(state.drivers, key=lambda driver: -driver.points)
    return Standing(
        headline(state),
        tuple(player.name for player in state.setup.players),
        tuple((player_name(state, driver.colour), driver.points) for driver in ranked),
    )


def race_prompt(state: Race) -> Phrase:
    draws_for_itself = state.expects == Verb.CARD and state.player.device and state.board.cards
    if state.expects not in (Verb.CARD, Verb.POLICE) or draws_for_itself:
        return _prompt(state, state.turn)
    name, steps = state.player.name, state.dice[1]
    if state.expects == Verb.CARD:
        if state.player.device:
            return say("{name} needs a ? card. Please draw one.", name=name)
        return say("{name}, draw a ? card and tap what it says.", name=name)
    if state.player.device:
        return say("{name} is choosing where the police car goes.", name=name)
    if _must_drive(state):
        return say_n(
            "{name}, move your car, then the police car {n} space.",
            "{name}, move your car, then the police car {n} spaces.",
            steps,
            name=name,
        )
    return say_n(
        "{name}, move the police car {n} space.", "{name}, move the police car {n} spaces.", steps, name=name
    )


def _must_drive(state: Race) -> bool:
    way = [leg for leg in state.legs if leg.colour == state.turn]
    return bool(way) and way[0].source != way[-1].target


def tally_prompt(state: Tally) -> Phrase:
    if state.broke:
        return say(
            "{name} has no money left. Was that before the bank?", name=player_name(state, state.broke)
        )
    return _prompt(state, roller(state))


def _prompt(state: Contest, colour: str | None) -> Phrase:
    if state.expects is None:
        return headline(state)
    if state.expects == Verb.FLIP:
        return sentences(headline(state), say("Start the next race when you are ready."))
    player = state.setup.player(colour)
    if player.device:
        return say("{name} is playing.", name=player.name)
    if state.expects == Verb.THROW:
        return say("{name}, throw one die to see who starts.", name=player.name)
    return say("{name}, roll the dice.", name=player.name)
