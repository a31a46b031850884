"""Align the cards of a lesson to their own mean (congealing), as they are of one size and lie in rows.

Averaged, they show a border that is lost in the grain on any one of them. Each round slides, turns and
stretches every card to correlate best with the others' profiles, and then finds the common sides afresh.
Scores are in the manner of log likelihoods, and lengths are in samples.
"""

import math
from itertools import pairwise

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from vision.cards.geometry import UNIT_CARD, Quad, in_rows
from vision.cards.outlines.blobs import BlobClusters
from vision.cards.outlines.profiles import KINDS, PITCH, PLACES, CardSampler, Doubles, Strips, resampled
from vision.cards.outlines.sides import sides_of
from vision.cards.params import JOINT
from vision.imaging.arrays import Floats

SLOPES = np.radians(np.arange(-JOINT.most_turn, JOINT.most_turn + 1))
STRETCHES = np.linspace(-JOINT.most_stretch, JOINT.most_stretch, len(SLOPES))
TURN = math.radians(JOINT.most_turn / 2)


class JointAlignment:
    """Cards of one size, one around each cluster of print."""

    def __init__(self, colour: Floats, ink: Floats, clusters: BlobClusters) -> None:
        centres, size = clusters.centres, np.median(clusters.sizes, axis=0)
        zoom = PITCH / float(
            np.clip(np.median(clusters.steps), *np.multiply(JOINT.pitch_of_print, size.max()))
        )
        # Sampling sparsely would pass over thin lines, so a picture of large cards is shrunk first.
        shrink = zoom if zoom < (2 / 3) else 1.0
        planes = cv2.merge([colour, ink])
        if shrink < 1:
            planes = cv2.resize(planes, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        self._zoom, self._planes = zoom, np.asarray(planes, np.float32)
        self._sample = shrink / zoom
        self._centres: Doubles = (centres.astype(np.float64) + 0.5) * zoom - 0.5
        self._halves = size.astype(np.float64) * zoom / 2
        self._slant = _slant_of(centres, size)
        # For each card: the turn of its upright and of its level sides, and its log scale along each axis.
        self._angles: Doubles = np.full((len(centres), 2), self._slant)
        self._scales = np.outer(_nearness(self._centres, clusters), (1, 1))
        # Each round slides less far, and trusts the border more than the print.
        for number, slide in enumerate(JOINT.slides[:1] + JOINT.slides):
            self._align(
                slide, max(JOINT.print_decay ** (number - 1), JOINT.print_decay / 2) if number else None
            )
            self._find_sides()

    @property
    def cards(self) -> Quad:
        corners = np.c_[UNIT_CARD * 2 * self._halves, np.ones(4)] @ self._frames.transpose(0, 2, 1)
        return np.asarray((corners + 0.5) / self._zoom - 0.5, np.float32)

    @property
    def _frames(self) -> Doubles:
        """Each card's affine map from its own axes to the resampled picture, as (cards, 2, 3)."""
        upright, level = self._angles.T
        ways = np.array([[np.cos(level), -np.sin(upright)], [np.sin(level), np.cos(upright)]])
        return np.dstack([ways.transpose(2, 0, 1) * np.exp(self._scales)[:, None], self._centres])

    def _sampler(self, axis: int) -> CardSampler:
        frames = self._frames * self._sample
        frames[..., 2] += (self._sample - 1) / 2
        return CardSampler(self._planes, frames, axis)

    def _align(self, slide: int, print_weight: float | None) -> None:
        """Slides, turns and stretches each card to agree with the others."""
        cards = np.arange(len(self._centres))
        offsets = np.arange(-slide, slide + 1)
        fits, shifts = [], []
        for axis in range(2):
            scores = self._scores(axis, offsets, print_weight)
            scales = self._scales[:, axis, None] + STRETCHES
            stretch = self._smoothly(scores.max(axis=(1, 3)), scales, JOINT.jitter)
            self._scales[:, axis] = scales[cards, stretch]
            fits.append(scores[cards, :, stretch].max(axis=2))
            shifts.append(offsets[scores[cards, :, stretch].argmax(axis=2)])
        upright, level = self._angles[:, 0, None] - SLOPES, self._angles[:, 1, None] + SLOPES
        both = fits[0][:, :, None] + (fits[1] - ((level - self._slant) / TURN) ** 2 / 2)[:, None]
        skews = upright[:, :, None] - level[:, None]
        best = self._smoothly(both.reshape(len(cards), -1), skews.reshape(len(cards), -1), JOINT.jitter)
        first, second = np.divmod(best, len(SLOPES))
        self._move(np.c_[shifts[0][cards, first], shifts[1][cards, second]])
        self._angles = np.c_[upright[cards, first], level[cards, second]]

    def _scores(self, axis: int, offsets: NDArray[np.intp], print_weight: float | None) -> Doubles:
        """How well each card would agree with the rest, as (cards, slopes, stretches, offsets).

        `print_weight` is the weight of a card's inside against its border. It is None in the first round,
        when the borders are not known.
        """
        strips = Strips(self._sampler(axis), self._halves[1 - axis])
        half = self._halves[axis]
        prior = -np.log1p((offsets / JOINT.astray) ** 2)
        if print_weight is None:
            own = max(half + JOINT.rim, min(self._pitches()[axis], PITCH * 3 / 2) / 2 - JOINT.rim)
            focus = (np.abs(PLACES) < own).astype(np.float64)
        else:
            depth = half - np.abs(PLACES)
            focus = np.where(depth > JOINT.rim, print_weight, depth >= -JOINT.rim)
            held = strips.ink.max(axis=1) @ (np.abs(PLACES[:, None] - offsets) <= half + JOINT.rim / 2)
            prior = prior + JOINT.ink_worth * held[:, None, None]
        return np.asarray(_agreement(strips, focus, int(offsets[-1])) + prior, np.float64)

    def _smoothly(self, scores: Doubles, values: Doubles, spread: float) -> NDArray[np.intp]:
        """For each card, the index of the best of its `values`, held near a smooth trend over the table.

        The trend and the choices are fitted in turn, and the leeway narrows to `spread`.
        """

        def choice(trend: Doubles, leeway: float) -> NDArray[np.intp]:
            return np.asarray((scores - ((values - trend[:, None]) / leeway) ** 2 / 2).argmax(axis=1))

        trend = values.mean(axis=1)
        for leeway in (4 * spread, 2 * spread):
            trend = _trend(self._centres, values[np.arange(len(values)), choice(trend, leeway)], spread)
        return choice(trend, spread)

    def _move(self, by: Doubles) -> None:
        """Slide the cards along their own axes, in samples."""
        self._centres = self._centres + (self._frames[:, :, :2] @ by[..., None])[..., 0]

    def _pitches(self) -> Doubles:
        """How far it is to the next card in a row, and to the next row, in samples."""
        to_frames = np.linalg.inv(self._frames[:, :, :2]).transpose(0, 2, 1)
        apart = np.abs((self._centres - self._centres[:, None]) @ to_frames)
        steps = np.where(apart > 2 * apart[..., ::-1], apart, np.inf).min(axis=1)
        return np.asarray(np.sort(steps, axis=0)[len(steps) // 3])

    def _find_sides(self) -> None:
        """Set the common size from the sides that the aligned cards show, and centre the cards on it."""
        for axis, pitch in enumerate(self._pitches()):
            first, last = sides_of(self._sampler(axis), self._halves[1 - axis], pitch)
            self._halves[axis] = (last - first) / 2
            self._move(np.eye(2)[axis] * (first + last) / 2)


def _agreement(strips: Strips, focus: Doubles, slide: int) -> Doubles:
    """How well each card matches the mean of the others, by slope, stretch and shift."""
    sloped = strips.profiles(SLOPES)
    profiles = sloped[len(SLOPES) // 2]
    count, variance = len(profiles), profiles.var(axis=0)
    others = (profiles.sum(axis=0) - profiles) / (count - 1)
    weights = focus[:, None] / (variance + np.median(variance, axis=0) + JOINT.least_variance)
    by_place = (others * weights).astype(np.float32).transpose(1, 0, 2).reshape(len(PLACES), -1)
    inner = PLACES[slide:-slide]
    stretched = [resampled(by_place, inner / grown) / math.sqrt(grown) for grown in np.exp(STRETCHES)]
    by_card = np.array(stretched).reshape(len(STRETCHES), -1, count, KINDS).transpose(2, 0, 1, 3)
    templates = by_card.reshape(count, len(STRETCHES), -1)
    scores = []
    for each in sloped:
        windows = sliding_window_view(each.reshape(count, -1), templates.shape[2], axis=1)[:, ::KINDS]
        scores.append(templates @ np.ascontiguousarray(windows).transpose(0, 2, 1))
    return np.stack(scores, axis=1).astype(np.float64)


def _trend(centres: Doubles, values: Doubles, spread: float) -> Doubles:
    """The values smoothed by a robust fit (reweighted least squares): a plane, and x² for the lens."""
    x, y = ((centres - centres.mean(axis=0)) / (4 * PITCH)).T
    terms = np.c_[np.ones_like(x), x, y, x * x / 3]
    ridge = JOINT.ridge * np.diag([0, 1, 1, 1])
    trend = np.full(len(values), np.median(values))
    for _ in range(4):
        weighted = terms.T / (1 + ((values - trend) / (2 * spread)) ** 2)
        trend = terms @ np.linalg.solve(weighted @ terms + ridge, weighted @ values)
    return trend


def _nearness(centres: Doubles, clusters: BlobClusters) -> Doubles:
    """A first guess at each card's log scale: nearer the camera, cards lie further apart.

    A slight trend is ignored: it may be only untidy spacing, and the alignment can find that much itself.
    """
    trend = _trend(
        centres, np.log(clusters.steps / np.median(clusters.steps), dtype=np.float64), 3 * JOINT.jitter
    )
    return trend * (np.ptp(trend) > JOINT.steep)


def _slant_of(centres: Floats, size: Floats) -> float:
    """The rows' direction, in radians."""
    rows = in_rows(list((centres[:, None] + UNIT_CARD * size.max()).astype(np.float32)))
    steps = [centres[b] - centres[a] for row in rows for a, b in pairwise(row)]
    x, y = np.sum(steps, axis=0) if steps else (1, 0)
    return math.atan2(y, x)
