"""Carrying out the instruction of a yellow space or a ? card, one effect after another.

An effect that needs the players (a rival to choose, a die, something done by hand) suspends the
instruction. The effects still to do are then the race's `pending`, and the next action resumes them.
Each function here returns whether the rest of the instruction is still to be done.
"""

from companion.hazzard.board import Kind, Path
from companion.hazzard.driving import RoadTurn
from companion.hazzard.events import Instructed, NoSpaceAhead, Overshot, Why
from companion.hazzard.instructions import NEEDS_DIE, NEEDS_RIVAL, Do, Effect, Instruction
from companion.hazzard.ledger import BANK, Reason
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb


def obey(turn: RoadTurn, instruction: Instruction) -> None:
    turn.events.append(Instructed(turn.mover, instruction))
    _run(turn, instruction)


def resume(turn: RoadTurn, *, go_on: bool) -> None:
    """The first pending effect is done. Do the others, or drop them."""
    _run(turn, turn.pending[1:] if go_on and not turn.race_is_over else ())


def against(turn: RoadTurn, effect: Effect, rival: str) -> bool:
    """An effect that concerns one chosen player."""
    mover, there = turn.mover, turn.cars[rival]
    match effect.do:
        case Do.PAY_PLAYER:
            return turn.charge(mover, rival, effect.amount, Reason.INSTRUCTION)
        case Do.COLLECT_PLAYER:
            turn.charge(rival, mover, effect.amount, Reason.INSTRUCTION)
        case Do.POLICE_SEND:
            return _move_police(turn, Effect(Do.POLICE_GOTO, space=there))
        case Do.SWAP:
            turn.move(rival, (turn.cars[mover],), Why.SWAP)
            turn.move(mover, (there,), Why.SWAP)
            turn.arrive(rival)
            turn.arrive(mover)
        case Do.OTHER_FORWARD:
            _push(turn, rival, turn.board.forward(there, effect.amount), Why.FORWARD)
        case Do.OTHER_BACK:
            _push(turn, rival, turn.board.back(there, effect.amount), Why.BACK)
    return True


def with_die(turn: RoadTurn, effect: Effect, pips: int) -> bool:
    """An effect that moves the car by one more throw."""
    return _carry_out(turn, Effect(Do.FORWARD if effect.do == Do.THROW_FORWARD else Do.BACK, pips))


def _run(turn: RoadTurn, effects: Instruction) -> None:
    for done, effect in enumerate(effects):
        if verb := _awaited(turn, effect):
            turn.expects, turn.pending = verb, effects[done:]
            return
        if not _carry_out(turn, effect) or turn.race_is_over:
            break
    turn.call_police()


def _awaited(turn: RoadTurn, effect: Effect) -> Verb | None:
    if effect.do in NEEDS_RIVAL and len(turn.rivals) > 1:
        return Verb.CHOOSE
    if effect.do in NEEDS_DIE:
        return Verb.DIE
    return Verb.DONE if effect.do == Do.BY_HAND else None


def _carry_out(turn: RoadTurn, effect: Effect) -> bool:
    board, mover, amount = turn.board, turn.mover, effect.amount
    if effect.do in NEEDS_RIVAL:
        return against(turn, effect, turn.rivals[0])
    match effect.do:
        case Do.FORWARD:
            return turn.drive_forward(amount)
        case Do.BACK:
            return turn.drive(board.back(turn.cars[mover], amount), Why.BACK)
        case Do.GOTO:
            return turn.drive((effect.space,), Why.GOTO)
        case Do.GOTO_NEXT:
            if path := board.to_next(turn.cars[mover], Kind(effect.kind)):
                return turn.drive(path, Why.FORWARD)
            turn.events.append(NoSpaceAhead(mover))
        case Do.PAY:
            return turn.charge(mover, BANK, amount, Reason.INSTRUCTION)
        case Do.PAY_EACH:
            return all(turn.charge(mover, rival, amount, Reason.INSTRUCTION) for rival in turn.rivals)
        case Do.COLLECT_EACH:
            for rival in turn.rivals:
                turn.charge(rival, mover, amount, Reason.INSTRUCTION)
        case Do.POLICE_FORWARD | Do.POLICE_BACK | Do.POLICE_GOTO:
            return _move_police(turn, effect)
        case _:
            turn.follow(mover, effect)
    return True


def _push(turn: RoadTurn, rival: str, path: Path | None, why: Why) -> None:
    """Move another player's car. If its new space is taken, it backs up for free."""
    if path is None:
        turn.events.append(Overshot(rival))
        return
    turn.move(rival, path, why)
    if turn.arrive(rival) and turn.cars[rival] in turn.occupants(rival):
        turn.move(rival, turn.back_to_free(rival), Why.TOW)


def _move_police(turn: RoadTurn, effect: Effect) -> bool:
    """It keeps out of loops, stops at an end of the road, and fines where it stops."""
    path: Path = (effect.space,)
    board, why = turn.board, Why.GOTO
    if effect.do == Do.POLICE_FORWARD:
        steps = min(effect.amount, board.to_finish[turn.police])
        path, why = board.forward(turn.police, steps, loop=False) or (), Why.FORWARD
    elif effect.do == Do.POLICE_BACK:
        path, why = board.back(turn.police, effect.amount), Why.BACK
    if not path:
        return True
    turn.move(POLICE, path, why)
    return turn.fine_cars()
