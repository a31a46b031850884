"""Finding the deck, and with it the row's finish."""

from collections.abc import Sequence
from dataclasses import dataclass

from vision.cards.geometry import moved, rotated
from vision.cards.matcher import Match
from vision.cards.sweep import Span
from vision.rows.edition import Edition
from vision.rows.survey import Survey, frame_at, offset, stretch_in

# How far beyond the row's end the deck may lie, and how far to one side, in row cards.
AHEAD, ASIDE = (0.75, 5.5), (-0.7, 0.7)
CLOSE_BY = (0.75, 2.8)
# Size and degrees: a pile is nearer the camera than the table is, and is seldom put down straight.
LIES = ((1.06, 0), (1.06, 16), (1.06, -16), (1.24, 0), (0.9, 0), (1.06, 90), (1.06, 36), (1.06, -36))
LEAST_SCORE = 0.55
# A player's face-down hand may lie in line with the other end, but not about as near as the deck.
CLEARLY_NEARER = 1.0
RIGHT_AT_THE_END = 2.4


@dataclass(frozen=True, eq=False)
class Deck:
    """`end` is the index of the row's card next to it, 0 or -1, and `ahead` its distance in cards."""

    card: Match
    end: int
    ahead: float


def find_deck(edition: Edition, survey: Survey, row: Sequence[Match], finish: int | None) -> Deck | None:
    """The face-down card in line with the row. `finish` is the end that it was last known to be at."""
    decks = _backs_in_line(edition, survey, row)
    if finish is not None and (usual := [deck for deck in decks if deck.end == finish]):
        return usual[0]
    if not decks:
        for scale, degrees, ahead in ((*LIES[0], CLOSE_BY), *((*lie, AHEAD) for lie in LIES)):
            _look(edition, survey, row, scale, degrees, ahead)
            if decks := _backs_in_line(edition, survey, row):
                break
    if finish is not None:
        decks = [d for d in decks if d.end == finish] or [d for d in decks if d.ahead < RIGHT_AT_THE_END]
    if len(decks) == 2 and decks[1].ahead - decks[0].ahead < CLEARLY_NEARER:
        return None
    return decks[0] if decks else None


def _look(
    edition: Edition, survey: Survey, row: Sequence[Match], scale: float, degrees: float, ahead: Span
) -> None:
    width, height = edition.programme_size
    for end, way in ((0, -1), (-1, 1)):
        frame = frame_at(row, end)
        lying = rotated(moved(frame, 0, 0, width * scale, height * scale), degrees)
        stretch = stretch_in(lying, frame, (way * ahead[0], way * ahead[1]), ASIDE)
        for sighting in survey.search(edition.deck, lying, *stretch, LEAST_SCORE):
            survey.card_at(sighting)


def _backs_in_line(edition: Edition, survey: Survey, row: Sequence[Match]) -> list[Deck]:
    """The nearest at each end, the nearer first."""
    decks = []
    for end, way in ((0, -1), (-1, 1)):
        frame = frame_at(row, end)
        in_line = survey.within(frame, (way * AHEAD[0], way * AHEAD[1]), ASIDE)
        backs = [
            Deck(card, end, abs(offset(frame, card.pose)[0])) for card in in_line if card in edition.deck
        ]
        decks += sorted(backs, key=lambda deck: deck.ahead)[:1]
    return sorted(decks, key=lambda deck: deck.ahead)
