"""Pieces, spaces and instructions in words. Children know no ids, so ways are told in steps."""

from companion.core.phrases import Listing, Phrase, listing, say, say_as, say_n, sentences
from companion.hazzard.board import Board, Path
from companion.hazzard.instructions import Do, Effect, Instruction
from companion.hazzard.setup import POLICE, colour_name
from companion.hazzard.state import Contest

_FARTHEST_COUNT = 12  # Beyond this many steps a space's name is more help than counting.
_PLACES = (say("first place"), say("second place"), say("third place"), say("fourth place"))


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


def space_name(board: Board, space: str) -> Phrase:
    """A landmark, or a count from the start of the road or of a loop."""
    if space == board.start:
        return say_as("space", "START")
    if space == board.finish:
        return say_as("space", "the finish")
    if space == board.bank:
        return say("the bank's entrance")
    if space in board.main_road:
        return say("space {number}", number=board.main_road.index(space))
    for number, loop in enumerate(board.loops, 1):
        if space in loop:
            return say("space {number} of loop {loop}", number=loop.index(space) + 1, loop=number)
    return say("the side road '{space}'", space=space)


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
    return say("to {space}", space=space_name(board, target))


def patrol_name(board: Board, source: str, target: str, steps: int) -> Phrase:
    """One of the police car's options, counted as its die says even where there is a shorter way."""
    backward = target not in board.reach(source, steps)[-1]
    links, layers = board.exits if backward else board.entries, board.reach(source, steps, backward=backward)
    path = [target]
    for layer in reversed(layers[1:-1]):
        path.append(
            min((space for space in links[path[-1]] if space in layer), key=board.to_finish.__getitem__)
        )
    return _path_name(board, source, tuple(reversed(path)), backward)


def _path_name(board: Board, source: str, path: Path, backward: bool) -> Phrase:
    steps = steps_name(len(path), backward=backward)
    aside = [space not in board.main_road for space in (source, *path)]
    if False in aside and True in aside[aside.index(False) :]:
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
    match effect.do:
        case Do.FORWARD | Do.BACK:
            return say("Go {way}.", way=steps_name(effect.amount, backward=effect.do == Do.BACK))
        case Do.GOTO if board:
            return say("Go {way}.", way=way_name(board, None, effect.space))
        case Do.GOTO:
            return say("Go to the marked space.")
        case Do.PAY:
            return say("Pay ${amount}.", amount=effect.amount)
        case Do.COLLECT:
            return say("Collect ${amount}.", amount=effect.amount)
        case Do.MISS:
            return say_n("Miss {n} turn.", "Miss {n} turns.", effect.amount)
        case Do.AGAIN:
            return say("Take another turn.")
    return say("Nothing happens.")
