"""Chooses one candidate for every pawn at once, by beam search, since two bases cannot overlap."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.imaging.arrays import Floats, Indices, floats
from vision.pawns import params
from vision.pawns.candidates import PawnCandidate
from vision.pawns.reference import ReferenceBoard


@dataclass(frozen=True, eq=False)
class Placement:
    """A pawn's `best` candidate. `rivals` has its best on each other space, or off the board, each with its
    margin: how much lower the whole table would score."""

    best: PawnCandidate
    rivals: tuple[tuple[PawnCandidate, float], ...]


def decode(options: Sequence[Sequence[PawnCandidate]], radius: float) -> list[Placement]:
    """`options` has each pawn's candidates, and `radius` is a base's."""
    candidates = [each for own in options for each in own]
    scores, overlaps = floats([each.score for each in candidates]), _overlap_costs(candidates, radius)
    layouts: Indices = np.zeros((1, 0), np.intp)
    totals, first = floats([0]), 0
    for own in options:
        choices = np.arange(first, first + len(own))
        extended = totals[:, None] + scores[choices] - overlaps[:, choices][layouts].sum(axis=1)
        kept = np.argsort(-extended, axis=None)[: params.BEAM]
        layouts = np.column_stack([layouts[kept // len(own)], choices[kept % len(own)]])
        totals, first = extended.take(kept), first + len(own)
    return [_placement(candidates, choices, totals) for choices in layouts.T]


def without_borrowed_score(
    reference: ReferenceBoard, candidate: PawnCandidate, others: Sequence[PawnCandidate], size: float
) -> PawnCandidate:
    """A candidate, less the score that it may owe to the `others`, which are where the other pawns stand.

    Another pawn's card that leans over a red space looks much like the red pawn there. That cannot show
    that the pawn is there, nor that it is not, so the score falls no lower than that of being off the board.
    """
    if candidate.space is None or not candidate.camouflaged:
        return candidate
    centre, reach = reference.centres[candidate.space], 0.0
    astray = max(math.dist(candidate.at, centre) ** 2 - params.MADE_ROOM**2, 0)
    least = params.OFF_BOARD_SCORE - params.BORROWED_OFF_CENTRE_COST * astray
    for other in others:
        if other.space == candidate.space:
            middle = (candidate.at + other.at) / 2
            if math.dist(other.at, centre) > params.MADE_ROOM > math.dist(middle, centre):
                return candidate  # The two stand on either side of the centre, as pawns that share do.
            least = 0
        if other.space is not None:
            apart = math.dist(candidate.at, other.at) / size
            reach = max(reach, float(np.interp(apart, params.CARD_REACH, (1, 0))))
    score = max(candidate.score - reach * candidate.camouflaged, min(candidate.score, least))
    return replace(candidate, score=score)


def _overlap_costs(candidates: Sequence[PawnCandidate], radius: float) -> Floats:
    """What each pair loses by standing too close together, as (n, n)."""
    at, placed = (
        floats([each.at for each in candidates]),
        np.array([bool(each.spaces) for each in candidates]),
    )
    apart = np.linalg.norm(at[:, None] - at, axis=2) / radius
    return floats(
        np.interp(apart, params.OVERLAP_REACH, (params.OVERLAP_COST, 0)) * (placed[:, None] & placed)
    )


def _placement(candidates: Sequence[PawnCandidate], choices: Indices, totals: Floats) -> Placement:
    """`choices` is one pawn's candidate in every layout, best layout first."""
    by_space: dict[int | None, tuple[PawnCandidate, float]] = {}
    for rank in np.sort(np.unique(choices, return_index=True)[1]):
        candidate = candidates[choices[rank]]
        by_space.setdefault(candidate.space, (candidate, float(totals[0] - totals[rank])))
    (best, _), *rivals = by_space.values()
    return Placement(best, tuple(rivals))
