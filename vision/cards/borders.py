"""How plainly a card's border shows along a line, measured against the table's own grain."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.cards.colour import log_colour
from vision.cards.geometry import Floats, Quad
from vision.pictures import Picture

# The least grain assumed, in log colour a pixel, and the most: a bold cloth must not hide the cards.
FINEST_GRAIN = 0.004
COARSEST_GRAIN = 0.03
# An edge this many times the grain counts as half a border.
HALF_BORDER = 3.5
SAMPLES = 32
REACH = 2.5
OFFSETS = np.arange(-REACH, REACH + 0.01, 0.25, dtype=np.float32)
# Rounded corners are left out.
ALONG = np.linspace(0.08, 0.92, SAMPLES, dtype=np.float32)
_START, _END = (index.ravel() for index in np.indices((len(OFFSETS), len(OFFSETS))))
_LINES = np.rint(_START[:, None] + (_END - _START)[:, None] * ALONG).astype(int)
SLIDING_ANGLES = (-12, -9, -6, -3, 0, 3, 6, 9, 12)
SLIDING_PEAKS = 150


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
        whiten = _whitening(np.concatenate([d[::5, ::5].reshape(-1, 3) for d in (dx, dy)]))
        dx, dy = cv2.transform(dx, whiten), cv2.transform(dy, whiten)
        total = np.ones((1, 3), np.float32)
        self._tensor = cv2.merge([cv2.transform(a * b, total) for a, b in ((dx, dx), (dx, dy), (dy, dy))])

    def masks(self) -> Iterator[MatLike]:
        """Edges at several strengths, with small breaks closed."""
        strength = np.sqrt(self._tensor[..., 0] + self._tensor[..., 2])
        for times in (0.8, 1.1, 1.6, 2.4, 4.0):
            edges = (strength > times * HALF_BORDER).astype(np.uint8)
            yield cv2.erode(cv2.dilate(edges, np.ones((3, 3), np.uint8)), np.ones((3, 3), np.uint8))

    def snapped(self, corners: Quad) -> Candidate:
        """Each side moved onto the edge that runs nearest to it."""
        starts, ends = corners, corners[[1, 2, 3, 0]]
        sides = ends - starts
        normals = sides[:, ::-1] * np.array([1, -1], np.float32) / np.hypot(*sides.T)[:, None]
        along = starts[:, None] + ALONG[:, None] * sides[:, None]
        points = along[:, :, None] + OFFSETS[:, None] * normals[:, None, None]
        tensor = cv2.remap(self._tensor, points.reshape(4 * SAMPLES, -1, 2), None, cv2.INTER_LINEAR)  # type: ignore[call-overload]
        across = _across(
            tensor.reshape(4, SAMPLES, -1, 3), normals[:, 0, None, None], normals[:, 1, None, None]
        )
        lines = np.sqrt(np.sqrt(across))[:, np.arange(SAMPLES), _LINES]
        best = lines.mean(axis=2).argmax(axis=1)
        shown = _shown(lines[np.arange(4), best] ** 4).mean(axis=1)
        starts, ends = (
            starts + OFFSETS[_START[best], None] * normals,
            ends + OFFSETS[_END[best], None] * normals,
        )
        edges = np.cross(np.c_[starts, np.ones(4)], np.c_[ends, np.ones(4)])
        meetings = np.cross(np.roll(edges, 1, axis=0), edges)
        return Candidate(
            (meetings[:, :2] / meetings[:, 2:]).astype(np.float32), float(shown.min() + shown.mean()) / 2
        )

    def rectangles(self, width: float, height: float, angle: float, least: float) -> Iterator[Quad]:
        """Places where a card of this size would have most of its border, though no contour closes."""
        rows, columns = self._tensor.shape[:2]
        found = []
        for degrees in SLIDING_ANGLES:
            cos, sin = math.cos(angle + math.radians(degrees)), math.sin(angle + math.radians(degrees))
            axes = np.array([[cos, sin], [-sin, cos]], np.float32)
            sides = []
            for normal, along, reach, length in ((*axes, width, height), (*axes[::-1], height, width)):
                shown = _mean_along(_shown(_across(self._tensor[::2, ::2], *normal)), along * length * 0.21)
                sides += [_shifted(shown, sign * normal * reach / 4) for sign in (1, -1)]
            score = (np.minimum.reduce(sides) + np.mean(sides, axis=0)) / 2
            peaks = (score >= cv2.dilate(score, np.ones((7, 7), np.uint8))) & (score > least)
            box = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32) * (width / 2, height / 2) @ axes
            found += [(score[y, x], (box + (2 * x, 2 * y)).astype(np.float32)) for y, x in np.argwhere(peaks)]
        kept: list[Quad] = []
        for _, quad in sorted(found, key=lambda peak: -peak[0])[: SLIDING_PEAKS * len(SLIDING_ANGLES)]:
            inside = (quad >= 0).all() and (quad < (columns, rows)).all()
            if inside and not (kept and np.abs(np.array(kept) - quad).max(axis=(1, 2)).min() < 0.12 * width):
                kept.append(quad)
        return iter(kept[:SLIDING_PEAKS])


def _whitening(gradients: Floats) -> Floats:
    lengths = np.linalg.norm(gradients, axis=1)
    grain = gradients[lengths <= np.percentile(lengths, 88)]
    variances, axes = np.linalg.eigh(grain.T @ grain / len(grain))
    spread = np.clip(np.sqrt(np.maximum(variances, 0)), FINEST_GRAIN, COARSEST_GRAIN)
    return np.asarray((axes / spread).T, np.float32)


def _across(tensor: MatLike, x: Floats, y: Floats) -> Floats:
    """The squared gradient along a normal, less what runs the other way: specks and corners count little."""
    normal = tensor[..., 0] * (x * x) + tensor[..., 1] * (2 * x * y) + tensor[..., 2] * (y * y)
    return np.asarray(np.maximum(2 * normal - tensor[..., 0] - tensor[..., 2], 0), np.float32)


def _shown(across: Floats) -> Floats:
    return np.asarray(across / (across + HALF_BORDER**2), np.float32)


def _shifted(plane: MatLike, by: Floats) -> MatLike:
    shift = np.array([[1, 0, -by[0]], [0, 1, -by[1]]], np.float32)
    return cv2.warpAffine(plane, shift, plane.shape[::-1])


def _mean_along(plane: Floats, half: Floats) -> MatLike:
    reach = math.ceil(float(np.abs(half).max()))
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    cv2.line(
        kernel, np.rint(reach - half).astype(int).tolist(), np.rint(reach + half).astype(int).tolist(), (1,)
    )
    return cv2.filter2D(plane, -1, kernel / kernel.sum())
