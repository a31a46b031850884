"""Compares a part of a picture with the known cards, which may differ in no more than a word.

SIFT keypoints and RANSAC give each card's pose, and ECC refines it at half size. The likeliest are aligned at
full size, and each is judged by its largest local residual, since one other digit
hardly changes a correlation over the whole card.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.drawn.params import DRAWN_CARDS, DrawnCardParams
from vision.imaging.arrays import Bytes, Floats, floats, uint8s
from vision.imaging.filters import averaged, blurred
from vision.imaging.geometry import projected, scaled
from vision.pictures import Picture

KnownCards = Sequence[tuple[str, Picture]]
"""Each card's label, and its picture from `outline.photograph`. Cards that mean the same share a label."""

_BLANK_PAPER = 0.15  # of the boldest print's energy is added everywhere, so that noise is no difference
_LOWE_RATIO = 0.9
_MOST_KEYPOINTS = 600
_ECC_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 3e-4)
_HALVE, _DOUBLE = floats(np.diag((0.5, 0.5, 1))), floats(np.diag((2, 2, 1)))
# The Gaussian blurs, in pixels, that are tried on the card and on the picture: either may be the sharper.
_BLURS = ((0.8, 0.8), (1.1, 0.8), (1.5, 0.8), (0.8, 1.1), (0.8, 1.5))


@dataclass(frozen=True)
class CardFit:
    """`corners` are in the picture's pixels. `difference` is a share of the print's contrast."""

    label: str
    corners: Floats
    difference: float


class _Keypoints:
    """A picture's SIFT features, and its fine detail."""

    def __init__(self, picture: Picture, scale: float) -> None:
        small, self.from_picture = scaled(picture, scale)
        grey: Bytes = uint8s(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY))
        self.levels = floats(grey) + 1
        # Smoothed here: ECC would do it after the rim is cut off, which shifts whatever lies near the cut.
        self.detail = blurred(_high_pass(self.levels), 1)
        self.coarse = blurred(floats(cv2.pyrDown(self.detail)), 0.8)
        stretched = cv2.normalize(grey, grey.copy(), 0, 255, cv2.NORM_MINMAX)
        points, self.descriptors = cv2.SIFT.create(_MOST_KEYPOINTS).detectAndCompute(
            stretched, np.ones_like(grey)
        )
        self.points = floats([point.pt for point in points])


class CardMatcher:
    def __init__(self, cards: KnownCards, params: DrawnCardParams = DRAWN_CARDS) -> None:
        self._params = params
        self.long_side = max((max(card.shape[:2]) for _, card in cards), default=0)
        """The largest card's, in the camera's pixels."""
        self._scale = params.long_side / max(self.long_side, params.long_side)
        self._cards = [(label, _Keypoints(card, self._scale)) for label, card in cards]

    def fits(self, picture: Picture) -> list[CardFit]:
        """The known cards whose layout is in the picture, the least different first."""
        if not self._cards:
            return []
        seen = _Keypoints(picture, self._scale)
        rough = [
            (aligned[0], label, card, aligned[1])
            for label, card in self._cards
            if (pose := self._pose(card, seen)) is not None
            and (aligned := _aligned(card.coarse, seen.coarse, _HALVE @ pose @ _DOUBLE, self._params.margin))
        ]
        likeliest = sorted(rough, key=lambda each: -each[0])[: self._params.shortlist]
        fits = (self._fit(label, card, seen, _DOUBLE @ pose @ _HALVE) for _, label, card, pose in likeliest)
        return sorted(filter(None, fits), key=lambda fit: fit.difference)

    def _pose(self, card: _Keypoints, seen: _Keypoints) -> Floats | None:
        """The similarity transform from the card's pixels to the picture's, as a 3x3 matrix."""
        if min(len(card.points), len(seen.points)) < self._params.least_inliers:
            return None
        pairs = cv2.BFMatcher().knnMatch(card.descriptors, seen.descriptors, 2)
        clear = [best for best, second in pairs if best.distance < _LOWE_RATIO * second.distance]
        if len(clear) < self._params.least_inliers:
            return None
        ends = card.points[[m.queryIdx for m in clear]], seen.points[[m.trainIdx for m in clear]]
        pose, inliers = cv2.estimateAffinePartial2D(*ends, maxIters=500)
        if pose is None or inliers.sum() < self._params.least_inliers:
            return None
        return floats([*pose, (0, 0, 1)])

    def _fit(self, label: str, card: _Keypoints, seen: _Keypoints, pose: Floats) -> CardFit | None:
        height, width = card.detail.shape
        aligned = _aligned(card.detail, seen.detail, pose, self._params.margin)
        if aligned is None or aligned[0] < self._params.same_layout_above:
            return None
        pose, rim = aligned[1], round(self._params.margin * min(height, width))
        # Cut before filtering, so that whatever lies round the card stays out of the comparison.
        one, other = (
            _high_pass(levels[rim:-rim, rim:-rim]) for levels in (card.levels, _cut(seen.levels, card, pose))
        )
        corners = floats([(0, 0), (width, 0), (width, height), (0, height)])
        letter = round(self._params.letter * max(height, width))
        difference = _peak_residual(one, other, letter)
        return CardFit(label, projected(corners, np.linalg.inv(seen.from_picture) @ pose), difference)


def _aligned(card: Floats, seen: Floats, pose: Floats, margin: float) -> tuple[float, Floats] | None:
    """The correlation and the homography that ECC reaches from a pose, without the card's rim."""
    rim = max(round(margin * min(card.shape)), 1)
    to_inner = floats([(1, 0, rim), (0, 1, rim), (0, 0, 1)])
    try:
        correlation, warp = cv2.findTransformECC(
            card[rim:-rim, rim:-rim],
            seen,
            floats(pose @ to_inner),
            cv2.MOTION_HOMOGRAPHY,
            _ECC_STOP,
            np.ones(seen.shape, np.uint8),
            1,
        )
    except cv2.error:  # It did not converge.
        return None
    return correlation, floats(warp @ np.linalg.inv(to_inner))


def _high_pass(levels: Floats) -> Floats:
    """Each pixel as a share of its surroundings, which does not depend on the light."""
    return levels / np.maximum(blurred(levels, 4), 1) - 1


def _cut(image: Floats, card: _Keypoints, pose: Floats) -> Floats:
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return floats(cv2.warpPerspective(image, pose, card.detail.shape[::-1], flags=flags))


def _correlation(one: Floats, other: Floats) -> float:
    return float(cv2.computeECC(one, other))


def _peak_residual(card: Floats, seen: Floats, window: int) -> float:
    """The largest local RMS difference over the print's own RMS there, once blur and contrast are matched."""
    pairs = [(blurred(card, one), blurred(seen, other)) for one, other in _BLURS]
    card, seen = max(pairs, key=lambda pair: _correlation(*pair))
    seen = seen * (card.std() / max(float(seen.std()), 1e-6))
    # Against the print at each place, or small words would count for little beside a bold picture.
    energy = averaged(card * card + seen * seen, window) / 2
    energy += _BLANK_PAPER * np.quantile(energy, 0.97) + 1e-9
    shares = averaged((card - seen) ** 2, window) / energy
    return float(np.sqrt(shares[window:-window, window:-window].max()))
