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
        explained = {doubt.index for doubt in doubts if doubt.part == part}
        unsure_places = [place for place, card in enumerate(line) if not card.sure and place not in explained]
        doubts += [Doubt(Cause.GLARE, part, place) for place in unsure_places]
    if not any(doubt.cause is Cause.NO_DECK for doubt in doubts):
        doubts += [Doubt(Cause.END_HIDDEN, part) for part in hidden]
    return RowReading(lines["row"], lines["programme"], doubts=tuple(doubts))


class Table:
    def __init__(self, record, hands=None):
        self.hands, self.lengths = hands, {}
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
            if self.hands is None:
                self.session.see(seen)
            elif self.hands.next_frame(self.now):
                self.session.see(None if self.hands.is_blind(self.now) else self.under_hands(seen))
            events = self.session.take_events()
            self.alerts += [n for n in events if isinstance(n, Judged) and n.verdict.status is Status.MISTAKE]

    def under_hands(self, seen):
        """The reading with its covered cards as they were last seen."""
        if seen is None:
            return None
        lines, doubts = {}, list(seen.doubts)
        for part, line in ("row", seen.row), ("programme", seen.programme):
            cards = []
            for place, card in enumerate(line.cards):
                # A line that has just grown or shrunk is read afresh.
                key, covered = (part, len(line.cards), place), self.hands.covers(place / 11)
                if len(line.cards) != self.lengths.get(part):
                    self.hands.reported.pop(key, None)
                card, age = self.hands.report(key, card, self.now, covered=covered)
                cards.append(Card(card.label if card.sure else None, sure=False, age=age) if age else card)
                doubts += [Doubt(Cause.HIDDEN, part, place)] * bool(age)
            self.lengths[part] = len(cards)
            end_hidden = self.hands.covers(-0.05) or self.hands.covers(len(cards) / 11)
            doubts += [Doubt(Cause.END_HIDDEN, part)] * end_hidden
            lines[part] = Line(tuple(cards), line.whole and not end_hidden)
        return RowReading(lines["row"], lines["programme"], doubts=tuple(doubts))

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
