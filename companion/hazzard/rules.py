"""The actions of a race on a board: each verb of a record, applied to a state.

A verb's function takes the words after the verb, and returns them in their standard spelling.
"""

from collections import Counter
from collections.abc import Callable, Mapping

from companion.core.game import Illegal, Json, Malformed, Move
from companion.core.phrases import say, say_n
from companion.hazzard import effects, instructions
from companion.hazzard.board import Kind
from companion.hazzard.board_file import read_board
from companion.hazzard.corrections import correct
from companion.hazzard.driving import RoadTurn
from companion.hazzard.events import Overshot, Reshuffled, ThrewToMove, Why
from companion.hazzard.instructions import Do, Effect, Instruction
from companion.hazzard.notation import read_dice, table
from companion.hazzard.refusals import admit_verb
from companion.hazzard.setup import read_setup
from companion.hazzard.state import ANOTHER_RACE, STOP, Race, Verb
from companion.hazzard.turn import opening

STAY = "stay"
CORRECT = "correct"


def start(record: Json) -> Race:
    keys = table(record)
    setup, board = read_setup(keys), read_board(keys.get("board"))
    if len(board.grid) < len(setup.players):
        raise Malformed(say("The board's 'grid' has room for only {number} cars.", number=len(board.grid)))
    return Race(**opening(setup), board=board, police=board.police)


def apply(state: Race, action: str) -> Move[Race]:
    verb, words = admit_verb(state, action, _VERBS, any_time=(CORRECT, STOP))
    turn = RoadTurn(state)
    return turn.done(f"{verb} {_VERBS[verb](turn, words)}".rstrip())


def police_moves(state: Race) -> dict[str, str | None]:
    """Each action open to the police car now, and its space, or None for staying."""
    moves: dict[str, str | None] = {f"police {space}": space for space in state.police_options}
    if moves and state.setup.house.police_may_stay and state.board.find(STAY) not in state.police_options:
        moves[f"police {STAY}"] = None
    return moves


def _roll(turn: RoadTurn, words: str) -> str:
    pips, turn.police_die = read_dice(words, 2)
    turn.cast(pips, turn.police_die)
    turn.legs = ()
    path = turn.board.forward(turn.cars[turn.mover], pips)
    if path is None:
        turn.events.append(Overshot(turn.mover))
    landed_on = turn.board[path[-1]] if path and turn.drive(path, Why.DIE) else None
    if landed_on and landed_on.kind == Kind.QUESTION:
        turn.expects = Verb.CARD
    elif landed_on and landed_on.kind == Kind.YELLOW:
        effects.obey(turn, landed_on.do)
    else:
        turn.call_police()
    return f"{pips} {turn.police_die}"


def _card(turn: RoadTurn, words: str) -> str:
    card = instructions.parse(words, turn.board.find)
    effects.obey(turn, card)
    _set_aside(turn, card)
    return instructions.spell(card)


def _set_aside(turn: RoadTurn, card: Instruction) -> None:
    """Keep track of the board's deck. When it is used up, all but the kept cards are shuffled."""
    deck, drawn = turn.board.cards, turn.before.drawn
    if drawn.count(card) < deck.count(card):
        drawn += (card,)
    if len(drawn) == len(deck) and len(held := _held(turn, drawn)) < len(deck):
        drawn = held
        turn.events.append(Reshuffled())
    turn.changes["drawn"] = drawn


def _held(turn: RoadTurn, drawn: tuple[Instruction, ...]) -> tuple[Instruction, ...]:
    """Those of the drawn cards that players are keeping."""
    kept = Counter(Effect(Do.KEEP, kind=penalty) for each in turn.drivers.values() for penalty in each.kept)
    held = []
    for card in reversed(drawn):
        if kept & Counter(card):
            kept -= Counter(card)
            held.append(card)
    return tuple(held)


def _choose(turn: RoadTurn, words: str) -> str:
    rival = turn.setup.only_colour(words)
    if rival not in turn.rivals:
        raise Illegal(say("Choose another player whose car is still in the race."))
    effects.resume(turn, go_on=effects.against(turn, turn.pending[0], rival))
    return rival


def _die(turn: RoadTurn, words: str) -> str:
    (pips,) = read_dice(words, 1)
    turn.changes["dice"] = (pips, turn.police_die)
    turn.events.append(ThrewToMove(turn.mover, pips))
    effects.resume(turn, go_on=effects.with_die(turn, turn.pending[0], pips))
    return str(pips)


def _done(turn: RoadTurn, _: str) -> str:
    effects.resume(turn, go_on=True)
    return ""


def _police(turn: RoadTurn, words: str) -> str:
    space = turn.board.find(words)
    if space and space in turn.before.police_options:
        turn.patrol(space, turn.police_die)
        return space
    if words.casefold() == STAY:
        if not turn.setup.house.police_may_stay:
            raise Illegal(say("The police car must move if it can."))
        turn.leave_police(stuck=False)
        return STAY
    turn.board.require(words)
    raise Illegal(
        say_n(
            "The police car goes exactly {n} space, forward or back, so it cannot stop there.",
            "The police car goes exactly {n} spaces, all forward or all back, so it cannot stop there.",
            turn.police_die,
        )
    )


def _stop(turn: RoadTurn, words: str) -> str:
    if words:
        raise Malformed(say("On a board, just say 'stop': the cars are placed by where they stand."))
    racing = turn.before.racing
    turn.stop(sorted(racing, key=lambda colour: turn.board.progress(turn.cars[colour]), reverse=True))
    return ""


_VERBS: Mapping[str, Callable[[RoadTurn, str], str]] = {
    Verb.THROW: RoadTurn.throw,
    Verb.ROLL: _roll,
    Verb.CARD: _card,
    Verb.CHOOSE: _choose,
    Verb.DIE: _die,
    Verb.DONE: _done,
    Verb.POLICE: _police,
    Verb.FLIP: RoadTurn.flip,
    ANOTHER_RACE: RoadTurn.flip,
    STOP: _stop,
    CORRECT: correct,
}
