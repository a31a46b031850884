"""A live Hazzard race: cars counted along, towed and chased, with pauses and slips."""

import math

from companion.hazzard.events import Leg
from tests.support.editions.hazzard import HazzardEdition
from tests.support.editions.hazzard_pieces import PAWNS, SPACE
from tests.support.live.game import LiveGame

RACERS = (2, 2, 2, 3)
"""How many play a whole race. Each adds about five minutes of film."""


class LiveHazzard(LiveGame):
    """A table gives each pawn's space. The dice are thrown by the roll button."""

    Edition, UNTIDY, BARE = HazzardEdition, ("off-centre", "money", "token"), {}
    piece_size = SPACE

    def play(self, moves=None):
        """A whole race, or else a stretch from somewhere in one, until a turn ends after so many actions."""
        if moves is None:
            self._line_up()
        else:
            self._join_race()
        last = len(self.actions) + (moves or math.inf)
        while self.state.expects and (len(self.actions) < last or self.state.expects != "roll"):
            if self.state.expects == "police":
                self._patrol()
            else:
                self._drive()
        return self.finish()

    def pieces(self, table, shot):
        """The pawn that changes its space comes first. Then those that make room for it."""
        names = sorted(table, key=lambda name: table[name] == self._shown[name])
        return {name: {(name, shot.places[name])} if table[name] else set() for name in names}

    def photograph(self, table, **how):
        return self.edition.shoot(table, **how)

    def _seat(self, colours):
        players = [{"name": colour.title(), "colour": colour} for colour in colours]
        self.begin({"format": 1, "game": "hazzard", "players": players, "board": self.edition.board_file})

    def _line_up(self):
        """The players throw for their order, and put the pieces on an empty board."""
        colours = self.rng.sample(PAWNS[:4], self.rng.choice(RACERS))
        self._seat(colours)
        self.record["actions"] = []
        self.set_up(dict.fromkeys((*colours, "police")))
        while self.state.expects != "roll":
            self.enter(self._any_action())
        self.show(self._table())

    def _join_race(self):
        """The camera starts with the race lined up, or well under way."""
        colours = self.rng.sample(PAWNS[:4], self.rng.randint(2, 4))
        self._seat(colours)
        earlier = self.rng.choice((0, 20, 20 * len(colours)))
        while self.state.expects != "roll" or (len(self.actions) < earlier and not self._near_the_finish()):
            self.act(self._any_action())
        self.record["actions"] = list(self.actions)
        self.set_up(self._table())

    def _any_action(self):
        return self.rng.choice(self.game.choices(self.state))

    def _near_the_finish(self):
        return min(self.state.board.to_finish[space] for space in self.state.cars.values()) < 18

    def _table(self):
        return {**self.state.cars, "police": self.state.police}

    def _drive(self):
        table, board = self._table(), self.state.board
        legs = [event for event in self.enter(self._any_action()).events if isinstance(event, Leg)]
        for leg in legs:
            chance = self.rng.random()
            beyond = board.forward(leg.target, 1, loop=False)
            if (
                chance < 0.25
                and len(legs) == 1
                and leg.why == "die"
                and beyond
                and self.state.expects == "police"
            ):
                self.slip({**table, leg.colour: beyond[0]}, "one space too far")
            elif chance > 0.7:
                for space in leg.path[:-1][:2]:
                    self.show({**table, leg.colour: space}, self.rng.choice((0.5, 1, 4)))
            table[leg.colour] = leg.target
            self.show(dict(table))
        self.now += 0 if legs else 2

    def _patrol(self):
        table, state = self._table(), self.state
        steps = state.dice[1]
        fair = {state.police}.union(*(state.board.patrol(state.police, n) for n in range(1, steps + 1)))
        too_far = sorted(set(state.board.patrol(state.police, steps + 1)) - fair)
        if too_far and self.rng.random() < 0.15:
            self.slip({**table, "police": self.rng.choice(too_far)}, "the police went too far")
        self.act(self._any_action())
        self.show({**table, "police": self.state.police})
        if self._table() != {**table, "police": self.state.police}:
            self.show(self._table())
