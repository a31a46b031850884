"""The immutable game states: `Race` with a board, `Tally` without, and their common base `Contest`."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from companion.hazzard.board import Board, Path
from companion.hazzard.events import Leg
from companion.hazzard.instructions import Instruction, Penalty
from companion.hazzard.ledger import Ledger
from companion.hazzard.setup import POLICE, HazzardSetup, Player

ANOTHER_RACE = "another-race"
STOP = "stop"


class Verb(StrEnum):
    """The first word of the action that a state expects next."""

    THROW = "throw"
    ROLL = "roll"
    CARD = "card"
    CHOOSE = "choose"
    DIE = "die"
    DONE = "done"
    POLICE = "police"
    FLIP = "flip"
    BROKE = "broke"


@dataclass(frozen=True, slots=True)
class Driver:
    """What one player has.

    `misses` are turns still to miss. A `queuing` player ran out of money past the bank, and gets more on
    reaching it again. `kept` has an entry for each kept card.
    """

    colour: str
    money: int = 0
    misses: int = 0
    queuing: bool = False
    kept: tuple[Penalty, ...] = ()
    points: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Contest:
    """All that can be kept without a board: turns, dice, money, places and points.

    Until the order is settled, `ties` ranks the players in groups, and `throws` are those made so far
    in the first group of several. `dice` are the last that fell; a throw has 0 for its second.
    """

    setup: HazzardSetup
    drivers: tuple[Driver, ...]
    race: int = 1
    expects: Verb | None = Verb.THROW
    turn: str | None = None
    ties: tuple[tuple[str, ...], ...] = ()
    throws: tuple[int, ...] = ()
    order: tuple[str, ...] = ()
    dice: tuple[int, int] = (0, 0)
    again: bool = False
    finished: tuple[str, ...] = ()
    ledger: Ledger

    def driver(self, colour: str) -> Driver:
        return next(driver for driver in self.drivers if driver.colour == colour)

    @property
    def player(self) -> Player:
        """Whose turn it is. There is nobody between races or after the last."""
        return self.setup.player(self.turn)

    @property
    def in_race(self) -> bool:
        return self.expects not in (Verb.THROW, Verb.FLIP, None)

    @property
    def racing(self) -> tuple[str, ...]:
        """The colours that have no place yet, in the order of their turns."""
        return tuple(colour for colour in self.order if colour not in self.finished)

    @property
    def rivals(self) -> tuple[str, ...]:
        """The racing colours other than the one on turn, starting with the next to play."""
        return following(self.order, self.turn or "", self.finished)

    @property
    def winners(self) -> tuple[str, ...]:
        if self.expects is not None:
            return ()
        most = max(driver.points for driver in self.drivers)
        return tuple(driver.colour for driver in self.drivers if driver.points == most)


@dataclass(frozen=True, slots=True, kw_only=True)
class Race(Contest):
    """A game on a board.

    `spaces` are the cars', in seat order, once they have lined up. `legs` are the cars' moves since the
    last roll, and `drawn` the deck's cards that are set aside. `pending` is the rest of an instruction
    whose first effect waits for `choose`, `die` or `done`.
    """

    board: Board
    police: str
    spaces: Path = ()
    police_options: Path = ()
    legs: tuple[Leg, ...] = ()
    drawn: tuple[Instruction, ...] = ()
    pending: Instruction = ()

    @property
    def cars(self) -> dict[str, str]:
        """Each colour's space."""
        return {driver.colour: space for driver, space in zip(self.drivers, self.spaces, strict=False)}

    @property
    def pieces(self) -> dict[str, str]:
        """Where the racing cars and the police car stand."""
        cars = {colour: space for colour, space in self.cars.items() if colour not in self.finished}
        return cars | {POLICE: self.police}

    @property
    def cards_left(self) -> tuple[Instruction, ...]:
        return tuple((Counter(self.board.cards) - Counter(self.drawn)).elements())


@dataclass(frozen=True, slots=True, kw_only=True)
class Tally(Contest):
    """A game with no board. The turn stays with whoever rolled last, until the next roll or `next`.

    `broke` has run out of money, and must say on which side of the bank. The turn was `handed_on` if it
    came by `next`, so that the player on turn has yet to roll.
    """

    broke: str | None = None
    handed_on: bool = False


def following(order: tuple[str, ...], colour: str, finished: tuple[str, ...]) -> tuple[str, ...]:
    """The other colours that have not finished, in the order in which they play after this one."""
    at = order.index(colour) if colour in order else 0
    return tuple(other for other in order[at:] + order[:at] if other != colour and other not in finished)
