"""The `correct` action: it makes the game follow the table, by setting spaces and balances."""

from companion.core.game import Illegal
from companion.core.phrases import say
from companion.hazzard.board import Kind
from companion.hazzard.driving import RoadTurn
from companion.hazzard.events import Corrected
from companion.hazzard.notation import split
from companion.hazzard.refusals import no_such_correction
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb

_KNOWN = "car COLOUR SPACE, police SPACE, police-move SPACE, money COLOUR N, misses COLOUR N, broke COLOUR"


def correct(turn: RoadTurn, words: str) -> str:
    """Make some corrections, separated by commas, and return them in their standard spelling."""
    spelt = [_correct_one(turn, part) for part in words.split(",")]
    if turn.expects == Verb.CARD and turn.board[turn.cars[turn.mover]].kind != Kind.QUESTION:
        turn.expects = Verb.POLICE
    if turn.mover in turn.finished:
        _drop_instruction(turn)
    if turn.expects == Verb.POLICE:
        turn.call_police()
    elif turn.expects == Verb.ROLL and turn.mover in turn.finished:
        turn.pass_turn()
    return ", ".join(spelt)


def _correct_one(turn: RoadTurn, words: str) -> str:
    if turn.race_is_over:
        raise Illegal(say("That ends the race, so nothing can be corrected after it."))
    what, rest = split(words)
    match what:
        case "money":
            spelt = turn.correct_money(rest)
        case "misses":
            spelt = turn.correct_misses(rest)
        case "broke":
            spelt = turn.penniless(rest)
            turn.send_for_money(spelt)
            if spelt == turn.mover:
                _drop_instruction(turn)
        case "car":
            colour, typed = turn.setup.take_colour(rest)
            _put_car(turn, colour, turn.board.require(typed))
            spelt = f"{colour} {turn.cars[colour]}"
        case "police":
            spelt = turn.police = turn.board.require(rest)
            _note_put(turn, POLICE, spelt)
        case "police-move":
            spelt = _count_as_police_move(turn, rest)
        case _:
            raise no_such_correction(words, _KNOWN)
    return f"{what} {spelt}"


def _put_car(turn: RoadTurn, colour: str, space: str) -> None:
    turn.cars[colour] = space
    _note_put(turn, colour, space)
    if space != turn.board.finish:
        turn.finished = tuple(placed for placed in turn.finished if placed != colour)
    elif colour not in turn.finished:
        turn.place(colour)


def _note_put(turn: RoadTurn, piece: str, space: str) -> None:
    turn.legs = tuple(leg for leg in turn.legs if leg.colour != piece)
    turn.events.append(Corrected(piece, space))


def _count_as_police_move(turn: RoadTurn, typed: str) -> str:
    if turn.expects != Verb.POLICE:
        raise Illegal(say("It is not the police car's turn to move."))
    if (space := turn.board.require(typed)) == turn.police:
        turn.leave_police(stuck=False)
    else:
        turn.patrol(space, None)
    return space


def _drop_instruction(turn: RoadTurn) -> None:
    """The mover has finished or was sent for money. What is being done by hand still waits for `done`."""
    turn.pending = turn.pending[:1]
    if turn.expects in (Verb.CARD, Verb.CHOOSE, Verb.DIE):
        turn.expects = Verb.POLICE
