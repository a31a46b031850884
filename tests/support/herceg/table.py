"""A table without pictures: readings go into the real session, five a second."""

from companion.core.verdicts import Status
from companion.session.journal import Journal
from companion.session.session import Session
from companion.session.view import Judged
from companion.storage.records import Record
from tests.support.herceg.games import START, record, row
from vision.readings import Card, Cause, Doubt, Line, RowReading

TICK = 0.2


def unsure(*candidates):
    return Card(candidates[0] if candidates else None, sure=False, candidates=candidates)


def reading(cards, programme=(), down=0, hidden=(), doubts=()):
    """`down` cards of the programme lie face down; `hidden` names the lines whose ends cannot be seen."""
    parts = {
        "row": row(cards) if isinstance(cards, str) else cards,
        "programme": ["back"] * down + list(programme)[down:],
    }
    lines, doubts = {}, list(doubts)
    for part, labels in parts.items():
        line = tuple(each if isinstance(each, Card) else Card(each) for each in labels)
        lines[part] = Line(line, whole=part not in hidden)
        doubts += [Doubt(Cause.GLARE, part, place) for place, card in enumerate(line) if not card.sure]
    if not any(doubt.cause is Cause.NO_DECK for doubt in doubts):
        doubts += [Doubt(Cause.END_HIDDEN, part) for part in hidden]
    return RowReading(lines["row"], lines["programme"], doubts=tuple(doubts))


class Table:
    def __init__(self, record):
        self.now = 0.0
        self.session = Session(Journal(Record.from_json(record)), clock=lambda: self.now)
        self.alerts = []

    @property
    def state(self):
        return self.session.journal.state

    @property
    def actions(self):
        return list(self.session.journal.record.actions)

    @property
    def verdict(self):
        return self.session.view.verdict

    def look(self, seen, seconds):
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            self.session.see(seen)
            news = self.session.take_events()
            self.alerts += [n for n in news if isinstance(n, Judged) and n.verdict.status is Status.MISTAKE]

    def show(self, *args, seconds=2.0, **kwargs):
        """A hand moves something, then the table stands still."""
        self.look(None, 0.4)
        self.look(reading(*args, **kwargs), seconds - 0.4)
        return self.verdict

    def choose(self, label):
        self.session.choose(next(choice for choice in self.verdict.choices if str(choice.label) == label))


def in_playback(cards, start=START, **setup):
    """A table at which the referee has watched this whole programme being laid."""
    table = Table(record(start, **setup))
    for count in (1, 2, len(cards)):
        table.show(start, cards[:count])
    return table
