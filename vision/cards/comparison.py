"""What is left of a card when a taught face, and all that light can do to it, is taken away."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.closeup import CLIPPED, INSIDE, SIDE, WELL_INSIDE, blurred, detail_of, dot, energy, light_of
from vision.cards.colour import OPPONENT, log_planes, shade_of
from vision.cards.geometry import Floats
from vision.pictures import Picture

# Contrast, saturation, glare, sharpness, and contrast that changes across the card and down it.
AS_TAUGHT = np.array([1, 1, 0, 0, 0, 0], np.float32)
STIFFNESS = np.array([0.01, 0.01, 0.05, 0.005, 0.1, 0.1], np.float32)
LEAST = np.array([0.2, 0.2, -1, -1.5, -0.4, -0.4], np.float32)
MOST = np.array([2.2, 2.5, 1, 1.5, 0.4, 0.4], np.float32)
LEAST_CONTRAST = 0.3
# What may be left anywhere, in log colour; and more for each unit of noise, and of the print's own edges.
SLACK = 0.03
NOISE_SLACK = 1.5
EDGE_SLACK = 0.45
FAINT_PRINT = 0.03
# The lesson's own noise is no print, and would pull the contrast down. A low percentile shows how much.
QUIETEST_SHARE, NOISE_DOUBT = 10, 8.0
RECOLOURING_STIFFNESS = 1.0
NEIGHBOURHOOD = (15, 15)
# Cameras differ this much in how strong they make a colour, and ink that is nearly grey has no hue.
SATURATION = (0.5, 3.2)
GREY_SLACK = 0.4
# An icon covers this many pixels, and a shadow changes hue by this share of what it darkens.
ICON_PIXELS = (12, SIDE * SIDE // 8)
SHADOW_HUE = 0.14
LEAST_SHADE, SHADE_TINT = 0.25, 0.3
ICON_REACH = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (15, 15))
# A lamp shifts each ink in its own way. So much of a card shows how, and a fingertip covers under half of it.
GROUND_PIXELS = SIDE * SIDE // 3

Pixels = NDArray[np.int16]


@dataclass(frozen=True, eq=False)
class Comparison:
    """A close-up against one face. Planes are in log colour, and of the measures 0 is best."""

    patch: Picture
    left: Floats
    """What is unexplained, at the contrast of the lesson."""
    light: Floats
    """What was put down to light, less its usual level."""
    tolerable: Floats
    """How much may be left at each pixel, for noise and the print's own edges."""
    blots: Floats
    """How much is left, against what is tolerable there."""
    stain: float
    """The worst of it, forgiving each ink a change of its own, as when it is burnt out in one picture."""
    cast: Floats
    """The hue of the light, if this is the face."""
    contrast: float
    sharpness: float
    missing: float
    hue: float
    misfit: float
    unlike: float
    """The share of the print's fine shapes that is wrong."""

    @property
    def blot(self) -> float:
        return float(self.blots.max())

    @property
    def is_shaded(self) -> bool:
        """Whether a shadow's edge crosses the card: the light's strength varies far more than its hue."""
        depth = float(np.ptp(self.light[0, 4:-4:2, 4:-4:2]))
        return depth > max(LEAST_SHADE, self.tint / SHADE_TINT)

    @property
    def tint(self) -> float:
        """Light has about one colour all over a card. A finger has another."""
        return float(np.sqrt(energy(self.light[1:, 4:-4:2, 4:-4:2]).max()))


@dataclass(frozen=True, eq=False)
class Difference:
    """Where a lookalike differs from a face.

    `blank` is where it has an icon and the face has nothing, and `ground` is more of the same colour.
    `around` is where the rim of something that covers the icon would lie.
    """

    pixels: Pixels
    weights: Floats
    blank: Pixels
    ground: Pixels
    around: Pixels

    def leaning(self, seen: Comparison) -> float:
        """A matched filter: 0 if the card is as the face, and 1 if it is as the lookalike."""
        return float(seen.left.take(self.pixels) @ self.weights)

    def smudge(self, seen: Comparison) -> float:
        """How much colour lies where the icon would be, that neither a shadow nor the ink there explains."""
        if not len(self.blank):
            return 0.0
        rest = (seen.light + seen.left * seen.contrast).reshape(3, -1)
        ground = np.sort(rest[:, self.ground])[:, len(self.ground) // 2]
        change = rest[:, self.blank].mean(axis=1) - ground
        shade = shade_of(seen.patch.reshape(-1, 3)[self.ground].mean(axis=0))
        return float(np.hypot(*(change - change[0] * shade)[1:]) - SHADOW_HUE * abs(change[0]))

    def rim(self, seen: Comparison) -> float:
        """The worst blot around the icon. A finger of the card's own hue shows only by its rounded end."""
        return float(seen.blots.take(self.around).max(initial=0))


class Print:
    """A face close up, ready to be compared."""

    def __init__(self, patch: Picture) -> None:
        planes = log_planes(patch)
        self._colour = _colour_of(planes)
        planes -= planes.mean(axis=(1, 2), keepdims=True)
        channels = np.linalg.inv(OPPONENT) @ planes.reshape(3, -1)
        veiled = (OPPONENT @ (np.exp(-channels) + channels - 1)).reshape(planes.shape)
        lightness = planes * np.array([1, 0, 0], np.float32)[:, None, None]
        fine = planes - np.array([blurred(plane, 1.3) for plane in planes])
        across = np.linspace(-1, 1, SIDE, dtype=np.float32)
        ways = [lightness, planes - lightness, veiled, fine, planes * across, planes * across[:, None]]
        self._ways = np.array(ways, np.float32).reshape(len(ways), -1)
        self._way_details = np.array([detail_of(way) for way in ways], np.float32).reshape(len(ways), -1)
        detail = detail_of(planes)
        self._busy = blurred(energy(detail), 1.5)
        noise = np.percentile(self._busy, QUIETEST_SHARE)
        self._above_noise = (INSIDE * self._busy / (self._busy + NOISE_DOUBT * noise + 1e-9)).astype(
            np.float32
        )
        self._slack = SLACK + EDGE_SLACK * np.sqrt(blurred(energy(fine), 1.5))
        faint = FAINT_PRINT**2 + 0.04 * self._busy.max()
        self._printed = WELL_INSIDE * self._busy**2 / (self._busy**2 + faint**2)
        self._printed_around = cv2.blur(self._printed, NEIGHBOURHOOD) + np.float32(0.15)
        self._marks = ((planes - light_of(planes)) * INSIDE).reshape(3, -1)
        spread = self._marks @ self._marks.T + np.eye(3, dtype=np.float32) * RECOLOURING_STIFFNESS
        self._to_marks = np.ascontiguousarray(np.linalg.solve(spread, self._marks).T)
        self._inks = (detail * WELL_INSIDE).reshape(3, -1)
        self._ink_energy = own = self._inks @ self._inks.T + np.eye(3) * 1e-6
        self._ink_inverse = np.linalg.inv(own + np.eye(3) * 0.002 * np.trace(own))

    def compare(self, patch: Picture) -> Comparison:
        planes = log_planes(patch)
        detail = detail_of(planes)
        amounts = self._fit(detail)
        own = np.diag(self._ink_energy)
        contrast = max(float(np.sqrt(own @ amounts[[0, 1, 1]] ** 2 / own.sum())), LEAST_CONTRAST)
        unexplained = planes - (amounts @ self._ways).reshape(planes.shape)
        light = light_of(unexplained)
        left = (unexplained - light) * (INSIDE / contrast)
        strength = _strength(left)
        recoloured = (left.reshape(3, -1) @ self._to_marks @ self._marks).reshape(left.shape)
        # Noise is the same number of grey levels everywhere, so on a log scale it grows in the dark.
        darkness = np.exp(-planes[0])
        levels = np.sort((strength / darkness)[4:-4:3, 4:-4:3], axis=None)
        tolerable = self._slack + darkness * (NOISE_SLACK * levels[len(levels) * 3 // 10])
        expected = (amounts @ self._way_details).reshape(planes.shape)
        wrong = blurred((detail - expected) * WELL_INSIDE, 0.7)
        usual = np.sort(light[:, 4:-4:6, 4:-4:6].reshape(3, -1))
        return Comparison(
            patch=patch,
            left=left,
            light=light - usual[:, usual.shape[1] // 2, None, None],
            tolerable=tolerable,
            blots=strength / tolerable,
            stain=float((_strength(left - recoloured) / tolerable).max()),
            cast=self._cast(_colour_of(planes), min(contrast, 1.0)),
            contrast=contrast,
            sharpness=float(amounts[3]),
            missing=self._missing(detail, expected),
            hue=self._hue(detail) / (1 + _clipped_share(patch)),
            misfit=_rms(strength) * contrast + _rms(wrong) * 1.5,
            unlike=_rms(wrong[0]) / (_rms(expected[0] * WELL_INSIDE) + 1e-3),
        )

    def difference(self, rival: Comparison) -> Difference:
        """From what a lookalike leaves when it is compared with this face, beyond the noise in the two."""
        stands_out = blurred(energy(rival.left), 1.0) / rival.tolerable**2
        stands_out /= stands_out + 0.25 * stands_out.max() + 1e-6
        pixels = np.flatnonzero(np.broadcast_to(stands_out > 0.2, rival.left.shape))
        weights = (rival.left * stands_out**2 / rival.tolerable).take(pixels)
        weights /= weights @ rival.left.take(pixels) + 1e-6
        marked = stands_out > 0.35
        blank = np.flatnonzero(marked & (self._busy < 2 * FAINT_PRINT**2) & (WELL_INSIDE > 0.5))
        is_icon = ICON_PIXELS[0] < len(blank) and marked.sum() < min(ICON_PIXELS[1], 2.5 * len(blank))
        blank, ground = (blank, self._coloured_like(blank)) if is_icon else (blank[:0], blank[:0])
        reach = cv2.dilate(marked.astype(np.uint8), ICON_REACH)
        around = np.flatnonzero(reach * (marked.sum() < ICON_PIXELS[1]) * (self._busy < 2 * FAINT_PRINT**2))
        return Difference(
            pixels.astype(np.int16),
            weights.astype(np.float32),
            blank.astype(np.int16),
            ground.astype(np.int16),
            around.astype(np.int16),
        )

    def _coloured_like(self, pixels: NDArray[np.intp]) -> NDArray[np.intp]:
        colours = (self._ways[0] + self._ways[1]).reshape(3, -1)
        distances = np.linalg.norm(colours - colours[:, pixels].mean(axis=1, keepdims=True), axis=0)
        distances[pixels] = distances[INSIDE.ravel() < 1] = np.inf
        return np.sort(np.argsort(distances)[:GROUND_PIXELS])[::5]

    def _fit(self, detail: Floats) -> Floats:
        """Every edge has about the same say, so neither one icon nor one shadow sets the contrast."""
        say = self._above_noise / (self._busy + blurred(energy(detail), 1.5) + 2 * SLACK**2)
        weighted = self._way_details * np.concatenate([say.ravel()] * 3)
        normal = weighted @ self._way_details.T
        stiffness = STIFFNESS * (normal[0, 0] + normal[1, 1] + 1)
        amounts = np.linalg.solve(
            normal + np.diag(stiffness), weighted @ detail.ravel() + stiffness * AS_TAUGHT
        )
        return np.asarray(np.clip(amounts, LEAST, MOST), np.float32)

    def _cast(self, colour: Floats, contrast: float) -> Floats:
        """Glare pales a card's colour along with its print, but blur only weakens the print."""
        kept = float(colour @ self._colour / (self._colour @ self._colour + 1e-6))
        return colour - min(max(kept, contrast), 1.0) * self._colour

    def _missing(self, detail: Floats, expected: Floats) -> float:
        """The largest share of the print that is absent from any one neighbourhood."""
        found = blurred(dot(detail, expected), 1.5) / (blurred(energy(expected), 1.5) + 1e-6)
        absent = np.clip(1.3 - 2 * found, 0, 1) * self._printed
        return float((cv2.blur(absent, NEIGHBOURHOOD) / self._printed_around).max())

    def _hue(self, detail: Floats) -> float:
        """How far the print's colours are from those taught, beyond being paler or stronger."""
        own = self._ink_energy
        shared = (detail * WELL_INSIDE).reshape(3, -1) @ self._inks.T
        mapping = shared @ self._ink_inverse
        gain = max(float(shared[0, 0] / own[0, 0]), 0.1)
        saturation = float((shared[1, 1] + shared[2, 2]) / (own[1, 1] + own[2, 2]))
        saturation = min(max(saturation, SATURATION[0] * gain), SATURATION[1] * gain)
        error = (mapping - saturation * np.eye(3))[1:]
        seen = (mapping @ own * mapping).sum(axis=1) @ (GREY_SLACK**2, 1, 1)
        return float(np.sqrt(max((error @ own * error).sum(), 0) / (seen + 1e-6)))


def _strength(left: Floats) -> Floats:
    return np.sqrt(blurred(energy(blurred(left, 0.9)), 1.4))


def _rms(planes: Floats) -> float:
    return float(np.sqrt(np.vdot(planes, planes) / planes.size))


def _colour_of(planes: Floats) -> Floats:
    return np.asarray(planes[1:, 4:-4, 4:-4].mean(axis=(1, 2)), np.float32)


def _clipped_share(patch: Picture) -> float:
    """A channel that is burnt out shifts the hue."""
    return 1 - cv2.countNonZero(cv2.inRange(patch, np.zeros(3), np.full(3, CLIPPED - 1.0))) / SIDE**2
