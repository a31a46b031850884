"""Decode the layout jointly: which cards are the row, the deck, the programme, and piles not in play.

Every choice of a deck is scored with every programme that the other cards allow, and the best pair wins.
Whatever differs in a pair that scores within `LAYOUT.margin` of it is reported as unsure.
"""

import cmath
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from vision.rows.chains import Chain, chains, reversed_line, smoothed_line
from vision.rows.edition import Edition, FoundCard
from vision.rows.params import LAYOUT, SEARCH
from vision.rows.plane import PlacedCard, Rectangle, TablePlane
from vision.rows.programme import Prior, Programme, ProgrammeDecoder

FEWEST_IN_ROW = 3


@dataclass(frozen=True, eq=False)
class TableLayout:
    """If `is_finish_known`, the row runs towards the finish, and the programme's side is relative to that."""

    row: Chain
    is_finish_known: bool
    deck: PlacedCard | None
    programme: Programme
    disputed: PlacedCard | None
    """A card that may or may not belong to the programme."""
    others: list[PlacedCard]
    """Piles, and face-up cards that belong to nothing."""


@dataclass(frozen=True, eq=False)
class _Hypothesis:
    points: float
    finish: int | None
    deck: PlacedCard | None
    programme: Programme


def find_row(edition: Edition, plane: TablePlane, cards: Sequence[FoundCard]) -> Chain:
    """The longest line of row cards, either way round. It is empty if it would be too short for a row."""
    placed = [plane.placed(card) for card in cards if card.suit is edition.row]
    # Doubling the angles makes a card that is upside down agree with the rest.
    doubled = sum((each.heading / 1j ** edition.row.turns[each.card.match.face]) ** 2 for each in placed)
    direction = cmath.sqrt(doubled) or 1
    facing = [each.facing(direction) for each in placed]
    row = max(chains(facing, lambda *_: True, direction), key=len, default=[])
    return row if len(row) >= FEWEST_IN_ROW else []


def decode(
    row: Chain,
    cards: Sequence[PlacedCard],
    covered: Callable[[Rectangle], float],
    finish: int | None,
    prior: Prior | None,
) -> TableLayout:
    """The best layout around a row.

    `cards` are those not in the row. `finish` is the end, 0 or -1, that was the finish in the last picture.
    """
    places = smoothed_line(row)
    decoder = ProgrammeDecoder(places, covered, prior)
    beside = [decoder.along_the_row(each) for each in cards if each.card.suit is not row[0].card.suit]
    hypotheses = [
        _Hypothesis(points + programme.points, end, deck, programme)
        for points, end, deck in _decks(places, beside, finish)
        for programme in decoder.readings([each for each in beside if each is not deck])
    ]
    best = max(hypotheses, key=lambda each: each.points)
    close = [each for each in hypotheses if each.points > best.points - LAYOUT.margin]
    if any(each.finish != best.finish for each in close):
        best = _Hypothesis(best.points, finish, None, best.programme)
    chosen = set(best.programme.cards)
    disputed = {card for each in close for card in chosen.symmetric_difference(each.programme.cards)}
    programme = best.programme
    if best.finish == 0:
        row, programme = (
            reversed_line(row),
            Programme(programme.lines, programme.points, -programme.side, programme.aisle),
        )
    return TableLayout(
        row=row,
        is_finish_known=best.finish is not None,
        deck=best.deck,
        programme=programme,
        disputed=next((each for each in beside if each.card in disputed), None),
        others=[
            each
            for each in cards
            if each.card not in chosen and not (best.deck and each.card is best.deck.card)
        ],
    )


def _decks(
    row: Sequence[Rectangle], cards: Sequence[PlacedCard], finish: int | None
) -> Iterator[tuple[float, int | None, PlacedCard | None]]:
    """(points, finish, card) for having no deck, and for each face-down card beyond an end as the deck."""
    yield 0.0, finish, None
    for end, way in ((0, -1), (-1, 1)):
        for card in (each for each in cards if each.card.is_back):
            offset = way * row[end].offset(card) / row[end].unit
            ahead = offset.real * row[end].unit / row[end].width
            points = LAYOUT.deck - ahead - offset.imag**2 - LAYOUT.turned_round * (finish not in (None, end))
            if 0 < ahead < SEARCH.far + 1 and points > 0:
                yield points, end, card
