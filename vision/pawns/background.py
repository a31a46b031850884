"""The pixels near the road that differ from the empty board, and how well light alone explains them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.imaging.arrays import Floats, Indices, Mask, floats, rows_at
from vision.imaging.colour import brightness
from vision.imaging.filters import averaged, blurred, gradients
from vision.pawns.colours import FLOOR, bins, tones
from vision.pawns.illumination import CorrectedImage
from vision.pawns.params import PITCH
from vision.pawns.reference import ReferenceBoard
from vision.pawns.window import Window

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
class ChangedPixels:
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

    def half_size(self, rows: Sequence[Floats]) -> Floats:
        """Each row has a value for each changed pixel, and is laid out as an image that is 0 elsewhere."""
        used, cell_of_pixel = self._used_cells
        images = np.zeros((len(rows), self.shape[0] // 2, self.shape[1] // 2), np.float32)
        for image, values in zip(images, rows, strict=True):
            image.ravel()[used] = np.bincount(cell_of_pixel, values, len(used)) / 4
        return images

    @property
    def half_size_mask(self) -> Mask:
        mask = np.zeros((self.shape[0] // 2, self.shape[1] // 2), bool)
        mask.put(self.cells, True)
        return mask

    def around(self, centre: Floats, reach: int) -> "ChangedPixels":
        left, top = np.rint(centre).astype(int) - reach
        x, y = self.x - left, self.y - top
        near = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < 2 * reach)
        rest = (getattr(self, field.name)[..., near] for field in fields(self)[3:])
        return ChangedPixels((2 * reach, 2 * reach), x[near], y[near], *rest)

    @cached_property
    def cells(self) -> Indices:
        """Where each pixel lies in an image of half the size."""
        return np.asarray((self.y >> 1) * (self.shape[1] // 2) + (self.x >> 1), np.intp)

    @cached_property
    def _used_cells(self) -> tuple[Indices, Indices]:
        used = np.bincount(self.cells) > 0
        return np.flatnonzero(used), (used.cumsum() - 1).take(self.cells)

    @cached_property
    def _bins(self) -> tuple[Indices, Indices, Floats]:
        # A pixel that is darker than the glare cannot have had it, and must not pass for black.
        possible = np.clip(1 + self.matt.min(axis=0) / FLOOR, 0, 1) ** 2
        return bins(self.colours), bins(self.matt), floats(_ODDS_OF_GLARE_ON_PAWN * possible)


class NoiseEstimate(NamedTuple):
    """How far the bare road strays from the plan in one picture, which is mostly the camera's noise."""

    change: float
    tint: float
    # JPEG smooths the noise in tints more than that in brightness, so each has its own measure.
    brightness: float


@dataclass(frozen=True, eq=False)
class BoardBackground:
    """The plan, and how far each of its pixels may stray when nothing stands there."""

    _board: Floats
    _tones: Floats
    _level: Floats
    _across: Floats
    _down: Floats
    _road: Mask
    _near_road: Mask
    _brightest_shade: Floats
    _least_change: Floats
    _level_slack: Floats
    _tint_slack: Floats

    @classmethod
    def of(cls, reference: ReferenceBoard, board: Floats) -> "BoardBackground":
        toned = tones(board)
        level = brightness(toned)
        across, down = gradients(level)
        return cls(
            board,
            toned,
            level,
            across,
            down,
            reference.road,
            _near_road=reference.to_nearest_space <= VERGE,
            # The light is hardly known out where the table may begin.
            _brightest_shade=floats(np.where(reference.inside, _BRIGHTEST_SHADE, -_DEEPEST_SHADE)),
            # Nor does the table's grain stay in line with the board.
            _least_change=floats(np.where(reference.inside, _LEAST_CHANGE, _LEAST_CHANGE_OUTSIDE)),
            # Edges never line up exactly, and colour is blurred more than brightness.
            _level_slack=_slack(level, 0.8),
            _tint_slack=_slack(toned - level[..., None], 1.3),
        )

    def within(self, window: Window) -> "BoardBackground":
        return BoardBackground(*(window.cut(getattr(self, field.name)) for field in fields(self)))

    def changes(
        self, corrected: CorrectedImage, wanted: Mask, noise_level: NoiseEstimate | None = None
    ) -> tuple[ChangedPixels, NoiseEstimate]:
        """The scatter is measured unless it is known. A small window has too little bare road for that."""
        matt = corrected.colours - cv2.merge([corrected.glare] * 3)
        toned = _image_tones(matt)
        level = brightness(toned)
        difference = level - self._level
        sharpness = (difference - averaged(difference, 5)) ** 2
        change = averaged(brightness(floats(cv2.absdiff(toned, self._tones))), PITCH // 4)
        noise_level = noise_level or self._scatter(corrected, matt, change, sharpness)

        changed = (change > self._least_change + 1.5 * noise_level.change).view(np.uint8)
        near_change = cv2.dilate(changed, np.ones((PITCH // 2 + 1,) * 2, np.uint8)).view(bool)
        at = np.flatnonzero(near_change & self._near_road & wanted)
        y = at // matt.shape[1]
        x = at - y * matt.shape[1]

        noise = _PixelNoise(noise_level.tint / corrected.gain.take(at), np.abs(corrected.glare.take(at)))
        glossy, matt, printed = (
            rows_at(corrected.colours, at),
            rows_at(matt, at),
            rows_at(self._board, at),
        )
        as_lit, as_shaded = self._likelihoods(matt, at, noise)
        # A shadow takes the glare away too.
        dulled = np.flatnonzero(noise.glare > _FAINT_GLARE)
        if len(dulled):
            there = _PixelNoise(*(row[dulled] for row in noise))
            as_dulled = self._likelihoods(glossy.take(dulled, axis=1), at[dulled], there)
            as_shaded[dulled] = np.maximum(as_shaded[dulled], _SHARE_IN_SHADE * sum(as_dulled))

        speckle = 2 * noise_level.brightness * self._speckle(at, corrected)
        kept, lost = self._printed_edges(level, at, speckle)
        ratio = sharpness.take(at) / (_FAINT_EDGE**2 + 6 * speckle + 4 * self._level_slack.take(at))
        added = floats(ratio**2 / (1 + ratio**2))
        changes = ChangedPixels(
            level.shape, x, y, glossy, matt, printed, as_lit, as_shaded, kept, lost, added
        )
        return changes, noise_level

    def _scatter(
        self, corrected: CorrectedImage, matt: Floats, change: Floats, sharpness: Floats
    ) -> NoiseEstimate:
        probes = np.flatnonzero(self._road)[::23]
        board = rows_at(self._board, probes)
        errors = tones(rows_at(matt, probes)) - tones(board)
        errors -= errors.mean(axis=0)
        at_unit_gain = _PixelNoise(1 / corrected.gain.take(probes), np.zeros(1, np.float32))
        return NoiseEstimate(
            change=float(np.median(change.take(probes))),
            tint=float(np.median(errors**2 / at_unit_gain.in_tones(board)) * 3),
            brightness=float(np.median(sharpness.take(probes) / self._speckle(probes, corrected))),
        )

    def _likelihoods(self, colours: Floats, at: Indices, noise: "_PixelNoise") -> tuple[Floats, Floats]:
        """Shade moves the print's colour along a line. How far across it is each pixel, and how far along?"""
        board = np.maximum(rows_at(self._board, at), 0.004)
        weights = board / (board + FLOOR) ** 2
        shade = np.log(np.maximum((weights * colours).sum(axis=0) / (weights * board).sum(axis=0), 1e-3))
        level_slack = self._level_slack.take(at)
        shade = np.clip(shade, _DEEPEST_SHADE, self._brightest_shade.take(at) + np.sqrt(level_slack))
        expected = board * np.exp(shade)
        contrast = (expected / (expected + FLOOR)) ** 2 + 0.01

        variance = _TINT_ERROR**2 + rows_at(self._tint_slack, at) + noise.in_tones(expected)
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
        x, y = self._across.take(at), self._down.take(at)
        seen_x, seen_y = (slope.take(at) for slope in gradients(level))
        steepness = x * x + y * y
        agreement = 2 * (x * seen_x + y * seen_y) / (steepness + seen_x * seen_x + seen_y * seen_y + 1e-6)
        edge = steepness / (steepness + _CLEAR_EDGE**2 + speckle)
        kept = np.clip(2 * agreement - 0.8, 0, 1)
        return edge * kept, edge * (1 - kept)

    def _speckle(self, at: Indices, corrected: CorrectedImage) -> Floats:
        """How noise in brightness varies from pixel to pixel, up to a factor."""
        level = np.exp(self._level.take(at))
        return floats((level + np.abs(corrected.glare.take(at))) / level**2 / corrected.gain.take(at))


class _PixelNoise(NamedTuple):
    grain: Floats
    glare: Floats

    def in_tones(self, colours: Floats) -> Floats:
        """A variance. Photon noise grows with the light, and the camera mixes it between channels."""
        light = colours + colours.mean(axis=0) + 2 * self.glare + FLOOR
        return floats((self.grain * light + (_GLARE_ERROR * self.glare) ** 2) / (colours + FLOOR) ** 2)


def _image_tones(image: Floats) -> Floats:
    """As `tones`, but quicker on so many pixels."""
    lifted = floats(cv2.threshold(image, 0, 0, cv2.THRESH_TOZERO)[1])
    lifted += FLOOR
    return floats(cv2.log(lifted, lifted))


def _slack(image: Floats, blur: float) -> Floats:
    """The variance that a slip of a third of a pixel, or a little more blur, would cause."""
    slope = sum(slope**2 for slope in gradients(image))
    return floats(0.33**2 * slope + 0.5 * (blurred(image, blur) - image) ** 2)
