"""Debounce the camera's readings into the options for each card, and settle doubts by elimination.

A covered card keeps its last seen value, so the row may combine several moments. A mistake is therefore
reported only if the uncovered cards confirm it (`could_be_any`).
"""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from math import inf

from companion.core.timing import Debounced
from companion.herceg.cards import FACE_DOWN, OTHER_SIDE, PIECE, PROGRAMME_CARDS, ROUTE, TRICKS, WITH_ARROWS
from companion.herceg.row import Row
from companion.herceg.state import State
from vision.readings import Card, Cause, Doubt, Line, RowReading

MOST_DOUBTFUL = 3  # cards; a row with more in doubt counts as illegible
_PROGRAMME_LABELS = frozenset((*PROGRAMME_CARDS, *TRICKS, FACE_DOWN))


@dataclass(frozen=True, slots=True)
class CardOptions:
    """One place in a line. `options` are what may lie there, best first; none means anything."""

    options: tuple[str, ...] = ()
    sure: bool = False
    untaught: bool = False
    index: int | None = field(default=None, compare=False)
    """Its place in the reading."""

    @property
    def card(self) -> str | None:
        return self.options[0] if self.sure else None

    def allows(self, card: str) -> bool:
        return not self.options or card in self.options


@dataclass(frozen=True, slots=True)
class LineOptions:
    """A line of cards. A row is `directed` if it is known at which end the deck lies.

    `gaps` has an entry for each bare place between two cards: the number of cards before it.
    """

    slots: tuple[CardOptions, ...] = ()
    whole: bool = False
    directed: bool = True
    gaps: tuple[int, ...] = ()

    @property
    def with_gaps_filled(self) -> tuple[CardOptions, ...]:
        slots = list(self.slots)
        for place in sorted(self.gaps, reverse=True):
            slots.insert(place, CardOptions())
        return tuple(slots)


@dataclass(frozen=True, slots=True)
class HercegObservation:
    """`unknown` are the row's covered places, if its last-seen cards are not the game's pieces."""

    row: LineOptions
    programme: LineOptions
    unknown: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class SeenRow:
    """The row on the table. `certain` is the row itself, if nothing about it is in doubt."""

    slots: tuple[CardOptions, ...]
    certain: Row | None

    @property
    def legible(self) -> bool:
        return bool(self.slots)

    def fits(self, row: Row) -> bool:
        if self.certain is not None:
            return row == self.certain
        return len(row) == len(self.slots) and all(map(CardOptions.allows, self.slots, row))

    def completed(self, rows: Iterable[Row]) -> Row | None:
        """With a single card in doubt, the row in which it is the one that is missing from the others.

        Which side of it is up cannot be told, so it is taken from the first of `rows` that has such a card.
        """
        if sum(not slot.sure for slot in self.slots) != 1:
            return None
        tried = (
            (tuple(slot.card or card for slot in self.slots), row)
            for row in rows
            for card in row
            if card != ROUTE
        )
        return next((table for table, row in tried if same_pieces(table, row) and self.fits(table)), None)


@dataclass(frozen=True, slots=True)
class LineTracks:
    """The row and the programme, each debounced by itself, and which of their places are covered now."""

    row: Debounced[LineOptions]
    programme: Debounced[LineOptions]
    covered_in_row: frozenset[int] = frozenset()
    covered_in_programme: frozenset[int] = frozenset()
    """While an end is hidden, this includes the place after the last card."""
    unknown: frozenset[int] = frozenset()
    """The covered places of the row, if its last-seen cards are not the game's pieces."""
    doubt: Doubt | None = None
    is_blind: bool = True

    @classmethod
    def unseen(cls, now: float) -> "LineTracks":
        nothing = LineOptions()
        return cls(Debounced(nothing, nothing, now), Debounced(nothing, nothing, now))

    @property
    def observation(self) -> HercegObservation:
        return HercegObservation(self.row.believed, self.programme.believed, self.unknown)

    @property
    def is_settled(self) -> bool:
        return self.row.is_settled and self.programme.is_settled

    @property
    def changed_at(self) -> float:
        return max(self.row.since, self.programme.since)

    @property
    def covered(self) -> bool:
        return bool(self.covered_in_row) or min(self.covered_in_programme, default=inf) < len(
            self.programme.believed.slots
        )

    @property
    def row_is_covered(self) -> bool:
        return len(self.covered_in_row) == len(self.row.believed.slots)

    def see(self, reading: RowReading | None, state: State, now: float) -> "LineTracks":
        """With no reading, everything counts as covered."""
        if reading is None:
            row, programme = (
                self.row.see(self.row.latest, now),
                self.programme.see(self.programme.latest, now),
            )
            return replace(self, row=row, programme=programme, doubt=None, is_blind=True)
        doubts = [doubt for doubt in reading.doubts if doubt.cause is not Cause.NO_DECK]
        seen = _options(reading.row, "row", PIECE, doubts)
        if len(doubts) < len(reading.doubts):
            seen = LineOptions(seen.slots, not any(doubt.part == "row" for doubt in doubts), directed=False)
        row = self.row.see(seen, now)
        programme = self.programme.see(
            _options(reading.programme, "programme", _PROGRAMME_LABELS, doubts), now
        )
        covered = _covered(reading.row)
        unknown = covered if row.is_settled else self.unknown
        if covered and same_pieces(tuple(slot.card or ROUTE for slot in row.believed.slots), state.row):
            unknown = frozenset()
        doubt = replace(doubts[0], at=None) if doubts else None
        end = frozenset(() if reading.programme.whole else (len(reading.programme.cards),))
        return LineTracks(
            row, programme, covered, _covered(reading.programme) | end, unknown, doubt, is_blind=False
        )

    def shows(self, places: Collection[int]) -> bool:
        """Whether this very look shows these places of the programme as they are believed to be."""
        return not self.is_blind and self.is_settled and self.covered_in_programme.isdisjoint(places)

    def could_be_any(self, rows: Iterable[Row], state: State) -> bool:
        """Whether part of the row is covered, and the uncovered cards fit one of these rows."""
        if not self.covered_in_row:
            return False
        slots = _facing_finish(self.row.believed, self.covered_in_row, state.row)
        return any(len(row) == len(slots) and all(map(CardOptions.allows, slots, row)) for row in rows)


def _covered(line: Line) -> frozenset[int]:
    return frozenset(place for place, card in enumerate(line.cards) if card.age)


def _options(line: Line, part: str, labels: Collection[str], doubts: list[Doubt]) -> LineOptions:
    # A gap or a hidden end leaves the line incomplete, but says nothing against the card beside it.
    causes = {
        None if doubt.cause in (Cause.GAP, Cause.END_HIDDEN) else doubt.index: doubt.cause
        for doubt in doubts
        if doubt.part == part
    }
    slots = tuple(_slot(card, place, labels, causes.get(place)) for place, card in enumerate(line.cards))
    gaps = (doubt.index for doubt in doubts if (doubt.part, doubt.cause) == (part, Cause.GAP))
    return LineOptions(slots, line.whole and None not in causes, gaps=tuple(filter(None, gaps)))


def _slot(card: Card, place: int, labels: Collection[str], doubt: Cause | None) -> CardOptions:
    if (card.age or (card.sure and not doubt)) and card.label is not None and card.label in labels:
        return CardOptions((card.label,), sure=True, index=place)
    options = tuple(label for label in card.candidates if label in labels)
    return CardOptions(options, untaught=doubt is Cause.UNTAUGHT, index=place)


def _facing_finish(row: LineOptions, unknown: Collection[int], expected: Row) -> tuple[CardOptions, ...]:
    """The slots from the back to the finish. With no deck in view, that is the way more like `expected`."""
    slots = tuple(CardOptions() if place in unknown else slot for place, slot in enumerate(row.slots))
    return (
        slots
        if row.directed
        else max(slots, _from_the_other_end(slots), key=lambda way: _likeness(way, expected))
    )


def seen_row(observation: HercegObservation, state: State) -> SeenRow:
    """The row as far as it can be made out, given which cards are in the game."""
    expected, whole = state.row, observation.row.whole
    slots = _facing_finish(observation.row, observation.unknown, expected)
    certain = _by_elimination(slots, expected)
    if certain and (whole or same_pieces(certain, expected)):  # With every card there, none is missing.
        return SeenRow(slots, certain)
    if sum(not slot.sure for slot in slots) > MOST_DOUBTFUL:
        return SeenRow((), None)
    shortest = len(expected) - (state.expects == "take")
    return SeenRow(slots if whole or len(slots) >= shortest else (), None)


def _from_the_other_end(slots: tuple[CardOptions, ...]) -> tuple[CardOptions, ...]:
    return tuple(
        replace(slot, options=tuple(OTHER_SIDE[c] if PIECE[c] in WITH_ARROWS else c for c in slot.options))
        for slot in reversed(slots)
    )


def _likeness(slots: tuple[CardOptions, ...], row: Row) -> int:
    return sum(slot.card == card for slot, card in zip(slots, row, strict=False) if card != ROUTE)


def _by_elimination(slots: tuple[CardOptions, ...], expected: Row) -> Row | None:
    """Once every other card has been seen clearly, the doubtful ones can only be the blank routes."""
    row = tuple(slot.card or ROUTE for slot in slots)
    if all(slot.sure for slot in slots):
        return row
    blank = all(slot.sure or slot.allows(ROUTE) for slot in slots)
    return row if blank and same_pieces(row, expected) else None


def same_pieces(one: Row, other: Row) -> bool:
    return Counter(map(PIECE.get, one)) == Counter(map(PIECE.get, other))
