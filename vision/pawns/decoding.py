"""Places all the pawns at once, since two bases cannot stand on one spot but may share a space."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.imaging.arrays import Floats, Indices, floats
from vision.pawns.reference import PITCH, ReferenceBoard
from vision.pawns.scoring import PawnScores

ABSENT = 0.16
"""The score of leaving a pawn off the board."""

_FURTHEST = 0.8 * PITCH
_PEAKS = 8
_FAINTEST_PEAK = 0.02
_AROUND_PEAK = np.ones((5, 5), np.uint8)
_BEAM = 1500
_OFF_CENTRE_ALONE = 0.9 / PITCH**2
_OFF_CENTRE_SHARING = 0.25 / PITCH**2
_TOUCHING, _COINCIDING = 1.2, 0.55
_OVERLAP = 0.8
_UNDER_CARD, _BEYOND_CARD = 1.6, 2.5
_ASIDE = 0.2 * PITCH


@dataclass(frozen=True, eq=False)
class PawnCandidate:
    """Where a pawn may be: its base's centre on the plan, its space's index, and how well it fits there."""

    at: Floats
    space: int | None
    score: float
    camouflaged: float = 0


@dataclass(frozen=True, eq=False)
class Placement:
    """A pawn's best spot, then its best on each other space, with how much worse the table would fit."""

    spot: PawnCandidate
    rivals: tuple[tuple[PawnCandidate, float], ...]


def place(
    reference: ReferenceBoard, options: Sequence[Sequence[PawnCandidate]], radius: float
) -> list[Placement]:
    """The best choice of one spot for each pawn, by a beam search."""
    table = _LayoutScorer(reference, [spot for spots in options for spot in spots], radius)

    layouts: Indices = np.zeros((1, 0), np.intp)
    totals, first = floats([0]), 0
    for spots in options:
        choices = np.tile(np.arange(first, first + len(spots)), len(layouts))
        layouts = np.column_stack([np.repeat(layouts, len(spots), axis=0), choices])
        totals = table.totals(layouts)
        kept = np.argsort(-totals)[:_BEAM]
        layouts, totals, first = layouts[kept], totals[kept], first + len(spots)
    return [_placing(table.spots, choices, totals) for choices in layouts.T]


def _placing(spots: Sequence[PawnCandidate], choices: Indices, totals: Floats) -> Placement:
    """`choices` is one pawn's spot in every layout, best layout first."""
    by_space: dict[int | None, tuple[PawnCandidate, float]] = {}
    for rank in np.sort(np.unique(choices, return_index=True)[1]):
        spot = spots[choices[rank]]
        by_space.setdefault(spot.space, (spot, float(totals[0] - totals[rank])))
    (best, _), *rivals = by_space.values()
    return Placement(best, tuple(rivals))


def spots_of(reference: ReferenceBoard, scores: PawnScores) -> list[PawnCandidate]:
    """Off the board, and each peak of the score on either of the two spaces nearest to it."""
    spots = [PawnCandidate(floats([0, 0]), None, ABSENT)]
    for row, column in _peaks(scores.total, reference.to_nearest_space_at_half_size):
        at = floats([column, row]) * 2 + 0.5
        distances = np.linalg.norm(reference.centres - at, axis=1)
        nearest = [int(space) for space in distances.argsort()[:2] if distances[space] < _FURTHEST]
        score, camouflaged = float(scores.total[row, column]), float(scores.camouflaged[row, column])
        spots += [PawnCandidate(at, space, score, camouflaged) for space in nearest]
    return spots


def _peaks(score: Floats, to_space: Floats) -> list[tuple[int, int]]:
    """The rows and columns of the highest, once each is drawn towards the middle of its space."""
    left, top, width, height = cv2.boundingRect((score > _FAINTEST_PEAK).view(np.uint8))
    if not width:
        return []
    score, to_space = (each[top : top + height, left : left + width] for each in (score, to_space))
    drawn = (score - _OFF_CENTRE_SHARING * 2 * to_space**2) * (to_space < _FURTHEST)
    peaks = np.flatnonzero((drawn > _FAINTEST_PEAK) & (drawn >= cv2.dilate(drawn, _AROUND_PEAK)))
    highest = peaks[np.argsort(-drawn.take(peaks))[:_PEAKS]]
    return [(top + peak // width, left + peak % width) for peak in highest.tolist()]


def beside(
    reference: ReferenceBoard, spot: PawnCandidate, others: Sequence[PawnCandidate], size: float
) -> PawnCandidate:
    """A spot without the score that it may owe to other pawns.

    A card that leans over a red space looks much like the red pawn there. That cannot show that the pawn
    is there, nor that it is not, so the spot falls no lower than being off the board.
    """
    if spot.space is None:
        return spot
    centre, reach = reference.centres[spot.space], 0.0
    least = ABSENT + _OFF_CENTRE_ALONE * min(math.dist(spot.at, centre), _ASIDE) ** 2
    for other in others:
        if other.space == spot.space:
            if math.dist(other.at, centre) > _ASIDE > math.dist((spot.at + other.at) / 2, centre):
                return spot
            least = 0  # The other has not made room.
        if other.space is not None:
            apart = math.dist(spot.at, other.at) / size
            reach = max(reach, min(1, (_BEYOND_CARD - apart) / (_BEYOND_CARD - _UNDER_CARD)))
    score = max(spot.score - reach * spot.camouflaged, min(spot.score, least))
    return spot if score == spot.score else replace(spot, score=score)


class _LayoutScorer:
    """What each spot is worth, alone and beside each other spot."""

    def __init__(self, reference: ReferenceBoard, spots: Sequence[PawnCandidate], radius: float) -> None:
        self.spots = spots
        spaces = np.array([-1 if spot.space is None else spot.space for spot in spots])
        at, placed = floats([spot.at for spot in spots]), spaces >= 0
        both = placed[:, None] & placed & ~np.eye(len(spots), dtype=bool)
        offsets = (at - reference.centres[spaces]) * placed[:, None]
        astray = (offsets**2).sum(axis=1)
        self._alone = floats([spot.score for spot in spots]) - _OFF_CENTRE_ALONE * astray

        # Pawns that share a space stand off its centre, but around it.
        middle_astray = (((offsets[:, None] + offsets) / 2) ** 2).sum(axis=2)
        relief = (_OFF_CENTRE_ALONE - _OFF_CENTRE_SHARING) * (astray[:, None] - middle_astray)
        self._relief = np.maximum(relief, 0) * (both & (spaces[:, None] == spaces))
        apart = np.linalg.norm(at[:, None] - at, axis=2) / radius
        self._overlap = _OVERLAP * np.clip((_TOUCHING - apart) / (_TOUCHING - _COINCIDING), 0, 1) * both

    def totals(self, layouts: Indices) -> Floats:
        pairs = layouts[:, :, None], layouts[:, None, :]
        each = self._alone[layouts] + self._relief[pairs].max(axis=2) - self._overlap[pairs].sum(axis=2) / 2
        return floats(each.sum(axis=1))
