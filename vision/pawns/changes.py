"""The pixels near the road that differ from the empty board, and how well light alone explains them."""

import math
from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.pawns.colours import FLOOR, bins, tones
from vision.pawns.finder import Sighting
from vision.pawns.images import Floats, Indices, Mask, averaged, blurred, brightness, floats, slopes
from vision.pawns.light import Relit
from vision.pawns.plan import PITCH, Plan

VERGE = 1.5 * PITCH
_LEAST_CHANGE = 0.07
_LEAST_CHANGE_OUTSIDE = 0.25
_DEEPEST_SHADE = math.log(0.07)
_BRIGHTEST_SHADE = math.log(1.6)
_SHARE_IN_SHADE = 0.3
_TINT_IN_SHADE = 0.09
_FAINT_GLARE = 0.015
_CLEAR_EDGE = 0.07
_FAINT_EDGE = 0.04
_TINT_ERROR = 0.035
_GAIN_ERROR = 0.08
_GLARE_ERROR = 0.08
_ODDS_OF_GLARE_ON_PAWN = 0.4


@dataclass(frozen=True, eq=False)
class Changes:
    """Some pixels of an image of the given `shape`, at `x` and `y`. All others are plainly the board.

    Colours come as three rows. Glare lies on the board but only sometimes on a pawn, so each pixel has
    its `colours` with the glare left in, and its `matt` colours without.
    """

    shape: tuple[int, int]
    x: Indices
    y: Indices
    colours: Floats
    matt: Floats
    printed: Floats
    """The empty board's colours."""
    as_lit: Floats
    """The likelihood of the pixel as bare board, in the light that was found around it."""
    as_shaded: Floats
    """The same, in some depth of shadow."""
    kept: Floats
    """Near 1 where an edge of the print is still seen."""
    lost: Floats
    """Near 1 where an edge of the print has gone."""
    added: Floats
    """Near 1 on an edge that is not in the print, and is too sharp for a shadow's."""

    def likelihood(self, table: Floats) -> Floats:
        glossy, matt, odds_of_matt = self._bins
        return floats(np.maximum(table.take(glossy, axis=-1), table.take(matt, axis=-1) * odds_of_matt))

    def half_size(self, values: Floats) -> Floats:
        """One value for each changed pixel, laid out as an image that is 0 elsewhere."""
        cells, cell_of_pixel = self._cells
        image = np.zeros((self.shape[0] // 2, self.shape[1] // 2), np.float32)
        image.ravel()[cells] = np.bincount(cell_of_pixel, values, len(cells)) / 4
        return image

    def around(self, centre: Floats, reach: int) -> "Changes":
        left, top = np.rint(centre).astype(int) - reach
        x, y = self.x - left, self.y - top
        near = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < 2 * reach)
        rest = (getattr(self, field.name)[..., near] for field in fields(self)[3:])
        return Changes((2 * reach, 2 * reach), x[near], y[near], *rest)

    @cached_property
    def _cells(self) -> tuple[Indices, Indices]:
        return np.unique(self.y // 2 * (self.shape[1] // 2) + self.x // 2, return_inverse=True)

    @cached_property
    def _bins(self) -> tuple[Indices, Indices, Floats]:
        # A pixel that is darker than the glare cannot have had it, and must not pass for black.
        possible = np.clip(1 + self.matt.min(axis=0) / FLOOR, 0, 1) ** 2
        return bins(self.colours), bins(self.matt), floats(_ODDS_OF_GLARE_ON_PAWN * possible)


class EmptyBoard:
    """The plan, and how far each of its pixels may stray when nothing stands there."""

    def __init__(self, plan: Plan, board: Floats) -> None:
        self._board = board
        self._tones = tones(board)
        self._level = brightness(self._tones)
        self._slopes = slopes(self._level)
        self._near_road = plan.to_nearest_space <= VERGE
        # The light is hardly known out where the table may begin.
        self._brightest_shade = floats(np.where(plan.inside, _BRIGHTEST_SHADE, -_DEEPEST_SHADE))
        # Nor does the table's grain stay in line with the board.
        self._least_change = floats(np.where(plan.inside, _LEAST_CHANGE, _LEAST_CHANGE_OUTSIDE))
        self._probes = np.flatnonzero(plan.road)[::23]
        # Edges never line up exactly, and colour is blurred more than brightness.
        self._level_slack = _slack(self._level, 0.8)
        self._tint_slack = _slack(self._tones - self._level[..., None], 1.3)

    def changes(self, sighting: Sighting, relit: Relit) -> Changes:
        matt = relit.colours - cv2.merge([relit.glare] * 3)
        toned = floats(cv2.log(np.maximum(matt, 0) + FLOOR))
        at = np.flatnonzero(self._near_change(toned) & self._near_road & sighting.in_frame)
        y, x = np.divmod(at, matt.shape[1])

        noise = _Noise(self._grain(matt, relit) / relit.gain.take(at), np.abs(relit.glare.take(at)))
        glossy, matt, printed = _rows(relit.colours, at), _rows(matt, at), _rows(self._board, at)
        as_lit, as_shaded = self._likelihoods(matt, at, noise)
        # A shadow takes the glare away too.
        dulled = np.flatnonzero(noise.glare > _FAINT_GLARE)
        as_dulled = self._likelihoods(glossy[:, dulled], at[dulled], _Noise(*(row[dulled] for row in noise)))
        as_shaded[dulled] = np.maximum(as_shaded[dulled], _SHARE_IN_SHADE * sum(as_dulled))

        level = brightness(toned)
        difference = level - self._level
        sharpness = (difference - averaged(difference, 5)) ** 2
        # JPEG smooths the noise in tints more than that in brightness, so this has its own measure.
        typical = float(np.median(sharpness.take(self._probes) / self._speckle(self._probes, relit)))
        speckle = 2 * typical * self._speckle(at, relit)
        kept, lost = self._printed_edges(level, at, speckle)
        ratio = sharpness.take(at) / (_FAINT_EDGE**2 + 6 * speckle + 4 * self._level_slack.take(at))
        added = floats(ratio**2 / (1 + ratio**2))
        return Changes(level.shape, x, y, glossy, matt, printed, as_lit, as_shaded, kept, lost, added)

    def _near_change(self, toned: Floats) -> Mask:
        change = averaged(brightness(floats(cv2.absdiff(toned, self._tones))), PITCH // 4)
        changed = change > self._least_change + 1.5 * np.median(change.take(self._probes))
        return cv2.dilate(changed.astype(np.uint8), np.ones((PITCH // 2 + 1,) * 2, np.uint8)).astype(bool)

    def _grain(self, matt: Floats, relit: Relit) -> float:
        """The camera's noise at a gain of 1, judged by how the road's tints scatter."""
        board = _rows(self._board, self._probes)
        errors = tones(_rows(matt, self._probes)) - tones(board)
        errors -= errors.mean(axis=0)
        unit = _Noise(1 / relit.gain.take(self._probes), np.zeros(1, np.float32))
        return float(np.median(errors**2 / unit.in_tones(board)) * 3)

    def _likelihoods(self, colours: Floats, at: Indices, noise: "_Noise") -> tuple[Floats, Floats]:
        """Shade moves the print's colour along a line. How far across it is each pixel, and how far along?"""
        board = np.maximum(_rows(self._board, at), 0.004)
        weights = board / (board + FLOOR) ** 2
        shade = np.log(np.maximum((weights * colours).sum(axis=0) / (weights * board).sum(axis=0), 1e-3))
        level_slack = self._level_slack.take(at)
        shade = np.clip(shade, _DEEPEST_SHADE, self._brightest_shade.take(at) + np.sqrt(level_slack))
        expected = board * np.exp(shade)
        contrast = (expected / (expected + FLOOR)) ** 2 + 0.01

        variance = _TINT_ERROR**2 + _rows(self._tint_slack, at) + noise.in_tones(expected)
        variance += (_TINT_IN_SHADE * shade) ** 2 * contrast
        misfit = ((tones(colours) - tones(expected)) ** 2 / variance).sum(axis=0)
        precision = (contrast / variance).sum(axis=0)
        across = (1 + misfit / 8) ** -5 / (2 * np.pi * np.sqrt(variance.prod(axis=0) * precision))

        lit_variance = _GAIN_ERROR**2 + level_slack / contrast.mean(axis=0) + 1 / precision
        lit = np.exp(-0.5 * np.minimum(shade**2 / lit_variance, 40)) / np.sqrt(2 * np.pi * lit_variance)
        shaded = _SHARE_IN_SHADE / (_BRIGHTEST_SHADE - _DEEPEST_SHADE)
        return floats(across * (1 - _SHARE_IN_SHADE) * lit), floats(across * shaded)

    def _printed_edges(self, level: Floats, at: Indices, speckle: Floats) -> tuple[Floats, Floats]:
        """Print shows through a shadow, but not through a pawn of its own colour."""
        x, y = (slope.take(at) for slope in self._slopes)
        seen_x, seen_y = (slope.take(at) for slope in slopes(level))
        steepness = x * x + y * y
        agreement = 2 * (x * seen_x + y * seen_y) / (steepness + seen_x * seen_x + seen_y * seen_y + 1e-6)
        edge = steepness / (steepness + _CLEAR_EDGE**2 + speckle)
        kept = np.clip(2 * agreement - 0.8, 0, 1)
        return edge * kept, edge * (1 - kept)

    def _speckle(self, at: Indices, relit: Relit) -> Floats:
        """How noise in brightness varies from pixel to pixel, up to a factor."""
        level = np.exp(self._level.take(at))
        return floats((level + np.abs(relit.glare.take(at))) / level**2 / relit.gain.take(at))


class _Noise(NamedTuple):
    grain: Floats
    glare: Floats

    def in_tones(self, colours: Floats) -> Floats:
        """A variance. Photon noise grows with the light, and the camera mixes it between channels."""
        light = colours + colours.mean(axis=0) + 2 * self.glare + FLOOR
        return floats((self.grain * light + (_GLARE_ERROR * self.glare) ** 2) / (colours + FLOOR) ** 2)


def _rows(image: Floats, at: Indices) -> Floats:
    return np.ascontiguousarray(image.reshape(-1, 3).take(at, axis=0).T)


def _slack(image: Floats, blur: float) -> Floats:
    """The variance that a slip of a third of a pixel, or a little more blur, would cause."""
    slope = sum(slope**2 for slope in slopes(image))
    return floats(0.33**2 * slope + 0.5 * (blurred(image, blur) - image) ** 2)
