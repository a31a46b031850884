"""Following lines of cards through one picture."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from vision.cards.geometry import Pose, centre_of, flattened, moved, overlap
from vision.cards.matcher import Match, Sighting, identify
from vision.cards.templates import Templates
from vision.cards.scene import Scene
from vision.cards.sweep import Span
from vision.rows.edition import Suit

# Where the next card's centre may lie, in cards: side by side, or beyond a hand or a gap.
NEAR = ((0.75, 1.55), (-0.3, 0.3))
FAR = ((1.4, 5.6), (-0.5, 0.5))
LEAST_NEAR, LEAST_FAR = 0.35, 0.5
SIGHTINGS_TRIED = 4
# A doubtful card must be this like its face to count as a card at all.
SOLID = 0.6
WORTH_ANOTHER_LOOK = 0.45
NUDGES = (0.0, -0.1, 0.1)
RECHECKED = 1
MOST_STRETCH = 0.24
MOST_TWIST = math.radians(28)
SAME_PLACE = 0.45
LONGEST_LINE = 24


def offset(frame: Pose, pose: Pose) -> tuple[float, float]:
    """Where a card's centre lies, in the widths and heights of an affine frame."""
    (a, b, x), (c, d, y) = frame[:2].tolist()
    dx, dy = (centre_of(pose) - (x, y)).tolist()
    return (d * dx - b * dy) / (a * d - b * c), (a * dy - c * dx) / (a * d - b * c)


def frame_at(line: Sequence[Match], index: int) -> Pose:
    """A card's place and size, turned to the line's direction there: single cards lie askew."""
    index %= len(line)
    near = [flattened(card.pose) for card in line[max(0, index - 2) : index + 3]]
    frame = flattened(line[index].pose)
    usual = np.mean(near, axis=0)[:2, :2]
    frame[:2, :2] = usual * (np.linalg.det(frame[:2, :2]) / np.linalg.det(usual)) ** 0.35
    if len(near) > 2:
        along = near[-1][:2, 2] - near[0][:2, 2]
        width = np.hypot(*frame[:2, 0])
        frame[:2, 0] = (frame[:2, 0] + along / np.hypot(*along) * width) / 2
    return frame


class Survey:
    """Keeps every card it has named, so that none is looked at twice."""

    def __init__(self, templates: Templates, scene: Scene, known: Iterable[Match] = ()) -> None:
        self.scene = scene
        self.cards = list(known)
        self._templates = templates

    def known_at(self, pose: Pose) -> Match | None:
        frame = flattened(pose)
        return next((c for c in self.cards if max(map(abs, offset(frame, c.pose))) < SAME_PLACE), None)

    def card_at(self, sighting: Sighting) -> Match | None:
        """The card that was sighted, if there really is one of about that size and direction."""
        match = self.known_at(sighting.pose)
        if match is not None:
            return match.facing(sighting.pose)
        match = self._identify(sighting)
        if match is None:
            return None
        if any(overlap(match.corners, card.corners) > SAME_PLACE for card in self.cards):
            return None
        self.cards.append(match)
        return match

    def _identify(self, sighting: Sighting) -> Match | None:
        """A plain card hardly shows where it begins, so a doubtful one is tried again from either side."""
        doubtful = []
        for nudge in NUDGES:
            nudged = replace(sighting, pose=moved(sighting.pose, nudge))
            match = identify(self._templates, self.scene, nudged, RECHECKED if nudge else 0)
            if match and _fits(sighting.pose, match.pose):
                if match.cause is None:
                    return match
                doubtful.append(match)
            if not any(match.likeness > WORTH_ANOTHER_LOOK for match in doubtful):
                return None
        best = max(doubtful, key=lambda match: match.likeness)
        return best if best.likeness > SOLID else None

    def line_through(self, card: Match, suit: Suit) -> list[Match]:
        """The cards of a suit on both sides of one, in the order of its pose's first axis."""
        line = [card]
        for end in (-1, 0):
            while len(line) < LONGEST_LINE and (following := self._beyond(line, end, suit)):
                line.insert(len(line) if end else 0, following)
        return line

    def _beyond(self, line: list[Match], end: int, suit: Suit) -> Match | None:
        frame, way = frame_at(line, end), 1 if end else -1
        for (across, down), least in ((NEAR, LEAST_NEAR), (FAR, LEAST_FAR)):
            span = (way * across[0], way * across[1])
            known = [card.facing(frame) for card in self.within(frame, span, down) if card in suit]
            known = [card for card in known if _fits(frame, card.pose)]
            if known and across is NEAR[0]:
                return known[0]
            sightings = suit.sweep.over(self.scene, frame, span, down, least)[:SIGHTINGS_TRIED]
            if across is FAR[0]:
                sightings.sort(key=lambda sighting: abs(offset(frame, sighting.pose)[0]))
            for card in filter(None, map(self.card_at, sightings)):
                if card in suit and way * offset(frame, card.pose)[0] > 1 - SAME_PLACE:
                    return card
        return None

    def within(self, frame: Pose, across: Span, down: Span) -> list[Match]:
        places = [(offset(frame, card.pose), card) for card in self.cards]
        return [
            card for (x, y), card in places if min(across) <= x <= max(across) and min(down) <= y <= max(down)
        ]


def _fits(expected: Pose, found: Pose) -> bool:
    (a, b), (c, d) = (np.linalg.inv(flattened(expected)[:2, :2]) @ flattened(found)[:2, :2]).tolist()
    if a <= 0 or d <= 0:
        return False
    stretch = max(abs(math.log(math.hypot(a, c))), abs(math.log(math.hypot(b, d))))
    return stretch < MOST_STRETCH and abs(math.atan2(c - b, a + d)) < MOST_TWIST
