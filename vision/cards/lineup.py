"""Fitting the cards of a lesson together, as they are of one size and lie in rows on one table.

Lined up with each other and averaged, they show a border that is lost in the grain on any one of them.
"""

import math
from itertools import pairwise

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from vision.cards.geometry import UNIT_CARD, Quad, in_rows
from vision.cards.islands import Islands
from vision.cards.profiles import KINDS, PITCH, PLACES, Doubles, Strips, View, resampled
from vision.cards.sides import sides_of
from vision.imaging.arrays import Floats

# For each round: how far a card may slide, in samples, and how much its print says beside its border.
ROUNDS = ((16, 1.0), (16, 1.0), (12, 0.4), (8, 0.2), (4, 0.2))
SLOPES = np.radians(np.arange(-4, 4.1, 1.0))
STRETCHES = np.arange(-0.06, 0.061, 0.015)
# How far a card usually is from the rows' direction, and from the scale and skew that perspective gives it.
TURN, SCALE, SKEW = math.radians(2.0), 0.01, math.radians(0.6)
# In samples: the slide that begins to need good reason, and how far from a side an edge is its border.
ASTRAY, RIM = 5.0, 4
# What a card gains for each sample of print that it holds. Scores are in the manner of log likelihoods.
INK_WORTH = 10
# The step to the next card is taken to be at least, and at most, so many times the print on one.
PITCH_OF_PRINT = (0.9, 2.0)
SPARSEST = 0.7
# How strongly a trend leans to a constant, and the range of log scale that shows a steeply tilted camera.
STIFFNESS, STEEP = 0.15, 0.2


class Lineup:
    """Cards of one size, one around each island."""

    def __init__(self, colour: Floats, ink: Floats, islands: Islands) -> None:
        centres, size = islands.centres, np.median(islands.sizes, axis=0)
        zoom = PITCH / float(np.clip(np.median(islands.steps), *np.multiply(PITCH_OF_PRINT, size.max())))
        # Sampling sparsely would pass over thin lines, so a picture of large cards is shrunk first.
        shrink = zoom if zoom < SPARSEST else 1.0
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
        self._scales = np.outer(_nearness(self._centres, islands), (1, 1))
        for number, (slide, print_says) in enumerate(ROUNDS):
            self._align(slide, print_says if number else None)
            self._find_sides()

    @property
    def cards(self) -> Quad:
        corners = np.c_[UNIT_CARD * 2 * self._halves, np.ones(4)] @ self._frames.transpose(0, 2, 1)
        return np.asarray((corners + 0.5) / self._zoom - 0.5, np.float32)

    @property
    def _frames(self) -> Doubles:
        upright, level = self._angles.T
        ways = np.array([[np.cos(level), -np.sin(upright)], [np.sin(level), np.cos(upright)]])
        return np.dstack([ways.transpose(2, 0, 1) * np.exp(self._scales)[:, None], self._centres])

    def _view(self, axis: int) -> View:
        frames = self._frames * self._sample
        frames[..., 2] += (self._sample - 1) / 2
        return View(self._planes, frames, axis)

    def _align(self, slide: int, print_says: float | None) -> None:
        """Slides, turns and stretches each card to agree with the others."""
        cards = np.arange(len(self._centres))
        offsets = np.arange(-slide, slide + 1)
        fits, shifts = [], []
        for axis in range(2):
            scores = self._scores(axis, offsets, print_says)
            scales = self._scales[:, axis, None] + STRETCHES
            stretch = self._smoothly(scores.max(axis=(1, 3)), scales, SCALE)
            self._scales[:, axis] = scales[cards, stretch]
            fits.append(scores[cards, :, stretch].max(axis=2))
            shifts.append(offsets[scores[cards, :, stretch].argmax(axis=2)])
        upright, level = self._angles[:, 0, None] - SLOPES, self._angles[:, 1, None] + SLOPES
        both = fits[0][:, :, None] + (fits[1] - ((level - self._slant) / TURN) ** 2 / 2)[:, None]
        skews = upright[:, :, None] - level[:, None]
        best = self._smoothly(both.reshape(len(cards), -1), skews.reshape(len(cards), -1), SKEW)
        first, second = np.divmod(best, len(SLOPES))
        self._move(np.c_[shifts[0][cards, first], shifts[1][cards, second]])
        self._angles = np.c_[upright[cards, first], level[cards, second]]

    def _scores(self, axis: int, offsets: NDArray[np.intp], print_says: float | None) -> Doubles:
        """By card, slope, stretch and offset. Until there are sides, `print_says` is None and all counts."""
        strips = Strips(self._view(axis), self._halves[1 - axis])
        half = self._halves[axis]
        prior = -np.log1p((offsets / ASTRAY) ** 2)
        if print_says is None:
            own = max(half + RIM, 0.45 * min(self._pitches()[axis], 1.5 * PITCH))
            focus = (np.abs(PLACES) < own).astype(np.float64)
        else:
            depth = half - np.abs(PLACES)
            focus = np.where(depth > RIM, print_says, depth >= -RIM)
            held = strips.ink.max(axis=1) @ (np.abs(PLACES[:, None] - offsets) <= half + RIM / 2)
            prior = prior + INK_WORTH * held[:, None, None]
        return np.asarray(_agreement(strips, focus, int(offsets[-1])) + prior, np.float64)

    def _smoothly(self, scores: Doubles, values: Doubles, spread: float) -> NDArray[np.intp]:
        """Each card's best choice of a value that changes smoothly over the table."""

        def choice(trend: Doubles, leeway: float) -> NDArray[np.intp]:
            return np.asarray((scores - ((values - trend[:, None]) / leeway) ** 2 / 2).argmax(axis=1))

        trend = values.mean(axis=1)
        for leeway in (5 * spread, 2 * spread):
            trend = _trend(self._centres, values[np.arange(len(values)), choice(trend, leeway)], spread)
        return choice(trend, spread)

    def _move(self, by: Doubles) -> None:
        self._centres = self._centres + (self._frames[:, :, :2] @ by[..., None])[..., 0]

    def _pitches(self) -> Doubles:
        """How far it is to the next card in a row, and to the next row, in samples."""
        to_frames = np.linalg.inv(self._frames[:, :, :2]).transpose(0, 2, 1)
        apart = np.abs((self._centres - self._centres[:, None]) @ to_frames)
        steps = np.where(apart > 2 * apart[..., ::-1], apart, np.inf).min(axis=1)
        return np.asarray(np.sort(steps, axis=0)[len(steps) // 3])

    def _find_sides(self) -> None:
        for axis, pitch in enumerate(self._pitches()):
            first, last = sides_of(self._view(axis), self._halves[[axis, 1 - axis]], pitch)
            self._halves[axis] = (last - first) / 2
            self._move(np.eye(2)[axis] * (first + last) / 2)


def _agreement(strips: Strips, focus: Doubles, slide: int) -> Doubles:
    """How well each card matches the mean of the others, by slope, stretch and shift."""
    sloped = strips.profiles(SLOPES)
    profiles = sloped[len(SLOPES) // 2]
    count, variance = len(profiles), profiles.var(axis=0)
    others = (profiles.sum(axis=0) - profiles) / (count - 1)
    weights = focus[:, None] / (variance + np.median(variance, axis=0) + 2e-3)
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
    """The values as a slope over the table and a lens's bend along it, passing over the odd card."""
    x, y = ((centres - centres.mean(axis=0)) / (4 * PITCH)).T
    terms = np.c_[np.ones_like(x), x, y, x * x / 3]
    stiffness = STIFFNESS * np.diag([0, 1, 1, 1])
    trend = np.full(len(values), np.median(values))
    for _ in range(5):
        weighted = terms.T / (1 + ((values - trend) / (2 * spread)) ** 2)
        trend = terms @ np.linalg.solve(weighted @ terms + stiffness, weighted @ values)
    return trend


def _nearness(centres: Doubles, islands: Islands) -> Doubles:
    """A first guess at each card's log scale: nearer the camera, cards lie further apart.

    A slight trend may be only untidiness, and the rounds can find that much by themselves.
    """
    trend = _trend(centres, np.log(islands.steps / np.median(islands.steps), dtype=np.float64), 3 * SCALE)
    return trend * (np.ptp(trend) > STEEP)


def _slant_of(centres: Floats, size: Floats) -> float:
    """The rows' direction, in radians."""
    rows = in_rows(list((centres[:, None] + UNIT_CARD * size.max()).astype(np.float32)))
    steps = [centres[b] - centres[a] for row in rows for a, b in pairwise(row)]
    x, y = np.sum(steps, axis=0) if steps else (1, 0)
    return math.atan2(y, x)
