"""Sliding every face over a stretch of table at once, where cards have no outline to find."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.cards.geometry import Pose, moved
from vision.cards.matcher import Sighting
from vision.cards.scene import Scene
from vision.cards.sketch import CHANNELS, edges_of, weights
from vision.cards.templates import Templates, Views

SIDE = 10
WINDOW = SIDE + 2
# A place with fewer edges than this share of the plainest face's is not looked at.
LEAST_EDGES = 0.3
PEAK_SPACING = np.ones((7, 7), np.uint8)

Span = tuple[float, float]


class Sweep:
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

    def over(self, scene: Scene, frame: Pose, across: Span, down: Span, least: float) -> list[Sighting]:
        """Likely cards of the frame's size and direction, best first. Spans bound their centres, in cards."""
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
        if not busy.any():
            return []
        lines = np.ascontiguousarray(edges.transpose(1, 2, 0)).reshape(edges.shape[1], -1)
        windows = sliding_window_view(lines, (WINDOW, WINDOW * CHANNELS))[:, ::CHANNELS][busy]
        products = windows.reshape(len(windows), -1) @ self._filters
        scores, views = np.zeros((rows, columns), np.float32), np.zeros((rows, columns), np.intp)
        scores[busy] = products.max(axis=1) / np.sqrt((colour + strength)[busy])
        views[busy] = self._views[products.argmax(axis=1)]
        peaks = np.argwhere((scores >= cv2.dilate(scores, PEAK_SPACING)) & (scores > least))
        sightings = [
            Sighting(
                float(scores[y, x]),
                moved(middle, (x - (columns - 1) / 2) / SIDE, (y - (rows - 1) / 2) / SIDE),
                int(views[y, x]),
            )
            for y, x in peaks
        ]
        return sorted(sightings, key=lambda sighting: -sighting.score)
