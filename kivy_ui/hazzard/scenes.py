"""Build the `BoardScene` to draw: the pieces as the steps so far have left them, or the referee's marks."""

from collections.abc import Sequence

from companion.core.game import Move
from companion.core.verdicts import Status
from companion.hazzard import tasks
from companion.hazzard.events import Leg, Patrolled
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race
from companion.session.view import View
from kivy_ui.hazzard.board import BoardScene
from kivy_ui.widgets.theme import BLUE, RED

_DUE_TASKS = tasks.ThrowDice, tasks.DrawCard, tasks.SteerPolice, tasks.Decide


def pieces_of(state: Race) -> dict[str, str]:
    """Every piece's space, the placed cars' too."""
    return state.cars | {POLICE: state.police}


def marked_spaces(view: View) -> frozenset[str]:
    marks = view.verdict.marks if view.verdict else ()
    spaces = (space for mark in marks for space in (mark.source, mark.target))
    return frozenset(str(space) for space in spaces if space in view.state.board)


def scene_of(view: View, task: object, moves: Sequence[Move[Race]]) -> BoardScene:
    """`task` is that of the step on show. There is none while the referee speaks instead."""
    state: Race = view.state
    pieces, verdict = pieces_of(state), view.verdict
    if verdict and verdict.marks:
        seen = {mark.piece: str(mark.source) for mark in verdict.marks if mark.source in state.board}
        shade = RED if verdict.status is Status.MISTAKE else BLUE
        return BoardScene(pieces | seen, marks=verdict.marks, mark_colour=shade)
    guessed = _guessed_pieces(view, moves)
    if isinstance(task, tasks.MovePiece):
        return BoardScene(dict(task.positions), (task.leg,), task.leg.colour, guessed=guessed)
    if task and view.steps.waiting and not isinstance(task, tasks.PlacePieces):
        return BoardScene(_told_so_far(view), guessed=guessed)
    on_turn = POLICE if state.police_options else state.turn
    return BoardScene(pieces, (), on_turn, state.police_options, guessed)


def _told_so_far(view: View) -> dict[str, str]:
    """The game is ahead of the table while steps are waiting, and the board must not give them away."""
    for step in reversed(view.steps.earlier):
        if isinstance(step.task, tasks.MovePiece):
            return dict(step.task.positions) | {step.task.leg.colour: step.task.leg.target}
        if isinstance(step.task, tasks.PlacePieces):
            return pieces_of(view.state)
        if isinstance(step.task, _DUE_TASKS):
            break
    return pieces_of(view.before or view.state)


def _guessed_pieces(view: View, moves: Sequence[Move[Race]]) -> frozenset[str]:
    """Those whose latest move rests on a guess that matters."""
    numbers = {number for guess in view.guesses if not guess.minor for number in guess.span}
    is_guessed = {}
    for number in range(min(numbers, default=len(moves)), len(moves)):
        for event in moves[number].events:
            if isinstance(event, Leg | Patrolled):
                is_guessed[event.colour if isinstance(event, Leg) else POLICE] = number in numbers
    return frozenset(piece for piece, guessed in is_guessed.items() if guessed)
