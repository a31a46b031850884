"""The rules that need no board: the order of play, money, places and points.

An action is worked out on a `Turn`, a mutable copy of the state that collects the events as they happen.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from companion.core.game import Illegal, Move
from companion.core.phrases import say
from companion.hazzard.events import (
    GoesAgain,
    KeptCard,
    LetOff,
    LinedUp,
    MustMiss,
    Placed,
    Rolled,
    Skipped,
    StoppedEarly,
    Threw,
    Tied,
)
from companion.hazzard.instructions import Do, Effect, Penalty
from companion.hazzard.ledger import BANK, Ledger, Payment, Reason
from companion.hazzard.notation import read_amount, read_dice
from companion.hazzard.setup import STARTING_MONEY, HazzardSetup
from companion.hazzard.state import Contest, Driver, Verb, following

TOW_FEE = 5
FINE = 5
POINTS = (9, 7, 5, 3)

State = TypeVar("State", bound=Contest)


def opening(setup: HazzardSetup) -> dict[str, Any]:
    """The fields of a `Contest` before the first throw."""
    return {
        "setup": setup,
        "drivers": tuple(Driver(colour, STARTING_MONEY) for colour in setup.colours),
        "turn": setup.colours[0],
        "ties": (setup.colours,),
        "ledger": Ledger(Payment(BANK, colour, STARTING_MONEY, Reason.DEAL) for colour in setup.colours),
    }


class Turn(Generic[State]):
    """A mutable copy of a state, on which one action is worked out.

    Each verb's method takes the words after the verb, and returns them in their standard spelling.
    """

    def __init__(self, before: State) -> None:
        self.before = before
        self.setup = before.setup
        self.drivers = {driver.colour: driver for driver in before.drivers}
        self.expects = before.expects
        self.mover = before.turn or ""
        self.again = before.again
        self.finished = before.finished
        self.ledger = before.ledger
        self.events: list[object] = []
        self.changes: dict[str, Any] = {}

    def done(self, action: str) -> Move[State]:
        after = replace(
            self.before,
            drivers=tuple(self.drivers.values()),
            expects=self.expects,
            turn=self.mover or None,
            again=self.again,
            finished=self.finished,
            ledger=self.ledger,
            **self.changes,
        )
        return Move(action, after, tuple(self.events))

    def throw(self, words: str) -> str:
        (pips,) = read_dice(words, 1)
        self.events.append(Threw(self.mover, pips))
        ties, throws = self.before.ties, (*self.before.throws, pips)
        tie = _first_tie(ties)
        if len(throws) == len(tie):
            ranked = tuple(
                tuple(colour for colour, thrown in zip(tie, throws, strict=True) if thrown == best)
                for best in sorted(set(throws), reverse=True)
            )
            at = ties.index(tie)
            ties, throws = ties[:at] + ranked + ties[at + 1 :], ()
            if tie := _first_tie(ties):
                self.events.append(Tied(tie))
        self.changes.update(ties=ties, throws=throws, dice=(pips, 0))
        if tie:
            self.mover = tie[len(throws)]
        else:
            self.line_up(1, tuple(colour for (colour,) in ties))
        return str(pips)

    def flip(self, _: str) -> str:
        for colour, driver in self.drivers.items():
            self.transfer(colour, BANK, driver.money, Reason.HAND_IN)
            self.transfer(BANK, colour, STARTING_MONEY, Reason.DEAL)
            self.drivers[colour] = Driver(colour, STARTING_MONEY, points=driver.points)
        self.changes["dice"] = (0, 0)
        self.line_up(self.before.race + 1, self.finished)
        return ""

    def line_up(self, race: int, order: tuple[str, ...]) -> None:
        self.changes.update(race=race, order=order, ties=())
        self.expects, self.mover, self.finished = Verb.ROLL, order[0], ()
        self.events.append(LinedUp(race, order))

    def cast(self, car: int, police: int) -> None:
        self.changes["dice"] = (car, police)
        self.events.append(Rolled(self.mover, car, police))

    def pass_turn(self) -> None:
        self.expects = Verb.ROLL
        again, self.again = self.again, False
        if again and self.mover not in self.finished:
            return
        order = self.before.order
        at = order.index(self.mover) + 1
        waiting = [self.drivers[colour] for colour in order[at:] + order[:at] if colour not in self.finished]
        # Whoever has the fewest turns to miss plays next, after that many whole rounds have gone by.
        up = min(waiting, key=lambda driver: driver.misses)
        self.mover = up.colour
        for position, driver in enumerate(waiting):
            if driver.misses and (missed := up.misses + (position < waiting.index(up))):
                self.update(driver.colour, misses=driver.misses - missed)
                self.events.append(Skipped(driver.colour, missed))

    def place(self, colour: str) -> None:
        """The car has finished. If only one is left, that takes the last place and the race is over."""
        self._give_place(colour)
        left = [other for other in self.drivers if other not in self.finished]
        if len(left) == 1:
            self._give_place(left[0])
            for placed, points in zip(self.finished, POINTS, strict=False):
                self.update(placed, points=self.drivers[placed].points + points)
            self.expects = Verb.FLIP if self.before.race < self.setup.races else None
            self.mover, self.again = "", False

    def stop(self, ranking: Sequence[str]) -> None:
        """End the game now. The racing cars take the free places in this order."""
        self.events.append(StoppedEarly())
        for colour in ranking[:-1]:
            self.place(colour)
        self.expects = None

    @property
    def rivals(self) -> tuple[str, ...]:
        return following(self.before.order, self.mover, self.finished)

    @property
    def race_is_over(self) -> bool:
        return len(self.finished) == len(self.drivers)

    def follow(self, colour: str, effect: Effect) -> None:
        """Carry out an effect that moves no piece and costs nothing."""
        match effect.do:
            case Do.COLLECT:
                self.transfer(BANK, colour, effect.amount, Reason.INSTRUCTION)
            case Do.MISS:
                turns = effect.amount
                while turns and self.use_kept_card(colour, Penalty.MISS):
                    turns -= 1
                if turns:
                    self.update(colour, misses=self.drivers[colour].misses + turns)
                    self.events.append(MustMiss(colour, turns))
            case Do.AGAIN:
                self.again = True
                self.events.append(GoesAgain(colour))
            case Do.KEEP:
                self.update(colour, kept=(*self.drivers[colour].kept, Penalty(effect.kind)))
                self.events.append(KeptCard(colour, Penalty(effect.kind)))

    def use_kept_card(self, colour: str, penalty: Penalty) -> bool:
        """Give up a card that lets the player off this penalty. False if they have none."""
        kept = list(self.drivers[colour].kept)
        if penalty not in kept:
            return False
        kept.remove(penalty)
        self.update(colour, kept=tuple(kept))
        self.events.append(LetOff(colour, penalty))
        return True

    def pay(self, payer: str, payee: str | None, amount: int, reason: Reason) -> bool:
        """Pay as much of it as the player has. True if they must now go for more money."""
        driver = self.drivers[payer]
        self.transfer(payer, payee, min(amount, driver.money), reason)
        return driver.money <= amount and not driver.queuing

    def visit_bank(self, colour: str) -> None:
        self.update(colour, queuing=False)
        self.transfer(BANK, colour, self.setup.house.bank_pays, Reason.BANK_VISIT)

    def correct_money(self, words: str) -> str:
        colour, rest = self.setup.take_colour(words)
        balance = read_amount(rest, least=0)
        if extra := balance - self.drivers[colour].money:
            payer, payee = (BANK, colour) if extra > 0 else (colour, BANK)
            self.transfer(payer, payee, abs(extra), Reason.CORRECTION)
        return f"{colour} {balance}"

    def correct_misses(self, words: str) -> str:
        colour, rest = self.setup.take_colour(words)
        self.update(colour, misses=read_amount(rest, least=0))
        return f"{colour} {self.drivers[colour].misses}"

    def penniless(self, words: str) -> str:
        """The colour that the words name, if that player can be treated as having just run out."""
        driver = self.drivers[self.setup.only_colour(words)]
        if driver.money or driver.queuing or driver.colour in self.finished:
            raise Illegal(say("Only a racing player with $0, who is not yet queuing, can run out of money."))
        return driver.colour

    def transfer(self, payer: str | None, payee: str | None, amount: int, reason: Reason) -> None:
        """The only way in which money changes hands."""
        payment = Payment(payer, payee, amount, reason)
        self.events.append(payment)
        if amount:
            self.ledger = Ledger([payment], after=self.ledger)
            for colour, change in (payer, -amount), (payee, amount):
                if colour is not None:
                    self.update(colour, money=self.drivers[colour].money + change)

    def update(self, colour: str, **changes: Any) -> None:
        self.drivers[colour] = replace(self.drivers[colour], **changes)

    def _give_place(self, colour: str) -> None:
        self.finished += (colour,)
        self.events.append(Placed(colour, len(self.finished)))


def _first_tie(ties: tuple[tuple[str, ...], ...]) -> tuple[str, ...]:
    return next((group for group in ties if len(group) > 1), ())
