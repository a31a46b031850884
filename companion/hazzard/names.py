"""Pieces, moves and instructions in words. A short move is told in steps, a long one by a landmark."""

from companion.core.phrases import Listing, Phrase, listing, say, say_n, sentences
from companion.hazzard.board import Board, Path
from companion.hazzard.events import Leg, Why
from companion.hazzard.instructions import Do, Effect, Instruction, Penalty
from companion.hazzard.places import destination_name
from companion.hazzard.setup import POLICE, colour_name
from companion.hazzard.state import Contest

_FARTHEST_COUNT = 12  # Beyond this many steps a space's name is more help than counting.
_PLACES = (say("first place"), say("second place"), say("third place"), say("fourth place"))
_PLAIN_EFFECTS = {
    "goto-next question": say("Go to the next ? space."),
    "goto-next yellow": say("Go to the next yellow space."),
    "goto-next blue": say("Go to the next blue space."),
    f"{Do.KEEP} {Penalty.FINE}": say("Keep this card: it lets you off one fine."),
    f"{Do.KEEP} {Penalty.MISS}": say("Keep this card: it lets you off one missed turn."),
    Do.THROW_FORWARD: say("Throw a die and go forward that far."),
    Do.THROW_BACK: say("Throw a die and go back that far."),
    Do.SWAP: say("Swap places with another car."),
    Do.POLICE_SEND: say("Send the police car to another car."),
    Do.AGAIN: say("Take another turn."),
    Do.BY_HAND: say("Do what it says by hand."),
    Do.NOTHING: say("Nothing happens."),
}


def piece_name(piece: str) -> Phrase:
    """A car by its colour, or the police car, to begin a sentence with."""
    return say("The police car") if piece == POLICE else say("The {colour} car", colour=colour_name(piece))


def player_name(state: Contest, colour: str | None) -> str:
    return state.setup.player(colour).name


def player_names(state: Contest, colours: tuple[str, ...]) -> Listing:
    return listing(player_name(state, colour) for colour in colours)


def place_name(place: int) -> Phrase:
    """Counting from 1."""
    return _PLACES[place - 1]


def steps_name(steps: int, *, backward: bool = False) -> Phrase:
    if backward:
        return say_n("{n} space back", "{n} spaces back", steps)
    return say_n("{n} space forward", "{n} spaces forward", steps)


def way_name(board: Board, source: str | None, target: str) -> Phrase:
    """How to get from one space to another: "2 spaces back", or "to START"."""
    if source is not None and source != target and not board.holds_many(target):
        routes = [(board.route(source, target, backward=backward), backward) for backward in (False, True)]
        near = [
            (len(path), backward, path) for path, backward in routes if path and len(path) <= _FARTHEST_COUNT
        ]
        if near:
            _, backward, path = min(near)
            return _path_name(board, source, path, backward)
    return destination_name(board, target)


def patrol_name(board: Board, source: str, target: str, steps: int) -> Phrase:
    """One of the police car's options, counted as its die says even where there is a shorter way."""
    backward = board.is_backward(source, target, steps)
    return _path_name(board, source, board.patrol_path(source, target, steps), backward)


def leg_name(board: Board, leg: Leg) -> Phrase:
    """A move in steps, or by its destination if it is a jump or too long to count."""
    if leg.why in (Why.GOTO, Why.SWAP, Why.RESTART, Why.QUEUE) or len(leg.path) > _FARTHEST_COUNT:
        return destination_name(board, leg.target)
    backward = leg.why in (Why.BACK, Why.TOW)
    steps = steps_name(len(leg.path), backward=backward)
    by_loop = not backward and leg.path[:1] == (board[leg.source].detour,)
    return say("{steps}, by the loop", steps=steps) if by_loop else steps


def move_words(piece: str, way: Phrase) -> Phrase:
    if piece == POLICE:
        return say("Move the police car {way}.", way=way)
    return say("Move the {colour} car {way}.", colour=colour_name(piece), way=way)


def _path_name(board: Board, source: str, path: Path, backward: bool) -> Phrase:
    steps = steps_name(len(path), backward=backward)
    if board.turns_off(source, path):
        in_loop = any(space in loop for loop in board.loops for space in path)
        return (
            say("{steps}, by the loop", steps=steps)
            if in_loop
            else say("{steps}, by the side road", steps=steps)
        )
    return steps


def instruction_words(instruction: Instruction, board: Board | None = None) -> Phrase:
    """Whole sentences. Without the board, a `goto` points to the space marked on the screen."""
    return sentences(*(_effect_words(effect, board) for effect in instruction))


def _effect_words(effect: Effect, board: Board | None) -> Phrase:
    amount = effect.amount
    if effect.space:
        way = destination_name(board, effect.space) if board else say("to the marked space")
    else:
        way = steps_name(amount, backward=effect.do in (Do.BACK, Do.OTHER_BACK, Do.POLICE_BACK))
    match effect.do:
        case Do.FORWARD | Do.BACK | Do.GOTO:
            return say("Go {way}.", way=way)
        case Do.OTHER_FORWARD | Do.OTHER_BACK:
            return say("Move another car {way}.", way=way)
        case Do.POLICE_FORWARD | Do.POLICE_BACK | Do.POLICE_GOTO:
            return move_words(POLICE, way)
        case Do.PAY:
            return say("Pay ${amount}.", amount=amount)
        case Do.COLLECT:
            return say("Collect ${amount}.", amount=amount)
        case Do.PAY_EACH:
            return say("Pay each player ${amount}.", amount=amount)
        case Do.COLLECT_EACH:
            return say("Collect ${amount} from each player.", amount=amount)
        case Do.PAY_PLAYER:
            return say("Pay one player ${amount}.", amount=amount)
        case Do.COLLECT_PLAYER:
            return say("Collect ${amount} from one player.", amount=amount)
        case Do.MISS:
            return say_n("Miss {n} turn.", "Miss {n} turns.", amount)
    return _PLAIN_EFFECTS[str(effect)]
