"""Read loose cards: propose outlines and keypoint votes, name each, and keep the best in each place."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from statistics import median

import numpy as np

from vision.cards.faces import Faces
from vision.cards.geometry import Quad, corners_of, from_top_left, moved, pose_of, reading_order, size_of
from vision.cards.keypoints import KeypointIndex
from vision.cards.matcher import Match, MatchMode, guess, identify
from vision.cards.outlines.finder import OutlineFinder
from vision.cards.params import LOOKALIKE, MATCH, OUTLINE, PROPOSAL
from vision.cards.pyramid import Pyramid
from vision.cards.templates import Candidate
from vision.imaging.geometry import area_of, outline_of, overlap
from vision.pictures import Picture
from vision.readings import Card, CardsReading
from vision.tracking.change import Change


class CardReader:
    def __init__(self, faces: Faces) -> None:
        self._faces = faces
        self._templates = faces.templates

    def read(self, picture: Picture) -> CardsReading:
        """Every card in reading order. One that is untaught or doubtful has no label."""
        pyramid = Pyramid(picture)
        return (self._in_grey if pyramid.is_grey else self)._read(pyramid)

    def follow(self, picture: Picture, change: Change | None = None) -> CardsReading:
        """Loose cards have no history."""
        return self.read(picture)

    @cached_property
    def _in_grey(self) -> "CardReader":
        return CardReader(self._faces.in_grey)

    @cached_property
    def _keypoints(self) -> KeypointIndex:
        return KeypointIndex(self._templates, range(len(self._templates.faces)))

    def _working_scale(self, pyramid: Pyramid, least_side: int) -> float:
        """How far a picture may be shrunk, if its cards take up as much of it as they did of their lesson."""
        spans = [face.span / math.sqrt(face.aspect) for face in self._templates.faces]
        card = median(spans) * math.hypot(pyramid.width, pyramid.height) if spans else 1
        long_side = max(pyramid.width, pyramid.height)
        least, most = least_side / long_side, PROPOSAL.working_sides[1] / long_side
        return min(max(PROPOSAL.loose_card / card, least), most, 1)

    def _read(self, pyramid: Pyramid) -> CardsReading:
        finder = OutlineFinder(
            pyramid, self._working_scale(pyramid, PROPOSAL.working_sides[0]), thorough=False
        )
        outlined = _parted(finder.cards())
        clear = finder.shapes(OUTLINE.clear)
        matches: list[Match] = []
        for start in self._candidates(pyramid, [*outlined, *finder.shapes(OUTLINE.shows)], matches):
            match = identify(self._faces.lookalikes, pyramid, start, MatchMode.STRICT)
            if match and (match.ncc > LOOKALIKE.copy_ncc or _fills(match, outlined, clear, start)):
                matches.append(match)
        kept: list[Match] = []
        for match in sorted(
            matches, key=lambda match: -match.ncc - LOOKALIKE.ruled_out / 2 * (match.cause is None)
        ):
            if not _is_taken(match.corners, [other.corners for other in kept]):
                kept.append(match)
        named = [match for match in kept if match.cause is None or match.rivals]
        quads = [match.corners for match in named]
        unnamed = [quad for quad in outlined if not _is_taken(quad, quads)]
        cards = [*map(self._card, named), *(Card(None, outline_of(quad), sure=False) for quad in unnamed)]
        return CardsReading(tuple(cards[index] for index in reading_order(quads + unnamed)))

    def _candidates(self, pyramid: Pyramid, shapes: list[Quad], matches: list[Match]) -> Iterator[Candidate]:
        """Guesses from outlines, then keypoints. Skips the places in `matches`, as the caller adds them."""

        tried: list[Quad] = []

        def settled() -> list[Quad]:
            return [m.corners for m in matches if m.cause is None or m.rivals or m.ncc > LOOKALIKE.copy_ncc]

        def is_open(quad: Quad) -> bool:
            if _is_taken(quad, settled()) or any(_coincide(quad, other) for other in tried):
                return False
            tried.append(quad)
            return True

        for quad in filter(is_open, shapes):
            start = guess(self._templates, pyramid, pose_of(quad))
            if start and start.ncc > MATCH.least_ncc:
                yield start
        if self._templates.faces:
            scale = self._working_scale(pyramid, PROPOSAL.least_for_keypoints)
            voted = self._keypoints.candidates(pyramid, scale, settled())
            yield from (each for each in voted if is_open(corners_of(each.pose)))

    def _card(self, match: Match) -> Card:
        outline = outline_of(from_top_left(match.corners))
        if match.cause is None:
            return Card(self._templates.faces[match.face].label, outline)
        return Card(None, outline, False, match.labels(self._templates))


def _parted(outlines: list[Quad]) -> list[Quad]:
    """Cards that touch have one outline. One that is a whole number of the usual cards is divided up."""
    poses = [pose_of(quad) for quad in outlines]
    usual = np.median([sorted(size_of(pose)) for pose in poses], axis=0) if poses else np.ones(2)
    parted = []
    for pose in poses:
        counts = (np.divide(size_of(pose), card) for card in (usual, usual[::-1]))
        whole = (each for each in counts if np.allclose(each, np.rint(each), rtol=OUTLINE.same_size))
        columns, rows = np.rint(next(whole, (1, 1))).astype(int).tolist()
        for column, row in product(range(columns), range(rows)):
            right, down = (column + 0.5) / columns - 0.5, (row + 0.5) / rows - 0.5
            parted.append(corners_of(moved(pose, right, down, 1 / columns, 1 / rows)))
    return parted


def _is_taken(quad: Quad, others: list[Quad]) -> bool:
    return any(overlap(quad, other) > PROPOSAL.same_place for other in others)


def _coincide(one: Quad, other: Quad) -> bool:
    smaller, larger = sorted((area_of(one), area_of(other)))
    return overlap(one, other) * smaller / larger > PROPOSAL.fills_outline


def _fills(match: Match, outlined: list[Quad], clear: list[Quad], start: Candidate) -> bool:
    """Part of an untaught card can look like the whole of a taught one, so a match must fill its outline."""
    found = match.corners
    outline = next((quad for quad in outlined if _is_taken(found, [quad])), corners_of(start.pose))
    return any(_coincide(found, quad) for quad in (outline, *clear))
