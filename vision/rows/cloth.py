"""Telling bare table from whatever might hide a card, on a cloth that was never taught."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.colour import OPPONENT
from vision.cards.geometry import Floats, Pose, corners_of, flattened, moved, size_of
from vision.cards.matcher import Match
from vision.cards.scene import Scene
from vision.cards.sweep import Span

CARD_PIXELS = 24
CELL = 4
WINDOW = 3
REGION = (3.5, 4.5)
TILES = (4, 2)
SAMPLES_A_TILE = 160
LOG = np.log(np.arange(256) + 4).astype(np.float32)
# Lightness, two hues, grain, coloured grain, sharpest edge: the least difference in each that means anything.
LEAST_SPREAD = np.array([0.3, 0.02, 0.025, 0.25, 0.3, 0.3], np.float32)
FOREIGN = 2.0
AGREEING_TILES = 3


class Cloth:
    """The table is whatever looks alike in several places around the row. An arm is only in one."""

    def __init__(self, scene: Scene, row: Sequence[Match], cards: Sequence[Match]) -> None:
        self._scene = scene
        first, last = (flattened(card.pose)[:2, 2] for card in (row[0], row[-1]))
        middle = flattened(row[len(row) // 2].pose)
        unit = float(np.sqrt(np.prod(size_of(middle))))
        along = last - first if len(row) > 1 else middle[:2, 0]
        length = float(np.hypot(*along))
        (cos, sin), (x, y) = along / length * unit, (first + last) / 2
        frame = np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])
        cells = CARD_PIXELS // CELL
        columns, rows = round((length / unit + 2 * REGION[0]) * cells), round(2 * REGION[1] * cells)
        self.patch = patch = scene.cut(frame, (CARD_PIXELS, CARD_PIXELS), (columns * CELL, rows * CELL))
        self._to_cells = np.array(
            [[cells, 0, (columns - 1) / 2], [0, cells, (rows - 1) / 2], [0, 0, 1]]
        ) @ np.linalg.inv(frame)
        self._looks = _looks(patch, (columns, rows))
        picture = np.array(
            [[0, 0], [scene.width, 0], [scene.width, scene.height], [0, scene.height]], np.float32
        )
        free = np.zeros((rows, columns), np.uint8)
        self._fill(free, picture, 1)
        for card in cards:
            self._fill(free, corners_of(moved(card.pose, 0, 0, 1.04, 1.04)), 0)
        self._free = cv2.erode(free, np.ones((WINDOW, WINDOW), np.uint8)).astype(bool)
        self._looks /= self._spread()
        self._tiles = self._samples()

    def covered(self, frame: Pose, across: Span, down: Span) -> float:
        """The share of a stretch, given in cards, that does not look like the table."""
        area = moved(
            frame, sum(across) / 2, sum(down) / 2, abs(across[1] - across[0]), abs(down[1] - down[0])
        )
        mask = np.zeros(self._free.shape, np.uint8)
        self._fill(mask, corners_of(area), 1)
        looks = self._looks[mask.astype(bool) & self._free]
        return float((self.strangeness(looks) > FOREIGN).mean()) if len(looks) else 0.0

    def strangeness(self, looks: Floats) -> Floats:
        if not len(self._tiles):
            return np.full(len(looks), np.inf, np.float32)
        nearest = [((tile**2).sum(axis=1)[:, None] - 2 * tile @ looks.T).min(axis=0) for tile in self._tiles]
        agreed = np.sort(nearest, axis=0)[min(AGREEING_TILES, len(nearest)) - 1]
        return np.asarray(np.sqrt(np.maximum(agreed + (looks**2).sum(axis=1), 0)), np.float32)

    def _fill(self, mask: NDArray[np.uint8], corners: Floats, value: int) -> None:
        cells = cv2.perspectiveTransform(corners[None], self._to_cells)
        cv2.fillConvexPoly(mask, np.rint(cells * 16).astype(np.int32), (value,), shift=4)

    def _spread(self) -> Floats:
        both = self._free[WINDOW:] & self._free[:-WINDOW]
        steps = np.abs(self._looks[WINDOW:] - self._looks[:-WINDOW])[both][::3]
        return np.asarray(
            np.maximum(0.6 * np.median(steps, axis=0), LEAST_SPREAD) if len(steps) else LEAST_SPREAD
        )

    def _samples(self) -> list[Floats]:
        tiles = []
        for looks, free in zip(
            *(np.array_split(each, TILES[1]) for each in (self._looks, self._free)), strict=True
        ):
            for tile, usable in zip(
                *(np.array_split(each, TILES[0], axis=1) for each in (looks, free)), strict=True
            ):
                if count := int(usable.sum()):
                    tiles.append(
                        tile[usable][np.linspace(0, count - 1, min(count, SAMPLES_A_TILE)).astype(int)]
                    )
        return tiles


def _looks(patch: NDArray[np.uint8], cells: tuple[int, int]) -> Floats:
    colour = cv2.transform(cv2.LUT(patch, LOG), OPPONENT)
    fine = cv2.absdiff(colour, cv2.blur(colour, (3, 3)))
    mean = cv2.blur(cv2.resize(colour, cells, interpolation=cv2.INTER_AREA), (WINDOW, WINDOW))
    grain = cv2.resize(fine, cells, interpolation=cv2.INTER_AREA)
    usual = cv2.blur(grain, (WINDOW, WINDOW))
    sharpest = cv2.dilate(grain.sum(axis=2), np.ones((WINDOW, WINDOW), np.uint8))
    textures = np.log(np.dstack([usual[..., 0], usual[..., 1] + usual[..., 2], sharpest]) + 0.006)
    return np.asarray(np.dstack([mean, textures]), np.float32)
