"""The rules of the road: driving, towing, instructions, the police and running out of money."""

from collections.abc import Callable, Mapping

from companion.core.game import Illegal, Json, Malformed, Move
from companion.core.phrases import say, say_n
from companion.hazzard import instructions
from companion.hazzard.board import Kind, Path
from companion.hazzard.board_file import read_board
from companion.hazzard.events import (
    Corrected,
    Instructed,
    Leg,
    Overshot,
    Patrolled,
    PoliceStayed,
    RanOut,
    Reshuffled,
    Why,
)
from companion.hazzard.instructions import Do, Effect, Instruction
from companion.hazzard.ledger import BANK, Reason
from companion.hazzard.notation import quote, read_dice, split, table
from companion.hazzard.refusals import admit_verb
from companion.hazzard.setup import POLICE, STARTING_MONEY, read_setup
from companion.hazzard.state import Race, Verb
from companion.hazzard.turn import FINE, TOW_FEE, Turn, opening

STAY = "stay"
CORRECT = "correct"


def start(record: Json) -> Race:
    keys = table(record)
    setup, board = read_setup(keys), read_board(keys.get("board"))
    if len(board.grid) < len(setup.players):
        raise Malformed(say("The board's 'grid' has room for only {number} cars.", number=len(board.grid)))
    return Race(**opening(setup), board=board, police=board.police)


def apply(state: Race, action: str) -> Move[Race]:
    verb, words = admit_verb(state, action, _VERBS, any_time=(CORRECT,))
    turn = RoadTurn(state)
    return turn.done(f"{verb} {_VERBS[verb](turn, words)}".rstrip())


def police_moves(state: Race) -> dict[str, str | None]:
    """Each action open to the police car now, and its space, or None for staying."""
    moves: dict[str, str | None] = {f"police {space}": space for space in state.police_options}
    if moves and state.setup.house.police_may_stay and state.board.find(STAY) not in state.police_options:
        moves[f"police {STAY}"] = None
    return moves


class RoadTurn(Turn[Race]):
    def __init__(self, before: Race) -> None:
        super().__init__(before)
        self.board = before.board
        self.cars = before.cars
        self.police = before.police
        self.police_die = before.dice[1]
        self.police_options: Path = ()
        self.legs = before.legs

    def done(self, action: str) -> Move[Race]:
        self.changes.update(
            spaces=tuple(self.cars.values()),
            police=self.police,
            police_options=self.police_options,
            legs=self.legs,
        )
        return super().done(action)

    def line_up(self, race: int, order: tuple[str, ...]) -> None:
        super().line_up(race, order)
        self.cars = {colour: self.board.grid[order.index(colour)] for colour in self.drivers}
        self.police, self.legs = self.board.police, ()

    def roll(self, words: str) -> str:
        pips, self.police_die = read_dice(words, 2)
        self.cast(pips, self.police_die)
        self.legs = ()
        path = self.board.forward(self.cars[self.mover], pips)
        if path is None:
            self.events.append(Overshot(self.mover))
        elif self._drive(path, Why.DIE):
            space = self.board[path[-1]]
            if space.kind == Kind.QUESTION:
                self.expects = Verb.CARD
            elif space.kind == Kind.YELLOW:
                self._obey(space.do)
        if self.expects == Verb.ROLL:
            self._call_police()
        return f"{pips} {self.police_die}"

    def card(self, words: str) -> str:
        card = instructions.parse(words, self.board.find)
        self._obey(card)
        self._set_aside(card)
        if not self.race_is_over:
            self._call_police()
        return instructions.spell(card)

    def move_police(self, words: str) -> str:
        space = self.board.find(words)
        if space and space in self.before.police_options:
            self._patrol(space, self.police_die)
            return space
        if words.casefold() == STAY:
            if not self.setup.house.police_may_stay:
                raise Illegal(say("The police car must move if it can."))
            self._stay(stuck=False)
            return STAY
        self.board.require(words)
        raise Illegal(
            say_n(
                "The police car goes exactly {n} space, forward or back, so it cannot stop there.",
                "The police car goes exactly {n} spaces, all forward or all back, so it cannot stop there.",
                self.police_die,
            )
        )

    def correct(self, words: str) -> str:
        spelt = [self._correct_one(part) for part in words.split(",")]
        if self.expects == Verb.CARD and self.board[self.cars[self.mover]].kind != Kind.QUESTION:
            self.expects = Verb.POLICE
        if self.expects == Verb.POLICE:
            self._call_police()
        elif self.expects == Verb.ROLL and self.mover in self.finished:
            self.pass_turn()
        return ", ".join(spelt)

    def _correct_one(self, words: str) -> str:
        if self.race_is_over:
            raise Illegal(say("That ends the race, so nothing can be corrected after it."))
        what, rest = split(words)
        if what == "money":
            return f"money {self.correct_money(rest)}"
        if what == "car":
            colour, typed = self.setup.take_colour(rest)
            self._put_car(colour, self.board.require(typed))
            return f"car {colour} {self.cars[colour]}"
        if what == "police":
            self.police = self.board.require(rest)
            self.events.append(Corrected(POLICE, self.police))
        elif what == "police-move":
            if self.expects != Verb.POLICE:
                raise Illegal(say("It is not the police car's turn to move."))
            if (space := self.board.require(rest)) == self.police:
                self._stay(stuck=False)
            else:
                self._patrol(space, None)
        else:
            raise Malformed(
                say(
                    "'{words}' is not a correction. These are: {known}.",
                    words=quote(words),
                    known="car COLOUR SPACE, police SPACE, police-move SPACE, money COLOUR N",
                )
            )
        return f"{what} {self.police}"

    def _put_car(self, colour: str, space: str) -> None:
        self.cars[colour] = space
        self.legs = tuple(leg for leg in self.legs if leg.colour != colour)
        self.events.append(Corrected(colour, space))
        if space != self.board.finish:
            self.finished = tuple(placed for placed in self.finished if placed != colour)
        elif colour not in self.finished:
            self.place(colour)

    def _drive(self, path: Path, why: Why) -> bool:
        """Move the car on turn. True if it stays where it lands and is still in the race."""
        mover = self.mover
        leg = self._move(mover, path, why)
        if self.drivers[mover].queuing and not self.board.is_before_bank(leg.target):
            self.visit_bank(mover)
        if leg.target == self.board.finish:
            self.place(mover)
            return False
        occupant = self._others(mover).get(leg.target)
        return occupant is None or self._tow(leg, occupant)

    def _tow(self, leg: Leg, occupant: str) -> bool:
        stays = self.setup.house.tow_occupant
        if stays:
            self._move(occupant, self.board.back_to_free(leg.target, self._others(occupant)), Why.TOW)
        if self.pay(leg.colour, occupant, TOW_FEE, Reason.TOW):
            self._send_for_money(leg.colour)
            return False
        if not stays:
            self._move(leg.colour, self._way_back(leg), Why.TOW)
        return stays

    def _way_back(self, leg: Leg) -> Path:
        taken = self._others(leg.colour)
        if leg.why in (Why.BACK, Why.GOTO):
            return self.board.back_to_free(leg.target, taken)
        retraced = (*reversed(leg.path[:-1]), leg.source)
        for steps, space in enumerate(retraced, 1):
            if space not in taken:
                return retraced[:steps]
        return retraced + self.board.back_to_free(leg.source, taken)  # A correction let it share a space.

    def _obey(self, instruction: Instruction) -> None:
        self.events.append(Instructed(self.mover, instruction))
        for effect in instruction:
            if not self._carry_out(effect):
                break

    def _carry_out(self, effect: Effect) -> bool:
        """False if the rest of the instruction is dropped."""
        here = self.cars[self.mover]
        match effect.do:
            case Do.FORWARD:
                if path := self.board.forward(here, effect.amount):
                    return self._drive(path, Why.FORWARD)
                self.events.append(Overshot(self.mover))
            case Do.BACK:
                return self._drive(self.board.back(here, effect.amount), Why.BACK)
            case Do.GOTO:
                return self._drive((effect.space,), Why.GOTO)
            case _ if self.follow(self.mover, effect):
                self._send_for_money(self.mover)
                return False
        return True

    def _set_aside(self, card: Instruction) -> None:
        drawn = self.before.drawn
        if drawn.count(card) < self.board.cards.count(card):
            drawn += (card,)
            if len(drawn) == len(self.board.cards):
                drawn = ()
                self.events.append(Reshuffled())
            self.changes["drawn"] = drawn

    def _call_police(self) -> None:
        self.police_options = self.board.patrol(self.police, self.police_die)
        if self.police_options:
            self.expects = Verb.POLICE
        else:
            self._stay(stuck=True)

    def _stay(self, *, stuck: bool) -> None:
        self.events.append(PoliceStayed(stuck))
        self.pass_turn()

    def _patrol(self, space: str, steps: int | None) -> None:
        self.events.append(Patrolled(self.police, space, steps))
        self.police = space
        caught = [colour for colour, at in self.cars.items() if at == space and colour not in self.finished]
        for colour in caught:
            if self.pay(colour, BANK, FINE, Reason.FINE):
                self._send_for_money(colour)
        self.pass_turn()

    def _send_for_money(self, colour: str) -> None:
        before_bank = self.board.is_before_bank(self.cars[colour])
        self.events.append(RanOut(colour, before_bank))
        if before_bank:
            self._move(colour, (self.board.start,), Why.RESTART)
            self.transfer(BANK, colour, STARTING_MONEY, Reason.RESTART)
        else:
            self._move(colour, self.board.back_to_free(self.board.bank, self._others(colour)), Why.QUEUE)
            self.update(colour, queuing=True)

    def _move(self, colour: str, path: Path, why: Why) -> Leg:
        leg = Leg(colour, self.cars[colour], path, why)
        self.cars[colour] = leg.target
        self.legs += (leg,)
        self.events.append(leg)
        return leg

    def _others(self, colour: str) -> dict[str, str]:
        """The spaces that are not free for this car, and whose car is on each."""
        return {
            space: other
            for other, space in self.cars.items()
            if other != colour and not self.board.holds_many(space)
        }


_VERBS: Mapping[str, Callable[[RoadTurn, str], str]] = {
    Verb.THROW: RoadTurn.throw,
    Verb.ROLL: RoadTurn.roll,
    Verb.CARD: RoadTurn.card,
    Verb.POLICE: RoadTurn.move_police,
    Verb.FLIP: RoadTurn.flip,
    CORRECT: RoadTurn.correct,
}
