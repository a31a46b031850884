"""Moving pieces on the board, and what follows from a move: tows, fines, the bank and the finish."""

from companion.core.game import Move
from companion.hazzard.board import Path
from companion.hazzard.events import Leg, Overshot, Patrolled, PoliceStayed, RanOut, Why
from companion.hazzard.instructions import Penalty
from companion.hazzard.ledger import BANK, Reason
from companion.hazzard.setup import POLICE, STARTING_MONEY
from companion.hazzard.state import Race, Verb
from companion.hazzard.turn import FINE, TOW_FEE, Turn


class RoadTurn(Turn[Race]):
    """A mutable copy of a race, on which one action is worked out."""

    def __init__(self, before: Race) -> None:
        super().__init__(before)
        self.board = before.board
        self.cars = before.cars
        self.police = before.police
        self.police_die = before.dice[1]
        self.police_options: Path = ()
        self.legs = before.legs
        self.pending = before.pending

    def done(self, action: str) -> Move[Race]:
        self.changes.update(
            spaces=tuple(self.cars.values()),
            police=self.police,
            police_options=self.police_options,
            legs=self.legs,
            pending=self.pending if self.expects in (Verb.CHOOSE, Verb.DIE, Verb.DONE) else (),
        )
        return super().done(action)

    def line_up(self, race: int, order: tuple[str, ...]) -> None:
        super().line_up(race, order)
        self.cars = {colour: self.board.grid[order.index(colour)] for colour in self.drivers}
        self.police, self.legs = self.board.police, ()

    def drive(self, path: Path, why: Why) -> bool:
        """Move the car on turn. True if it stays where it lands and is still in the race."""
        leg = self.move(self.mover, path, why)
        if not self.arrive(self.mover):
            return False
        occupant = self.occupants(self.mover).get(leg.target)
        return occupant is None or self._tow(leg, occupant)

    def drive_forward(self, steps: int) -> bool:
        """As `drive`, for an instruction. A move past the finish is left out."""
        if path := self.board.forward(self.cars[self.mover], steps):
            return self.drive(path, Why.FORWARD)
        self.events.append(Overshot(self.mover))
        return True

    def arrive(self, colour: str) -> bool:
        """Pay a queuing car that has reached the bank, and place one on the finish. True if it races on."""
        space = self.cars[colour]
        if self.drivers[colour].queuing and not self.board.is_before_bank(space):
            self.visit_bank(colour)
        if space == self.board.finish:
            self.place(colour)
        return space != self.board.finish

    def charge(self, payer: str, payee: str | None, amount: int, reason: Reason) -> bool:
        """Take a payment. False if the payer ran out, and was sent for money."""
        if ran_out := self.pay(payer, payee, amount, reason):
            self.send_for_money(payer)
        return not ran_out

    def send_for_money(self, colour: str) -> None:
        before_bank = self.board.is_before_bank(self.cars[colour])
        self.events.append(RanOut(colour, before_bank))
        if before_bank:
            self.move(colour, (self.board.start,), Why.RESTART)
            self.transfer(BANK, colour, STARTING_MONEY, Reason.RESTART)
        else:
            self.move(colour, self.board.back_to_free(self.board.bank, self.occupants(colour)), Why.QUEUE)
            self.update(colour, queuing=True)

    def call_police(self) -> None:
        """The car's part of the turn is over. Wait for the police move, if there is one to make."""
        if self.race_is_over:
            return
        self.police_options = self.board.patrol(self.police, self.police_die)
        if self.police_options:
            self.expects = Verb.POLICE
        else:
            self.leave_police(stuck=True)

    def patrol(self, space: str, steps: int | None) -> None:
        """The turn's police move."""
        self.events.append(Patrolled(self.police, space, steps))
        self.police = space
        self.fine_cars()
        self.pass_turn()

    def leave_police(self, *, stuck: bool) -> None:
        self.events.append(PoliceStayed(stuck))
        self.pass_turn()

    def fine_cars(self) -> bool:
        """Fine every racing car on the police car's space. False if the mover was sent for money."""
        here = [colour for colour, space in self.cars.items() if space == self.police]
        sent_back = []
        for colour in here:
            is_fined = colour not in self.finished and not self.use_kept_card(colour, Penalty.FINE)
            if is_fined and not self.charge(colour, BANK, FINE, Reason.FINE):
                sent_back.append(colour)
        return self.mover not in sent_back

    def move(self, piece: str, path: Path, why: Why) -> Leg:
        """Move a car or the police car, and trigger nothing."""
        leg = Leg(piece, self.police if piece == POLICE else self.cars[piece], path, why)
        if piece == POLICE:
            self.police = leg.target
        else:
            self.cars[piece] = leg.target
        self.legs += (leg,)
        self.events.append(leg)
        return leg

    def occupants(self, colour: str) -> dict[str, str]:
        """The spaces that are not free for this car, and whose car is on each."""
        return {
            space: other
            for other, space in self.cars.items()
            if other != colour and not self.board.holds_many(space)
        }

    def back_to_free(self, colour: str) -> Path:
        return self.board.back_to_free(self.cars[colour], self.occupants(colour))

    def _tow(self, leg: Leg, occupant: str) -> bool:
        stays = self.setup.house.tow_occupant
        if stays:
            self.move(occupant, self.back_to_free(occupant), Why.TOW)
        if not self.charge(leg.colour, occupant, TOW_FEE, Reason.TOW):
            return False
        if not stays:
            self.move(leg.colour, self._way_back(leg), Why.TOW)
        return stays

    def _way_back(self, leg: Leg) -> Path:
        if leg.why in (Why.BACK, Why.GOTO):
            return self.back_to_free(leg.colour)
        taken = self.occupants(leg.colour)
        retraced = (*reversed(leg.path[:-1]), leg.source)
        for steps, space in enumerate(retraced, 1):
            if space not in taken:
                return retraced[:steps]
        return retraced + self.board.back_to_free(leg.source, taken)  # A correction let it share a space.
