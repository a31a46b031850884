"""Predicates on a camera reading, for `TableStep.is_done`. They pace the steps, and judge no mistakes."""

from collections import Counter
from collections.abc import Callable

from companion.core.game import Malformed
from companion.herceg.cards import BLANKS, FACE_DOWN, PIECE
from companion.herceg.row import Row
from companion.herceg.setup import starting_row
from vision.readings import Card, Reading, RowReading

Check = Callable[[Reading], bool]


def row_shows(row: Row, place: int | None = None) -> Check:
    """The pieces lie in this order. The card at `place`, or else every card, also lies the right way up."""

    def fits(index: int, seen: Card) -> bool:
        if not seen.sure or seen.label not in PIECE:
            return row[index] in BLANKS
        assert seen.label is not None
        return seen.label == row[index] if place in (None, index) else PIECE[seen.label] == PIECE[row[index]]

    def check(reading: Reading) -> bool:
        cards = reading.row.cards if isinstance(reading, RowReading) else ()
        return len(cards) == len(row) and all(fits(*each) for each in enumerate(cards))

    return check


def starting_row_shown(row: Row) -> Check:
    """These cards lie in any order that a game may start from, and the deck is at the finish."""

    def check(reading: Reading) -> bool:
        if not (isinstance(reading, RowReading) and reading.row.sure):
            return False
        try:
            seen = starting_row(reading.row.labels)
        except Malformed:
            return False
        return Counter(map(PIECE.get, seen)) == Counter(map(PIECE.get, row))

    return check


def cards_down(counts: range) -> Check:
    """The number of face-down cards in the programme is one of these."""
    return lambda reading: (
        isinstance(reading, RowReading) and reading.programme.labels.count(FACE_DOWN) in counts
    )


def programme_at_most(count: int) -> Check:
    return lambda reading: (
        isinstance(reading, RowReading) and reading.programme.whole and len(reading.programme.cards) <= count
    )


def any_of(*checks: Check) -> Check:
    return lambda reading: any(check(reading) for check in checks)
