"""A family that races at its own pace under passing hands, and never waits for the screen."""

import random
from collections import Counter
from math import inf

from companion.core.game import Button
from companion.hazzard import HAZZARD
from companion.hazzard.events import Leg
from companion.hazzard.state import Verb
from tests.support.hands import Hands
from tests.support.hazzard.boards import random_instruction, random_record
from tests.support.hazzard.simulation import essentials
from tests.support.hazzard.table import LOOKS_A_SECOND, RED, WHITE, Table, card, die
from vision.readings import Cause, Doubt, Pawn, PawnsReading

DICE = ("button", "real", "twins")
SLIP = 0.08
SLIP_IN_VIEW = 2.0  # Seconds for which a slip can be seen before somebody mends it.


class LiveFamily(Table):
    """With real dice, the ? cards are laid in view too, and only a choice of player is tapped."""

    def __init__(self, seed, dice, *, dropped=0.0, blind=False, slips=True, **setup):
        self.rng = rng = random.Random(seed)
        super().__init__(random_record(rng, **{"races": 1} | setup))
        self.hands = Hands(seed, dropped=dropped, blind_from=rng.uniform(25, 90) if blind else inf)
        self.kind, self.slips, self.truth = dice, slips, self.state
        self.ids = [space.id for space in self.truth.board.spaces]
        self.held = set()
        self.count, self.delays = Counter(), []

    def look(self):
        self.looks += 1
        hands, now = self.hands, self.now
        if not hands.next_frame(now):
            return self.session.tick()
        if hands.is_blind(now):
            return self.session.see(None)
        pawns = {}
        for piece, space in self.places.items():
            space, age = hands.report(piece, space, now, covered=self.is_covered(piece))
            pawns[piece] = Pawn(space, sure=not age, age=age)
        doubts = tuple(Doubt(Cause.HIDDEN, piece) for piece, pawn in pawns.items() if pawn.age)
        dice = tuple(each for each in self.lying if not hands.covers(each.at[0] / 1000))
        drawn = None if hands.covers(1.0) else self.drawn
        return self.session.see(PawnsReading(pawns, None, doubts, dice, drawn, busy=bool(self.held)))

    def is_covered(self, piece):
        return piece in self.held or self.hands.covers(self.ids.index(self.places[piece]) / len(self.ids))

    def pass_time(self, least, most=None):
        for _ in range(round(self.rng.uniform(least, most or least) * LOOKS_A_SECOND)):
            self.look()
        self.take_alerts()

    def carry(self, piece, space):
        """The next hand often comes before this one has left."""
        self.held = {piece}
        self.pass_time(0.4, 1.0)
        self.places[piece], self.held = space, set()
        self.pass_time(0.2, 2.0)

    def throw(self, *values):
        self.lying = ()
        self.pass_time(0.6, 1.4)
        colours = (WHITE, WHITE if self.kind == "twins" else RED)
        spots = [(self.rng.uniform(0, 1000), self.rng.uniform(0, 600)) for _ in values]
        self.lying = tuple(self.rng.sample(list(map(die, values, spots, colours)), len(values)))
        self.pass_time(1.5, 4.5)

    def play_game(self):
        """True if the game ends in the true state, None if it is wrong but says so, and else False."""
        self.pass_time(1)
        while self.truth.expects:
            police = self.truth.police
            self.play_action()
            if self.now > self.hands.blind_from + 40 and self.truth.police != police:
                break
        self.wait_for_screen()
        self.count["invented"] += len(self.alerts)
        if essentials(self.state) == essentials(self.truth):
            return True
        return None if self.session.guesses or self.verdict.choices or self.verdict.marks else False

    def play_action(self):
        before, rng = self.truth, self.rng
        action = rng.choice(HAZZARD.choices(before))
        if before.expects == Verb.CARD and not before.board.cards:
            action = f"card {random_instruction(rng, self.ids)}"
        move = HAZZARD.apply(before, action)
        self.truth = move.state
        self.count[before.expects.value] += 1
        self.make_known(before, move)
        if before.expects == Verb.POLICE and move.state.police != before.police:
            self.slip(
                "police", before.board.patrol_way(before.police, before.dice[1]).union(before.police_options)
            )
            self.carry("police", move.state.police)
        elif before.expects == Verb.POLICE:  # Making up one's mind to leave it takes a while.
            self.pass_time(2, 4)
        legs = [event for event in move.events if isinstance(event, Leg)]
        if before.expects == Verb.ROLL and self.truth.expects == Verb.POLICE and len(legs) == 1:
            self.slip(legs[0].colour, {legs[0].source, *legs[0].path})
        for leg in legs:
            for space in leg.path if rng.random() < 0.2 else (leg.target,):
                self.carry(leg.colour, space)
        if self.truth.in_race and not before.in_race:
            for piece, space in self.truth.pieces.items():
                self.places[piece] = space
            self.wait_for_screen()

    def make_known(self, before, move):
        if self.kind != "button" and before.expects in (Verb.THROW, Verb.ROLL, Verb.DIE):
            self.throw(*map(int, move.action.split()[1:]))
            if before.expects == Verb.THROW:  # Nothing else shows a throw for order, so it is waited for.
                self.wait_for_screen()
        elif self.kind != "button" and before.expects == Verb.CARD:
            self.drawn = card(move.action.removeprefix("card "), self.rng.uniform(0, 500))
            self.pass_time(3, 5)
        elif before.expects == Verb.ROLL:
            self.dice.extend(move.state.dice)
            self.press_roll()
        elif before.expects != Verb.POLICE:
            self.count["taps"] += 1
            self.wait_for_screen(before)
            self.session.act(move.action)

    def press_roll(self):
        """A press that is refused is made again."""
        for _ in range(6):
            self.session.press(Button.ROLL)
            while self.session.view.held:
                self.look()
            if not self.dice:
                break
            self.count["refusals"] += 1
            self.pass_time(2.2)
        self.pass_time(0.6, 1.5)

    def wait_for_screen(self, state=None):
        for _ in range(15 * LOOKS_A_SECOND):
            self.look()
            if essentials(self.state) == essentials(state or self.truth) and not self.hands.stretch:
                break
        self.pass_time(0.6)

    def slip(self, piece, lawful):
        """Put the piece a space or two beyond every lawful one, until that has been in view for a while."""
        truth = self.truth
        may_slip = self.slips and self.kind != "twins" and self.count["roll"] > 4 and truth.in_race
        beyond = sorted(
            set(truth.board.forward(truth.pieces.get(piece, truth.board.finish), 2) or ()) - lawful
        )
        if not may_slip or not beyond or self.rng.random() > SLIP:
            return
        self.wait_for_screen(self.state)
        self.count["invented"] += len(self.alerts)
        self.alerts.clear()
        self.places[piece], in_view = self.rng.choice(beyond), 0.0
        while in_view < SLIP_IN_VIEW * 2 and not self.alerts:
            self.pass_time(1 / LOOKS_A_SECOND)
            in_view += (not self.is_covered(piece)) / LOOKS_A_SECOND
        self.count["slips"] += 1
        self.count["caught"] += bool(self.alerts)
        self.delays += [in_view] * bool(self.alerts)
        self.alerts.clear()
