"""A reading, cut down to what the referee weighs: what each card is or might be, not where it lies."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from companion.herceg.cards import FACE_DOWN, OTHER_SIDE, PIECE, PROGRAMME_CARDS, ROUTE, TRICKS, WITH_ARROWS
from companion.herceg.row import Row
from companion.herceg.state import State
from vision.readings import Card, Cause, Doubt, Line, RowReading

MOST_DOUBTFUL = 3  # With more of the row in doubt, the rules would be guessing rather than settling.
_PROGRAMME_LABELS = frozenset((*PROGRAMME_CARDS, *TRICKS, FACE_DOWN))


@dataclass(frozen=True, slots=True)
class Slot:
    """One place in a line. `options` are what may lie there, best first; none means anything."""

    options: tuple[str, ...] = ()
    sure: bool = False

    @property
    def card(self) -> str | None:
        return self.options[0] if self.sure else None

    def allows(self, card: str) -> bool:
        return not self.options or card in self.options


@dataclass(frozen=True, slots=True)
class Slots:
    slots: tuple[Slot, ...]
    whole: bool


@dataclass(frozen=True, slots=True)
class HercegObservation:
    row: Slots
    programme: Slots
    doubt: Doubt | None
    finish_known: bool


@dataclass(frozen=True, slots=True)
class SeenRow:
    """The row on the table. `certain` is the row itself, if nothing about it is in doubt."""

    slots: tuple[Slot, ...]
    certain: Row | None

    @property
    def legible(self) -> bool:
        return bool(self.slots)

    def fits(self, row: Row) -> bool:
        if self.certain is not None:
            return row == self.certain
        return len(row) == len(self.slots) and all(map(Slot.allows, self.slots, row))


def sight_of(reading: RowReading) -> HercegObservation:
    doubts = [replace(doubt, at=None) for doubt in reading.doubts if doubt.cause is not Cause.NO_DECK]
    finish_known = len(doubts) == len(reading.doubts)
    row = _slots(reading.row, "row", PIECE, doubts)
    if not finish_known and not any(doubt.part == "row" for doubt in doubts):
        row = replace(row, whole=True)
    programme = _slots(reading.programme, "programme", _PROGRAMME_LABELS, doubts)
    return HercegObservation(row, programme, doubts[0] if doubts else None, finish_known)


def _slots(line: Line, part: str, labels: Collection[str], doubts: list[Doubt]) -> Slots:
    places = {doubt.index for doubt in doubts if doubt.part == part}
    slots = tuple(_slot(card, labels, place in places) for place, card in enumerate(line.cards))
    return Slots(slots, line.whole and None not in places)


def _slot(card: Card, labels: Collection[str], doubted: bool) -> Slot:
    if card.sure and not doubted and card.label is not None and card.label in labels:
        return Slot((card.label,), sure=True)
    return Slot(tuple(label for label in card.candidates if label in labels))


def seen_row(sight: HercegObservation, state: State) -> SeenRow:
    """The row as far as it can be made out, given which cards are in the game."""
    slots, expected = sight.row.slots, state.row
    if not sight.finish_known:
        slots = max(slots, _from_the_other_end(slots), key=lambda way: _likeness(way, expected))
    certain = _by_elimination(slots, expected)
    if certain and (
        sight.row.whole or same_pieces(certain, expected)
    ):  # With every card in view, none is hidden.
        return SeenRow(slots, certain)
    if sum(not slot.sure for slot in slots) > MOST_DOUBTFUL:
        return SeenRow((), None)
    shortest = len(expected) - (state.expects == "take")
    return SeenRow(slots if sight.row.whole or len(slots) >= shortest else (), None)


def _from_the_other_end(slots: tuple[Slot, ...]) -> tuple[Slot, ...]:
    return tuple(
        replace(slot, options=tuple(OTHER_SIDE[c] if PIECE[c] in WITH_ARROWS else c for c in slot.options))
        for slot in reversed(slots)
    )


def _likeness(slots: tuple[Slot, ...], row: Row) -> int:
    return sum(slot.card == card for slot, card in zip(slots, row, strict=False) if card != ROUTE)


def _by_elimination(slots: tuple[Slot, ...], expected: Row) -> Row | None:
    """Once every other card has been seen clearly, the doubtful ones can only be the blank routes."""
    row = tuple(slot.card or ROUTE for slot in slots)
    if all(slot.sure for slot in slots):
        return row
    blank = all(slot.sure or slot.allows(ROUTE) for slot in slots)
    return row if blank and same_pieces(row, expected) else None


def same_pieces(one: Row, other: Row) -> bool:
    return Counter(map(PIECE.get, one)) == Counter(map(PIECE.get, other))
