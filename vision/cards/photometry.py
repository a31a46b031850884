"""Compare a card with a taught face: fit the light, and measure what is left.

Contrast, saturation, sharpness and glare are fitted by weighted ridge regression.
A median filter then takes out shadows. Planes are (3, SIDE, SIDE), in log opponent colour.
"""

import math
from functools import cached_property

import cv2
import numpy as np

from vision.cards.closeup import (
    CORE,
    INSIDE,
    SIDE,
    WELL_INSIDE,
    detail_of,
    dot,
    energy,
    light_of,
    quantile,
    smoothed,
)
from vision.cards.params import PHOTOMETRY
from vision.imaging.arrays import Floats, Indices, floats, uint8s
from vision.imaging.colour import DARK_FLOOR, OPPONENT, linear, log_planes
from vision.pictures import Picture

# Contrast, saturation, sharpness and glare.
_AS_TAUGHT = floats([1, 1, 0, 0])
_RIDGE = floats([PHOTOMETRY.ridge] * 3 + [PHOTOMETRY.glare_ridge])
_LEAST = floats([PHOTOMETRY.gains[0]] * 2 + [-3 / 2, -1])
_MOST = floats([PHOTOMETRY.gains[1]] * 2 + [3 / 2, 1])
_FROM_OPPONENT = floats(np.linalg.inv(OPPONENT))
_NEIGHBOURHOOD = (PHOTOMETRY.icon_window,) * 2


class PhotometricModel:
    """A taught face, and the ways in which light and focus can change it."""

    def __init__(self, patch: Picture) -> None:
        planes = log_planes(patch)
        planes -= planes.reshape(3, -1).mean(axis=1)[:, None, None]
        self.planes = planes
        channels = _FROM_OPPONENT @ planes.reshape(3, -1)
        glare = (OPPONENT @ (np.exp(-channels) + channels - 1)).reshape(planes.shape)
        lightness = planes * floats([1, 0, 0])[:, None, None]
        fine = planes - smoothed(planes)
        basis = floats([lightness, planes - lightness, fine, glare])
        details = detail_of(basis)
        self.basis, self.detail_basis = basis.reshape(len(basis), -1), details.reshape(len(basis), -1)
        self._sampled_basis = details[CORE].reshape(len(basis), 3, -1)
        detail = details[0] + details[1]
        self.busy = smoothed(energy(detail))
        """The energy of the print around each pixel."""
        self.blank = self.busy < 2 * PHOTOMETRY.tolerance**2
        self.is_faint = bool(quantile(self.busy[CORE].ravel(), 3 / 4) < (3 * PHOTOMETRY.tolerance) ** 2)
        # The lesson's own noise is no print, and would pull the contrast down.
        noise = PHOTOMETRY.above_noise * quantile(self.busy.ravel(), PHOTOMETRY.quiet_share / 3)
        self._above_noise = (self.busy / (self.busy + noise + 1e-9))[CORE]
        self.tolerance = PHOTOMETRY.tolerance + PHOTOMETRY.edge_tolerance * np.sqrt(smoothed(energy(fine)))
        faint = PHOTOMETRY.tolerance**2 + PHOTOMETRY.faint_print * self.busy.max()
        self.printed = WELL_INSIDE * self.busy**2 / (self.busy**2 + faint**2)
        self.printed_around = floats(cv2.blur(self.printed, _NEIGHBOURHOOD)) + PHOTOMETRY.least_printed
        self.inks = (detail * WELL_INSIDE).reshape(3, -1)
        self.ink_energy = own = self.inks @ self.inks.T + np.eye(3) * 1e-6
        self.ink_inverse = np.linalg.inv(own + np.eye(3) * PHOTOMETRY.ridge / 4 * np.trace(own))
        self.grey_share = float(own[0, 0] / np.trace(own))

    def fitted(self, detail: Floats) -> Floats:
        """The amount of each basis image. Every edge weighs alike, so no icon or shadow sets the contrast."""
        edges = (self.busy + smoothed(energy(detail)))[CORE]
        weights = self._above_noise / (edges + 2 * PHOTOMETRY.tolerance**2)
        weighted = (self._sampled_basis * weights.ravel()).reshape(len(_RIDGE), -1)
        normal = weighted @ self._sampled_basis.reshape(weighted.shape).T
        ridge = _RIDGE * (normal[0, 0] + normal[1, 1] + 1)
        _, amounts = cv2.solve(normal + np.diag(ridge), weighted @ detail[CORE].ravel() + ridge * _AS_TAUGHT)
        return np.minimum(np.maximum(floats(amounts).ravel(), _LEAST), _MOST)

    def recoloured(self, residual: Floats) -> Floats:
        """The part of a residual that a linear map of the face's own colours explains."""
        marks, inverse = self._marks
        return (residual.reshape(3, -1) @ marks.T @ inverse @ marks).reshape(residual.shape)

    @cached_property
    def _marks(self) -> tuple[Floats, Floats]:
        marks = ((self.planes - light_of(self.planes)) * INSIDE).reshape(3, -1)
        return marks, floats(np.linalg.inv(marks @ marks.T + np.eye(3)))


class FaceComparison:
    """A close-up against one face. Of the measures 0 is best, and each is worked out when first asked for."""

    def __init__(self, model: PhotometricModel, patch: Picture, visible: Floats | None = None) -> None:
        """Only the pixels at which `visible` is 1 count, if it is given."""
        self.model, self.patch, self.visible = model, patch, visible
        self._planes = log_planes(patch)
        self._detail = detail_of(self._planes)
        if visible is not None:
            self._detail += (1 - visible) * (
                (_AS_TAUGHT @ model.detail_basis).reshape(3, SIDE, SIDE) - self._detail
            )
        self._amounts = model.fitted(self._detail)
        lightness, saturation, self.sharpness = self._amounts[:3].tolist()
        self.contrast = math.sqrt(model.grey_share * lightness**2 + (1 - model.grey_share) * saturation**2)
        unexplained = self._planes - (self._amounts @ model.basis).reshape(3, SIDE, SIDE)
        if visible is not None:
            unexplained[:, visible == 0] = np.median(unexplained[:, ::2, ::2], axis=(1, 2))[:, None]
        self.light = light_of(unexplained)
        """What was put down to light."""
        self.residual = (unexplained - self.light) * (INSIDE / self.contrast)
        """What is left, at the contrast of the lesson."""
        if visible is not None:
            self.residual *= visible
        self._strength = _strength(self.residual)
        # Noise is the same number of grey levels everywhere, so on a log scale it grows in the dark.
        darkness = np.exp(-self._planes[0])
        noise = quantile((self._strength[CORE] / darkness[CORE]).ravel(), PHOTOMETRY.quiet_share)
        self.tolerance = model.tolerance + darkness * (PHOTOMETRY.noise_tolerance * noise)
        """The residual that noise and the print's own edges may leave at each pixel."""
        self.excess = self._strength / self.tolerance
        """The residual at each pixel, in tolerances."""
        self.peak = float(self.excess.max()) + 1e-6

    @cached_property
    def recoloured_peak(self) -> float:
        """The peak once each ink is allowed a change of its own, as when one picture burns it out."""
        return float((_strength(self.residual - self.model.recoloured(self.residual)) / self.tolerance).max())

    @property
    def blank_peak(self) -> float:
        """The peak where the face has no print, or 0 if a shadow's edge crosses the card."""
        is_shaded = np.ptp(self.light[0][CORE]) > PHOTOMETRY.least_shade
        return 0.0 if is_shaded else float(self.excess[self.model.blank].max(initial=0))

    @cached_property
    def tint(self) -> float:
        """How much the light's hue varies. Light has one colour all over a card; a finger has another."""
        hues = self.light[1:][CORE].reshape(2, -1)
        return float(np.hypot(*(hues - quantile(hues, 0.5)[:, None])).max())

    @property
    def blemish(self) -> Floats:
        """The linear light, in BGR, that is added where the card is least like its face."""
        change = (self.light + self.residual * self.contrast)[CORE].reshape(3, -1)
        change = change - quantile(change, 0.5)[:, None]
        sizes = np.square(change).sum(axis=0)
        worst = sizes >= sizes.max() / 2
        seen = floats(self.patch.transpose(2, 0, 1)[CORE].reshape(3, -1)[:, worst].mean(axis=1))
        due = (seen + DARK_FLOOR) * np.exp(-_FROM_OPPONENT @ change[:, worst].mean(axis=1)) - DARK_FLOOR
        before, after = linear(uint8s(np.clip([due, seen], 0, 255)))
        return floats(after - before)

    @cached_property
    def missing(self) -> float:
        """The largest share of the print that is absent from any one neighbourhood."""
        found = smoothed(dot(self._detail, self._expected)) / (smoothed(energy(self._expected)) + 1e-6)
        absent = np.minimum(np.maximum(4 / 3 - 2 * found, 0), 1) * self.model.printed
        return float((floats(cv2.blur(absent, _NEIGHBOURHOOD)) / self.model.printed_around).max())

    def ncc_at(self, pixels: Indices, weights: Floats) -> float:
        """The weighted correlation of the card's detail with the face's, at some flat indices."""
        seen, due = (planes.reshape(3, -1)[:, pixels] for planes in (self._detail, self._expected))
        both, ours, theirs = (
            (a * b).sum(axis=0) @ weights for a, b in ((seen, due), (seen, seen), (due, due))
        )
        return float(both / (math.sqrt(ours * theirs) + 1e-9))

    @cached_property
    def hue_error(self) -> float:
        """How far the print's colours are from those taught, beyond being paler or stronger."""
        own = self.model.ink_energy
        shared = (self._detail * WELL_INSIDE).reshape(3, -1) @ self.model.inks.T
        mapping = shared @ self.model.ink_inverse
        gain = max(float(shared[0, 0] / own[0, 0]), PHOTOMETRY.gains[0] / 2)
        least, most = PHOTOMETRY.saturation
        saturation = float((shared[1, 1] + shared[2, 2]) / (own[1, 1] + own[2, 2]))
        error = (mapping - min(max(saturation, least * gain), most * gain) * np.eye(3))[1:]
        seen = (mapping @ own * mapping).sum(axis=1) @ (PHOTOMETRY.grey_weight, 1, 1)
        # A channel that is burnt out shifts the hue.
        burnt = np.count_nonzero(self.patch >= PHOTOMETRY.clipped) / SIDE**2
        return math.sqrt(max((error @ own * error).sum(), 0) / (seen + 1e-6)) / (1 + min(burnt, 1))

    @cached_property
    def misfit(self) -> float:
        """The residual and the wrong detail over the whole card, in log colour, to rank faces by."""
        return _rms(self._strength) * self.contrast + _rms(self._wrong_detail) * 3 / 2 + 1e-6

    @cached_property
    def shape_error(self) -> float:
        """The share of the print's fine shapes that is wrong."""
        return _rms(self._wrong_detail[0]) / (_rms(self._expected[0] * WELL_INSIDE) + 1e-6)

    @cached_property
    def _expected(self) -> Floats:
        return (self._amounts @ self.model.detail_basis).reshape(3, SIDE, SIDE)

    @cached_property
    def _wrong_detail(self) -> Floats:
        return smoothed((self._detail - self._expected) * WELL_INSIDE, PHOTOMETRY.noise_blur)


def _strength(residual: Floats) -> Floats:
    return np.sqrt(smoothed(energy(smoothed(residual, PHOTOMETRY.noise_blur))))


def _rms(planes: Floats) -> float:
    return float(np.sqrt(np.vdot(planes, planes) / planes.size))
