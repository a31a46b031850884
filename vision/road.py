"""Find the spaces of a board's road along a stroke of the finger.

1. With too few spaces mapped, try several sizes of space. Score each place under the stroke by how well
   edges enclose it, and keep the sizes that score best.
2. Take the median edge map round the spaces known so far as a template, and correlate the picture with it
   at twelve angles.
3. Choose the best chain of candidates, about one pitch apart, by dynamic programming along the stroke.

The *pitch* is the distance from one space to the next. Points are (N, 2) arrays of x and y, in pixels.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pictures import Picture
from vision.readings import Point

ScoreMap = NDArray[np.float32]
Points = NDArray[np.float32]

_PITCH = 24  # pixels, after scaling
_STEP = 2  # pixels between the candidates that are tried
_PITCHES = np.geomspace(1 / 70, 1 / 8, 18)  # as shares of the picture's longer side
_PITCHES_TRIED = 3
_ENOUGH_TO_LEARN_FROM = 8  # spaces
_CLEAR_EDGE = 5.0  # in Lab units a pixel; stronger edges count for little more
_DIRECTIONS = 12  # in half a turn

# In pitches.
_RIM = (0.33, 0.6)  # how far from its middle a space has its border
_INTERIOR_RADIUS = 0.27
_TEMPLATE_RADIUS = 0.66
_ADVANCE = (2.6, 0.25)  # the most and the least that the stroke goes on between two spaces
_MAX_OFFSET = 0.6  # how far from the road's middle a finger may run

# A space as good as the board's usual one scores 1.
_LEAST_SCORE = 0.45
_OFFSET_COST = 0.8
_UNEVEN_COST = 4.0  # for a distance that is not one pitch
_SWERVE_COST = 0.4  # for a change of offset between two spaces
_END_COST = 1.5  # for beginning or ending away from the stroke's ends


@dataclass(frozen=True, slots=True)
class _EdgeMap:
    """The colour structure tensor of the picture round a road, scaled so that a pitch is `_PITCH` pixels."""

    origin: Points
    scale: float
    tensor: tuple[ScoreMap, ScoreMap, ScoreMap]  # products of the gradients: xx, xy and yy

    @classmethod
    def around(cls, picture: Picture, points: Points, pitch: float) -> "_EdgeMap":
        size = np.array(picture.shape[1::-1])
        left, top = np.clip(points.min(0) - 2 * pitch, 0, size - 1).astype(int)
        right, bottom = np.clip(points.max(0) + 2 * pitch, 1, size).astype(int)
        scale = _PITCH / pitch
        small = cv2.resize(
            picture[top:bottom, left:right], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA
        )
        lab = cv2.cvtColor(small, cv2.COLOR_BGR2Lab).astype(np.float32)
        lab *= 128 / max(float(np.median(lab[..., 0])), 20)  # so that dim light has the same edges
        dx, dy = (cv2.Sobel(lab, cv2.CV_32F, *order, scale=1 / 8) for order in ((1, 0), (0, 1)))
        xx, xy, yy = (np.einsum("ijk,ijk->ij", a, b) for a, b in ((dx, dx), (dx, dy), (dy, dy)))
        return cls(np.array((left, top), np.float32), scale, (xx, xy, yy))

    def from_picture(self, points: Points) -> Points:
        return np.asarray((points - self.origin + 0.5) * self.scale - 0.5, np.float32)

    def to_picture(self, points: Points) -> Points:
        return np.asarray((points + 0.5) / self.scale - 0.5 + self.origin, np.float32)

    def edges(self, angle: float | None = None) -> ScoreMap:
        """From 0 to 1: all edges, or only those that a ray at this angle crosses squarely."""
        xx, xy, yy = self.tensor
        energy = xx + yy
        clear = energy / (energy + 4 * _CLEAR_EDGE**2)
        if angle is None:
            return np.asarray(clear)
        cos, sin = math.cos(angle), math.sin(angle)
        return np.asarray(clear * (xx * cos**2 + xy * (2 * cos * sin) + yy * sin**2) / (energy + 1e-3))


def spaces_along(picture: Picture, stroke: Sequence[Point], road: Sequence[Point] = ()) -> list[Point]:
    """The middle of each space under the stroke, in order. `road` is what has been mapped so far."""
    height, width = picture.shape[:2]
    line = np.clip(np.array(stroke, np.float32).reshape(-1, 2), 0, (width - 1, height - 1)).astype(np.float32)
    if len(road) >= _ENOUGH_TO_LEARN_FROM:
        found, _ = _match_template(picture, line, np.array(road, np.float32))
    else:
        attempts = [_match_template(picture, line, first) for first in _first_guesses(picture, line)]
        found, _ = max(attempts, key=lambda attempt: attempt[1], default=(line[:0], 0))
        if len(found) > 2:
            found, _ = _match_template(picture, line, found)
    return [(float(x), float(y)) for x, y in found]


def pitch_of(road: Sequence[Point]) -> float:
    """The median distance from one space to the next."""
    return float(np.median([math.dist(a, b) for a, b in pairwise(road)]))


def _first_guesses(picture: Picture, stroke: Points) -> list[Points]:
    """Chains of enclosed patches, at the few sizes at which the stroke meets the best of them."""
    length = cv2.arcLength(stroke, closed=False) if len(stroke) else 0
    tried = []
    for pitch in _PITCHES * max(picture.shape[:2]):
        if length > 1.5 * pitch:
            edge_map = _EdgeMap.around(picture, stroke, pitch)
            candidates = _candidates(edge_map.from_picture(stroke))
            scores = _sample(_enclosure(edge_map), candidates)
            best = (scores - _offset_cost(candidates) / 4).max(axis=1, keepdims=True)
            usual = float(cv2.dilate(best, np.ones((_PITCH // _STEP, 1), np.uint8)).mean())
            tried.append((usual, edge_map, candidates, scores))
    tried.sort(key=lambda each: -each[0])
    chains = [
        edge_map.to_picture(_best_chain(candidates, scores / usual)[0])
        for usual, edge_map, candidates, scores in tried[:_PITCHES_TRIED]
        if usual > 0.02
    ]
    return [chain for chain in chains if len(chain) > 2]


def _enclosure(edge_map: _EdgeMap) -> ScoreMap:
    """How much each pixel is the middle of a flat patch with edges on every side."""
    reach = round(_RIM[1] * _PITCH)
    sides = []
    for angle in np.linspace(0, math.pi, 4, endpoint=False):
        crossed = edge_map.edges(angle)
        ray = np.zeros((2 * reach + 1, 2 * reach + 1), np.uint8)
        ends = [
            (round(reach + r * _PITCH * math.cos(angle)), round(reach + r * _PITCH * math.sin(angle)))
            for r in _RIM
        ]
        cv2.line(ray, ends[0], ends[1], (1,))
        sides.append(
            np.minimum(*(cv2.dilate(crossed, way, borderValue=(0,)) for way in (ray, np.flip(ray).copy())))
        )
    interior = round(2 * _INTERIOR_RADIUS * _PITCH) | 1
    enclosed = np.mean(sides, axis=0) - cv2.blur(edge_map.edges(), (interior, interior))
    return np.asarray(cv2.GaussianBlur(enclosed, (0, 0), 1.2), np.float32)


def _match_template(picture: Picture, stroke: Points, examples: Points) -> tuple[Points, float]:
    """The chain of spaces that match the examples' median template, and its quality."""
    edge_map = _EdgeMap.around(picture, np.concatenate([stroke, examples]), pitch_of(examples.tolist()))
    edges = np.asarray(cv2.GaussianBlur(edge_map.edges(), (0, 0), 0.8), np.float32)
    reach = round(_TEMPLATE_RADIUS * _PITCH)
    known = edge_map.from_picture(examples)
    patches = np.array([_patch(edges, *each, reach) for each in zip(known, _headings(known), strict=True)])
    template = np.median(
        np.concatenate([patches, patches[:, ::-1], patches[:, :, ::-1], patches[:, ::-1, ::-1]]), 0
    )
    disc = np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1]) <= reach
    template = ((template - template[disc].mean()) * disc).astype(np.float32)
    usual = float(np.mean(np.sum(patches * template, axis=(1, 2))))
    if usual <= 0 or len(stroke) < 2:
        return stroke[:0], 0
    middle = np.array((reach, reach), np.float32)
    turns = np.linspace(0, math.pi, _DIRECTIONS, endpoint=False)
    turned = [_patch(template / usual, middle, np.array((math.cos(a), math.sin(a))), reach) for a in turns]
    correlation = np.asarray([cv2.filter2D(edges, -1, each) for each in turned], np.float32).max(axis=0)
    candidates = _candidates(edge_map.from_picture(stroke))
    chain, gain = _best_chain(candidates, _sample(correlation, candidates))
    alike = np.mean(
        [np.corrcoef(patch[disc] + 1e-6 * template[disc], template[disc])[0, 1] for patch in patches]
    )
    return edge_map.to_picture(chain), gain * float(alike)


def _candidates(stroke: Points) -> Points:
    """Where a space's middle could be: (steps along the smoothed stroke, offsets across it, 2)."""
    line = _resampled(stroke)
    kernel = cv2.getGaussianKernel(_PITCH + 1, _PITCH / 6).ravel()
    padded = np.pad(line, ((_PITCH // 2,) * 2, (0, 0)), "reflect", reflect_type="odd")
    line = np.stack([np.convolve(axis, kernel, "valid") for axis in padded.T], axis=1)
    ahead = _headings(line)
    beyond = _MAX_OFFSET * _PITCH
    line = _resampled(np.concatenate([line[:1] - ahead[0] * beyond, line, line[-1:] + ahead[-1] * beyond]))
    across = _headings(line)[:, ::-1] * (-1, 1)
    offsets = np.arange(-round(beyond), round(beyond) + 1, _STEP)
    return np.asarray(line[:, None] + across[:, None] * offsets[:, None], np.float32)


def _best_chain(candidates: Points, scores: ScoreMap) -> tuple[Points, float]:
    """The best run of candidates about a pitch apart (Viterbi), and its mean gain for a space."""
    gains = scores - _LEAST_SCORE - _offset_cost(candidates)
    # Only a place that is better than its neighbours can be the middle of a space.
    steps, sides = np.nonzero(gains >= cv2.dilate(gains, np.ones((3, 3), np.uint8)))
    points, gains = candidates[steps, sides], gains[steps, sides]
    along, across = steps * _STEP / _PITCH, sides * _STEP / _PITCH
    # The finger began and ended on a space.
    ends = candidates[
        [round(_MAX_OFFSET * _PITCH / _STEP), -1 - round(_MAX_OFFSET * _PITCH / _STEP)],
        candidates.shape[1] // 2,
    ]
    from_start, from_end = (_END_COST * np.sum((points - end) ** 2, axis=1) / _PITCH**2 for end in ends)
    totals = gains - from_start - np.maximum(along - 2 * _MAX_OFFSET, 0) ** 2 * _END_COST
    before = np.full(len(points), -1)
    for this, (first, last) in enumerate(np.searchsorted(along, along[:, None] - _ADVANCE)):
        gaps = np.hypot(*(points[first:last] - points[this]).T) / _PITCH
        costs = (
            _UNEVEN_COST * np.log(gaps + 1e-3) ** 2 + _SWERVE_COST * (across[first:last] - across[this]) ** 2
        )
        reached = totals[first:last] + gains[this] - costs
        if last > first and reached.max() > totals[this]:
            totals[this], before[this] = reached.max(), first + reached.argmax()
    totals -= from_end + np.maximum(along[-1] - along - 2 * _MAX_OFFSET, 0) ** 2 * _END_COST
    chain = [int(np.argmax(totals))]
    while before[chain[-1]] >= 0:
        chain.append(before[chain[-1]])
    return points[chain[::-1]], float(totals[chain[0]]) / len(chain)


def _offset_cost(candidates: Points) -> ScoreMap:
    return np.asarray(
        _OFFSET_COST * np.linspace(-_MAX_OFFSET, _MAX_OFFSET, candidates.shape[1]) ** 2, np.float32
    )


def _sample(score_map: ScoreMap, candidates: Points) -> ScoreMap:
    # In pieces, since OpenCV maps at most 32,767 rows at once.
    pieces = np.array_split(candidates, len(candidates) // 30_000 + 1)
    return np.concatenate(
        [cv2.remap(score_map, piece[..., 0], piece[..., 1], cv2.INTER_LINEAR) for piece in pieces]
    )


def _patch(score_map: ScoreMap, middle: Points, heading: Points, reach: int) -> ScoreMap:
    """The square round a point, turned so that the heading points right."""
    turn = np.array([heading, (-heading[1], heading[0])]).T
    to_field = np.column_stack([turn, middle - turn @ (reach, reach)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(score_map, to_field, (2 * reach + 1,) * 2, flags=flags), np.float32)


def _resampled(line: Points) -> Points:
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])
    wanted = np.linspace(0, along[-1], max(round(along[-1] / _STEP), 1) + 1)
    return np.stack([np.interp(wanted, along, axis) for axis in line.T], axis=1).astype(np.float32)


def _headings(line: Points) -> Points:
    ahead = np.gradient(line, axis=0)
    return np.asarray(ahead / (np.hypot(*ahead.T)[:, None] + 1e-6), np.float32)
