"""Update the known cards where a picture has changed.

Each card at a change is compared with its last descriptor, and is searched for again only if that differs.
One naming can be wrong, so this shortcut is taken only once two pictures have agreed on the card's name.
New cards are sought beside the known ones, in the foreground, and wherever the table's colour has changed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from vision.imaging.arrays import Floats, Mask, uint8s
from vision.imaging.filters import distance_to
from vision.readings import Cause, RowReading
from vision.rows.background import CELLS, BackgroundModel, CellGrid
from vision.rows.balance import BalancedPyramid
from vision.rows.continuity import card_at, carried_over, share_under, without_phantoms
from vision.rows.edition import Edition, FoundCard
from vision.rows.params import DOUBT
from vision.rows.search import CardSearch
from vision.tracking.change import grown


class CardUpdate:
    """One picture's update. It reads the `changed` cells of the background's grid, but no `moving` one."""

    def __init__(
        self,
        edition: Edition,
        pyramid: BalancedPyramid,
        background: BackgroundModel,
        changed: Mask,
        moving: Mask,
    ) -> None:
        self._edition, self._pyramid, self._background = edition, pyramid, background
        self._grid, self._changed, self._moving = background.grid, changed, moving

    def applied_to(self, cards: Sequence[FoundCard], last: RowReading) -> list[FoundCard]:
        """The cards as they lie now. One that is not seen is remembered while something covers its place."""
        touched = self._touched(cards)
        # A refresh or a passing shadow leaves most cards as they were. So does a hand that has been and gone.
        same = [card for card in touched if card.is_confirmed and card.lies_unchanged(self._pyramid)]
        stale = [card for card in touched if card not in same]
        cards = [
            replace(card, is_remembered=False) if card in same and card.is_remembered else card
            for card in cards
        ]
        if not stale and not (self._changed & ~grown(self._grid.mask(c.match.pose for c in same), 1)).any():
            return cards
        known = [card for card in cards if card not in stale and not card.is_remembered]
        found = [self._confirmed(card, stale) for card in self._searched(known, stale, last)]
        if not stale and found == known:
            return cards
        covers = self._background.foreground(found).cells | self._moving
        return carried_over(cards, found, self._pyramid, self._grid, covers)

    def _touched(self, cards: Sequence[FoundCard]) -> list[FoundCard]:
        """The cards at a change. One with motion over it is left out, unless much of it has changed."""
        distances, share = distance_to(self._changed), partial(share_under, self._grid)
        return [
            card
            for card in cards
            if self._grid.at(distances, card.frame[:2, 2]) < CELLS
            and share(self._changed, card) > (DOUBT.covered if share(self._moving, card) else 0)
        ]

    def _searched(self, known: list[FoundCard], stale: list[FoundCard], last: RowReading) -> list[FoundCard]:
        """The `known` cards, plus those found at the `stale` ones' places and in the changed cells."""
        grid, background, steady = self._grid, self._background, ~self._moving
        vacated = grid.mask(card.match.pose for card in stale)
        changed = grown(self._changed | vacated, 1) & steady
        was_bare = ~background.foreground(known).cells & ~vacated
        altered = background.update(self._pyramid.plain, changed, steady)
        foreground = background.foreground(known)
        # What lay beside a hand was not searched with care, so it is searched again when the hand moves.
        unexplained = foreground.cells & grown(altered | vacated if last.sure else changed, CELLS) & steady

        search = CardSearch(self._edition, self._pyramid, known)
        search.avoid_arms(grid, foreground.running_out(background.has_been_bare))
        for card in stale:
            search.look_again(card)
        if not search.cards:
            return []
        # A card in poor light, or of the table's colour, has no sharp edge to put it in the foreground.
        search.grow_into(grid, unexplained | changed)
        if unexplained.any():
            search.probe(background, unexplained)
        # The probe passes over what is neither sharp nor coloured, as a plain card on a bold cloth.
        put_down = (altered & was_bare & cells for cells in (foreground.cells, ~foreground.cells))
        patches = (centre for cells in put_down for centre in _card_sized_patches(grid, cells))
        for centre in (*patches, *self._doubtful_places(last)):
            if not grid.at(grid.mask(card.match.pose for card in search.cards), centre):
                search.look_around(centre)
        search.allow_for_overlaps(search.cards[len(known) :])
        return without_phantoms(search.cards, known, grid, altered | vacated | foreground.cells)

    def _doubtful_places(self, last: RowReading) -> Iterator[Floats]:
        """The changed places at which the last reading saw something, but found no card."""
        for doubt in last.doubts:
            if doubt.cause in (Cause.UNTAUGHT, Cause.END_HIDDEN, Cause.GAP) and doubt.at:
                pixel = np.array(doubt.at, np.float32)
                if self._grid.at(self._changed, pixel):
                    yield pixel

    def _confirmed(self, card: FoundCard, earlier: Sequence[FoundCard]) -> FoundCard:
        """Mark a card as confirmed if an earlier picture gave it the same name in the same place."""
        templates = self._edition.templates
        old = card_at(card, earlier) if card.match.cause is None else None
        agrees = old and old.match.labels(templates) == card.match.labels(templates)
        return replace(card, is_confirmed=True) if agrees else card


def _card_sized_patches(grid: CellGrid, cells: Mask) -> Iterator[Floats]:
    """The centre, in pixels, of each connected patch that could be a card."""
    _, _, stats, centres = cv2.connectedComponentsWithStats(uint8s(cells))
    for area, centre in zip(np.asarray(stats)[1:, cv2.CC_STAT_AREA], np.asarray(centres)[1:], strict=True):
        if DOUBT.covered < area / CELLS**2 < DOUBT.longest_card**2:
            yield grid.pixel(*centre)
