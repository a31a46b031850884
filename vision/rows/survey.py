"""Following lines of cards through one picture."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from statistics import median

import numpy as np

from vision.cards.geometry import Pose, centre_of, flattened, overlap, rotated, turned
from vision.cards.matcher import Match, Sighting, identify
from vision.cards.scene import Scene
from vision.cards.sweep import Span, area_of_stretch
from vision.rows.changes import Changes
from vision.rows.edition import Edition, Suit

# Where the next card's centre may lie, in cards: side by side, or beyond a hand or a gap.
NEXT = (0.75, 1.6), (-0.3, 0.3)
FURTHER = (1.4, 5.6), (-0.5, 0.5)
LEAST_NEXT, LEAST_FURTHER = 0.42, 0.55
SIGHTINGS_TRIED = 3
# A doubtful card must be this like its face to count as a card at all.
SOLID = 0.55
WORTH_ANOTHER_LOOK = 0.58
WELL_ALIGNED = 0.86
# For another look: how far the faces are slid and turned, how many are lined up, and how many compared.
AROUND, ASKEW = (-0.3, 0.3), (0, 6, -6)
VIEWS_LINED_UP, VIEWS_COMPARED = 5, 2
SAME_START = 0.04
USUAL_PITCH = 1.1
# Centres this many cards apart leave room for another card.
ROOM_FOR_ONE = 1.8
MOST_STRETCH = 0.26
MOST_TWIST = math.radians(28)
SAME_PLACE = 0.45
LONGEST_LINE = 24


def offset(frame: Pose, pose: Pose) -> tuple[float, float]:
    """Where a card's centre lies, in the widths and heights of an affine frame."""
    (a, b, x), (c, d, y) = frame[:2].tolist()
    across, down, scale = pose[:, 2].tolist()
    dx, dy = across / scale - x, down / scale - y
    return (d * dx - b * dy) / (a * d - b * c), (a * dy - c * dx) / (a * d - b * c)


def frame_at(line: Sequence[Match], index: int) -> Pose:
    """A card's place and size, turned to the line's direction there: single cards lie askew."""
    index %= len(line)
    near = [card.flat for card in line[max(0, index - 2) : index + 3]]
    frame = line[index].flat.copy()
    usual = np.add.reduce(near)[:2, :2] / len(near)
    frame[:2, :2] = usual * abs(_determinant(frame) / _determinant(usual)) ** 0.35
    if len(near) > 2:
        along = centre_of(near[-1]) - centre_of(near[0])
        frame[:2, 0] = (frame[:2, 0] + along * math.hypot(*frame[:2, 0]) / math.hypot(*along)) / 2
    return frame


def pitch_of(line: Sequence[Match]) -> float:
    """The usual distance between neighbours' centres, in cards."""
    steps = (offset(card.flat, after.pose)[0] for card, after in pairwise(line))
    return median([step for step in steps if step < ROOM_FOR_ONE] or [USUAL_PITCH])


def reversed_line(line: Sequence[Match]) -> list[Match]:
    return [card.facing(turned(card.pose, 2)) for card in reversed(line)]


class Survey:
    """Keeps every card it has named, so that none is looked at twice."""

    def __init__(self, edition: Edition, scene: Scene, known: Iterable[Match], changes: Changes) -> None:
        self.scene = scene
        self.cards = list(known)
        self._edition, self._changes = edition, changes

    def search(self, suit: Suit, frame: Pose, across: Span, down: Span, least: float) -> list[Sighting]:
        """The likeliest cards in a wide stretch, unless nothing but known cards has changed there."""
        area = area_of_stretch(frame, across, down, 1)
        if not self._changes.unexplained(area, (card.pose for card in self.cards)):
            return []
        return suit.sweep.over(self.scene, frame, across, down, least)[:SIGHTINGS_TRIED]

    def within(self, frame: Pose, across: Span, down: Span) -> list[Match]:
        """The known cards whose centres lie in a stretch."""
        centres = np.array([card.flat[:2, 2] for card in self.cards]).reshape(-1, 2) - frame[:2, 2]
        places = (centres @ _inverse(frame).T).tolist()
        (left, right), (top, bottom) = sorted(across), sorted(down)
        return [
            c
            for c, (x, y) in zip(self.cards, places, strict=True)
            if left <= x <= right and top <= y <= bottom
        ]

    def card_at(self, sighting: Sighting) -> Match | None:
        """The card that was sighted, if there really is one of about that size and direction."""
        here = (-SAME_PLACE, SAME_PLACE)
        if known := self.within(flattened(sighting.pose), here, here):
            return known[0].facing(sighting.pose)
        match = self._identify(sighting)
        if match is None or any(overlap(match.corners, card.corners) > SAME_PLACE for card in self.cards):
            return None
        self.cards.append(match)
        return match

    def line_through(self, card: Match, suit: Suit) -> list[Match]:
        """The cards of a suit on both sides of one, in the order of its pose's first axis."""
        line = [card]
        for end in (-1, 0):
            while len(line) < LONGEST_LINE and (following := self._beyond(line, end, suit)):
                line.insert(len(line) if end else 0, following)
        return line

    def _beyond(self, line: list[Match], end: int, suit: Suit) -> Match | None:
        frame, way = frame_at(line, end), 1 if end else -1

        def ahead(pose: Pose) -> float:
            return way * offset(frame, pose)[0]

        def first(cards: Iterable[Match | None]) -> Match | None:
            facing = (card.facing(frame) for card in cards if card and card in suit)
            return next((c for c in facing if _fits(frame, c) and ahead(c.pose) > 1 - SAME_PLACE), None)

        beside, further = (((way * low, way * high), down) for (low, high), down in (NEXT, FURTHER))
        if card := first(self.within(frame, *beside)):
            return card
        sightings = suit.sweep.over(self.scene, frame, *beside, LEAST_NEXT, way * pitch_of(line))
        if card := first(map(self.card_at, sightings[:SIGHTINGS_TRIED])):
            return card
        far: list[Sighting | Match] = [*self.within(frame, *further)]
        far += self.search(suit, frame, *further, LEAST_FURTHER)
        nearest_first = sorted(far, key=lambda each: ahead(each.pose))
        return first(self.card_at(each) if isinstance(each, Sighting) else each for each in nearest_first)

    def _identify(self, sighting: Sighting) -> Match | None:
        """A card that was lined up with the wrong face, or from a poor start, seems doubtful at first."""
        doubtful: list[Match] = []
        frame = flattened(sighting.pose)
        first = Sighting(sighting.score, frame, sighting.view)
        for start in chain([first], islice(self._other_starts(first, doubtful), VIEWS_COMPARED)):
            match = identify(self._edition.lookalikes, self.scene, start)
            if match and _fits(frame, match := match.facing(frame)):
                if match.cause is None:
                    return match
                doubtful.append(match)
            likeness = max((match.likeness for match in doubtful), default=0)
            if likeness > WELL_ALIGNED or max(likeness, sighting.score) < WORTH_ANOTHER_LOOK:
                break
        return max(
            (match for match in doubtful if match.likeness > SOLID), key=lambda m: m.likeness, default=None
        )

    def _other_starts(self, sighting: Sighting, tried: list[Match]) -> Iterator[Sighting]:
        """The likeliest faces around a sighting, each from its own best place. `tried` grows meanwhile."""
        templates, suit = self._edition.templates, self._edition.suit_of(sighting.view)
        face = templates.faces[sighting.view // 4]
        frame = turned(sighting.pose, (sighting.view + suit.was_taught_sideways(face)) % 2)
        seen = [
            each
            for degrees in ASKEW
            for each in suit.sweep.each_view(
                self.scene, rotated(frame, degrees), AROUND, AROUND, VIEWS_LINED_UP
            )
        ]
        best = {each.view: each for each in sorted(seen, key=lambda each: each.score)}
        likeliest = sorted(best.values(), key=lambda each: -each.score)[:VIEWS_LINED_UP]
        fits = ((each.view, *templates.rough_fit(self.scene, each.pose, each.view)) for each in likeliest)
        placed = (Sighting(likeness, pose, view) for view, pose, likeness in fits)
        for start in sorted(placed, key=lambda each: -each.score):
            same_face = (match for match in tried if match.face is templates.faces[start.view // 4])
            if all(math.hypot(*offset(match.flat, start.pose)) > SAME_START for match in same_face):
                yield start


def _determinant(pose: Pose) -> float:
    return float(pose[0, 0] * pose[1, 1] - pose[0, 1] * pose[1, 0])


def _inverse(frame: Pose) -> Pose:
    (a, b), (c, d) = frame[:2, :2].tolist()
    return np.asarray(np.array([[d, -b], [-c, a]]) / (a * d - b * c))


def _fits(frame: Pose, card: Match) -> bool:
    (a, b), (c, d) = (_inverse(frame) @ card.flat[:2, :2]).tolist()
    if a <= 0 or d <= 0:
        return False
    stretch = max(abs(math.log(math.hypot(a, c))), abs(math.log(math.hypot(b, d))))
    return stretch < MOST_STRETCH and abs(math.atan2(c - b, a + d)) < MOST_TWIST


def stretch_in(other: Pose, frame: Pose, across: Span, down: Span) -> tuple[Span, Span]:
    """A stretch of one frame, in the cards of another with the same centre."""
    corners = _inverse(other) @ frame[:2, :2] @ np.array([across * 2, (*down, *down[::-1])])
    (left, top), (right, bottom) = corners.min(axis=1).tolist(), corners.max(axis=1).tolist()
    return (left, right), (top, bottom)
