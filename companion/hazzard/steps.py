"""The steps for the table: each event of the rules as one thing to do or to know, and what is due next."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from companion.core.game import Move
from companion.core.phrases import Phrase, say, say_n, sentences
from companion.core.steps import Cue, TableStep
from companion.hazzard import events, prompts, tasks
from companion.hazzard.board import Board, Kind
from companion.hazzard.events import Leg, Why
from companion.hazzard.instructions import Do, Effect, Penalty
from companion.hazzard.ledger import BANK, Payment, Reason
from companion.hazzard.names import (
    instruction_words,
    leg_name,
    move_words,
    patrol_name,
    piece_name,
    place_name,
    player_name,
    player_names,
    steps_name,
    way_name,
)
from companion.hazzard.notation import FACES
from companion.hazzard.places import space_name
from companion.hazzard.setup import POLICE, STARTING_MONEY
from companion.hazzard.state import Contest, Race, Tally, Verb
from companion.hazzard.tally import roller
from vision.readings import PawnsReading, Reading

_MOST_READ_OUT = 2  # Effects. A longer instruction is told only step by step.
_LEG_TITLES = {Why.TOW: say("That space is taken"), Why.SWAP: say("Swap places")}
_PAYMENT_TITLES = {Reason.TOW: say("A tow!"), Reason.FINE: say("Caught by the police!")}
_TOW_RULES = ("tow-back", "tow-occupant")  # A game's tutorial has only the one that holds in it.
_PAYMENT_RULES = {Reason.TOW: ("tow", "money"), Reason.FINE: ("fine", "money")}
_DUE_RULES = {
    Verb.THROW: ("start",),
    Verb.ROLL: ("turn",),
    Verb.CARD: ("cards",),
    Verb.POLICE: ("police", "fine", "police-move"),
    Verb.DONE: ("by-hand",),
    Verb.BROKE: ("restart", "queue"),
}


def stands_on(places: Mapping[str, str], *, or_off_board: bool = False) -> Callable[[Reading], bool]:
    """A test of a reading: each of these pieces is surely on its space, or on any if that is ""."""

    def is_done(reading: Reading) -> bool:
        pawns = reading.pawns if isinstance(reading, PawnsReading) else {}
        seen = {piece: pawn.space for piece, pawn in pawns.items() if pawn.sure}
        return all(
            piece in seen and (space in ("", seen[piece]) if seen[piece] else or_off_board)
            for piece, space in places.items()
        )

    return is_done


def steps_after(before: Contest, move: Move[Any]) -> list[TableStep]:
    """What to do on the table so that it matches the state after the move."""
    state: Contest = move.state
    road = _Road(before, state) if isinstance(before, Race) and isinstance(state, Race) else None
    steps: list[TableStep] = []
    for event in move.events:
        if isinstance(event, events.StoppedEarly):  # The podium shows the places that follow.
            break
        steps += _common_steps(state, event)
        steps += road.steps(event) if road else _tally_steps(state, event)
    return steps


def steps_due(state: Contest) -> list[TableStep]:
    """The one thing that leads to the next action."""
    rules = _DUE_RULES.get(state.expects, ()) if state.expects else ()
    text = prompts.prompt(state)
    if state.turn is None:
        winners = state.winners or state.finished[:1]
        return [TableStep(text, tasks.Celebrate(winners), ("points",), cue=Cue.CHEER)]
    task: object = tasks.ThrowDice(state.turn, 2 if state.expects == Verb.ROLL else 1)
    if isinstance(state, Tally):
        if state.broke:
            task = events.RanOut(state.broke, before_bank=True)
        elif state.in_race:
            task, rules = tasks.ThrowDice(roller(state) or state.turn, 2), (*rules, "police", "tally")
    elif isinstance(state, Race):
        if state.expects == Verb.CARD:
            task = tasks.DrawCard(state.turn)
        elif state.expects == Verb.POLICE:
            task, rules = tasks.SteerPolice(state.dice[1]), (*rules, *_patrol_rules(state))
        elif state.pending and state.expects != Verb.DIE:
            task = tasks.Decide(state.turn, state.pending[0])
        elif state.expects == Verb.ROLL:
            rules += _rules_ahead(state.board, state.cars[state.turn])
    return [TableStep(text, task, rules)]


def _patrol_rules(state: Race) -> Iterator[str]:
    """The rules that explain why the police car has more ways to go than two, or fewer."""
    ways = [state.board.is_backward(state.police, space, state.dice[1]) for space in state.police_options]
    if len(ways) > len(set(ways)):
        yield "police-loops"
    if len(set(ways)) == 1:
        yield "police-ends"


def _rules_ahead(board: Board, space: str) -> tuple[str, ...]:
    """The rules that the next roll from this space may need."""
    loop = ("loops",) if board[space].detour else ()
    return loop if board.forward(space, FACES[-1]) else (*loop, "finish")


def _common_steps(state: Contest, event: object) -> Iterator[TableStep]:
    """For the events that are the same with a board and without."""
    name = player_name(state, colour) if (colour := getattr(event, "colour", POLICE)) != POLICE else ""
    match event:
        case Payment() if event.reason not in (Reason.DEAL, Reason.HAND_IN):
            yield _payment_step(state, event)
        case events.Threw(pips=pips):
            yield TableStep(say("{name} threw {pips}.", name=name, pips=pips), event)
        case events.Tied(colours):
            yield TableStep(say("A tie! {names} throw again.", names=player_names(state, colours)), event)
        case events.LinedUp():
            text = say("Everyone starts with ${amount} and no cards.", amount=STARTING_MONEY)
            yield TableStep(text, tasks.DealMoney(STARTING_MONEY), essential=True, cue=Cue.MONEY)
        case events.MustMiss(turns=turns):
            text = say_n("{name} will miss {n} turn.", "{name} will miss {n} turns.", turns, name=name)
            yield TableStep(text, event, cue=Cue.OOPS)
        case events.Skipped():
            yield TableStep(say("{name} has to sit this turn out.", name=name), event)
        case events.GoesAgain():
            yield TableStep(say("{name} gets another turn after this one.", name=name), event)
        case events.KeptCard():
            text = say("{name}, keep this card in front of you.", name=name)
            yield TableStep(text, event, ("keep",), essential=True, cue=Cue.CARD)
        case events.LetOff(penalty=penalty):
            text = (
                say("{name}, hand in your card: you pay no fine!", name=name)
                if penalty == Penalty.FINE
                else say("{name}, hand in your card: it saves you a turn!", name=name)
            )
            yield TableStep(text, event, essential=True, cue=Cue.CARD)
        case events.RanOut(before_bank=before_bank):
            text = (
                say("{name} has run out of money, and must start again.", name=name)
                if before_bank
                else say("{name} has run out of money, and must visit the bank.", name=name)
            )
            rules = ("restart",) if before_bank else ("queue", "bank-pays")
            yield TableStep(text, event, rules, essential=True, cue=Cue.OOPS)
        case events.Placed(place=place):
            yield TableStep(
                say("{name} takes {place}!", name=name, place=place_name(place)), event, cue=Cue.CHEER
            )


def _payment_step(state: Contest, payment: Payment) -> TableStep:
    amount, name = payment.amount, player_name(state, payment.payer or payment.payee)
    if payment.payer is BANK:
        text = say("{name}, take ${amount} from the bank.", name=name, amount=amount)
    elif not amount:
        text = say("{name} has no money to pay with.", name=name)
    elif payment.payee is BANK:
        text = say("{name}, pay the bank ${amount}.", name=name, amount=amount)
    else:
        payee = player_name(state, payment.payee)
        text = say("{name}, give {payee} ${amount}.", name=name, payee=payee, amount=amount)
    if payment.reason == Reason.CORRECTION:  # The notes on the table are right already.
        balance = state.driver(payment.payer or payment.payee or "").money
        return TableStep(say("{name} now has ${amount}.", name=name, amount=balance), payment)
    rules = _PAYMENT_RULES.get(payment.reason, () if payment.payer is BANK else ("money",))
    cue = Cue.SIREN if payment.reason == Reason.FINE else Cue.MONEY
    return TableStep(
        text, payment, rules, essential=bool(amount), cue=cue, title=_PAYMENT_TITLES.get(payment.reason)
    )


def _tally_steps(state: Contest, event: object) -> Iterator[TableStep]:
    """Without a board, a move can only be counted out."""
    match event:
        case events.LinedUp(order=order):
            text = say("Line up in this order: {names}.", names=player_names(state, order))
            yield TableStep(text, tasks.PlacePieces(tuple((colour, "") for colour in order)))
        case events.Rolled(colour, car, police):
            text = say("{name}, move your car {way}.", name=player_name(state, colour), way=steps_name(car))
            yield TableStep(text, tasks.CountSpaces(colour, car), cue=Cue.MOVE)
            yield TableStep(prompts.police_prompt(state, police), tasks.SteerPolice(police))
        case Payment(payer=str(payer), payee=str(payee), reason=Reason.TOW):
            towed = payee if state.setup.house.tow_occupant else payer
            if towed == payee or state.expects != Verb.BROKE:
                text = move_words(towed, say("back to the first free space"))
                yield TableStep(text, tasks.CountSpaces(towed), _TOW_RULES, essential=True, cue=Cue.MOVE)
        case events.RanOut(colour, before_bank):
            way = say("to START") if before_bank else say("to the last free space before the bank")
            yield TableStep(move_words(colour, way), tasks.CountSpaces(colour), essential=True, cue=Cue.MOVE)


class _Road:
    """Makes the steps that need a board. It is given a move's events in order, and tracks the pieces."""

    def __init__(self, before: Race, after: Race) -> None:
        self._before, self._after, self._board = before, after, after.board
        self._positions = before.cars | {POLICE: before.police}

    def steps(self, event: object) -> Iterator[TableStep]:
        board = self._board
        match event:
            case Leg() if event.target != event.source or len(event.path) > 1:
                yield self._leg_step(event)
            case events.Patrolled():
                yield self._patrol_step(event)
            case events.LinedUp():
                pieces = {colour: self._after.cars[colour] for colour in event.order} | {POLICE: board.police}
                text = say("Line up the cars like this. {name} starts.", name=self._after.player.name)
                task = tasks.PlacePieces(tuple(pieces.items()))
                yield TableStep(text, task, is_done=stands_on(pieces), skip_if_done=True, cue=Cue.MOVE)
            case events.Instructed():
                yield from self._instruction_steps(event)
            case events.Overshot(colour):
                text = say("{piece} stays: the finish needs the exact number.", piece=piece_name(colour))
                yield TableStep(text, event, ("finish",), cue=Cue.OOPS)
            case events.NoSpaceAhead(colour):
                yield TableStep(
                    say("{piece} stays: no such space lies ahead.", piece=piece_name(colour)), event
                )
            case events.Reshuffled():
                text = say("If no ? cards are left, shuffle the used ones.")
                yield TableStep(text, event, essential=True, cue=Cue.CARD)
            case events.PoliceStayed(stuck=True):
                yield TableStep(say("The police car has nowhere to go, so it stays."), event)
            case events.Corrected(piece, space):
                self._positions[piece] = space
                text = say(
                    "{piece} is now here: {space}.", piece=piece_name(piece), space=space_name(board, space)
                )
                yield TableStep(
                    text,
                    tasks.PlacePieces(((piece, space),)),
                    is_done=stands_on({piece: space}),
                    skip_if_done=True,
                )

    def _patrol_step(self, patrol: events.Patrolled) -> TableStep:
        board, source, target, steps = self._board, patrol.source, patrol.target, patrol.steps
        if steps is None:
            leg, way = Leg(POLICE, source, (target,), Why.GOTO), way_name(board, source, target)
        else:
            why = Why.BACK if board.is_backward(source, target, steps) else Why.FORWARD
            leg = Leg(POLICE, source, board.patrol_path(source, target, steps), why)
            way = patrol_name(board, source, target, steps)
        return self._move_step(leg, move_words(POLICE, way))

    def _instruction_steps(self, event: events.Instructed) -> Iterator[TableStep]:
        """What players can read is not read out: its steps follow, and they would do it twice."""
        instruction = event.instruction
        is_short = len(instruction) <= _MOST_READ_OUT
        text = instruction_words(instruction, self._board) if is_short else say("Do these one by one.")
        is_idle = instruction == (Effect(Do.NOTHING),)
        if self._before.expects != Verb.CARD:
            yellow = say("A yellow space!")
            yield TableStep(sentences(yellow, text) if is_idle else yellow, event, ("instructions",))
        elif self._before.player.device or is_idle:
            yield TableStep(text, event, cue=Cue.CARD, title=say("The card says"))

    def _leg_step(self, leg: Leg) -> TableStep:
        way, player = leg_name(self._board, leg), self._before.player
        own = leg.colour == player.colour and not player.device
        text = (
            say("{name}, move your car {way}.", name=player.name, way=way)
            if own
            else move_words(leg.colour, way)
        )
        rules: tuple[str, ...] = ()
        if leg.why == Why.TOW:
            rules = _TOW_RULES
        elif leg.why == Why.DIE and any(
            self._board[space].kind == Kind.BLUE for space in (leg.source, *leg.path[:-1])
        ):
            rules = ("loops",) if self._board[leg.source].detour else ("pass-loop",)
        if leg.why == Why.DIE and leg.target == self._positions[POLICE]:
            rules += ("meet-police",)
        step = self._move_step(leg, text)
        return replace(step, rules=rules, essential=leg.why != Why.DIE, title=_LEG_TITLES.get(leg.why))

    def _move_step(self, leg: Leg, text: Phrase) -> TableStep:
        piece, task = leg.colour, tasks.MovePiece(leg, tuple(self._positions.items()))
        self._positions[piece] = leg.target
        began_on = self._before.cars.get(piece, self._before.police)
        # A piece that ends where it began may not be moved at all, and the camera must not wait for that.
        returns = began_on == self._after.cars.get(piece, self._after.police)
        finishes = piece != POLICE and leg.target == self._board.finish
        is_done = None if returns else stands_on({piece: leg.target}, or_off_board=finishes)
        return TableStep(text, task, is_done=is_done, cue=Cue.MOVE, skip_if_done=leg.target != began_on)
