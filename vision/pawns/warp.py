"""Where the board lies in a picture."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, Mask, floats
from vision.imaging.geometry import enlarged, projected, scaled, shrunk
from vision.pawns.reference import PITCH
from vision.pawns.window import Window
from vision.readings import Outline

_MESH = 4
_POWERS = np.array([(x, y) for x in range(4) for y in range(4 - x)])
_BEND_STIFFNESS = 0.02
_MIN_POINTS = 12
_MIN_POINTS_TO_BEND = 40
_FLAT_TOLERANCE = 0.08 * PITCH
_BENT_TOLERANCES = (0.1 * PITCH, 0.04 * PITCH, 0.025 * PITCH)


@dataclass(frozen=True, eq=False)
class BoardWarp:
    """Takes the plan to the picture: first a cubic `bend`, for the lens and the fold, then a homography."""

    size: tuple[int, int]
    homography: Floats
    bend: Floats = field(default_factory=lambda: np.zeros((len(_POWERS), 2)))

    def in_picture(self, points: Floats) -> Floats:
        return projected(points + self._terms(points) @ self.bend, self.homography)

    def outline(self, points: Floats) -> Outline:
        return tuple((round(x, 1), round(y, 1)) for x, y in self.in_picture(points).tolist())

    @cached_property
    def corners(self) -> Floats:
        return projected(floats([(0, 0), (1, 0), (1, 1), (0, 1)]) * self.size, self.homography)

    @property
    def scale(self) -> float:
        """Pixels of the picture to one of the plan."""
        return float(np.sqrt(cv2.contourArea(self.corners) / (self.size[0] * self.size[1])))

    @property
    def plausible(self) -> bool:
        """Whether a camera could see a board so: not mirrored, folded over or edge on."""
        if not np.isfinite(self.corners).all() or not cv2.isContourConvex(self.corners):
            return False
        sides = np.linalg.norm(self.corners - np.roll(self.corners, -1, axis=0), axis=1) / (self.size * 2)
        return bool(cv2.contourArea(self.corners, oriented=True) > 0 and sides.max() < 3 * sides.min())

    def reduced(self, picture: Bytes) -> Bytes:
        """The picture at the size from which it is flattened."""
        return scaled(picture, self._reduction)[0]

    def flatten(self, reduced: Bytes, window: Window) -> Bytes:
        """The picture as the plan shows the board."""
        return _sampled(reduced, window.cut(self._map))

    def thumbnail(self, reduced: Bytes) -> Bytes:
        """All of it flattened, at half size."""
        return _sampled(scaled(reduced, 0.5)[0], self._half_size_map)

    def in_frame(self, reduced: Bytes, window: Window) -> Mask:
        """The pixels of the plan that the picture shows."""
        x, y = cv2.split(window.cut(self._map))
        return np.asarray((x >= -1) & (y >= -1) & (x <= reduced.shape[1]) & (y <= reduced.shape[0]), bool)

    def corrected(self, points: Floats, seen_at: Floats) -> "BoardWarp | None":
        """A better pose, given where `points` of the plan turned up in the flattened picture."""
        if len(points) < _MIN_POINTS:
            return None
        targets = self.in_picture(seen_at)
        homography, inliers = cv2.findHomography(
            points, targets, cv2.RANSAC, _FLAT_TOLERANCE * self.scale, maxIters=300
        )
        if (
            homography is None
            or inliers.sum() < _MIN_POINTS
            or not (warp := BoardWarp(self.size, floats(homography))).plausible
        ):
            return None
        terms, offsets = self._terms(points), projected(targets, np.linalg.inv(homography)) - points
        bend = warp.bend
        for tolerance in _BENT_TOLERANCES:
            near = np.linalg.norm(offsets - terms @ bend, axis=1) < tolerance
            if near.sum() >= _MIN_POINTS_TO_BEND:
                normal = terms[near].T @ terms[near] + _BEND_STIFFNESS * np.eye(len(_POWERS))
                bend = np.linalg.solve(normal, terms[near].T @ offsets[near])
        return BoardWarp(self.size, warp.homography, bend)

    def _terms(self, points: Floats) -> Floats:
        unit = (2 * points / floats(self.size) - 1).T
        powers = np.array([np.ones_like(unit), unit, unit * unit, unit * unit * unit])
        return floats(powers[_POWERS[:, 0], 0] * powers[_POWERS[:, 1], 1]).T

    @cached_property
    def _reduction(self) -> float:
        """Halving is quick, and is done until the rest can be sampled without aliasing."""
        return float(0.5 ** max(0, np.floor(np.log2(self.scale) + 0.2)))

    @cached_property
    def _map(self) -> Floats:
        xs, ys = (np.arange(0, side, _MESH) + (_MESH - 1) / 2 for side in self.size)
        mesh = self.in_picture(floats(np.stack(np.meshgrid(xs, ys), axis=2)).reshape(-1, 2))
        return enlarged(((mesh + 0.5) * self._reduction - 0.5).reshape(len(ys), len(xs), 2), _MESH)

    @cached_property
    def _half_size_map(self) -> Floats:
        return (shrunk(self._map, 2) + 0.5) / 2 - 0.5


def _sampled(picture: Bytes, places: Floats) -> Bytes:
    sampled = cv2.remap(picture, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    return np.asarray(sampled, np.uint8)
