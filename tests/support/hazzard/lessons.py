"""Which rules a family must know to make sense of a step, worked out from its task alone."""

from companion.hazzard import events, tasks
from companion.hazzard.ledger import Payment


def rules_needed(task, state):
    match task:
        case tasks.ThrowDice(_, 1) if state.expects == "throw":
            return {"start"}
        case tasks.ThrowDice(colour, 2):
            here = state.cars[colour]
            near_finish = state.board.to_finish[here] < 6 and not state.board[here].detour
            return {"turn"} | (
                {"loops"} if state.board[here].detour else {"finish"} if near_finish else set()
            )
        case tasks.MovePiece(leg, positions) if leg.why == "die":
            passing = {"pass-loop"} if any(state.board[space].detour for space in leg.path[:-1]) else set()
            return passing | ({"meet-police"} if ("police", leg.target) in positions else set())
        case tasks.MovePiece(leg):
            return {"tow": {"tow-back"}, "restart": {"restart"}, "queue": {"queue"}}.get(leg.why, set())
        case tasks.SteerPolice(steps):
            ends = [state.board.reach(state.police, steps, backward=way)[-1] for way in (False, True)]
            has_fork = len(state.police_options) > 2
            return {"police", "fine", *["police-loops"] * has_fork, *["police-ends"] * (not all(ends))}
        case tasks.DrawCard():
            return {"cards"}
        case events.Instructed(colour) if state.board[state.legs[0].target].kind == "yellow":
            return {"instructions"}
        case events.Overshot():
            return {"finish"}
        case Payment(str(), _, _, reason):
            return {"money", reason} - {"instruction"}
        case tasks.Celebrate():
            return {"points"}
    return set()
