"""Find all the cards in a picture, or update the known ones where the picture has changed.

A full search grows from a seed card, learns the background, and probes what is left. An update compares each
touched card's descriptor with its last, and searches again only where they differ.
"""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from vision.cards.geometry import Pose, centre_of, moved, size_of
from vision.cards.params import PROPOSAL
from vision.cards.pyramid import Pyramid
from vision.imaging.arrays import Mask
from vision.imaging.filters import distance_to
from vision.imaging.geometry import overlap
from vision.rows.background import CELLS, BackgroundModel, grown
from vision.rows.chains import smoothed_line
from vision.rows.edition import Edition, FoundCard, Suit
from vision.rows.layout import FEWEST_IN_ROW, TableLayout
from vision.rows.params import DOUBT, LAYOUT, SEARCH
from vision.rows.plane import Rectangle, TablePlane
from vision.rows.search import CardSearch
from vision.rows.seeds import seeds


def searched(edition: Edition, pyramid: Pyramid) -> tuple[CardSearch, BackgroundModel] | None:
    """Search a whole picture. None if it has no row."""
    search, background = CardSearch(edition, pyramid), None
    for seed in seeds(edition, pyramid):
        if search.seed(seed):
            if background is None:
                side = median(np.mean(size_of(card.frame)) / card.suit.scale for card in search.cards)
                background = BackgroundModel(pyramid, float(side), search.cards)
            search.probe(background)
            search.look_beyond_ends()
            if sum(card.suit is edition.row for card in search.cards) >= FEWEST_IN_ROW:
                return search, background
    return None


def search_usual_places(edition: Edition, search: CardSearch, plane: TablePlane, layout: TableLayout) -> None:
    """Sweep where the layout lacks a part, as cards of the table's colour may not be in the foreground."""

    def sweep(suit: Suit, place: Rectangle, offset: complex, reach: tuple[float, float]) -> None:
        pose = plane.pose(place.moved(offset))
        search.sweep(suit, search.frame_at(suit, centre_of(pose), pose[:2, 0]), reach)

    row = smoothed_line(layout.row)
    if layout.deck is None or abs(row[-1].offset(layout.deck).imag) > row[-1].height:
        for end, way in ((row[0], -1), (row[-1], 1)):
            sweep(edition.deck, end, way * end.unit * (SEARCH.far + 1) / 2, (SEARCH.far / 2, LAYOUT.aisle))
    if layout.programme.lines:
        first = smoothed_line(layout.programme.lines[-1])[0]
        sweep(edition.programme, first, 1j * first.height * (1 + LAYOUT.line_gap / 2), (1, SEARCH.near))
    else:
        for place in [*row[:-1:4], row[-1]]:
            for side in (1j, -1j):
                down = side * (place.height + place.unit * LAYOUT.aisle / 2)
                sweep(
                    edition.programme,
                    place,
                    down,
                    (2 * place.width / place.unit + 1 / 2, LAYOUT.aisle * 2 / 3),
                )


def updated(
    edition: Edition,
    pyramid: Pyramid,
    cards: Sequence[FoundCard],
    background: BackgroundModel,
    changed: Mask,
    moving: Mask,
    *,
    was_sure: bool,
) -> list[FoundCard]:
    """The cards once the `changed` cells have been read. Masks are on the background's grid.

    A card that is no longer seen is remembered for as long as something covers its place. If the
    last reading `was_sure`, things that lie as they did are not searched again.
    """
    grid = background.grid

    def share(cells: Mask, area: Pose) -> float:
        return grid.share(cells, moved(area, 0, 0, DOUBT.slot, DOUBT.slot))

    # A card that a hand is passing over is left alone, unless much of the rest of it has changed.
    distances = distance_to(changed)
    stale = [
        card
        for card in cards
        if grid.at(distances, card.frame[:2, 2]) < CELLS
        and share(changed, card.match.pose) > (DOUBT.covered if share(moving, card.match.pose) else 0)
    ]
    # A refresh or a passing shadow leaves most cards as they were. So does a hand that has been and gone.
    same = {card for card in stale if card.match.cause is None and card.lies_unchanged(pyramid)}
    cards = [
        replace(card, is_remembered=False) if card in same and card.is_remembered else card for card in cards
    ]
    stale = [card for card in stale if card not in same]
    known = [card for card in cards if card not in stale and not card.is_remembered]
    vacated = grid.mask(card.match.pose for card in stale)
    changed = grown(changed | vacated, 1) & ~moving
    altered = background.update(pyramid, changed, ~moving) | vacated
    foreground = background.foreground(known)
    # What lay beside a hand was not searched with care, so it is searched again when the hand moves.
    unexplained = foreground.cells & grown(altered if was_sure else changed, CELLS) & ~moving
    search = CardSearch(edition, pyramid, known)
    search.avoid_arms(grid, foreground.running_out(background.has_been_bare))
    for card in stale:
        search.look_again(card)
    # A card in poor light, or of the table's colour, is not in the foreground. The change alone shows it.
    search.grow_into(grid, unexplained | changed)
    if not stale and not unexplained.any() and len(search.cards) == len(known):
        return cards
    if search.cards:
        search.probe(background, unexplained)
        search.allow_for_overlaps(search.cards[len(known) :])
    unseen = [
        card
        for card in cards
        if card not in known
        and all(
            overlap(card.match.corners, other.match.corners) < PROPOSAL.same_place for other in search.cards
        )
    ]
    covers = background.foreground(search.cards).cells | moving if unseen else moving
    hidden = (card for card in unseen if share(covers, card.match.pose) > DOUBT.covered)
    return [*search.cards, *(replace(card, is_remembered=True) for card in hidden)]
