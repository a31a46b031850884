"""Turn a layout into a reading, by checking the foreground mask between the cards and beyond them.

A covered gap becomes an unnamed card, and a bare one a doubt. A line ends only where bare table is seen, and
a programme is empty only if its place is bare.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from vision.cards.causes import poor_view_of
from vision.cards.face import has_arrow
from vision.cards.geometry import corners_of, point_of
from vision.cards.params import DESCRIPTOR
from vision.cards.pyramid import Pyramid
from vision.imaging.geometry import outline_of
from vision.readings import Card, Cause, Doubt, Line, RowReading
from vision.rows.background import Foreground, Occluder
from vision.rows.chains import Chain, gap_between, smoothed_line
from vision.rows.edition import Edition
from vision.rows.layout import TableLayout
from vision.rows.params import DOUBT, LAYOUT, SEARCH
from vision.rows.plane import PlacedCard, Rectangle, TablePlane
from vision.rows.programme import Programme


class TableView:
    """What one picture shows in any rectangle of the table."""

    def __init__(self, edition: Edition, pyramid: Pyramid, plane: TablePlane, foreground: Foreground) -> None:
        self.edition, self.pyramid, self.plane, self.foreground = edition, pyramid, plane, foreground

    def covered(self, area: Rectangle) -> float:
        """The share of a place's middle on which something unknown lies."""
        return self.foreground.covered(self.plane.pose(area.moved(0, DOUBT.slot, DOUBT.slot)))

    def in_view(self, area: Rectangle) -> float:
        return self.pyramid.share_in_view(self.plane.pose(area))

    def holds_unknown_card(self, slot: Rectangle) -> bool:
        """Whether something fills a place, and is no taller than a card, as a hand would be."""
        beside = (slot.moved(way * 1j * slot.height * 4 / 3, taller=0.5) for way in (1, -1))
        return self.covered(slot) > DOUBT.filled and all(
            self.covered(each) < DOUBT.covered for each in beside
        )

    def doubt(self, cause: Cause, part: str, index: int | None, at: Rectangle) -> Doubt:
        return Doubt(cause, part, index, point_of(self.plane.pose(at)))


class _LineBuilder:
    """The cards and the doubts of the row or the programme, from its first card on."""

    def __init__(self, part: str, view: TableView) -> None:
        self.doubts: list[Doubt] = []
        self._part, self._view = part, view
        self._cards: list[Card] = []
        self._whole = True

    @property
    def line(self) -> Line:
        return Line(tuple(self._cards), self._whole)

    def add(self, chain: Chain, deck: Rectangle | None = None) -> None:
        """Append a chain's cards, and check its gaps and ends. An end beside the deck needs no check."""
        places = smoothed_line(chain)
        gaps = [gap_between(*pair) for pair in pairwise(chain)]
        pitch = 1 + median([gap for gap in gaps if gap < LAYOUT.room_for_one] or [SEARCH.pitch - 1])
        self._end(places[0], -1)
        self._card(chain[0])
        for (place, after), card, gap in zip(pairwise(places), chain[1:], gaps, strict=True):
            if gap > LAYOUT.room_for_one:
                self._between(place, after, gap + 1, pitch)
            self._card(card)
        if deck is None or gap_between(places[-1], deck.moved(0, DOUBT.longest_card)) > LAYOUT.room_for_one:
            self._end(places[-1], 1)

    def incomplete(self, doubt: Doubt) -> None:
        self._whole = False
        self.doubts.append(doubt)

    def _doubt(self, cause: Cause, at: Rectangle, index: int | None = None) -> Doubt:
        return self._view.doubt(cause, self._part, len(self._cards) if index is None else index, at)

    def _card(self, placed: PlacedCard) -> None:
        match, templates = placed.card.match, self._view.edition.templates
        cause, labels = match.cause, match.labels(templates, placed.quarter_turns)
        if placed.card.is_remembered:
            cause, labels = Cause.HIDDEN, ()
        elif cause is None and placed.quarter_turns % 2 and has_arrow(labels[0]):
            cause, labels = Cause.CLOSE_CALL, (*labels, *match.labels(templates, 2))
        elif cause is Cause.HIDDEN and not self._has_occluder_near(placed):
            cause = Cause.UNTAUGHT
        if cause:
            self.doubts.append(self._doubt(cause, placed))
        candidates = labels if len(labels) > 1 else ()
        label = labels[0] if cause is None or candidates else None
        self._cards.append(Card(label, outline_of(match.corners), cause is None, candidates))

    def _has_occluder_near(self, card: PlacedCard) -> bool:
        """Whether any foreground lies around a card. If none does, what seems to cover it is print."""
        return self._view.foreground.covered(self._view.plane.pose(card.moved(0, 2, 2))) > 0

    def _unnamed(self, slot: Rectangle) -> None:
        view, pose = self._view, self._view.plane.pose(slot)
        cause = Cause.UNTAUGHT if view.holds_unknown_card(slot) else Cause.HIDDEN
        self.doubts.append(
            self._doubt(poor_view_of(view.pyramid.square(pose, DESCRIPTOR.rough)) or cause, slot)
        )
        self._cards.append(Card(None, outline_of(corners_of(pose)), sure=False))

    def _between(self, place: Rectangle, after: Rectangle, widths: float, pitch: float) -> None:
        """Fill a gap with as many cards as fit. If that is over two, or a poor fit, the line is not whole.

        `widths` is the distance between the two centres and `pitch` the usual one, both in card widths.
        """
        count = max(1, round(widths / pitch) - 1)
        for n in range(1, count + 1):
            slot = place.moved(place.offset(after) * n / (count + 1))
            if self._view.covered(slot) > DOUBT.covered:
                self._unnamed(slot)
            else:
                self.incomplete(self._doubt(Cause.GAP, slot))
        self._whole &= count <= 2 and abs(widths - (count + 1) * pitch) < SEARCH.near

    def _end(self, place: Rectangle, way: int) -> None:
        """Doubt an end that is out of frame or covered. `way` is -1 at the start and 1 at the end."""
        view, step = self._view, way * SEARCH.pitch * place.width
        slot, beyond = place.moved(step), place.moved(step * (2 + 1 / 3))
        index = len(self._cards) if way < 0 else len(self._cards) - 1
        if view.in_view(place.moved(way * place.width)) < DOUBT.covered:
            self.incomplete(self._doubt(Cause.OUT_OF_FRAME, place, index))
        elif view.covered(slot) > DOUBT.covered:
            is_bare_beyond = view.in_view(beyond) > DOUBT.filled and view.covered(beyond) < DOUBT.covered
            if is_bare_beyond and view.holds_unknown_card(slot) and self._part == "programme":
                self._unnamed(slot)
            else:
                self.incomplete(self._doubt(Cause.END_HIDDEN, slot, index))


def reading_of(
    view: TableView, layout: TableLayout, lines: Sequence[Chain], usual: Programme | None
) -> RowReading:
    """`lines` are the programme's, in the order of laying. `usual` is one from earlier in the game."""
    row, programme = _LineBuilder("row", view), _LineBuilder("programme", view)
    row.add(layout.row, layout.deck)
    if not layout.is_finish_known:
        row.incomplete(view.doubt(Cause.NO_DECK, "row", None, layout.row[-1]))
    for chain in lines:
        programme.add(chain)
    if layout.disputed:
        programme.incomplete(view.doubt(Cause.CLOSE_CALL, "programme", None, layout.disputed))
    unseen = _unknown_next_line(view, layout.programme) if lines else _unseen_places(view, layout, usual)
    if doubt := next(unseen, None):
        programme.incomplete(doubt)
    elsewhere = []
    for stray in layout.others:
        # A card's picture in the middle of something larger is printed on the game's box.
        if stray.card.is_recognised and not stray.card.is_back and view.covered(stray.moved(0, 2, 2)) < 1 / 2:
            is_row_card = stray.card.suit is view.edition.row
            line, part, own = (row, "row", [layout.row]) if is_row_card else (programme, "programme", lines)
            if any(gap_between(stray, card) < 1 for chain in own for card in chain):
                line.incomplete(view.doubt(Cause.STRAY, part, None, stray))
            else:
                elsewhere.append(view.doubt(Cause.STRAY, "table", None, stray))
    deck = outline_of(layout.deck.card.match.corners) if layout.deck else None
    return RowReading(row.line, programme.line, deck, (*row.doubts, *programme.doubts, *elsewhere))


def _is_like_a_card(occluder: Occluder) -> bool:
    return occluder.length < DOUBT.longest_card


def _is_like_an_arm(occluder: Occluder) -> bool:
    return occluder.runs_out


def _unknown_next_line(view: TableView, programme: Programme) -> Iterator[Doubt]:
    """A doubt if an unknown card-sized object lies where the programme's next line would begin."""
    last = programme.lines[-1]
    slot = smoothed_line(last)[0].moved(1j * last[0].height * (1 + LAYOUT.line_gap / 3))
    if len(last) >= 3 and view.covered(slot) > DOUBT.filled:
        occluder = view.foreground.occluder_in(view.plane.pose(slot))
        if occluder and not occluder.runs_out:
            yield view.doubt(Cause.UNTAUGHT, "programme", None, slot)


def _unseen_places(view: TableView, layout: TableLayout, usual: Programme | None) -> Iterator[Doubt]:
    """Doubts about an empty programme: its place is out of frame, or holds an arm or a card-sized object.

    Until a programme has been seen, both sides of the row are checked, and a mug there is ignored.
    """
    row, suit = smoothed_line(layout.row), view.edition.programme
    sides = (usual.side,) if usual else (1, -1)
    nearest, furthest = (
        (usual.aisle - SEARCH.near, usual.aisle + SEARCH.near) if usual else (0, DOUBT.bare_aisle)
    )

    def beside(place: Rectangle, side: int, aisle: float) -> Rectangle:
        return place.moved(
            1j * side * ((place.height + suit.height * suit.scale * place.unit) / 2 + aisle * place.unit)
        )

    for side in sides:
        # An object that runs out of the picture may be an arm or just a box, so it must be nearer to count.
        for reach, counts in ((furthest, _is_like_a_card), (furthest - SEARCH.near, _is_like_an_arm)):
            depth = (reach - nearest) * row[0].unit / row[0].height
            band = [beside(place, side, (nearest + reach) / 2).moved(0, 4, depth) for place in row]
            share, (x, y) = view.foreground.fullest(map(view.plane.pose, band))
            pose = np.array([[row[0].unit, 0, x], [0, row[0].unit, y], [0, 0, 1]])
            occluder = view.foreground.occluder_in(pose) if share > DOUBT.filled else None
            if occluder and (usual or counts(occluder)):
                yield Doubt(Cause.HIDDEN, "programme", None, point_of(pose))
        place = beside(row[len(row) // 2], side, nearest + SEARCH.near)
        if view.in_view(place) < DOUBT.filled:
            yield view.doubt(Cause.OUT_OF_FRAME, "programme", None, row[len(row) // 2])
