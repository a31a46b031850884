"""Sliding every face over a stretch of table at once, where cards have no outline to find."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from vision.cards.geometry import Floats, Pose, moved
from vision.cards.matcher import Sighting
from vision.cards.scene import Scene
from vision.cards.sketch import CHANNELS, edges_of, weights
from vision.cards.templates import Templates, Views

SIDE = 10
WINDOW = SIDE + 2
# A place with fewer edges than this share of the plainest face's is not looked at.
LEAST_EDGES = 0.3
PEAK_SPACING = np.ones((7, 7), np.uint8)
# Plain cards side by side match all along, so to lie a whole card from where one is due costs this much.
OUT_OF_STEP = 0.25

Span = tuple[float, float]


def area_of_stretch(frame: Pose, across: Span, down: Span, more: float = 0) -> Pose:
    """A stretch as one large card, `more` cards wider and taller."""
    width, height = (abs(high - low) + more for low, high in (across, down))
    return moved(frame, sum(across) / 2, sum(down) / 2, width, height)


class Sweep:
    """Spans bound the centres of cards of a frame's size and direction, and are given in such cards."""

    def __init__(self, templates: Templates, views: Views) -> None:
        self._views = views
        weight = weights(SIDE)
        filters = templates.sketches(SIDE)[views].reshape(len(views), *weight.shape) * weight
        self._filters = np.ascontiguousarray(filters.transpose(2, 3, 1, 0).reshape(weight.size, len(views)))
        self._colour_weight, self._edge_weight = weight[0] ** 2, weight[-1] ** 2
        faces = [templates.faces[index] for index in set(views // 4)]
        colours = (edges_of(face.scene.square(face.pose, SIDE, 2))[:-1] * weight[:-1] for face in faces)
        plainest = min(((colour**2).sum() for colour in colours), default=np.inf)
        self._least_edges = LEAST_EDGES * float(plainest)

    def over(
        self, scene: Scene, frame: Pose, across: Span, down: Span, least: float, due: float | None = None
    ) -> list[Sighting]:
        """Likely cards, best first. `due` is how far across one is expected."""
        busy, scores = self._scores(scene, frame, across, down)
        if not scores.size:
            return []
        places = _places(busy, across, down)
        best, views = scores.max(axis=1), self._views[scores.argmax(axis=1)]
        worth = np.zeros(busy.shape, np.float32)
        worth[busy] = best if due is None else best - OUT_OF_STEP * np.abs(places[:, 0] - due)
        peaks = np.flatnonzero((worth >= cv2.dilate(worth, PEAK_SPACING))[busy] & (best > least))
        return [
            Sighting(float(best[peak]), moved(frame, *places[peak]), int(views[peak]))
            for peak in peaks[np.argsort(-worth[busy][peaks])]
        ]

    def each_view(self, scene: Scene, frame: Pose, across: Span, down: Span, most: int) -> list[Sighting]:
        """The likeliest few views, best first, each where it would lie."""
        busy, scores = self._scores(scene, frame, across, down)
        if not scores.size:
            return []
        best, places = scores.max(axis=0), _places(busy, across, down)[scores.argmax(axis=0)]
        return [
            Sighting(float(best[n]), moved(frame, *places[n]), int(self._views[n]))
            for n in np.argsort(-best)[:most]
        ]

    def _scores(
        self, scene: Scene, frame: Pose, across: Span, down: Span
    ) -> tuple[NDArray[np.bool_], Floats]:
        """Which places are worth a look, and for each of those how like it is to each view."""
        columns, rows = (round(abs(high - low) * SIDE) + 1 for low, high in (across, down))
        middle = moved(frame, sum(across) / 2, sum(down) / 2)
        edges = edges_of(scene.cut(middle, (SIDE, SIDE), (columns + WINDOW + 1, rows + WINDOW + 1)))
        squares = edges * edges
        colour, strength = (
            cv2.filter2D(plane, -1, weight, anchor=(0, 0))[:rows, :columns]
            for plane, weight in (
                (squares[:-1].sum(axis=0), self._colour_weight),
                (squares[-1], self._edge_weight),
            )
        )
        busy = colour > self._least_edges
        lines = np.ascontiguousarray(edges.transpose(1, 2, 0)).reshape(edges.shape[1], -1)
        windows = sliding_window_view(lines, (WINDOW, WINDOW * CHANNELS))[:, ::CHANNELS][busy]
        products = windows.reshape(-1, len(self._filters)) @ self._filters
        return busy, products / np.sqrt((colour + strength)[busy])[:, None]


def _places(busy: NDArray[np.bool_], across: Span, down: Span) -> NDArray[np.float64]:
    from_middle = (np.argwhere(busy) - (np.array(busy.shape) - 1) / 2)[:, ::-1] / SIDE
    return np.asarray(from_middle + np.array([sum(across), sum(down)]) / 2, np.float64)
