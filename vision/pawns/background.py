"""Background subtraction: which pixels near the road differ from the empty board, and whether light could.

Changes are found at half size. Each changed pixel then gets its likelihood as lit or as shaded board,
at full size, and the print's edges there are marked as kept or lost. Print shows through a shadow but
not through a pawn, which is what finds a red pawn on a red space. Colours are compared as tones: see
`colours.py`.
"""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.imaging.arrays import Floats, Indices, Mask, floats, rows_at
from vision.imaging.colour import brightness
from vision.imaging.filters import averaged, blurred, gradients, square
from vision.pawns import params
from vision.pawns.changed_pixels import ChangedPixels
from vision.pawns.colours import tones
from vision.pawns.illumination import CorrectedImage, IlluminationModel
from vision.pawns.params import TONE_FLOOR
from vision.pawns.reference import ReferenceBoard
from vision.pawns.window import Window

_HIGH_PASS = 5
_PROBES = 300


class NoiseEstimate(NamedTuple):
    """The noise in one picture, measured as the bare road's difference from the reference.

    `change` is a mean difference of tones. The others are variances at a gain of 1, kept apart since JPEG
    smooths the noise in tint more than that in brightness.
    """

    change: float
    tint: float
    brightness: float


class _PixelNoise(NamedTuple):
    grain: Floats
    glare: Floats

    def in_tones(self, colours: Floats) -> Floats:
        """A variance, as (3, n). Photon noise grows with the light, and the camera mixes the channels'."""
        light = colours + (colours.mean(axis=0) + 2 * self.glare + TONE_FLOOR)
        variance = self.grain * light + (params.GLARE_ERROR * self.glare) ** 2
        return floats(variance / (colours + TONE_FLOOR) ** 2)


@dataclass(frozen=True, eq=False)
class BoardBackground:
    """The background model: the empty board's colours, and each pixel's expected variance."""

    _board: Floats
    _level: Floats
    _across: Floats
    _down: Floats
    _road: Mask
    _brightest_shade: Floats
    _level_variance: Floats
    _tint_variance: Floats
    _half_tones: Floats
    _half_near_road: Mask
    _half_least_change: Floats

    @classmethod
    def of(cls, reference: ReferenceBoard, illumination: IlluminationModel) -> "BoardBackground":
        toned = tones(illumination.board)
        level = brightness(toned)
        across, down = gradients(level)
        deepest, brightest = params.SHADE_RANGE
        return cls(
            illumination.board,
            level,
            across,
            down,
            reference.road,
            # The light is poorly estimated near the board's edge, where the table may begin.
            _brightest_shade=floats(np.where(reference.inside, brightest, -deepest)),
            _level_variance=_edge_variance(level, params.LEVEL_BLUR_ERROR),
            _tint_variance=_edge_variance(toned - level[..., None], params.TINT_BLUR_ERROR),
            _half_tones=tones(illumination.half_size_board),
            _half_near_road=reference.to_nearest_space_at_half_size <= params.VERGE,
            # Nor does the table's grain stay in line with the board.
            _half_least_change=floats(np.where(reference.inside_at_half_size, *params.LEAST_CHANGE)),
        )

    def within(self, window: Window) -> "BoardBackground":
        names = (field.name for field in fields(self))
        return BoardBackground(*(window.cut(getattr(self, name), 1 + ("half" in name)) for name in names))

    def changes(
        self, image: CorrectedImage, wanted: Mask, noise: NoiseEstimate | None = None
    ) -> tuple[ChangedPixels, NoiseEstimate]:
        """`wanted` is at half size. A small window has too little bare road to measure the `noise` by."""
        toned = _image_tones(image.colours - cv2.merge([image.glare] * 3))
        change = averaged(brightness(floats(cv2.absdiff(toned, self._half_tones))), params.CHANGE_WINDOW // 2)
        noise = noise or self._noise(image, change)
        changed = (change > self._half_least_change + params.NOISE_MULTIPLE * noise.change).view(np.uint8)
        near_change = cv2.dilate(changed, square(params.CHANGE_SPREAD + 1)).view(bool)
        rows, columns = np.nonzero(near_change & self._half_near_road & wanted)
        y = np.add.outer([0, 0, 1, 1], 2 * rows).ravel()
        x = np.add.outer([0, 1, 0, 1], 2 * columns).ravel()
        return self._described(image, x, y, noise), noise

    def _described(
        self, image: CorrectedImage, x: Indices, y: Indices, noise: NoiseEstimate
    ) -> ChangedPixels:
        at, cells = self._indices(x, y)
        glare, gain = image.glare.take(cells), image.gain.take(cells)
        glossy, printed = image.colours_at(at, cells), rows_at(self._board, at)
        matt, pixel_noise = glossy - glare, _PixelNoise(noise.tint / gain, np.abs(glare))
        toned = tones(matt)
        as_lit, as_shaded = self._likelihoods(matt, toned, at, pixel_noise)
        # A shadow takes the glare away too.
        dulled = np.flatnonzero(pixel_noise.glare > params.FAINT_GLARE)
        if len(dulled):
            colours, there = glossy.take(dulled, axis=1), _PixelNoise(*(row[dulled] for row in pixel_noise))
            as_dulled = self._likelihoods(colours, tones(colours), at[dulled], there)
            as_shaded[dulled] = np.maximum(as_shaded[dulled], params.SHARE_IN_SHADE * sum(as_dulled))

        difference = np.zeros_like(self._level)
        difference.put(at, toned.mean(axis=0) - self._level.take(at))
        speckle = 2 * noise.brightness * self._speckle(at, glare, gain)
        kept, lost = self._printed_edges(difference, at, speckle)
        high_pass = difference.take(at) - averaged(difference, _HIGH_PASS).take(at)
        ratio = high_pass**2 / (params.FAINT_EDGE**2 + 6 * speckle + 4 * self._level_variance.take(at))
        added = floats(ratio**2 / (1 + ratio**2))
        return ChangedPixels(
            difference.shape, x, y, glossy, matt, printed, as_lit, as_shaded, kept, lost, added
        )

    def _noise(self, image: CorrectedImage, change: Floats) -> NoiseEstimate:
        """Medians over small patches that are spread along the road."""
        at, cells = self._probes
        glare, gain, board = image.glare.take(cells), image.gain.take(cells), rows_at(self._board, at)
        errors = tones(image.colours_at(at, cells) - glare) - tones(board)
        levels = errors.mean(axis=0)
        tints = (errors - levels) ** 2 / _PixelNoise(1 / gain, np.zeros(1, np.float32)).in_tones(board)
        patches, middle = levels.reshape(-1, _HIGH_PASS**2), np.s_[_HIGH_PASS**2 // 2 :: _HIGH_PASS**2]
        high_pass = (levels[middle] - patches.mean(axis=1)) ** 2
        return NoiseEstimate(
            change=float(np.median(change.take(cells[middle]))),
            tint=float(np.median(tints[:, ::3]) * 3),
            brightness=float(np.median(high_pass / self._speckle(at, glare, gain)[middle])),
        )

    @cached_property
    def _probes(self) -> tuple[Indices, Indices]:
        y, x = np.nonzero(self._road)
        chosen = np.random.default_rng(0).choice(len(x), _PROBES)
        down, across = np.indices((_HIGH_PASS, _HIGH_PASS)).reshape(2, -1) - _HIGH_PASS // 2
        return self._indices(np.add.outer(x[chosen], across).ravel(), np.add.outer(y[chosen], down).ravel())

    def _indices(self, x: Indices, y: Indices) -> tuple[Indices, Indices]:
        """Flat indices at full size, and at half size."""
        width = self._level.shape[1]
        return y * width + x, (y >> 1) * (width // 2) + (x >> 1)

    def _likelihoods(
        self, colours: Floats, toned: Floats, at: Indices, noise: _PixelNoise
    ) -> tuple[Floats, Floats]:
        """As lit board, and as shaded. Shade moves the print's colour along a line.

        The distance across that line has a Student's t density. The distance along it is normal for lit
        board, and uniform for shaded.
        """
        deepest, brightest = params.SHADE_RANGE
        board = np.maximum(rows_at(self._board, at), 0.004)
        weights = board / (board + TONE_FLOOR) ** 2
        shade = np.log(np.maximum((weights * colours).sum(axis=0) / (weights * board).sum(axis=0), 1e-3))
        level_variance = self._level_variance.take(at)
        shade = np.clip(shade, deepest, self._brightest_shade.take(at) + np.sqrt(level_variance))
        expected = board * np.exp(shade)
        contrast = (expected / (expected + TONE_FLOOR)) ** 2 + 0.01

        variance = params.TINT_ERROR**2 + rows_at(self._tint_variance, at) + noise.in_tones(expected)
        variance += (params.TINT_IN_SHADE * shade) ** 2 * contrast
        misfit = ((toned - tones(expected)) ** 2 / variance).sum(axis=0)
        precision = (contrast / variance).sum(axis=0)
        across = (1 + misfit / 8) ** -5 / (2 * np.pi * np.sqrt(variance.prod(axis=0) * precision))

        lit_variance = params.GAIN_ERROR**2 + level_variance / contrast.mean(axis=0) + 1 / precision
        lit = np.exp(-0.5 * np.minimum(shade**2 / lit_variance, 40)) / np.sqrt(2 * np.pi * lit_variance)
        shaded = params.SHARE_IN_SHADE / (brightest - deepest)
        return floats(across * (1 - params.SHARE_IN_SHADE) * lit), floats(across * shaded)

    def _printed_edges(self, difference: Floats, at: Indices, speckle: Floats) -> tuple[Floats, Floats]:
        """How far each pixel is a printed edge that is kept, and one that is lost, by their gradients."""
        x, y = self._across.take(at), self._down.take(at)
        more_x, more_y = (slope.take(at) for slope in gradients(difference))
        seen_x, seen_y, steepness = x + more_x, y + more_y, x * x + y * y
        agreement = 2 * (x * seen_x + y * seen_y) / (steepness + seen_x * seen_x + seen_y * seen_y + 1e-6)
        edge = steepness / (steepness + params.CLEAR_EDGE**2 + speckle)
        kept = np.clip(2 * (agreement - params.EDGE_AGREEMENT), 0, 1)
        return edge * kept, edge * (1 - kept)

    def _speckle(self, at: Indices, glare: Floats, gain: Floats) -> Floats:
        """The variance of the noise in brightness at each pixel, up to a factor."""
        level = np.exp(self._level.take(at))
        return floats((level + np.abs(glare)) / level**2 / gain)


def _image_tones(image: Floats) -> Floats:
    """As `tones`, but quicker on so many pixels."""
    lifted = floats(cv2.threshold(image, 0, 0, cv2.THRESH_TOZERO)[1])
    lifted += TONE_FLOOR
    return floats(cv2.log(lifted, lifted))


def _edge_variance(image: Floats, blur: float) -> Floats:
    """The variance that a small error of registration, or a little more blur, would cause."""
    slope = sum(slope**2 for slope in gradients(image))
    return floats(params.REGISTRATION_ERROR**2 * slope + 0.5 * (blurred(image, blur) - image) ** 2)
