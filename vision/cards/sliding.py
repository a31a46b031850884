"""Propose cards that have no outline, by sliding coarse templates over a stretch of table.

Each window is scored by the normalised cross-correlation (ncc) of its gradients with each template's. A
`frame` is an affine pose of a square that has a card's area. Lengths are in that square's sides.
"""

import cmath
import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.cards.descriptors import PLANES, gradient_field, plane_weights, unit_rows
from vision.cards.geometry import Pose, moved, turned
from vision.cards.params import DESCRIPTOR, LOOKALIKE, MATCH, PROPOSAL
from vision.cards.pyramid import Pyramid
from vision.cards.templates import Candidate, TemplateId, Templates
from vision.imaging.arrays import Floats, Mask, floats
from vision.imaging.filters import averaged, square


class SlidingWindow:
    """A filter bank: cards of one `aspect` (width over height), each at `angles` even steps of a turn.

    A template that is nearly the same as an earlier one is left out, as the matcher chooses the face afresh.
    """

    def __init__(self, templates: Templates, ids: Sequence[TemplateId], aspect: float, angles: int) -> None:
        twin_ncc = LOOKALIKE.twin_ncc if angles <= 2 else LOOKALIKE.shifted_ncc
        self._ids = _without_twins(templates, ids, twin_ncc)
        self._side = side = DESCRIPTOR.coarse if angles <= 2 else DESCRIPTOR.coarsest
        self._peak_spacing = square(2 * int(side * PROPOSAL.same_place) + 1)
        width, height = math.sqrt(aspect), 1 / math.sqrt(aspect)
        ways = [cmath.rect(1, math.tau * n / angles) for n in range(angles)]
        self._rotations = [
            np.array([[w.real * width, -w.imag * height, 0], [w.imag * width, w.real * height, 0], [0, 0, 1]])
            for w in ways
        ]
        reach = np.abs(self._rotations)[:, :2, :2].sum(axis=2).max(axis=0)
        self._columns, self._rows = columns, rows = [int(side * each) + 2 for each in reach]
        y, x = np.mgrid[:rows, :columns]
        offsets = x - (columns - 1) / 2 + 1j * (y - (rows - 1) / 2)
        filters, masks, edges = [], [], [np.inf]
        for way, rotation in zip(ways, self._rotations, strict=True):
            own = offsets / way
            depth = np.minimum(side * width / 2 - abs(own.real), side * height / 2 - abs(own.imag))
            weights = plane_weights(depth, side)
            masks.append(weights[[0, -1]].transpose(1, 2, 0).ravel() ** 2)
            for pyramid, pose in map(templates.as_taught, self._ids):
                patch = pyramid.cut(pose @ np.linalg.inv(rotation), (side, side), (columns + 2, rows + 2))
                weighted = gradient_field(patch) * weights
                edges.append(float(np.square(weighted[:-1]).sum()))
                filters.append(
                    (unit_rows(weighted.reshape(1, -1)).reshape(weights.shape) * weights).transpose(1, 2, 0)
                )
        self._filters = np.ascontiguousarray(floats(filters).reshape(len(filters), rows * columns * PLANES).T)
        self._masks = floats(masks).T
        self._least_edges = PROPOSAL.least_edges * min(edges) / side**2

    def peaks(
        self, pyramid: Pyramid, frame: Pose, reach: tuple[float, float], pull: float = 0
    ) -> Iterator[Candidate]:
        """The local maxima, best first, for centres within `reach` of the frame's, across and down.

        Plain cards side by side match all along, so each card's length from the middle costs `pull` ncc.
        """
        busy, places, ncc = self._scores(pyramid, frame, reach)
        if not ncc.size:
            return
        best = ncc.max(axis=1)
        worth = best - pull * np.abs(places[:, 0])
        image = np.zeros(busy.shape, np.float32)
        image[busy] = worth
        is_peak = (image >= cv2.dilate(image, self._peak_spacing))[busy] & (best > MATCH.least_ncc)
        for n in sorted(is_peak.nonzero()[0], key=worth.item, reverse=True):
            yield self._candidate(frame, places[n], int(ncc[n].argmax()), best[n])

    def each(self, pyramid: Pyramid, frame: Pose, reach: tuple[float, float], top_k: int) -> list[Candidate]:
        """The best few filters, each at its own best place."""
        _, places, ncc = self._scores(pyramid, frame, reach)
        if not ncc.size:
            return []
        best, at = ncc.max(axis=0), ncc.argmax(axis=0)
        return [self._candidate(frame, places[at[n]], n, best[n]) for n in np.argsort(-best)[:top_k]]

    def _candidate(self, frame: Pose, place: Floats, index: int, ncc: float) -> Candidate:
        angle, template = divmod(index, len(self._ids))
        face, turns = self._ids[template]
        return Candidate(
            float(ncc), turned(moved(frame, *place.tolist()) @ self._rotations[angle], turns), face
        )

    def _scores(
        self, pyramid: Pyramid, frame: Pose, reach: tuple[float, float]
    ) -> tuple[Mask, Floats, Floats]:
        """Which windows have enough edges; their centres, (n, 2); and their ncc, (n, filters)."""
        side = self._side
        across, down = (int(side * each) for each in reach)
        size = 2 * across + self._columns + 2, 2 * down + self._rows + 2
        field = gradient_field(pyramid.cut(frame, (side, side), size))
        colour = np.einsum("cij,cij->ij", field[:-1], field[:-1])
        edges = averaged(colour, side - 2)[self._rows // 2 :, self._columns // 2 :]
        busy = edges[: 2 * down + 1, : 2 * across + 1] > self._least_edges
        if not busy.any():
            return busy, floats([]), floats([])
        products = self._windows(cv2.merge(list(field)), busy) @ self._filters
        lengths = np.sqrt(self._windows(cv2.merge([colour, field[-1] ** 2]), busy) @ self._masks)
        ncc = products.reshape(*lengths.shape, -1) / lengths[..., None]
        return busy, (np.transpose(busy.nonzero()[::-1]) - (across, down)) / side, ncc.reshape(products.shape)

    def _windows(self, image: MatLike, chosen: Mask) -> Floats:
        """The chosen windows of a (height, width, planes) image, one a row."""
        down, across, plane = image.strides
        shape = *chosen.shape, self._rows, self._columns * image.shape[2]
        windows = np.ndarray(shape, np.float32, image, strides=(down, across, down, plane))[chosen]
        return floats(windows.reshape(len(windows), -1))


def _without_twins(templates: Templates, ids: Sequence[TemplateId], twin_ncc: float) -> list[TemplateId]:
    descriptors = templates.descriptors(DESCRIPTOR.coarse)[[templates.row_of(each) for each in ids]]
    are_twins = descriptors @ descriptors.T > twin_ncc
    kept: list[int] = []
    for n in range(len(ids)):
        if not are_twins[n, kept].any():
            kept.append(n)
    return [ids[n] for n in kept]
