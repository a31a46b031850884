"""Find all the cards in a picture: grow from a seed card, learn the background, and probe what is left."""

from statistics import median

import numpy as np

from vision.cards.geometry import Pose, centre_of, size_of
from vision.cards.pyramid import Pyramid
from vision.rows.background import BackgroundModel
from vision.rows.chains import smoothed_line
from vision.rows.edition import Edition, Suit
from vision.rows.layout import FEWEST_IN_ROW, TableLayout
from vision.rows.params import LAYOUT, SEARCH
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
            search.rely_on(background)
            if not _has_a_row(edition, search):
                # On a bold cloth the foreground may be empty, so the row is sought beside the programme.
                search.sweep(edition.row, _row_frame(edition, search), (1, SEARCH.far / 2))
            search.look_beyond_ends()
            if _has_a_row(edition, search):
                return search, background
    return None


def _has_a_row(edition: Edition, search: CardSearch) -> bool:
    return sum(card.suit is edition.row for card in search.cards) >= FEWEST_IN_ROW


def _row_frame(edition: Edition, search: CardSearch) -> Pose:
    """The frame that a row card would have in the middle of the cards found so far."""
    return search.frame_at(edition.row, np.median([card.centre for card in search.cards], axis=0))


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
