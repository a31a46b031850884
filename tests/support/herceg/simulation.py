"""A family plays a random game untidily in front of an unreliable reader, and the referee follows."""

import random
from collections import Counter
from dataclasses import replace

from companion.core.game import Button
from companion.core.verdicts import Status
from companion.herceg import HERCEG
from companion.herceg.cards import OTHER_SIDE, PROGRAMME_CARDS, RIVALS, ROW_CARDS, TRICKS
from companion.herceg.events import rows_in
from companion.herceg.row import leader, moved, place_of
from companion.herceg.running import carry_out, runners_for
from companion.herceg.tricks import arrangements
from tests.support.herceg.games import random_record
from tests.support.herceg.table import TICK, Table, reading, unsure

SKIPPED_VIEW = 0.25
PAUSE = 0.2
SLIP = 0.12
HAND = 0.15
UNSURE_PIECE = 0.15
MISREADING = 0.15
RECKLESS_CARD = 0.01
FACES = tuple(PROGRAMME_CARDS)


def simulate(seed, hands=None):
    """Counts of what happened in one game; `followed` is 1 if it ended in the true state."""
    family = Family(seed, hands)
    family.play_game()
    counts = family.counts
    counts["followed"] += outline(family.table.state) == outline(family.state)
    counts["invented"] += len(family.table.alerts)
    return counts


def outline(state):
    """Two runners can fall off for the same black card, and leave different rows."""
    return replace(state, row=(), culprit=None) if state.reason == "off-track" else state


def next_moves(states):
    due = (state for state in states if state.expects in ("resolve", "arrange"))
    return [HERCEG.apply(state, action) for state in due for action in HERCEG.choices(state)]


class Family:
    def __init__(self, seed, hands):
        self.rng = random.Random(seed)
        record = random_record(self.rng)
        self.table = Table(record, hands)
        self.state = HERCEG.start(record)
        self.from_the_right = self.chance(0.3)
        self.counts = Counter()
        self.moves = []
        self.plan = []  # who is meant to carry out each card of the programme
        self.planned_row = self.state.row
        self.last_seen = self.state  # as it stood when the row was last in clear view

    def chance(self, likelihood):
        return self.rng.random() < likelihood

    def play_game(self):
        self.show(row=moved(self.state.row, 2, 9), seconds=3)
        self.show()
        while self.state.expects:
            getattr(self, self.state.expects)()
        if self.state.reason != "off-track":
            self.show()
        self.wait_for_the_screen()

    def do(self, action):
        self.moves.append((self.state, action))
        self.state = HERCEG.apply(self.state, action).state
        if not action.startswith("resolve"):
            self.last_seen = self.state
        self.counts["actions"] += 1

    def tap(self, action):
        self.wait_for_the_screen()
        self.table.session.act(action)
        self.do(action)

    def whim(self):
        self.tap(f"whim {self.rng.choice(self.state.whims_left)}")

    def put(self):
        self.do(self.rng.choice(HERCEG.choices(self.state)))
        self.show()

    take = put

    def play(self):
        state = self.state
        if len(state.programme) == state.resolved:
            self.planned_row, self.plan = state.row, self.plan[: state.resolved]
        if state.tricks_left and self.chance(0.06):
            if state.setup.tricks_in_programme:
                self.plan.append(None)
            self.tap(f"play {self.rng.choice(TRICKS)}")
            return
        card, runner = self.pick_card()
        self.plan.append(runner)
        self.do(f"play {card}")
        if state.invisible and self.state.expects != "play":
            self.maybe_show(down=len(self.state.programme) - 1)
        self.maybe_show(needed=state.invisible and self.state.expects != "play")

    def pick_card(self):
        state = self.state
        must_lead = state.prince_must_lead and len(state.programme) >= state.length - 3
        for _ in range(30):
            card = self.rng.choice(FACES if self.chance(0.6) else FACES[: -len(FACES) // 4])
            runner = self.rng.choice(
                runners_for(self.planned_row, PROGRAMME_CARDS[card], state.setup.colours)
            )
            row = carry_out(self.planned_row, state.instruction(card), runner)
            if (row and not (must_lead and leader(row) != "prince")) or self.chance(RECKLESS_CARD):
                break
        self.planned_row = row or self.planned_row
        return card, runner

    def arrange(self):
        rows = list(arrangements(self.state.trick, self.state.row))
        self.wait_for_the_screen()
        self.do("arrange " + " ".join(self.rng.choice(rows[1:])))
        self.show()

    def resolve(self):
        before = self.state
        runner = self.plan[before.resolved] if len(before.runners) > 1 else before.runners[0]
        action = f"resolve {runner}" if len(before.runners) > 1 else "resolve"
        move = HERCEG.apply(before, action)
        if move.state.reason == "off-track":
            self.show(seconds=4)
            self.do(action)
            self.last_view = self.picture(before.row, before, down=before.resolved)
            return
        if self.last_seen == before and self.chance(PAUSE):
            halfway = self.rng.choice([*rows_in(move.events), None])
            self.show(row=halfway, down=before.resolved + (halfway is None), seconds=self.rng.uniform(2, 8))
        slipped = self.chance(SLIP) and self.slip(runner)
        self.do(action)
        self.maybe_show(needed=slipped)

    def slip(self, runner):
        state = self.state
        card = state.instruction(state.due)
        kinds = [
            (replace(card, crown=not card.crown), runner),
            (replace(card, turn=not card.turn), runner),
            (replace(card, steps=card.steps + 1), runner),
            (replace(card, steps=max(card.steps - 1, 0)), runner),
            (card, self.rng.choice(RIVALS)),
        ]
        wrong = carry_out(state.row, *self.rng.choice(kinds))
        if wrong and self.chance(0.15):  # Not every slip is one of the known kinds.
            wrong = moved(wrong, place_of(wrong, self.rng.choice(RIVALS)), self.rng.randrange(len(wrong)))
        if wrong is None or wrong in self.innocent_rows():
            return False
        self.table.alerts, invented = [], self.table.alerts
        self.table.look(None, 0.4)
        hands, in_view = self.table.hands, 0.0
        while in_view < (2.4 if hands else 1.6) - TICK / 2:
            self.table.look(self.picture(wrong, state, down=state.resolved + 1), TICK)
            in_view += TICK * (not hands or not (hands.stretch or hands.is_blind(self.table.now)))
        self.counts["slips"] += 1
        self.counts["caught"] += bool(self.table.alerts)
        self.table.look(self.picture(wrong, state, down=state.resolved + 1), 2)
        self.table.alerts = invented
        return True

    def innocent_rows(self):
        """What could lie there with this card turned down, with no slip since the last clear view."""
        states, rows = {self.last_seen}, {self.state.row}
        for _ in range(self.last_seen.resolved, self.state.resolved + 1):
            rows |= {state.row for state in states}
            states = {move.state for move in next_moves(states)}
        rows |= {state.row for state in states}
        if self.last_seen != self.state:
            rows.update(*(rows_in(move.events) for move in next_moves(states)))
        return rows

    def flip(self):
        before = self.state
        flipped = HERCEG.apply(before, "flip").state
        if flipped.expects == "play" and self.chance(0.3):  # Nobody presses the button.
            self.show(programme=())
            self.do("flip")
            return
        self.wait_for_the_screen()
        self.table.session.press(Button.FLIP)
        self.do("flip")
        if self.chance(0.5):
            self.show(
                row=before.row,
                programme=before.programme,
                down=before.resolved,
                seconds=self.rng.uniform(2, 20),
            )
        self.maybe_show()

    def picture(self, row, state, programme=None, down=None):
        programme = state.programme if programme is None else programme
        down = max(state.resolved, state.hidden.stop) if down is None else down
        laid = [unsure() if card in TRICKS else card for card in programme]
        laid[:down] = ["back"] * min(down, len(laid))
        return reading(row, laid[::-1] if self.from_the_right else laid)

    def maybe_show(self, needed=False, **changes):
        if needed or not self.chance(SKIPPED_VIEW):
            self.show(**changes)
        else:
            self.table.look(None, 1)

    def show(self, row=None, seconds=2, **changes):
        clear = self.last_view = self.picture(row or self.state.row, self.state, **changes)
        self.table.look(None, 0.4)
        if self.chance(HAND):
            cut = self.rng.randrange(len(clear.row.cards))
            self.table.look(
                reading(clear.row.cards[:cut], clear.programme.cards[:cut], hidden=("row", "programme")), 1
            )
            self.table.look(None, 0.4)
        if self.chance(MISREADING):
            self.table.look(clear, TICK * self.rng.randrange(4))
            self.table.look(self.spoilt(clear, self.misread), TICK)
        doubtful = self.chance(UNSURE_PIECE)
        self.table.look(self.spoilt(clear, self.doubted) if doubtful else clear, seconds - 0.4)
        if self.table.verdict.status is Status.QUESTION and self.state.expects != "play":
            self.answer()
        if not doubtful and row is None and changes.get("down") is None:
            self.last_seen = self.state

    def spoilt(self, clear, spoil):
        lines = [list(clear.row.cards), list(clear.programme.cards)]
        line = self.rng.choice([line for line in lines if line])
        place = self.rng.randrange(len(line))
        line[place : place + 1] = spoil(
            line[place].label, ROW_CARDS if line is lines[0] else (*FACES, "back")
        )
        return reading(*lines)

    def misread(self, label, labels):
        return self.rng.choice(([], [self.rng.choice(labels)], [OTHER_SIDE.get(label, "back")]))

    def doubted(self, label, labels):
        other = OTHER_SIDE.get(label) if self.chance(0.5) else None
        candidates = self.rng.sample([label, other or self.rng.choice(labels)], 2)
        return [unsure(*candidates) if label and self.chance(0.6) else unsure()]

    def wait_for_the_screen(self):
        """Wait until the screen has caught up, answering what it asks and mending its guesses."""
        view = (
            self.last_view if self.state.reason == "off-track" else self.picture(self.state.row, self.state)
        )
        self.table.look(None, 0.4)
        for _ in range(round(60 / TICK)):
            if outline(self.table.state) == outline(self.state):
                return
            self.table.look(view, TICK)
            self.mend_guesses()
            unflipped = self.table.state.expects == "flip" and self.table.state.round < self.state.round
            if self.table.verdict.status is Status.QUESTION or unflipped:
                self.answer()

    def mend_guesses(self):
        session = self.table.session
        for guess in session.view.guesses:
            after = session.journal.moves[guess.span.start]
            for state, action in self.moves if after.action.startswith("play") else ():
                is_there = (state.round, len(state.programme) + 1) == (
                    after.state.round,
                    len(after.state.programme),
                )
                if (
                    is_there
                    and action.startswith("play")
                    and action != after.action
                    and (state.setup.tricks_in_programme or action.split()[1] not in TRICKS)
                ):
                    self.counts["questions"] += 1
                    self.tell_card(guess.span.start, action)
                    return

    def tell_card(self, number, action):
        """As the screen's card picker does, but a runner that was guessed along with the card goes too."""
        session = self.table.session
        session.amend(range(number, number + 1), [action])
        if session.view.refusal:
            self.counts["refused mends"] += 1

    def answer(self):
        for state, action in reversed(self.moves):
            if state == self.table.state:
                self.counts["questions"] += 1
                self.table.session.act(action)
                return
