"""How plainly a card's border shows along a line, measured against the table's own grain."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.cards.colour import log_colour
from vision.cards.geometry import UNIT_CARD, Floats, Pose, Quad, from_top_left, moved
from vision.pictures import Picture

# The least grain assumed, in log colour a pixel, and the most: a bold cloth must not hide the cards.
GRAIN = (0.003, 0.025)
# The same for a gradient averaged along an upright or level line, which has far less noise.
LONG_GRAIN = (0.0012, 0.025)
LONG = 4.0
# An edge this many times the grain counts as half a border.
HALF_BORDER = 3.5
TOTAL = np.ones((1, 3), np.float32)

SAMPLES = 32
OFFSETS = np.linspace(-3, 3, 13, dtype=np.float32)
# Rounded corners are left out.
ALONG = np.linspace(0.08, 0.92, SAMPLES, dtype=np.float32)
_START, _END = (index.ravel() for index in np.indices((len(OFFSETS), len(OFFSETS))))
_LINES = np.rint(_START[:, None] + (_END - _START)[:, None] * ALONG).astype(int)
# A white border has two edges. Only their crests count, and of two that show the outer wins.
CREST = np.ones((1, 7), np.uint8)
OUTWARD = 0.02
NEXT = [1, 2, 3, 0]
BEYOND_CORNER = np.arange(5, 10, dtype=np.float32)
OVERRUN_COST = 0.3

SHORTEST_SEGMENT = 24
MOST_SEGMENTS = 250
SLIDING_ANGLES = (-6, -3, 0, 3, 6)
SLIDING_PEAKS = 80
LEAST_SLIDING = 0.25


@dataclass(frozen=True, eq=False)
class Candidate:
    """A possible card. Its `quality` nears 1 when all four sides show along their whole length."""

    corners: Quad
    quality: float


class Borders:
    """A picture's colour gradients, scaled so that the table's grain is 1 in every direction of colour.

    Wood varies much in lightness and little in hue, so a brown card of another hue still stands out.
    """

    def __init__(self, picture: Picture) -> None:
        self.colour = np.asarray(cv2.GaussianBlur(log_colour(picture), (0, 0), 0.8), np.float32)
        dx, dy = (cv2.Sobel(self.colour, cv2.CV_32F, x, 1 - x, scale=1 / 8) for x in (1, 0))
        whiten = _whitening(GRAIN, dx, dy)
        x, y = cv2.transform(dx, whiten), cv2.transform(dy, whiten)
        xx, xy, yy = (cv2.transform(np.multiply(a, b), TOTAL) for a, b in ((x, x), (x, y), (y, y)))
        self.strength = np.sqrt(np.add(xx, yy))
        upright, level = (
            np.minimum(_long_edges(d, axis), 9 * HALF_BORDER**2) for axis, d in enumerate((dx, dy))
        )
        faint = self.strength < 2 * HALF_BORDER
        self._tensor = cv2.merge([np.maximum(xx, upright * faint), xy, np.maximum(yy, level * faint)])

    def masks(self) -> Iterator[MatLike]:
        """Edges at several strengths, with small breaks closed."""
        for times in (0.8, 1.1, 1.6, 2.4, 4.0):
            edges = (self.strength > times * HALF_BORDER).astype(np.uint8)
            yield cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))

    def between_segments(self) -> Iterator[Quad]:
        """Shapes between two facing straight edges, for when the other two are lost in the grain."""
        for axis, normal in enumerate(np.eye(2, dtype=np.float32)):
            ends = _segments(_across(self._tensor, *normal) > (0.8 * HALF_BORDER) ** 2, axis)
            lengths = np.hypot(*(ends[:, 1] - ends[:, 0]).T)[:, None]
            steps = ends[None] - ends[:, None]
            apart = steps[..., axis].mean(axis=2) / lengths
            aligned = np.abs(steps[..., 1 - axis]).max(axis=2) < 0.15 * lengths
            for first, second in np.argwhere(aligned & (apart > 0.55) & (apart < 1.8)):
                yield from_top_left(np.concatenate([ends[first], ends[second, ::-1]]))

    def snapped(self, corners: Quad) -> Candidate:
        """Each side moved onto the edge that runs nearest to it."""
        sides = corners[NEXT] - corners
        normals = sides[:, ::-1] * np.array([1, -1], np.float32) / np.hypot(*sides.T)[:, None]
        along = corners[:, None] + ALONG[:, None] * sides[:, None]
        points = along[:, :, None] + OFFSETS[:, None] * normals[:, None, None]
        across = self._across_at(points.reshape(4, -1, 2), normals).reshape(4, SAMPLES, -1)
        flat = across.reshape(4 * SAMPLES, -1)
        crest = np.sqrt(flat / (cv2.dilate(flat, CREST) + 1e-6)).reshape(across.shape)
        lines = (_shown(across) * crest)[:, np.arange(SAMPLES), _LINES].mean(axis=2)
        best = (lines + OUTWARD * (OFFSETS[_START] + OFFSETS[_END]) / 2).argmax(axis=1)
        shown = _shown(across[np.arange(4)[:, None], np.arange(SAMPLES), _LINES[best]]).mean(axis=1)
        starts = corners + OFFSETS[_START[best], None] * normals
        ways = corners[NEXT] + OFFSETS[_END[best], None] * normals - starts
        reach = _cross(starts[NEXT] - starts, ways[NEXT]) / _cross(ways, ways[NEXT])
        snapped = (starts + reach[:, None] * ways)[[3, 0, 1, 2]]
        quality = float(shown.min() + shown.mean()) / 2
        return Candidate(snapped, quality - OVERRUN_COST * self._overrun(snapped, normals))

    def rectangles(self, width: float, height: float, angle: float) -> list[Quad]:
        """Places where a card of this size would have most of its border, though no contour closes."""
        rows, columns = self.strength.shape
        halved = cv2.resize(self._tensor, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        found = []
        for degrees in SLIDING_ANGLES:
            cos, sin = math.cos(angle + math.radians(degrees)), math.sin(angle + math.radians(degrees))
            axes = np.array([[cos, sin], [-sin, cos]], np.float32)
            sides = []
            for axis, (apart, length) in enumerate(((width, height), (height, width))):
                normal, along = axes[axis], axes[1 - axis]
                shown = _mean_along(_shown(_across(halved, *normal)), along * length * 0.21)
                sides += [_shifted(shown, sign * normal * apart / 4) for sign in (1, -1)]
            score = (np.min(sides, axis=0) + np.mean(sides, axis=0)) / 2
            peaks = (score >= cv2.dilate(score, np.ones((9, 9), np.uint8))) & (score > LEAST_SLIDING)
            box = UNIT_CARD * (width, height) @ axes + 0.5
            found += [
                (score[y, x], (box + 2 * np.array([x, y])).astype(np.float32)) for y, x in np.argwhere(peaks)
            ]
        kept = np.empty((0, 4, 2), np.float32)
        for _, quad in sorted(found, key=lambda peak: -peak[0])[: SLIDING_PEAKS * len(SLIDING_ANGLES)]:
            inside = (quad >= 0).all() and (quad < (columns, rows)).all()
            if inside and not (np.abs(kept - quad).max(axis=(1, 2)) < 0.12 * width).any():
                kept = np.concatenate([kept, quad[None]])
        return list(kept[:SLIDING_PEAKS])

    def around(self, pose: Pose, card: tuple[int, int], margin: int) -> tuple[Floats, Floats, Floats]:
        """In a card's own frame: how well upright and level borders show, and the strength of any edge."""
        size = card[0] + 2 * margin, card[1] + 2 * margin
        to_picture = moved(pose, -size[0] / 2 / card[0], -size[1] / 2 / card[1], 1 / card[0], 1 / card[1])
        tensor = cv2.warpAffine(
            self._tensor, to_picture[:2], size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        )
        along, down = (pose[:2, :2] / np.hypot(*pose[:2, :2])).T.astype(np.float32)
        upright, level = (_shown(_across(tensor, way[1], -way[0])) for way in (down, along))
        return upright, level, np.sqrt(np.add(tensor[..., 0], tensor[..., 2], dtype=np.float32))

    def _across_at(self, points: Floats, normals: Floats) -> Floats:
        """For each of four sides, at its own row of points."""
        tensor = cv2.remap(self._tensor, points[..., 0].copy(), points[..., 1].copy(), cv2.INTER_LINEAR)
        return _across(tensor, normals[:, :1], normals[:, 1:])

    def _overrun(self, corners: Quad, normals: Floats) -> float:
        """A card's sides stop at its corners. If two run on together, this is only a part of something."""
        beyond = BEYOND_CORNER[:, None] * (normals[:, ::-1] * np.array([-1, 1], np.float32))[:, None]
        points = np.concatenate([corners[:, None] - beyond, corners[NEXT, None] + beyond], axis=1)
        before, after = _shown(self._across_at(points, normals)).reshape(4, 2, -1).mean(axis=2).T
        return float(np.minimum(before, after[[2, 3, 0, 1]]).max())


def _whitening(limits: tuple[float, float], *pictures: MatLike) -> Floats:
    gradients = np.concatenate([picture[::5, ::5].reshape(-1, 3) for picture in pictures]).astype(np.float32)
    lengths = np.linalg.norm(gradients, axis=1)
    grain = gradients[lengths <= np.percentile(lengths, 88)]
    variances, axes = np.linalg.eigh(grain.T @ grain / len(grain))
    return np.asarray((axes / np.clip(np.sqrt(np.maximum(variances, 0)), *limits)).T, np.float32)


def _long_edges(gradient: MatLike, axis: int) -> MatLike:
    length = round(4 * LONG + 1)
    averaged = cv2.GaussianBlur(gradient, (length, 1) if axis else (1, length), LONG)
    return cv2.transform(np.square(cv2.transform(averaged, _whitening(LONG_GRAIN, averaged))), TOTAL)


def _segments(mask: NDArray[np.bool_], axis: int) -> Floats:
    """The two ends of each long run in a mask that lies across an axis."""
    along = np.ones((1, 9) if axis else (9, 1), np.uint8)
    closed = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, along)
    contours, _ = cv2.findContours(
        cv2.morphologyEx(closed, cv2.MORPH_OPEN, along), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE
    )
    segments = []
    for contour in sorted(contours, key=len, reverse=True)[:MOST_SEGMENTS]:
        points = np.asarray(contour[:, 0], np.float64)
        extent = np.array([points[:, 1 - axis].min(), points[:, 1 - axis].max()])
        if extent[1] - extent[0] >= SHORTEST_SEGMENT:
            ends = np.polyval(np.polyfit(points[:, 1 - axis], points[:, axis], 1), extent)
            segments.append(np.c_[extent, ends] if axis else np.c_[ends, extent])
    return np.array(segments, np.float32).reshape(-1, 2, 2)


def _across(tensor: MatLike, x: Floats, y: Floats) -> Floats:
    """The squared gradient along a normal, less what runs the other way: specks and corners count little."""
    along_axes = (tensor[..., 0] - tensor[..., 2]) * (x * x - y * y)
    return np.asarray(np.maximum(along_axes + tensor[..., 1] * (4 * x * y), 0), np.float32)


def _shown(across: Floats) -> Floats:
    return np.asarray(across / (across + HALF_BORDER**2), np.float32)


def _cross(first: Floats, second: Floats) -> Floats:
    return np.asarray(first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0], np.float32)


def _shifted(plane: MatLike, by: Floats) -> MatLike:
    return cv2.warpAffine(plane, np.array([[1, 0, -by[0]], [0, 1, -by[1]]], np.float32), plane.shape[::-1])


def _mean_along(plane: Floats, half: Floats) -> MatLike:
    reach = math.ceil(float(np.abs(half).max()))
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    cv2.line(
        kernel, np.rint(reach - half).astype(int).tolist(), np.rint(reach + half).astype(int).tolist(), (1,)
    )
    return cv2.filter2D(plane, -1, kernel / kernel.sum())
