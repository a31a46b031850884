"""A table without pictures: readings go through the real session, on a clock of the test's own."""

from collections import deque

from companion.core.game import Button
from companion.core.verdicts import Status
from companion.session.journal import Journal
from companion.session.session import Session
from companion.session.view import Judged
from companion.storage.records import Record
from tests.support.hazzard.boards import corrections, record
from vision.readings import Card, Cause, Doubt, Pawn, PawnsReading, SeenDie

LOOKS_A_SECOND = 5
SETTLING = 0.4
WHITE, RED = (90.0, 0.0, 0.0), (45.0, 60.0, 40.0)


def die(value, at, colour=WHITE, cause=None):
    return SeenDie(value, at, side=30.0, colour=colour, cause=cause)


def card(label, x=0.0):
    return Card(label, ((x, 0.0), (x + 100, 0.0), (x + 100, 60.0), (x, 60.0)))


class Table:
    def __init__(self, written, notes=None):
        self.looks = 0
        self.dice = deque()
        journal = Journal(Record.from_json(written))
        self.session = Session(journal, clock=lambda: self.now, die=self.dice.popleft, notes=notes)
        self.began_with = journal.played
        self.places = getattr(self.state, "pieces", {})
        self.hidden = set()
        self.lying, self.drawn = (), None
        self.alerts = []

    @property
    def now(self):
        return self.looks / LOOKS_A_SECOND

    @property
    def state(self):
        return self.session.journal.state

    @property
    def verdict(self):
        return self.session.view.verdict

    @property
    def actions(self):
        return list(self.session.journal.record.actions[self.began_with :])

    def reading(self, **pawns):
        seen = {piece: Pawn(space) for piece, space in self.places.items()}
        seen |= dict.fromkeys(self.hidden, Pawn(None, sure=False)) | pawns
        doubts = tuple(Doubt(Cause.HIDDEN, piece) for piece in sorted(self.hidden))
        return PawnsReading(seen, doubts=doubts, dice=self.lying, drawn=self.drawn)

    def show(self, reading, seconds):
        for _ in range(round(seconds * LOOKS_A_SECOND)):
            self.looks += 1
            self.session.see(reading)
        self.take_alerts()

    def take_alerts(self):
        events = self.session.take_events()
        self.alerts += [n for n in events if isinstance(n, Judged) and n.verdict.status is Status.MISTAKE]

    def wait(self, seconds=2.0):
        self.show(self.reading(), seconds)

    def move(self, seconds=2.0, **places):
        """Put pieces down, and leave them for so long."""
        self.places |= places
        self.show(None, SETTLING)
        self.wait(seconds - SETTLING)

    def roll(self, *dice):
        self.dice.extend(dice)
        self.session.press(Button.ROLL)
        self.take_alerts()

    def choose(self, label):
        (choice,) = (choice for choice in self.verdict.choices if str(choice.label) == label)
        self.session.choose(choice)


def table(board=None, *, at=None, money=None, **setup):
    """A race that the camera has seen lined up, with red to roll."""
    written = record(board, **setup)
    written["actions"] += corrections(money, **at or {})
    watched = Table(written)
    watched.wait()
    return watched
