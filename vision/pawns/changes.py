"""The pixels near the road that differ from the empty board, and how well light alone explains them."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.pawns.colours import FLOOR, bins, tones
from vision.pawns.finder import Sighting
from vision.pawns.images import Floats, Indices, averaged, blurred, brightness, floats
from vision.pawns.light import Relit
from vision.pawns.plan import PITCH, Plan

_VERGE = 1.5 * PITCH
_LEAST_CHANGE = 0.07
_DEEPEST_SHADE = math.log(0.07)
_BRIGHTEST_SHADE = math.log(1.6)
_SHARE_IN_SHADE = 0.3
_TINT_IN_SHADE = 0.09
_FAINT_GLARE = 0.015
_CLEAR_EDGE = 0.07
_ODDS_OF_GLARE_ON_PAWN = 0.4


@dataclass(frozen=True, eq=False)
class Changes:
    """Some pixels of an image of the given `shape`, at `x` and `y`. All others are plainly the board.

    Glare lies on the board, but only sometimes on a pawn, so each pixel has its `colours` with the glare
    left in, and its `matt` colours without. `as_lit` and `as_shaded` are its likelihoods as bare board.
    Where the print has an edge, it is either `kept` or `lost`; elsewhere both are 0.
    """

    shape: tuple[int, int]
    x: Indices
    y: Indices
    colours: Floats
    matt: Floats
    as_lit: Floats
    as_shaded: Floats
    kept: Floats
    lost: Floats

    def likelihood(self, table: Floats) -> Floats:
        glossy, matt, odds_of_matt = self._bins
        return floats(np.maximum(table.take(glossy, axis=-1), table.take(matt, axis=-1) * odds_of_matt))

    def half_size(self, values: Floats) -> Floats:
        """One value for each changed pixel, laid out as an image that is 0 elsewhere."""
        height, width = self.shape[0] // 2, self.shape[1] // 2
        return floats(np.bincount(self._cells, values, height * width)).reshape(height, width) / 4

    def around(self, centre: Floats, reach: int) -> "Changes":
        left, top = np.rint(centre).astype(int) - reach
        x, y = self.x - left, self.y - top
        near = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < 2 * reach)
        arrays = (x, y, self.colours, self.matt, self.as_lit, self.as_shaded, self.kept, self.lost)
        return Changes((2 * reach, 2 * reach), *(array[..., near] for array in arrays))

    @cached_property
    def _cells(self) -> Indices:
        return self.y // 2 * (self.shape[1] // 2) + self.x // 2

    @cached_property
    def _bins(self) -> tuple[Indices, Indices, Floats]:
        # A pixel that is darker than the glare cannot have had it, and must not pass for black.
        possible = np.clip(1 + self.matt.min(axis=0) / FLOOR, 0, 1) ** 2
        return bins(self.colours), bins(self.matt), floats(_ODDS_OF_GLARE_ON_PAWN * possible)


class EmptyBoard:
    """The plan, and how far each of its pixels may stray when nothing stands there."""

    def __init__(self, plan: Plan, board: Floats) -> None:
        self._board = board
        self._tones = tones(self._board)
        self._near_road = plan.to_nearest_space <= _VERGE
        self._probes = np.flatnonzero(plan.road)[::23]
        # Edges never line up exactly, and colour is blurred more than brightness.
        level = brightness(self._tones)
        self._slopes = _slopes(level)
        self._level_slack = _slack(level, 0.8)
        self._tint_slack = _slack(self._tones - level[..., None], 1.3)

    def changes(self, sighting: Sighting, relit: Relit) -> Changes:
        matt = relit.colours - cv2.merge([relit.glare] * 3)
        toned = floats(cv2.log(cv2.max(matt, 0) + FLOOR))
        difference = floats(cv2.absdiff(toned, self._tones))
        change = averaged(brightness(difference), PITCH // 4)
        changed = change > _LEAST_CHANGE + 1.5 * np.median(change.ravel()[self._probes])
        around = cv2.dilate(changed.astype(np.uint8), np.ones((PITCH // 2 + 1,) * 2, np.uint8))
        at = np.flatnonzero(around.astype(bool) & self._near_road & sighting.in_frame)

        noise = self._noise(matt, relit.gain)
        glossy, matt = _rows(relit.colours, at), _rows(matt, at)
        glare, gain = np.abs(relit.glare.ravel()[at]), relit.gain.ravel()[at]
        grain = noise / gain + (0.2 * glare) ** 2
        as_lit, as_shaded = self._likelihoods(matt, at, grain)
        # A shadow takes the glare away too.
        dulled = np.flatnonzero(glare > _FAINT_GLARE)
        as_dulled = sum(self._likelihoods(glossy[:, dulled], at[dulled], grain[dulled]))
        as_shaded[dulled] = np.maximum(as_shaded[dulled], _SHARE_IN_SHADE * as_dulled)
        y, x = np.divmod(at, change.shape[1])
        return Changes(change.shape, x, y, glossy, matt, as_lit, as_shaded, *self._edges(toned, at))

    def _edges(self, toned: Floats, at: Indices) -> tuple[Floats, Floats]:
        """Print shows through a shadow, but not through a pawn of its own colour."""
        x, y = (slope.ravel()[at] for slope in self._slopes)
        seen_x, seen_y = (slope.ravel()[at] for slope in _slopes(brightness(toned)))
        steepness = x * x + y * y
        agreement = 2 * (x * seen_x + y * seen_y) / (steepness + seen_x * seen_x + seen_y * seen_y + 1e-6)
        edge = steepness / (steepness + _CLEAR_EDGE**2)
        kept = np.clip(2 * agreement - 0.8, 0, 1)
        return edge * kept, edge * (1 - kept)

    def _noise(self, matt: Floats, gain: Floats) -> float:
        """The variance of a mid grey at a gain of 1, judged by how the road's tints scatter."""
        board = _rows(self._board, self._probes)
        errors = tones(_rows(matt, self._probes)) - tones(board)
        errors -= errors.mean(axis=0)
        expected = _grain_in_tones(board) / gain.ravel()[self._probes]
        return float(np.median(errors**2 / expected) * 3)

    def _likelihoods(self, colours: Floats, at: Indices, grain: Floats) -> tuple[Floats, Floats]:
        """Of the print in the light that was found around it, and in some depth of shade."""
        board = np.maximum(_rows(self._board, at), 0.004)
        weights = board / (board + FLOOR) ** 2
        shade = np.log(np.maximum((weights * colours).sum(axis=0) / (weights * board).sum(axis=0), 1e-3))
        level_slack = self._level_slack.ravel()[at]
        shade = np.clip(shade, _DEEPEST_SHADE, _BRIGHTEST_SHADE + np.sqrt(level_slack))
        expected = board * np.exp(shade)
        contrast = expected / (expected + FLOOR)

        variance = 0.035**2 + _rows(self._tint_slack, at) + grain * _grain_in_tones(expected)
        variance += (_TINT_IN_SHADE * shade * contrast) ** 2
        misfit = ((tones(colours) - tones(expected)) ** 2 / variance).sum(axis=0)
        precision = ((contrast**2 + 0.01) / variance).sum(axis=0)
        across = (1 + misfit / 8) ** -5 / (2 * np.pi * np.sqrt(variance.prod(axis=0) * precision))

        lit_variance = 0.08**2 + level_slack / ((contrast**2).mean(axis=0) + 0.01) + 1 / precision
        lit = np.exp(-0.5 * np.minimum(shade**2 / lit_variance, 40)) / np.sqrt(2 * np.pi * lit_variance)
        shaded = _SHARE_IN_SHADE / (_BRIGHTEST_SHADE - _DEEPEST_SHADE)
        return floats(across * (1 - _SHARE_IN_SHADE) * lit), floats(across * shaded)


def _rows(image: Floats, at: Indices) -> Floats:
    return np.ascontiguousarray(image.reshape(-1, 3).take(at, axis=0).T)


def _grain_in_tones(colours: Floats) -> Floats:
    """Photon noise grows with the root of the light, and the camera mixes it between channels."""
    return floats((colours + colours.mean(axis=0) + FLOOR) / (colours + FLOOR) ** 2)


def _slack(image: Floats, blur: float) -> Floats:
    """The variance that a slip of a third of a pixel, or a little more blur, would cause."""
    slope = sum(slope**2 for slope in _slopes(image))
    return floats(0.33**2 * slope + 0.5 * (blurred(image, blur) - image) ** 2)


def _slopes(image: Floats) -> list[Floats]:
    return [floats(cv2.Sobel(image, cv2.CV_32F, dx, 1 - dx, scale=1 / 8)) for dx in (1, 0)]
