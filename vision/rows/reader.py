"""Read the row, the deck and the programme: in one picture, or through a game by what has changed.

This runs the package's stages: find the cards (`table`, `update`), check their colours, decode the `layout`,
and build the reading (`lines`). The cards and the background are kept for the next picture.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.cards.causes import poor_view_of
from vision.cards.faces import Faces
from vision.cards.geometry import moved
from vision.cards.params import DESCRIPTOR, PHOTOMETRY
from vision.cards.pyramid import Pyramid
from vision.imaging.arrays import Mask
from vision.pictures import Picture
from vision.readings import Cause, Doubt, Line, RowReading
from vision.rows.background import BackgroundModel
from vision.rows.balance import BalancedPyramid
from vision.rows.colours import checked, is_mirrored
from vision.rows.continuity import card_at, carried_over, share_under, without_phantoms
from vision.rows.edition import Edition, FoundCard
from vision.rows.layout import TableLayout, decode, find_row
from vision.rows.lines import TableView, reading_of
from vision.rows.memory import GameMemory
from vision.rows.params import SEARCH
from vision.rows.plane import TablePlane
from vision.rows.table import search_usual_places, searched
from vision.rows.update import CardUpdate
from vision.tracking.change import Change


@dataclass
class _TableState:
    """The table as it was last read. The masks are on the background's grid."""

    edition: Edition
    cards: list[FoundCard]
    background: BackgroundModel
    reading: RowReading
    watched: Mask
    """Where a change could matter to the game."""
    unread: Mask
    """Changes that have not been read yet, being outside `watched` or under motion."""
    shift: tuple[float, float] = (0.0, 0.0)
    """How far the table has slid since, in pixels."""


class RowReader:
    """Reads the faces in `row_labels` as row cards, and the others as programme cards.

    A label that ends in `>` or `<` has an arrow.
    """

    def __init__(self, faces: Faces, row_labels: Collection[str], back: str = "back") -> None:
        self._faces, self._row_labels, self._back = faces, frozenset(row_labels), back
        self._editions: dict[bool, Edition] = {}
        self._memory = GameMemory()
        self._table: _TableState | None = None

    def read(self, picture: Picture) -> RowReading:
        """Read a picture alone."""
        pyramid = Pyramid(picture)
        table = self._read_all(pyramid, GameMemory())
        return table.reading if table else _no_row(pyramid)

    def follow(self, picture: Picture, change: Change | None = None) -> RowReading:
        """Read the next picture of a game: only where it has changed, if that is given."""
        pyramid = Pyramid(picture)
        if change is None or self._table is None:
            self._table = self._read_all(pyramid, self._memory)
        else:
            self._table = self._read_change(pyramid, self._table, change)
        return self._table.reading if self._table else _no_row(pyramid)

    def _edition(self, grey: bool) -> Edition:
        if grey not in self._editions:
            faces = self._faces.in_grey if grey else self._faces
            self._editions[grey] = Edition(faces.lookalikes, self._row_labels, self._back)
        return self._editions[grey]

    def _read_all(self, pyramid: Pyramid, memory: GameMemory) -> _TableState | None:
        edition = self._edition(pyramid.is_grey)
        is_readable = edition.row.turns and min(pyramid.width, pyramid.height) >= DESCRIPTOR.fine
        if not (found := is_readable and searched(edition, pyramid)):
            return None
        search, background = found
        earlier = memory.cards if memory.relocate(search.cards) else ()
        for card in earlier:
            if not card_at(card, search.cards):
                search.look_again(card)
        if first := _decoded(edition, pyramid, search.cards, background, memory, is_new_view=not earlier):
            search_usual_places(edition, search, first[0].plane, first[1])
        search.allow_for_overlaps(search.cards)
        cards = checked(edition, BalancedPyramid(pyramid, edition, search.cards), search.cards, search.cards)
        if earlier:
            named = [card for card in cards if card.is_recognised]
            cards = without_phantoms(cards, earlier, background.grid, background.foreground(named).cells)
            cards = carried_over(earlier, cards, pyramid, background.grid, background.foreground(cards).cells)
        table = _table_of(edition, pyramid, cards, background, memory, is_new_view=not earlier)
        if table and is_mirrored(edition, pyramid, cards):
            row, programme = (
                replace(line, whole=False) for line in (table.reading.row, table.reading.programme)
            )
            table.reading = RowReading(row, programme, table.reading.deck, (Doubt(Cause.MIRRORED, "table"),))
        return table

    def _read_change(self, pyramid: Pyramid, table: _TableState, change: Change) -> _TableState | None:
        edition, background = table.edition, table.background
        background.shift(change.shift)
        table.shift = table.shift[0] + change.shift[0], table.shift[1] + change.shift[1]
        moving = background.grid.resampled(change.moving, change.cell)
        table.unread |= background.grid.resampled(change.changed, change.cell)
        changed = table.unread & table.watched & ~moving
        if not changed.any():
            return table
        before = [card.shifted(table.shift) for card in table.cards] if any(table.shift) else table.cards
        untouched = [card for card in before if not share_under(background.grid, changed | moving, card)]
        balanced = BalancedPyramid(pyramid, edition, untouched)
        cards = CardUpdate(edition, balanced, background, changed, moving).applied_to(before, table.reading)
        cards = checked(edition, balanced, cards, [card for card in cards if card not in before])
        if (
            cards == before
            and table.reading.sure
            and not (background.foreground(cards).cells & changed).any()
        ):
            return replace(table, unread=table.unread & ~changed)
        after = _table_of(edition, pyramid, cards, background, self._memory, is_new_view=False)
        return after and replace(after, unread=table.unread & ~changed)


def _decoded(
    edition: Edition,
    pyramid: Pyramid,
    cards: Sequence[FoundCard],
    background: BackgroundModel,
    memory: GameMemory,
    *,
    is_new_view: bool,
) -> tuple[TableView, TableLayout] | None:
    if not cards or not (row := find_row(edition, plane := TablePlane(cards), cards)):
        return None
    view = TableView(edition, pyramid, plane, background.foreground(cards))
    in_row = {each.card for each in row}
    others = [plane.placed(card) for card in cards if card not in in_row]
    finish = memory.finish_of(row, is_new_view=is_new_view)
    return view, decode(row, others, view.covered, finish, None if is_new_view else memory.prior)


def _table_of(
    edition: Edition,
    pyramid: Pyramid,
    cards: list[FoundCard],
    background: BackgroundModel,
    memory: GameMemory,
    *,
    is_new_view: bool,
) -> _TableState | None:
    """Decode the cards, update `memory`, and mark the cells to watch. None if there is no row."""
    if not (decoded := _decoded(edition, pyramid, cards, background, memory, is_new_view=is_new_view)):
        return None
    view, layout = decoded
    memory.cards = cards
    reading = reading_of(view, layout, memory.note(layout, is_new_view=is_new_view), memory.programme)
    side = 2 * SEARCH.watched[not (layout.programme.lines and layout.deck)]
    in_play = [*(each.card for each in layout.row), *layout.programme.cards]
    watched = background.grid.mask(
        [*(moved(card.frame, 0, 0, side, side) for card in in_play), *(card.match.pose for card in cards)]
    )
    return _TableState(edition, cards, background, reading, watched, np.zeros_like(watched))


def _no_row(pyramid: Pyramid) -> RowReading:
    cause = poor_view_of(pyramid.halved(pyramid.halvings_to(PHOTOMETRY.side))) or Cause.NOT_FOUND
    return RowReading(Line(whole=False), Line(whole=False), doubts=(Doubt(cause, "row"),))
