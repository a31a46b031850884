"""Following lines of cards through one picture."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

import numpy as np

from vision.cards.geometry import Pose, centre_of, flattened, moved, overlap, rotated
from vision.cards.matcher import Match, Sighting, identify
from vision.cards.scene import Scene
from vision.cards.sweep import Span
from vision.cards.templates import Templates
from vision.rows.edition import Suit

# Where the next card's centre may lie, in cards: side by side, or beyond a hand or a gap.
NEXT = (0.75, 1.6), (-0.3, 0.3)
FURTHER = (1.4, 5.6), (-0.5, 0.5)
LEAST_NEXT, LEAST_FURTHER = 0.42, 0.55
SIGHTINGS_TRIED = 3
# A doubtful card must be this like its face to count as a card at all.
SOLID = 0.62
WORTH_ANOTHER_LOOK = 0.58
WELL_ALIGNED = 0.86
# Sideways in cards, and round in degrees.
NUDGES = ((-0.1, 0), (0.1, 0), (0, 7), (0, -7))
OUT_OF_STEP = 0.13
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


class Survey:
    """Keeps every card it has named, so that none is looked at twice."""

    def __init__(self, templates: Templates, scene: Scene, known: Iterable[Match] = ()) -> None:
        self.scene = scene
        self.cards = list(known)
        self._templates = templates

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

    def card_at(self, sighting: Sighting, due: float | None = None) -> Match | None:
        """The card that was sighted, if there really is one of about that size and direction.

        `due` is how far to the right of the sighting its line would have it.
        """
        here = (-SAME_PLACE, SAME_PLACE)
        if known := self.within(flattened(sighting.pose), here, here):
            return known[0].facing(sighting.pose)
        match = self._identify(sighting, due)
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

        def nearest_first(sighting: Sighting) -> float:
            return way * offset(frame, sighting.pose)[0]

        def follows(card: Match) -> bool:
            return card in suit and _fits(frame, card) and way * offset(frame, card.pose)[0] > 1 - SAME_PLACE

        beside, further = (((way * low, way * high), down) for (low, high), down in (NEXT, FURTHER))
        known = (card.facing(frame) for card in self.within(frame, *beside))
        if card := next(filter(follows, known), None):
            return card
        for stretch, least in ((beside, LEAST_NEXT), (further, LEAST_FURTHER)):
            sightings = suit.sweep.over(self.scene, frame, *stretch, least)[:SIGHTINGS_TRIED]
            for sighting in sightings if stretch is beside else sorted(sightings, key=nearest_first):
                due = way * (pitch_of(line) - nearest_first(sighting)) if stretch is beside else None
                if (card := self.card_at(sighting, due)) and follows(card):
                    return card
        return None

    def _identify(self, sighting: Sighting, due: float | None) -> Match | None:
        """A plain card hardly shows where it begins, so a doubtful one is tried again from other starts."""
        doubtful, frame = [], flattened(sighting.pose)
        starts = [(0.0, 0), *NUDGES]
        if due is not None and abs(due) > OUT_OF_STEP:
            starts.insert(1, (due, 0))
        for right, degrees in starts:
            nudged = replace(sighting, pose=rotated(moved(frame, right), degrees))
            match = identify(self._templates, self.scene, nudged)
            if match and _fits(frame, match):
                if match.cause is None:
                    return match
                doubtful.append(match)
            if max([sighting.score, *(match.likeness for match in doubtful)]) < WORTH_ANOTHER_LOOK:
                return None
            if doubtful and doubtful[-1].likeness > WELL_ALIGNED:
                break
            if len(doubtful) > 1 and np.abs(doubtful[0].corners - doubtful[-1].corners).max() < 1:
                break
        return max(
            (match for match in doubtful if match.likeness > SOLID), key=lambda m: m.likeness, default=None
        )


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
