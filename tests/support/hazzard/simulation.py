"""A seeded family that plays whole games in front of the referee, as untidily as real ones do."""

import random
from collections import Counter

from companion.core.game import Button
from companion.core.verdicts import Status
from companion.hazzard import HAZZARD
from companion.hazzard.events import Leg
from companion.hazzard.rules import police_moves
from companion.hazzard.state import Verb
from tests.support.hazzard.boards import play, random_instruction, random_record
from tests.support.hazzard.table import LOOKS_A_SECOND, SETTLING, Table
from vision.readings import Pawn

MISREADING = 0.03  # The chance that a still table is misread for one look.
UNSURE = 0.05
SLIP = 0.06
SLIP_SECONDS = 4.0


class Derailed(Exception):
    """The session's game is not the one on the table, and no answer brings it back."""


def essentials(state):
    """Once a race is over, where the police car was left and what it took are of no account."""
    summary = HAZZARD.summary(state)
    return (
        (summary, state.again)
        if state.in_race
        else summary | {"police": None, "money": None, "queuing": None}
    )


class Family(Table):
    """`truth` is the game as it is really played. `count` tallies what happened, and how it was judged."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.real_dice = rng.random() < 0.3
        devices = ("blue",) if rng.random() < 0.15 else ()
        super().__init__(random_record(rng, devices=devices))
        self.truth = self.state
        self.ids = [space.id for space in self.truth.board.spaces]
        self.count = Counter()
        self.slowest = 0.0
        self.unseen_turns = 0
        self.misread_at = 0.0

    def play_game(self):
        self.wait(1)
        while self.truth.expects:
            if self.truth.expects == Verb.ROLL:
                self.turn()
                continue
            self.tap("flip" if self.truth.expects == Verb.FLIP else f"throw {self.die()}")
            if self.truth.in_race:
                for piece, space in self.truth.pieces.items():
                    self.move(self.rng.choice((0.4, 1, 3)), **{piece: space})
                self.agree()
        if essentials(self.state) != essentials(self.truth):
            raise Derailed("The game ended otherwise.")

    def chance(self, odds):
        return self.rng.random() < odds

    def die(self):
        return self.rng.randint(1, 6)

    def wait(self, seconds=2.0):
        piece = self.rng.choice(list(self.places))
        # Two misreadings in a row would be a table that stands so.
        if self.chance(MISREADING) and self.now > self.misread_at + 1:
            self.count["misreadings"] += 1
            self.misread_at = self.now
            self.show(self.reading(**{piece: Pawn(self.rng.choice([*self.ids, None]))}), 1 / LOOKS_A_SECOND)
        elif self.chance(UNSURE):
            self.count["unsure"] += 1
            self.show(self.reading(**{piece: Pawn(None, sure=False)}), self.rng.choice((0.4, 1, 4)))
        super().wait(seconds)

    def tap(self, action):
        self.truth = play(self.truth, action)
        self.session.act(action)

    def turn(self):
        mover = self.truth.player
        by_table = self.real_dice and not mover.device
        self.count["turns"] += 1
        move = HAZZARD.apply(self.truth, f"roll {self.die()} {self.die()}")
        if self.chance(SLIP) and not self.unseen_turns:
            self.slip_out_of_turn()
        self.truth = move.state
        if not by_table:
            self.press_roll(mover)
            self.slip_while_driving(mover.colour)
        # The camera sees nothing of some moves but their end.
        watched = self.chance(0.7) or self.truth.expects == Verb.CARD
        self.drive(move, watched)
        if self.truth.expects == Verb.CARD:
            self.draw_card(by_table)
        if self.truth.expects == Verb.POLICE:
            self.patrol(mover, by_table)
        else:
            self.end_turn(by_table, move.action)

    def press_roll(self, mover):
        self.dice.extend(self.truth.dice)
        if mover.device:
            self.let_device_play()
            return
        self.session.press(Button.ROLL)
        while self.session.view.held:
            self.count["held looks"] += 1
            self.show(self.reading(), 1 / LOOKS_A_SECOND)
        if self.session.view.refusal:
            raise Derailed(str(self.session.view.refusal))
        if self.unseen_turns and not self.hidden:
            self.agree()

    def let_device_play(self):
        played = self.session.journal.played
        for _ in range(60):
            self.wait(1)
            self.session.play_own_seat()
            if self.session.journal.played > played:
                return
        raise Derailed("The device does not play.")

    def drive(self, move, watched=True):
        for leg in (event for event in move.events if isinstance(event, Leg)):
            if watched and self.chance(0.25):
                for space in leg.path[:-1]:
                    self.move(self.rng.choice((0.6, 1.2, 3)), **{leg.colour: space})
            self.move(self.rng.choice((2, 2, 2, 6, 17)) if watched else SETTLING, **{leg.colour: leg.target})
        self.wait(2 if watched else 0)
        self.show(None, 2)

    def draw_card(self, by_table):
        if by_table:
            self.wait()
            self.answer(f"roll {self.truth.dice[0]} {self.truth.dice[1]}")
        move = HAZZARD.apply(self.truth, f"card {random_instruction(self.rng, self.ids)}")
        if self.chance(0.3) and not self.unseen_turns:  # The card is obeyed first, and tapped afterwards.
            self.drive(move)
            self.tap(move.action)
        else:
            self.tap(move.action)
            self.drive(move)

    def patrol(self, mover, by_table):
        before = self.truth
        if mover.device:
            self.let_device_play()
            action = self.actions[-1]
        else:
            action = self.rng.choice(list(police_moves(before)))
        if not by_table and not mover.device and not self.unseen_turns and self.chance(SLIP):
            lawful = before.board.patrol_way(before.police, before.dice[1]).union(before.police_options)
            self.slip("police", [space for space in self.ids if space not in lawful])
        move = HAZZARD.apply(before, action)
        self.truth, target = move.state, move.state.police
        # With no police move to see, real dice show that a turn is over only when the next car moves.
        if target == before.police and not mover.device:
            self.end_turn(by_table, f"roll {before.dice[0]} {before.dice[1]}", action)
            return
        only_people = not any(player.device for player in before.setup.players)
        if only_people and not self.real_dice and self.unseen_turns < 2 and self.chance(0.05):
            self.count["unseen police moves"] += 1
            self.unseen_turns += 1
            self.hidden = {"police"}
            self.move(police=target)
            self.drive(move)
            return
        self.hidden = set()
        self.count_police_along(before, target, mover)
        in_a_hurry = only_people and not by_table and not self.unseen_turns and self.chance(0.1)
        self.move(SETTLING if in_a_hurry else 2, police=target)
        self.drive(move, not in_a_hurry)
        if not in_a_hurry:
            self.agree()

    def count_police_along(self, before, target, mover):
        if self.unseen_turns or target == before.police or not self.chance(0.2):
            return
        steps = before.dice[1]
        layers = [before.board.reach(before.police, steps, backward=backward) for backward in (False, True)]
        way = before.board.patrol_way(before.police, steps)
        for layer in next(found for found in layers if target in found[-1])[1:-1]:
            self.move(self.rng.choice((0.6, 1.2, 2)), police=min(layer & way))
        if not mover.device and self.chance(0.3):
            self.count["changes of mind"] += 1
            self.move(police=self.rng.choice(before.police_options))

    def end_turn(self, by_table, *actions):
        """A turn that the police car's move does not end."""
        self.hidden = set()
        self.wait()
        if self.truth.in_race:
            for action in actions:
                if action.startswith(self.state.expects) and (by_table or action.startswith("police")):
                    self.session.act(action)
        self.agree()

    def agree(self):
        self.wait()
        if self.verdict.status is Status.QUESTION:
            self.answer()
        self.mend_guesses()
        if essentials(self.state) == essentials(self.truth):
            self.unseen_turns = 0
        elif not self.unseen_turns:  # After a blind spell, only the next roll shows that a turn is over.
            raise Derailed(f"{self.actions[-6:]}: {self.verdict}")

    def mend_guesses(self):
        journal = self.session.journal
        for guess in self.session.view.guesses if essentials(self.state) != essentials(self.truth) else ():
            before = journal.moves[guess.span.start - 1].state
            for other in guess.others if guess.span.stop > journal.played else ():
                if essentials(play(before, *other.actions)) == essentials(self.truth):
                    self.count["guesses mended"] += 1
                    self.session.settle(guess, other)
                    return self.wait()
        return None

    def answer(self, action=None):
        self.count["questions"] += 1
        moves = self.session.journal.moves
        for choice in self.verdict.choices:
            after = play(moves[-1 - choice.take_back].state, *choice.actions)
            if essentials(after) == essentials(self.truth) and action in (None, *choice.actions):
                self.session.choose(choice)
                self.wait()
                return
        raise Derailed(f"No true answer: {self.verdict}")

    def slip_out_of_turn(self):
        """A car that neither is on turn nor has just moved is pushed back."""
        truth = self.truth
        if essentials(self.state) != essentials(truth):
            return
        idle = [c for c in truth.racing if c != truth.turn and all(leg.colour != c for leg in truth.legs)]
        if idle and not self.real_dice:
            colour = self.rng.choice(idle)
            self.slip(colour, truth.board.back(truth.cars[colour], 3))

    def slip_while_driving(self, colour):
        truth = self.truth
        if not self.chance(SLIP) or self.unseen_turns or colour not in truth.racing:
            return
        own = [leg for leg in truth.legs if leg.colour == colour]
        way = {truth.cars[colour], *(space for leg in own for space in (leg.source, *leg.path))}
        if truth.expects == Verb.POLICE and own and self.chance(0.3):
            # It stops short, on a yellow space or before its tow, and the police car moves.
            short = sorted(way - {truth.cars[colour]})
            self.slip(colour, short, police=self.rng.choice(truth.police_options))
        elif truth.expects == Verb.POLICE or not truth.board.cards:
            source = own[0].source if own else truth.cars[colour]
            wrong = [
                truth.board.forward(source, pips, loop=loop) for pips in range(1, 8) for loop in (False, True)
            ]
            self.slip(colour, sorted({path[-1] for path in wrong if path} - way))

    def slip(self, piece, spaces, **others):
        if not spaces:
            return
        self.count["invented"] += len(self.alerts)
        self.alerts.clear()
        self.wait()
        right, began = dict(self.places), self.now
        self.places |= {piece: self.rng.choice(spaces), **others}
        self.show(None, SETTLING)
        self.show(self.reading(), SLIP_SECONDS)
        self.count["slips"] += 1
        if self.alerts:
            self.count["caught"] += 1
            self.slowest = max(self.slowest, self.alerts[0].at - began)
        self.alerts.clear()
        self.move(**right)


def simulate(seeds):
    """The tally of these games, the slowest alert in seconds, and why each game that was lost was lost."""
    total, slowest, lost = Counter(), 0.0, {}
    for seed in seeds:
        family = Family(seed)
        try:
            family.play_game()
        except Derailed as why:
            lost[seed] = str(why)
        total += family.count + Counter(invented=len(family.alerts))
        slowest = max(slowest, family.slowest)
    return total, slowest, lost
