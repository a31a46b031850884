"""The places where a pawn may stand: local maxima of its score, near the road."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.imaging.arrays import Floats, floats
from vision.imaging.filters import square
from vision.pawns import params
from vision.pawns.reference import ReferenceBoard
from vision.pawns.scoring import PawnScores
from vision.pawns.window import Window

CIRCLE = floats([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 12, endpoint=False)])
_PEAK_REACH = 3


@dataclass(frozen=True, eq=False)
class PawnCandidate:
    """A base's centre, as x and y on the reference, and how well it fits there.

    `spaces` has the index of the nearest space, and then of the next if that is about as near. It is
    empty for `OFF_BOARD`. `score` allows for the distance from the space. `camouflaged` is the part of it
    that anything over print of the pawn's colour would earn.
    """

    at: Floats
    spaces: tuple[int, ...]
    score: float
    camouflaged: float = 0

    @property
    def space(self) -> int | None:
        return self.spaces[0] if self.spaces else None


OFF_BOARD = PawnCandidate(floats([0, 0]), (), params.OFF_BOARD_SCORE)


def find_candidates(
    reference: ReferenceBoard, scores: PawnScores, window: Window, radius: float, camera: Floats
) -> list[PawnCandidate]:
    """The best few in a window, whose half-size maps are `scores`. `camera` is x, y and height."""
    if scores.total.max() <= params.FAINTEST_PEAK:
        return []
    to_space = window.cut(reference.to_nearest_space_at_half_size, 2)
    drawn = (scores.total - params.OFF_CENTRE_COST * to_space**2) * (to_space < params.FURTHEST_FROM_SPACE)
    peaks = np.flatnonzero((drawn > params.FAINTEST_PEAK) & (drawn >= cv2.dilate(drawn, square(5))))
    found = []
    for peak in peaks[np.argsort(-drawn.take(peaks))[: params.PEAKS_KEPT]].tolist():
        row, column = divmod(peak, drawn.shape[1])
        at = _centroid(drawn, row, column) * 2 + 0.5 + floats(window[:2])
        # A base has an edge. A score that stays high all around is a patch of glare, or something larger.
        ring = np.rint(CIRCLE * (params.SURROUND * radius / 2) + (column, row)).astype(int)
        surround = np.sort(scores.total[tuple(ring.clip(0, np.subtract(drawn.shape[::-1], 1)).T[::-1])])
        score = float(drawn.take(peak) - 2 * max(surround[len(surround) * 2 // 3], 0))
        spaces = _spaces_under(reference, at, camera)
        found.append(PawnCandidate(at, spaces, score, float(scores.camouflaged.take(peak))))
    return found


def _spaces_under(reference: ReferenceBoard, at: Floats, camera: Floats) -> tuple[int, ...]:
    """The space whose centre is nearest to the base, and the next one if the base may be nearer to that.

    What stands above the board is seen further from the camera than it is, by parallax.
    """
    bases = at + floats(params.COLOUR_HEIGHTS)[:, None] * (camera[:2] - at) / camera[2]
    distances = np.linalg.norm(reference.centres - bases[:, None], axis=2)
    first, second = distances.sum(axis=0).argsort()[:2].tolist()
    is_clear = (distances[:, second] - distances[:, first]).min() > params.NEAR_LINE
    return (first,) if is_clear else (first, second)


def _centroid(score: Floats, row: int, column: int) -> Floats:
    """The x and y of the middle of a peak's top, to a fraction of a pixel."""
    top, left = max(row - _PEAK_REACH, 0), max(column - _PEAK_REACH, 0)
    around = score[top : row + _PEAK_REACH + 1, left : column + _PEAK_REACH + 1]
    moments = cv2.moments(np.maximum(around - (score[row, column] - params.PEAK_TOP), 0))
    return floats([left + moments["m10"] / moments["m00"], top + moments["m01"] / moments["m00"]])
