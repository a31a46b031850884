"""Mark the pieces that lie under unread cells as covered, and give their last sure value and its age."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from vision.readings import (
    Card,
    Cause,
    Doubt,
    Line,
    Outline,
    Pawn,
    PawnsReading,
    Reading,
    RowReading,
    centre_of,
)
from vision.tracking.change import Cells, share_inside
from vision.tracking.params import PARAMS


@dataclass(frozen=True, eq=False)
class UnreadCells:
    """The cells that differ from what the reader last found there. `side` is in the picture's pixels."""

    cells: Cells
    side: int

    def touch(self, outline: Outline) -> bool:
        return bool(outline) and share_inside(self.cells, outline, self.side) > 0

    def cover(self, outline: Outline) -> bool:
        return bool(outline) and share_inside(self.cells, outline, self.side) > PARAMS.covered_share


@dataclass(frozen=True, slots=True)
class _SeenCard:
    card: Card
    at: float


class LastSeen:
    """Remembers each pawn by its name, and each card by its place."""

    def __init__(self) -> None:
        self._pawns: dict[str, tuple[Pawn, float]] = {}
        self._cards: dict[str, list[_SeenCard]] = {"row": [], "programme": []}

    def mark(self, reading: Reading, unread: UnreadCells | None, now: float) -> Reading:
        """The reader's last reading, as it stands at this look. It is the same object if all is in view."""
        if isinstance(reading, PawnsReading):
            marked: Reading = self._mark_pawns(reading, unread, now)
        elif isinstance(reading, RowReading):
            doubts = list(reading.doubts)
            row = self._mark_line("row", reading.row, doubts, unread, now)
            programme = self._mark_line("programme", reading.programme, doubts, unread, now)
            marked = replace(reading, row=row, programme=programme, doubts=tuple(doubts))
        else:
            return reading
        return reading if marked == reading else marked

    def _mark_pawns(self, reading: PawnsReading, unread: UnreadCells | None, now: float) -> PawnsReading:
        busy = bool(unread and unread.touch(reading.board or ()))
        pawns, doubts = dict(reading.pawns), list(reading.doubts)
        for name, pawn in reading.pawns.items():
            last, at = self._pawns.get(name, (None, now))
            # A pawn that has just left its place may be in the hand that is over the board.
            carried = busy and pawn.space is None and last is not None and last.space is not None
            if pawn.sure and not carried and not (unread and unread.cover(pawn.outline)):
                self._pawns[name] = pawn, now
            elif pawn.sure or _is_hidden(doubts, name, None):
                pawns[name] = replace(last or pawn, sure=False, candidates=(), age=now - at)
                if pawn.sure:
                    doubts.append(Doubt(Cause.HIDDEN, name, at=centre_of(pawns[name].outline)))
        dice = tuple(die for die in reading.dice if not (unread and unread.touch((die.at,))))
        return replace(reading, pawns=pawns, doubts=tuple(doubts), busy=busy, dice=dice)

    def _mark_line(
        self, part: str, line: Line, doubts: list[Doubt], unread: UnreadCells | None, now: float
    ) -> Line:
        """Adds to `doubts`."""
        if unread and not unread.touch(_surroundings(line.cards)):
            unread = None  # The quick way, for motion that is far from this line.
        cards, seen = list(line.cards), []
        for index, card in enumerate(line.cards):
            if card.sure and not (unread and unread.cover(card.outline)):
                seen.append(_SeenCard(card, now))
            elif card.sure or _is_hidden(doubts, part, index):
                last = _in_place_of(card, self._cards[part])
                seen += [last] if last else []
                label, age = (last.card.label, now - last.at) if last else (None, 0.0)
                cards[index] = Card(label, card.outline, sure=False, age=age)
                if card.sure:
                    doubts.append(Doubt(Cause.HIDDEN, part, index, centre_of(card.outline)))
        self._cards[part] = seen
        if unread is None:
            return replace(line, cards=tuple(cards))
        ends = _beyond_ends(line.cards)
        covered_end = next(filter(unread.cover, ends), None)
        if covered_end and line.whole:
            doubts.append(Doubt(Cause.END_HIDDEN, part, at=centre_of(covered_end)))
        busy = any(map(unread.touch, (*ends, *(card.outline for card in cards))))
        return replace(line, cards=tuple(cards), whole=line.whole and not covered_end, busy=busy)


def _is_hidden(doubts: Iterable[Doubt], part: str, index: int | None) -> bool:
    return any((doubt.cause, doubt.part, doubt.index) == (Cause.HIDDEN, part, index) for doubt in doubts)


def _in_place_of(card: Card, earlier: Iterable[_SeenCard]) -> _SeenCard | None:
    """The earlier card whose centre is within half a width of this one's."""
    if (here := centre_of(card.outline)) is None:
        return None
    reach = min(math.dist(card.outline[0], card.outline[side]) for side in (1, -1)) / 2
    for seen in earlier:
        if (there := centre_of(seen.card.outline)) and math.dist(here, there) < reach:
            return seen
    return None


def _surroundings(cards: Sequence[Card]) -> Outline:
    """An upright box round the cards, with room for one more on every side."""
    outlines = [card.outline for card in cards if card.outline]
    if not outlines:
        return ()
    xs, ys = zip(*chain(*outlines), strict=True)
    room = math.dist(outlines[0][0], outlines[0][2])
    left, top, right, bottom = min(xs) - room, min(ys) - room, max(xs) + room, max(ys) + room
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _beyond_ends(cards: Sequence[Card]) -> list[Outline]:
    """Where one more card would lie at each end of a line."""
    outlines = [card.outline for card in cards if card.outline]
    if len(outlines) < 2:
        return []
    ends = (np.array(outlines[0]), np.array(outlines[1])), (np.array(outlines[-1]), np.array(outlines[-2]))
    return [tuple(map(tuple, (end + end.mean(0) - inner.mean(0)).tolist())) for end, inner in ends]
