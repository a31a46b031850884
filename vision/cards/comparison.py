"""What is left of a card when a taught face, and all that light can do to it, is taken away."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.colour import OPPONENT, log_colour, log_planes
from vision.cards.geometry import Floats, Pose
from vision.cards.scene import Scene
from vision.pictures import Picture

SIDE = 56
# The rim is left out: corners are rounded, and neighbours overlap it.
CARD = SIDE / 0.93
GLANCE_SIDE = 24
LIGHT_SIDE = SIDE // 2
LIGHT_WINDOW = 9
LIGHT_STEPS = 70
_DEPTH = np.minimum(np.arange(SIDE), np.arange(SIDE)[::-1]) + 0.5
_RAMP = np.clip(_DEPTH / 3.5, 0, 1)
INSIDE = np.outer(_RAMP, _RAMP).astype(np.float32)
_INNER_RAMP = np.clip(_DEPTH / 3 - 0.7, 0, 1)
WELL_INSIDE = np.outer(_INNER_RAMP, _INNER_RAMP).astype(np.float32)
_ACROSS = np.linspace(-1, 1, SIDE, dtype=np.float32)
_TO_CHANNELS = np.linalg.inv(OPPONENT).astype(np.float32)
# Contrast, saturation, glare, sharpness, and contrast that changes across the card and down it.
AS_TAUGHT = np.array([1, 1, 0, 0, 0, 0], np.float32)
STIFFNESS = np.array([0.01, 0.01, 0.05, 0.005, 0.1, 0.1], np.float32)
LEAST = np.array([0.2, 0.2, -1, -1.5, -0.4, -0.4], np.float32)
MOST = np.array([2.2, 2.5, 1, 1.5, 0.4, 0.4], np.float32)
UNCHANGED = 0.05
NOISE = 0.03
CLIPPED = 245
NOISE_SLACK = 1.5
EDGE_SLACK = 0.45
FAINT_PRINT = 0.03
SATURATION = (0.4, 3.2)
GREY_SLACK = 0.4


def blurred(planes: Floats, sigma: float) -> Floats:
    if planes.ndim == 2:
        return np.asarray(
            cv2.GaussianBlur(planes, (0, 0), sigma, borderType=cv2.BORDER_REPLICATE), np.float32
        )
    return np.array([blurred(plane, sigma) for plane in planes])


def energy(planes: Floats) -> Floats:
    return np.asarray(np.einsum("cij,cij->ij", planes, planes), np.float32)


def close_up(scene: Scene, pose: Pose) -> Picture:
    return np.asarray(cv2.GaussianBlur(scene.cut(pose, (CARD, CARD), (SIDE, SIDE)), (3, 3), 0.7), np.uint8)


def glance(scene: Scene, pose: Pose) -> Floats:
    """The bold shapes of a card's print, whatever their colour, as a unit vector."""
    lightness = log_planes(scene.cut(pose, (GLANCE_SIDE * 1.12,) * 2, (GLANCE_SIDE,) * 2))[0]
    shapes = (blurred(lightness, 0.8) - blurred(lightness, 3)).ravel()
    return shapes / np.float32(np.sqrt(shapes @ shapes) + 1e-6)


def unchanged(before: Picture, after: Picture) -> bool:
    """Whether two close-ups differ by no more than noise and exposure."""
    change = cv2.resize(
        log_colour(after) - log_colour(before), (SIDE // 4, SIDE // 4), interpolation=cv2.INTER_AREA
    )
    return bool(np.abs(change - change.mean(axis=(0, 1))).max() < UNCHANGED)


def _detail(planes: Floats) -> Floats:
    stacked = np.array([cv2.blur(plane, (7, 7), borderType=cv2.BORDER_REPLICATE) for plane in planes])
    return np.asarray(planes - stacked, np.float32)


def _light(planes: Floats) -> Floats:
    """A median keeps a shadow's edge sharp, and passes over anything as small as an icon."""
    level = planes.mean(axis=(1, 2), keepdims=True)
    steps = np.clip((planes - level) * LIGHT_STEPS + 128.5, 0, 255).astype(np.uint8)
    small = cv2.resize(cv2.merge(list(steps)), (LIGHT_SIDE, LIGHT_SIDE), interpolation=cv2.INTER_AREA)
    smooth = cv2.resize(cv2.medianBlur(small, LIGHT_WINDOW), (SIDE, SIDE))
    return np.asarray((np.array(cv2.split(smooth), np.float32) - 128) / LIGHT_STEPS + level, np.float32)


@dataclass(frozen=True, eq=False)
class Comparison:
    """`left` is the unexplained log colour, at the contrast of the lesson; `light` is what was put down to light."""

    patch: Picture
    left: Floats
    light: Floats
    contrast: float
    sharpness: float
    blot: float
    blot_at: tuple[int, int]
    missing: float
    hue: float
    tint: float
    misfit: float


class Print:
    """A face close up, ready to be compared."""

    def __init__(self, patch: Picture) -> None:
        planes = log_planes(patch)
        planes -= planes.mean(axis=(1, 2), keepdims=True)
        channels = _TO_CHANNELS @ planes.reshape(3, -1)
        veiled = (OPPONENT @ (np.exp(-channels) + channels - 1)).reshape(planes.shape)
        lightness = planes * np.array([1, 0, 0], np.float32)[:, None, None]
        fine = planes - blurred(planes, 1.3)
        ways = [lightness, planes - lightness, veiled, fine, planes * _ACROSS, planes * _ACROSS[:, None]]
        self._ways = np.array(ways).reshape(len(ways), -1)
        self._way_details = np.array([_detail(way) for way in ways]).reshape(len(ways), -1)
        detail = _detail(planes)
        self._busy = blurred(energy(detail), 1.5)
        self._edges = EDGE_SLACK * np.sqrt(blurred(energy(fine), 1.5))
        bold = self._busy**2 / (self._busy**2 + (FAINT_PRINT**2 + 0.04 * self._busy.max()) ** 2)
        self._printed = WELL_INSIDE * bold
        self._inks = (detail * WELL_INSIDE).reshape(3, -1)
        self._ink_energy = self._inks @ self._inks.T + np.eye(3) * 1e-6

    def compare(self, patch: Picture) -> Comparison:
        planes = log_planes(patch)
        detail = _detail(planes)
        amounts = self._fit(detail)
        own = np.diag(self._ink_energy)
        contrast = float(np.sqrt(own @ amounts[[0, 1, 1]] ** 2 / own.sum()))
        unexplained = planes - (amounts @ self._ways).reshape(planes.shape)
        light = _light(unexplained)
        left = (unexplained - light) * (INSIDE / max(contrast, 0.3))
        strength = np.sqrt(blurred(energy(blurred(left, 0.9)), 1.4))
        # Noise is the same number of grey levels everywhere, so on a log scale it grows in the dark.
        darkness = np.exp(-planes[0])
        noise = darkness * np.sort((strength / darkness)[4:-4:3, 4:-4:3], axis=None)[75]
        _, blot, _, (x, y) = cv2.minMaxLoc(strength / (NOISE + self._edges + NOISE_SLACK * noise))
        hues = light[1:, 4:-4:2, 4:-4:2]
        tint = float(np.sqrt(energy(hues - hues.mean(axis=(1, 2), keepdims=True)).max()))
        expected = (amounts @ self._way_details).reshape(planes.shape)
        misfit = float(np.sqrt(energy(blurred((detail - expected) * WELL_INSIDE, 1.0)).mean()))
        return Comparison(
            patch,
            left,
            light,
            contrast,
            float(amounts[3]),
            blot,
            (x, y),
            self._missing(detail, expected),
            self._hue(detail) / (1 + float((patch >= CLIPPED).any(axis=2).mean())),
            tint,
            float(np.sqrt(np.mean(strength**2))) * max(contrast, 0.3) + misfit,
        )

    def test_for(self, rival: Comparison) -> tuple[NDArray[np.intp], Floats]:
        """A matched filter for what a rival leaves: the pixels where that stands out, and their weights."""
        slack = NOISE + self._edges
        stands_out = blurred(energy(rival.left), 1.0) / slack**2
        stands_out /= stands_out + 0.25 * stands_out.max() + 1e-6
        pixels = np.flatnonzero(np.broadcast_to(stands_out > 0.2, rival.left.shape))
        weights = (rival.left * stands_out**2 / slack).take(pixels)
        return pixels.astype(np.int16), weights / np.float32(weights @ rival.left.take(pixels) + 1e-6)

    def _fit(self, detail: Floats) -> Floats:
        """Every edge has about the same say, so neither one icon nor one shadow sets the contrast."""
        say = (INSIDE / (self._busy + blurred(energy(detail), 1.5) + 2 * NOISE**2)).ravel()
        weighted = self._way_details * np.tile(say, 3)
        normal = weighted @ self._way_details.T
        stiffness = STIFFNESS * (normal[0, 0] + normal[1, 1] + 1)
        amounts = np.linalg.solve(
            normal + np.diag(stiffness), weighted @ detail.ravel() + stiffness * AS_TAUGHT
        )
        return np.asarray(np.clip(amounts, LEAST, MOST), np.float32)

    def _missing(self, detail: Floats, expected: Floats) -> float:
        """The largest share of the print that is absent from any one neighbourhood."""
        found = blurred(np.einsum("cij,cij->ij", detail, expected), 1.5) / (
            blurred(energy(expected), 1.5) + 1e-6
        )
        absent = np.clip(1.3 - 2 * found, 0, 1) * self._printed
        return float((cv2.blur(absent, (15, 15)) / (cv2.blur(self._printed, (15, 15)) + 0.15)).max())

    def _hue(self, detail: Floats) -> float:
        """How far the print's colours are from those taught, beyond being paler or stronger."""
        own = self._ink_energy
        shared = (detail * WELL_INSIDE).reshape(3, -1) @ self._inks.T
        mapping = shared @ np.linalg.inv(own + np.eye(3) * 0.002 * np.trace(own))
        gain = max(float(shared[0, 0] / own[0, 0]), 0.1)
        saturation = np.clip(np.trace(shared[1:, 1:]) / np.trace(own[1:, 1:]), *np.multiply(SATURATION, gain))
        error = (mapping - saturation * np.eye(3))[1:]
        seen = np.diag(mapping @ own @ mapping.T) @ (GREY_SLACK**2, 1, 1)
        return float(np.sqrt(max(np.trace(error @ own @ error.T), 0) / (seen + 1e-6)))
