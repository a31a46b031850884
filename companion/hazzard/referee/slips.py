"""Classify a misplaced piece as a named mistake (a `Slip`), and word the move that puts it right.

The piece's space is compared with the paths that the last actions should have taken it along.
"""

from companion.core.phrases import Phrase, say, say_n
from companion.core.verdicts import Mark, Slip
from companion.hazzard import rulebook
from companion.hazzard.board import Board
from companion.hazzard.events import Leg, Why
from companion.hazzard.names import move_words, piece_name, way_name
from companion.hazzard.referee.histories import History
from companion.hazzard.referee.observation import HazzardObservation
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race, Verb


def mark(state: Race, piece: str, observation: HazzardObservation) -> Mark:
    """A police car that has its move to make is sent to the nearest space where that can end."""
    source, target = observation.places.get(piece), state.pieces[piece]
    if piece == POLICE and source and state.police_options:
        target = min(state.police_options, key=lambda option: _distance(state.board, source, option))
    return Mark(piece, source, target)


def repair(board: Board, move: Mark) -> Phrase:
    way = way_name(board, None if move.source is None else str(move.source), str(move.target))
    return move_words(move.piece, way)


def _distance(board: Board, source: str, target: str) -> int:
    routes = (board.route(source, target), board.route(source, target, backward=True))
    return min((len(route) for route in routes if route is not None), default=len(board.spaces))


def name_slip(history: History, piece: str, observation: HazzardObservation) -> Slip:
    """What most likely put this piece, which is on the board, where it should not be."""
    state, at = history[-1].state, observation.places[piece]
    if piece == POLICE:
        return _police_slip(history, at)
    mid_turn = state.expects != Verb.ROLL
    if mid_turn and piece == state.turn:
        return _driving_slip(state, piece, at)
    # A car that stands part of the way along a recent move has stopped short, in this turn or the last.
    for step in reversed(history[-3:]):
        if any(at in (leg.source, *leg.path) for leg in step.state.legs if leg.colour == piece):
            return _driving_slip(step.state, piece, at)
    name = piece_name(piece)
    if piece == state.turn:
        return Slip(
            "no-roll", say("{piece} is on a space that no roll leads to.", piece=name), rulebook.DRIVE
        )
    mover_began_on = next((leg.source for leg in state.legs if leg.colour == state.turn), None)
    if mid_turn and mover_began_on and observation.places.get(state.player.colour) == mover_began_on:
        text = say("{piece} has moved, but it was {name} who rolled.", piece=name, name=state.player.name)
        return Slip("wrong-car", text, rulebook.TAKE_TURNS)
    return Slip("out-of-turn", say("{piece} has moved out of turn.", piece=name), rulebook.TAKE_TURNS)


def _police_slip(history: History, at: str) -> Slip:
    last = history[-1]
    has_moved = last.action.startswith(Verb.POLICE)
    turn = history[-2].state if has_moved else last.state
    if turn.expects != Verb.POLICE:
        return Slip("police-early", say("The police car has moved before its turn."), rulebook.CAR_FIRST)
    if at == turn.police:
        return Slip("police-forgotten", say("The police car has not moved yet."), rulebook.PATROL)
    if at in turn.police_options:
        text = say("The police car is not on the space that was chosen for it.")
        return Slip("police-elsewhere", text, rulebook.PATROL)
    text = say_n(
        "The police car has not gone exactly {n} space.",
        "The police car has not gone exactly {n} spaces.",
        turn.dice[1],
    )
    return Slip("police-miscounted", text, rulebook.PATROL)


def _driving_slip(turn: Race, colour: str, at: str) -> Slip:
    name, legs = piece_name(colour), [leg for leg in turn.legs if leg.colour == colour]
    if not legs and turn.board.forward(turn.cars[colour], turn.dice[0]) is None:
        text = say("{piece} has moved, but its number was too big.", piece=name)
        return Slip("finish-overshot", text, rulebook.EXACT_FINISH)
    for leg in reversed(legs):
        if slip := _unmade(leg, name) if at == leg.source else _wrong_road(turn.board, leg, at, name):
            return slip
    rule = rulebook.DRIVE if all(leg.why == Why.DIE for leg in legs) else _rule_of(legs[-1])
    return Slip("miscounted", say("{piece} has stopped on the wrong space.", piece=name), rule)


def _rule_of(leg: Leg) -> Phrase:
    if leg.why in (Why.RESTART, Why.QUEUE):
        return rulebook.RUN_OUT
    return {Why.DIE: rulebook.CAR_FIRST, Why.TOW: rulebook.TOW}.get(leg.why, rulebook.INSTRUCTIONS)


def _unmade(leg: Leg, name: Phrase) -> Slip:
    if leg.why == Why.DIE:
        slip, text = "car-forgotten", say("{piece} has not moved yet.", piece=name)
    elif leg.why == Why.TOW:
        slip, text = "tow-forgotten", say("{piece} has not been towed back.", piece=name)
    elif leg.why in (Why.RESTART, Why.QUEUE):
        slip, text = "money-forgotten", say("{piece} has not gone back for money.", piece=name)
    else:
        slip, text = "instruction-forgotten", say("{piece} has not followed its instruction.", piece=name)
    return Slip(slip, text, _rule_of(leg))


def _wrong_road(board: Board, leg: Leg, at: str, name: Phrase) -> Slip | None:
    if leg.why not in (Why.DIE, Why.FORWARD) or at in leg.path:
        return None
    steps = len(leg.path)
    if board[leg.source].detour and at in (board.forward(leg.source, steps, loop=False) or ()):
        return Slip("loop-skipped", say("{piece} has skipped the loop.", piece=name), rulebook.LOOP)
    for gone, passed in enumerate(leg.path[:-1], 1):
        if board[passed].detour and at in (board.forward(passed, steps - gone) or ()):
            return Slip(
                "loop-taken", say("{piece} has turned into the loop.", piece=name), rulebook.PASS_LOOP
            )
    return None
