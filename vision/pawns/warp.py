"""The mapping from the reference board to a picture: a smooth bend, and then a homography.

The homography is the camera's perspective. The bend is a cubic B-spline displacement field (a free-form
deformation), which takes up whatever else is smooth: a wide lens, a raised fold, a curled corner.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, Mask, floats, uint8s
from vision.imaging.geometry import enlarged, outline_of, projected, scaled
from vision.pawns import params
from vision.pawns.window import GRID, Window
from vision.readings import Outline, Point

Size = tuple[int, int]
HALVING = np.array([[0.5, 0, -0.25], [0, 0.5, -0.25], [0, 0, 1]])
"""The homography from a picture's pixels to those of the same at half size."""


@dataclass(frozen=True, eq=False)
class BoardWarp:
    """`size` is the reference's width and height. `bend` holds the control points, as (2, rows, columns)."""

    size: Size
    homography: Floats
    bend: Floats | None = None

    def in_picture(self, points: Floats) -> Floats:
        """Where points of the reference lie in the picture. Both are (n, 2)."""
        if self.bend is not None:
            across, down = _splines(self.size, points[:, 0], points[:, 1])
            points = points + ((down @ self.bend) * across).sum(axis=2).T
        return projected(points, self.homography)

    def outline(self, points: Floats) -> Outline:
        return outline_of(self.in_picture(points))

    def distance_to(self, other: "BoardWarp", points: Floats) -> float:
        """The furthest that the two warps put any of these points apart, in pixels of the reference."""
        return (
            float(np.linalg.norm(self.in_picture(points) - other.in_picture(points), axis=1).max())
            / self.scale
        )

    def shifted(self, by: Point) -> "BoardWarp":
        """After the picture has slid by so many of its pixels."""
        shift = np.array([[1, 0, by[0]], [0, 1, by[1]], [0, 0, 1]])
        return replace(self, homography=shift @ self.homography)

    @cached_property
    def corners(self) -> Floats:
        return projected(floats([(0, 0), (1, 0), (1, 1), (0, 1)]) * self.size, self.homography)

    @property
    def scale(self) -> float:
        """Pixels of the picture to one of the reference."""
        return math.sqrt(cv2.contourArea(self.corners) / (self.size[0] * self.size[1]))

    @property
    def plausible(self) -> bool:
        """Whether a camera could see a board so: not mirrored, folded over or edge on."""
        if not np.isfinite(self.corners).all() or not cv2.isContourConvex(self.corners):
            return False
        sides = np.linalg.norm(self.corners - np.roll(self.corners, -1, axis=0), axis=1) / (self.size * 2)
        return bool(cv2.contourArea(self.corners, oriented=True) > 0 and sides.max() < 3 * sides.min())

    def camera(self, picture_size: Size) -> Floats:
        """The camera's x, y and height, in pixels of the reference, for a lens of the usual focal length."""
        focal, (width, height) = params.FOCAL_LENGTH * max(picture_size), picture_size
        intrinsics = np.array([[focal, 0, width / 2], [0, focal, height / 2], [0, 0, 1]])
        across, down, origin = (np.linalg.inv(intrinsics) @ self.homography).T
        normal = np.cross(across, down) / math.sqrt(np.linalg.norm(across) * np.linalg.norm(down))
        x, y, z = np.linalg.solve(np.column_stack([across, down, normal]), -origin)
        return floats([x, y, abs(z)])

    def mesh(self, window: Window) -> Floats:
        """Where the middle of each `GRID` cell of a window lies in the picture, as (rows, columns, 2)."""
        xs = np.arange(window.left, window.right, GRID, dtype=np.float32) + (GRID - 1) / 2
        ys = np.arange(window.top, window.bottom, GRID, dtype=np.float32) + (GRID - 1) / 2
        points = np.stack(np.broadcast_arrays(xs, ys[:, None]))
        if self.bend is not None:
            across, down = _splines(self.size, xs, ys)
            points = points + down @ self.bend @ across.T
        return projected(points.reshape(2, -1).T, self.homography).reshape(len(ys), len(xs), 2)

    def rectify(self, picture: Bytes, window: Window, halved: Bytes | None = None) -> tuple[Bytes, Mask]:
        """A window of the board as the reference shows it, and a half-size mask of what is in the picture.

        The part that is sampled is first halved, as often as it takes to avoid aliasing. A caller that has
        the whole picture `halved` already saves that work.
        """
        mesh, size = self.mesh(window.grown(GRID)), np.array(picture.shape[1::-1])
        seen = cv2.inRange(mesh[1:-1, 1:-1], np.full(2, -2), size + 2)
        in_frame = cv2.resize(seen, None, fx=GRID // 2, fy=GRID // 2, interpolation=cv2.INTER_NEAREST) > 0
        step = 2 ** max(0, math.floor(math.log2(self.scale) + params.EARLY_HALVING))
        if step > 1 and halved is not None:
            picture, mesh, step = halved, (mesh - 0.5) / 2, step // 2

        within = np.minimum(np.maximum(mesh.reshape(-1, 2), 0), floats(picture.shape[1::-1]) - 1)
        left, top, width, height = cv2.boundingRect(within.astype(np.int32))
        left, top = left - left % step, top - top % step
        part = picture[top : top + height + 2 * step, left : left + width + 2 * step]
        if min(part.shape[:2]) >= step:
            part = scaled(part[: len(part) // step * step, : part.shape[1] // step * step], 1 / step)[0]
        places = enlarged((mesh - floats([left, top]) + 0.5) / step - 0.5, GRID)
        flat = cv2.remap(part, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
        return np.ascontiguousarray(uint8s(flat)[GRID:-GRID, GRID:-GRID]), in_frame

    def rectify_roughly(self, halved: Bytes) -> Bytes:
        """The whole board at half the reference's size, from a picture at half its own. There is no bend."""
        small, to_small = scaled(
            halved, 1 / 2 ** max(0, math.floor(math.log2(self.scale) + params.EARLY_HALVING))
        )
        to_picture = to_small @ HALVING @ self.homography @ np.linalg.inv(HALVING)
        size, flags = (self.size[0] // 2, self.size[1] // 2), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return uint8s(
            cv2.warpPerspective(small, to_picture, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        )

    def refitted(self, points: Floats, seen_at: Floats, stiffness: float = 1) -> "BoardWarp | None":
        """A better warp, given where `points` of the reference turned up in the rectified picture.

        RANSAC finds the homography. The bend is fitted to the rest by reweighted least squares with a
        penalty on curvature. It starts stiff, at little more than a cubic, so that
        outliers cannot drag it along. It ends supple enough for a crease, unless `stiffness` is raised.
        """
        if len(points) < params.MIN_LANDMARKS:
            return None
        targets = self.in_picture(seen_at)
        tolerance = params.FLAT_TOLERANCE * self.scale
        homography, inliers = cv2.findHomography(points, targets, cv2.RANSAC, tolerance, maxIters=300)
        if homography is None or inliers.sum() < params.MIN_LANDMARKS:
            return None
        flat = BoardWarp(self.size, floats(homography))
        if not flat.plausible:
            return None

        across, down = _splines(self.size, points[:, 0], points[:, 1])
        design = (down[:, :, None] * across[:, None]).reshape(len(points), -1)
        offsets = projected(targets, np.linalg.inv(homography)) - points
        curvature, non_quadratic, non_cubic = (
            _roughness(down.shape[1], across.shape[1], order) for order in (2, 3, 4)
        )
        smooth = stiffness * params.BEND_STIFFNESS * (non_quadratic + curvature / 10)
        misfits = offsets
        for tolerance, penalty in params.FIT_ROUNDS:
            weighted = design.T / (1 + (misfits**2).sum(axis=1) / tolerance**2) ** 2
            normal = weighted @ design + smooth + penalty * non_cubic
            bend = floats(cv2.solve(normal, weighted @ offsets, flags=cv2.DECOMP_CHOLESKY)[1])
            misfits = offsets - design @ bend
        return replace(flat, bend=bend.T.reshape(2, down.shape[1], across.shape[1]))


def _splines(size: Size, xs: Floats, ys: Floats) -> list[Floats]:
    """The weight of each column of control points at each x, and of each row at each y."""
    spacing = max(size) / params.SPLINE_INTERVALS
    weights = []
    for places, side in zip((xs, ys), size, strict=True):
        knots = np.arange(-1, math.ceil(side / spacing) + 2, dtype=np.float32)
        distance = np.abs(floats(places).clip(0, side)[:, None] / np.float32(spacing) - knots)
        outer, inner = np.maximum(2 - distance, 0), np.maximum(1 - distance, 0)
        weights.append(floats((outer * outer * outer - 4 * inner * inner * inner) / 6))
    return weights


@lru_cache(maxsize=8)
def _roughness(rows: int, columns: int, order: int) -> Floats:
    """The sum of squared differences of this order over a grid of control points, as a matrix.

    Order 2 is the thin-plate bending energy. A slight ridge keeps the matrix positive definite.
    """

    def differences(count: int, times: int) -> Floats:
        operator = np.diff(np.eye(count), times, axis=0)
        return floats(operator.T @ operator)

    terms = (
        math.comb(order, times) * np.kron(differences(rows, order - times), differences(columns, times))
        for times in range(order + 1)
    )
    return floats(sum(terms) + 1e-4 * np.eye(rows * columns))
