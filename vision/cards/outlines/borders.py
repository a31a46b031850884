"""Score how plainly a card's border shows along a line, and snap shapes onto their borders.

Colour gradients are whitened by the table's own grain and kept as a structure tensor, from which the
gradient across any line follows. A shape's quality runs from 0 to 1.
"""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.cards.geometry import UNIT_CARD, Quad, from_top_left
from vision.cards.outlines.contours import distinct
from vision.cards.params import BORDER, CONTOUR, OUTLINE, PHOTOMETRY
from vision.imaging.arrays import Floats
from vision.imaging.colour import log_colour
from vision.imaging.filters import gradients, square
from vision.pictures import Picture

# A matrix for `cv2.transform` that sums three channels.
TOTAL = np.ones((1, 3), np.float32)
NEXT = [1, 2, 3, 0]  # Indexes each corner's clockwise neighbour.
SAMPLES, REACH = BORDER.samples, BORDER.reach
# A side is sampled on a grid: `OFFSETS` pixels outwards, at shares `ALONG` its length.
OFFSETS = np.linspace(-REACH, REACH, 4 * REACH + 1, dtype=np.float32)
ALONG = np.linspace(BORDER.corner, 1 - BORDER.corner, SAMPLES, dtype=np.float32)
# Every straight line through that grid. A product with `_LINE_MEANS` averages the samples along each.
_START, _END = (index.ravel() for index in np.indices((len(OFFSETS), len(OFFSETS))))
_LINES = np.rint(_START[:, None] + (_END - _START)[:, None] * ALONG).astype(int)
_LINE_MEANS = np.equal.outer(np.arange(len(OFFSETS)), _LINES.T).reshape(-1, len(_LINES)) / np.float32(SAMPLES)
# Each sample's coefficients for a side's first corner, its direction and its normal.
_SIDE_GRID = np.array(np.broadcast_arrays(1, ALONG, OFFSETS[:, None]), np.float32).reshape(3, -1)
# A white border has two edges. Samples count by how near they are to the local maximum in this window.
CREST = np.ones((2 * REACH + 1, 1), np.uint8)
# Pixels past a corner at which a side should have ended.
BEYOND_CORNER = np.arange(REACH + 2, 3 * REACH + 1, dtype=np.float32)
BATCH = 64  # Shapes that are snapped at once, which bounds the memory.


class Borders:
    """A picture's colour gradients, scaled so that the table's grain is 1 in every direction of colour.

    Wood varies much in lightness and little in hue, so a brown card of another hue still stands out.
    """

    def __init__(self, picture: Picture) -> None:
        self.colour = np.asarray(
            cv2.GaussianBlur(log_colour(picture), (0, 0), PHOTOMETRY.noise_blur), np.float32
        )
        dx, dy = gradients(self.colour)
        whiten = whitening(np.array([dx[::5, ::5], dy[::5, ::5]]), BORDER.grain)
        x, y = cv2.transform(dx, whiten), cv2.transform(dy, whiten)
        xx, xy, yy = (cv2.transform(np.multiply(a, b), TOTAL) for a, b in ((x, x), (x, y), (y, y)))
        self.strength = np.sqrt(np.add(xx, yy))
        upright, level = (
            np.minimum(_long_edges(d, axis), (3 * BORDER.half_border) ** 2) for axis, d in enumerate((dx, dy))
        )
        faint = self.strength < 2 * BORDER.half_border
        self._tensor = cv2.merge([np.maximum(xx, upright * faint) - np.maximum(yy, level * faint), xy])
        """The part of the structure tensor that has a direction: xx less yy, and xy."""

    def masks(self) -> Iterator[MatLike]:
        """The gradient's strength cut at several thresholds, with small breaks closed."""
        for times in BORDER.faintest * (3 / 2) ** np.arange(5):
            edges = (self.strength > times * BORDER.half_border).astype(np.uint8)
            yield cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))

    def between_segments(self) -> Iterator[Quad]:
        """Shapes between two facing straight edges, for when the other two are lost in the grain."""
        for axis, normal in enumerate(np.eye(2, dtype=np.float32)):
            ends = _segments(
                _across(self._tensor, *normal) > (BORDER.faintest * BORDER.half_border) ** 2, axis
            )
            lengths = np.hypot(*(ends[:, 1] - ends[:, 0]).T)[:, None]
            steps = ends[None] - ends[:, None]
            apart = steps[..., axis].mean(axis=2) / lengths
            aligned = np.abs(steps[..., 1 - axis]).max(axis=2) < OUTLINE.touching * lengths
            for first, second in np.argwhere(aligned & (apart > 1 / 2) & (apart < 2)):
                yield from_top_left(np.concatenate([ends[first], ends[second, ::-1]]))

    def snapped(self, quads: Quad) -> tuple[Quad, Floats]:
        """Each side of each shape moved onto the edge that runs nearest to it, and each shape's quality."""
        batches = [self._snapped(quads[first : first + BATCH]) for first in range(0, len(quads), BATCH)]
        corners, quality = zip(*batches or [(quads, np.empty(0, np.float32))], strict=True)
        return np.concatenate(corners), np.concatenate(quality)

    def _snapped(self, corners: Quad) -> tuple[Quad, Floats]:
        """Choose the best line near each side, and intersect them. The faintest side is half the quality."""
        sides = corners[:, NEXT] - corners
        normals = sides[..., ::-1] * np.array([1, -1], np.float32) / np.linalg.norm(sides, axis=2)[..., None]
        across = self._across_at(np.stack([corners, sides, normals], axis=3) @ _SIDE_GRID, normals)
        across = across.reshape(-1, len(OFFSETS), SAMPLES)
        crests = cv2.dilate(
            np.pad(across, ((0, 0), (0, len(CREST) // 2), (0, 0))).reshape(-1, SAMPLES), CREST
        )
        shown = _shown(across)
        on_crest = shown * np.sqrt(
            across / (crests.reshape(len(across), -1, SAMPLES)[:, : len(OFFSETS)] + 1e-6)
        )
        lines = on_crest.reshape(len(across), -1) @ _LINE_MEANS
        best = (lines + BORDER.outward * (OFFSETS[_START] + OFFSETS[_END]) / 2).argmax(axis=1)
        seen = np.take_along_axis(shown, _LINES[best, None], axis=1).reshape(-1, 4, SAMPLES).mean(axis=2)
        starts = corners + OFFSETS[_START[best]].reshape(-1, 4, 1) * normals
        ways = corners[:, NEXT] + OFFSETS[_END[best]].reshape(-1, 4, 1) * normals - starts
        reach = _cross(starts[:, NEXT] - starts, ways[:, NEXT]) / _cross(ways, ways[:, NEXT])
        snapped = (starts + reach[..., None] * ways)[:, [3, 0, 1, 2]]
        quality = (seen.min(axis=1) + seen.mean(axis=1)) / 2
        return snapped, quality - BORDER.overrun_cost * self._overrun(snapped, normals)

    def rectangles(self, width: float, height: float, angle: float) -> Quad:
        """Places where a card of this size would have most of its border, though no contour closes."""
        halved = cv2.resize(self._tensor, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        shown = [cv2.convertScaleAbs(_shown(_across(halved, *way)), alpha=255) for way in _axes(angle)]
        turns = np.linspace(-BORDER.slid_turn, BORDER.slid_turn, 5)
        slid = [_slide(shown, width / 2, height / 2, angle + math.radians(turn)) for turn in turns]
        quads, scores = (np.concatenate(each) for each in zip(*slid, strict=True))
        quads = 2 * quads[np.argsort(-scores, kind="stable")[: BORDER.most_slid * len(turns)]] + 0.5
        quads = quads[((quads >= 0) & (quads < self.strength.shape[::-1])).all(axis=(1, 2))]
        return np.asarray(quads[distinct(quads, OUTLINE.touching * width)][: BORDER.most_slid], np.float32)

    def _across_at(self, points: Floats, normals: Floats) -> Floats:
        """The squared gradient across each side, at `points` of shape (shapes, 4, x and y, samples)."""
        x, y = (points[:, :, axis].reshape(-1, points.shape[-1]) for axis in range(2))
        normals = normals.reshape(-1, 2)
        return _across(cv2.remap(self._tensor, x, y, cv2.INTER_LINEAR), normals[:, :1], normals[:, 1:])

    def _overrun(self, corners: Quad, normals: Floats) -> Floats:
        """From 0 to 1: how plainly two opposite sides run on past their corners, as a card's never do."""
        beyond = (normals[..., ::-1] * np.array([-1, 1], np.float32))[..., None] * BEYOND_CORNER
        points = np.concatenate([corners[..., None] - beyond, corners[:, NEXT, :, None] + beyond], axis=3)
        shown = _shown(self._across_at(points, normals)).reshape(len(corners), 4, 2, -1).mean(axis=3)
        return np.asarray(np.minimum(shown[..., 0], shown[:, [2, 3, 0, 1], 1]).max(axis=1), np.float32)


def whitening(colours: MatLike, limits: tuple[float, float]) -> Floats:
    """The colour matrix that gives a spread of 1 to the smaller of some differences in colour."""
    samples = np.asarray(colours, np.float32).reshape(-1, 3)
    lengths = np.linalg.norm(samples, axis=1)
    grain = samples[lengths <= np.quantile(lengths, BORDER.quiet_share)]
    variances, axes = np.linalg.eigh(grain.T @ grain / len(grain))
    return np.asarray((axes / np.clip(np.sqrt(np.maximum(variances, 0)), *limits)).T, np.float32)


def _long_edges(gradient: MatLike, axis: int) -> MatLike:
    """The squared gradient along an axis, in grains, once it is averaged along the other axis."""
    length = round(4 * BORDER.long_blur + 1)
    averaged = cv2.GaussianBlur(gradient, (length, 1) if axis else (1, length), BORDER.long_blur)
    return cv2.transform(
        np.square(
            cv2.transform(averaged, whitening(averaged[::5, ::5], (BORDER.long_grain, BORDER.grain[1])))
        ),
        TOTAL,
    )


def _segments(mask: NDArray[np.bool_], axis: int) -> Floats:
    """The two ends of each long run in a mask that lies across an axis."""
    along = np.ones((1, 3 * REACH) if axis else (3 * REACH, 1), np.uint8)
    closed = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, along)
    contours, _ = cv2.findContours(
        cv2.morphologyEx(closed, cv2.MORPH_OPEN, along), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE
    )
    segments = []
    for contour in sorted(contours, key=len, reverse=True)[: BORDER.most_segments]:
        left, top, width, height = cv2.boundingRect(contour)
        first, length = (left, width - 1) if axis else (top, height - 1)
        if length >= CONTOUR.shortest_side * 2:
            way, middle = cv2.fitLine(contour, cv2.DIST_L2, 0, 0, 0).reshape(2, 2)
            if abs(way[1 - axis]) > 0.5:
                steps = (np.array([[first], [first + length]]) - middle[1 - axis]) / way[1 - axis]
                segments.append(middle + steps * way)
    return np.array(segments, np.float32).reshape(-1, 2, 2)


def _across(tensor: MatLike, x: Floats, y: Floats) -> Floats:
    """The squared gradient along a normal, less what runs the other way: specks and corners count little."""
    across = tensor[..., 0] * (x * x - y * y) + tensor[..., 1] * (4 * x * y)
    return np.asarray(np.maximum(across, 0), np.float32)


def _shown(across: Floats) -> Floats:
    """A squared gradient as a score from 0 to 1, which levels off so that no one bold edge dominates."""
    return np.asarray(across / (across + BORDER.half_border**2), np.float32)


def _cross(first: Floats, second: Floats) -> Floats:
    return np.asarray(first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0], np.float32)


def _axes(angle: float) -> Floats:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, sin], [-sin, cos]], np.float32)


def _slide(shown: Sequence[MatLike], width: float, height: float, angle: float) -> tuple[Quad, Floats]:
    """The best places for a rectangle and their scores, by box filters along its four sides.

    `shown` has two images of edge scores, 0 to 255: for the upright sides, and for the level ones.
    """
    axes = _axes(angle)
    extent = np.array(shown[0].shape[::-1], np.float32)
    size = np.ceil(np.abs(axes) @ extent).astype(int).tolist()
    origin = (extent - size @ axes) / 2
    to_picture, sides = np.column_stack([*axes, origin]), []
    for axis, (apart, length) in enumerate(((width, height), (height, width))):
        turned = cv2.warpAffine(shown[axis], to_picture, size, flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP)
        along, step = 2 * round((0.5 - BORDER.corner) * length) + 1, round(apart / 2)
        side = cv2.blur(turned, (along, 1) if axis else (1, along))
        sides += [np.roll(side, by, 1 - axis) for by in (step, step - round(apart))]
    stacked = np.array(sides)
    score = stacked.sum(axis=0, dtype=np.uint16) + 4 * stacked.min(axis=0).astype(np.uint16)
    # The mean of the four sides and the faintest side weigh the same. A peak needs a quarter of full marks.
    peaks = (score >= cv2.dilate(score, square(3 * REACH))) & (score > 2 * 255)
    y, x = np.divmod(np.flatnonzero(peaks), size[0])
    quads = (np.column_stack([x, y])[:, None] + UNIT_CARD * (width, height)) @ axes + origin
    return quads.astype(np.float32), score[y, x].astype(np.float32)
