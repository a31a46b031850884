"""Finding the row, the deck and the programme in one picture."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vision.cards.geometry import Pose, flattened, moved, size_of, turned
from vision.cards.matcher import Match, Sighting, guess
from vision.cards.scene import Scene
from vision.cards.sweep import Span
from vision.rows.edition import Edition, Suit
from vision.rows.seeds import outlined
from vision.rows.survey import Survey, frame_at, offset

LEAST_GUESS = 0.45
GUESSES_A_BATCH = 4
LANDMARKS_TRIED = 12
FULL_ROW = 5
# How far beyond the row's end the deck may lie, and how far to one side, in row cards.
DECK_AHEAD, DECK_ASIDE = (0.8, 5.0), (-0.7, 0.7)
# A pile is nearer the camera than the table is, and is seldom put down straight.
DECK_LIES = ((1.06, 0), (1.06, 16), (1.06, -16), (1.22, 0), (1.06, 90), (1.06, 36), (1.06, -36))
LEAST_DECK = 0.55
# The widest strip of table between row and programme, in the side of a square as large as a row card.
WIDEST_AISLE = 2.8
LONE_BACK_AISLE = 1.7
BEYOND_ROW = 1.5
CARDS_A_STRETCH = 3
LEAST_PROGRAMME = 0.55
SIGHTINGS_TRIED = 3


@dataclass(frozen=True, eq=False)
class Deck:
    """`end` is the index of the row's card next to it, 0 or -1, and `ahead` its distance in cards."""

    card: Match
    end: int
    ahead: float


@dataclass(frozen=True, eq=False)
class Programme:
    """Cards in the row's order. `side` is 1 if they lie clockwise of that direction, or else -1."""

    cards: list[Match]
    side: int
    aisle: float


def find_row(edition: Edition, survey: Survey, suit: Suit) -> list[Match]:
    """The longest line of row cards. Spare ones may lie about."""
    best: list[Match] = []
    for seed in _seeds(edition, survey, suit):
        if not any(seed.comparison is card.comparison for card in best):
            best = max(best, survey.line_through(seed, suit), key=len)
        if len(best) >= FULL_ROW:
            break
    return best


def _seeds(edition: Edition, survey: Survey, suit: Suit) -> Iterator[Match]:
    yield from [card for card in survey.cards if card in suit]
    for card in filter(None, map(survey.card_at, _first_sightings(edition, survey.scene, suit))):
        if card in suit:
            yield card.facing(turned(card.pose, card.turns + _sideways(card, suit)))


def _first_sightings(edition: Edition, scene: Scene, suit: Suit) -> Iterator[Sighting]:
    faces = edition.templates.faces
    for poses in outlined(scene):
        guesses = filter(None, (guess(edition.templates, scene, pose) for pose in poses))
        ours = [
            each
            for each in guesses
            if each.score > LEAST_GUESS and faces[each.view // 4].label in suit.labels
        ]
        yield from sorted(ours, key=lambda each: -each.score)[:GUESSES_A_BATCH]
    yield from edition.landmarks.sightings(scene)[:LANDMARKS_TRIED]


def _sideways(card: Match, suit: Suit) -> bool:
    return (
        abs(math.log(card.face.aspect * suit.aspect)) < abs(math.log(card.face.aspect / suit.aspect)) - 0.17
    )


def find_decks(edition: Edition, survey: Survey, row: Sequence[Match]) -> list[Deck]:
    """The face-down card in line with each end of the row, the nearer first."""
    if edition.deck is None:
        return []
    decks = []
    for scale, degrees in DECK_LIES:
        for end, way in ((0, -1), (-1, 1)):
            frame = frame_at(row, end)
            ahead = (way * DECK_AHEAD[0], way * DECK_AHEAD[1])
            lying = _rotated(moved(frame, 0, 0, *np.multiply(edition.programme_size, scale)), degrees)
            sightings = edition.deck.sweep.over(
                survey.scene, lying, *_spans(frame, ahead, DECK_ASIDE, lying), LEAST_DECK
            )
            for sighting in sightings[:SIGHTINGS_TRIED]:
                survey.card_at(sighting)
            backs = [card for card in survey.within(frame, ahead, DECK_ASIDE) if card in edition.deck]
            decks += sorted(
                (Deck(c, end, abs(offset(frame, c.pose)[0])) for c in backs), key=lambda d: d.ahead
            )[:1]
        if decks:
            break
    return sorted(decks, key=lambda deck: deck.ahead)


def find_programmes(edition: Edition, survey: Survey, row: Sequence[Match]) -> list[Programme]:
    """Lines of programme cards beside the row, the likeliest first. A lone back far off is someone's hand."""
    suit = edition.programme
    if suit is None:
        return []
    found: list[Programme] = []
    for seed, frame in _programme_seeds(edition, survey, row, suit):
        if not any(seed.comparison is card.comparison for each in found for card in each.cards):
            found.append(_beside(row, survey.line_through(seed.facing(frame), suit), edition))
            if _shown(found[-1], edition) and len(found[-1].cards) > 2:
                break
    found = [
        each for each in found if len(each.cards) > 1 or _shown(each, edition) or each.aisle < LONE_BACK_AISLE
    ]
    return sorted(found, key=lambda each: (not _shown(each, edition), -len(each.cards), each.aisle))


def _shown(programme: Programme, edition: Edition) -> bool:
    return any(card.label != edition.back for card in programme.cards)


def _programme_seeds(
    edition: Edition, survey: Survey, row: Sequence[Match], suit: Suit
) -> Iterator[tuple[Match, Pose]]:
    stretches = list(beside_row(edition, row, WIDEST_AISLE))
    for frame, across, down in stretches:
        yield from [
            (card, frame)
            for card in survey.within(frame, across, down)
            if card in suit and _in_line(card, frame)
        ]
    for frame, across, down in stretches:
        lying = moved(frame, 0, 0, *edition.programme_size)
        sightings = suit.sweep.over(survey.scene, lying, *_spans(frame, across, down, lying), LEAST_PROGRAMME)
        for card in filter(None, map(survey.card_at, sightings[:SIGHTINGS_TRIED])):
            if card in suit and _in_line(card, frame):
                yield card, frame


def _in_line(card: Match, frame: Pose) -> bool:
    x, y = flattened(card.facing(frame).pose)[:2, 0]
    return bool(
        (x * frame[0, 0] + y * frame[1, 0]) / math.hypot(x, y) / size_of(frame)[0]
        > math.cos(math.radians(20))
    )


def beside_row(edition: Edition, row: Sequence[Match], aisle: float) -> Iterator[tuple[Pose, Span, Span]]:
    """Stretches on both sides in which a programme card's centre may lie, from the row's middle outwards."""
    indices = sorted({*range(1, len(row) - 1, CARDS_A_STRETCH), 0, len(row) - 1})
    nearest = (1 + edition.programme_size[1]) / 2
    for place in sorted(range(len(indices)), key=lambda place: abs(indices[place] - len(row) / 2)):
        frame = frame_at(row, indices[place])
        left = offset(frame, row[indices[place - 1]].pose)[0] / 2 - 0.25 if place else -BEYOND_ROW
        right = (
            offset(frame, row[indices[place + 1]].pose)[0] / 2 + 0.25
            if place + 1 < len(indices)
            else BEYOND_ROW
        )
        for side in (1, -1):
            yield frame, (left, right), (side * nearest, side * (nearest + aisle * _unit(frame)))


def _unit(frame: Pose) -> float:
    """The side of a square of the card's area, in its heights."""
    width, height = size_of(frame)
    return math.sqrt(width / height)


def _beside(row: Sequence[Match], cards: list[Match], edition: Edition) -> Programme:
    middle = cards[len(cards) // 2].pose
    frame = min((frame_at(row, index) for index in range(len(row))), key=lambda f: abs(offset(f, middle)[0]))
    down = offset(frame, middle)[1]
    return Programme(
        cards, 1 if down > 0 else -1, (abs(down) - (1 + edition.programme_size[1]) / 2) / _unit(frame)
    )


def _rotated(frame: Pose, degrees: float) -> Pose:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    rotated = frame.copy()
    rotated[:2, :2] = np.array([[cos, -sin], [sin, cos]]) @ frame[:2, :2]
    return rotated


def _spans(frame: Pose, across: Span, down: Span, other: Pose) -> tuple[Span, Span]:
    """The same stretch, in the cards of another frame with the same centre."""
    corners = np.linalg.inv(other[:2, :2]) @ frame[:2, :2] @ np.array([across * 2, (*down, *down[::-1])])
    (left, top), (right, bottom) = corners.min(axis=1), corners.max(axis=1)
    return (left, right), (top, bottom)
