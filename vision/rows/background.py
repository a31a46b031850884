"""Tell bare table from whatever lies on it, on a cloth that was never taught.

The picture is cut into cells, each described by the colour and grain around it. The table is whatever looks
alike in many tiles of the picture (a nearest-neighbour test), and an arm is only in a few. A patch of sheen
is also only in a few, but it has no edge and no hue of its own.

A cell's *strangeness* is its distance from the table in *spreads*: each feature is divided by the least
difference in it that means anything.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.geometry import Pose, corners_of, moved, shifted
from vision.cards.pyramid import Pyramid
from vision.imaging.arrays import Bytes, Floats, Mask, floats, uint8s
from vision.imaging.colour import OPPONENT
from vision.imaging.filters import averaged, square
from vision.imaging.geometry import shrunk
from vision.readings import Point
from vision.rows.edition import FoundCard
from vision.rows.params import BACKGROUND
from vision.tracking.change import grown, share_inside

CELLS = BACKGROUND.cells
_CELL = 4  # pixels of the resampled picture
_WINDOW = square(3)
_INLAND = np.s_[2:-2, 2:-2]
_LOG = floats(np.log(np.arange(256) + 4))  # A low floor keeps the hue of a dark table.


class CellGrid:
    """Square cells over a picture, `CELLS` to a card's side."""

    def __init__(self, pyramid: Pyramid, card: float) -> None:
        self.cell = card / CELLS
        self.shape = max(int(pyramid.height / self.cell), 1), max(int(pyramid.width / self.cell), 1)
        self.to_picture: Pose = shifted(np.diag([self.cell, self.cell, 1]), (self.cell / 2, self.cell / 2))

    def mask(self, areas: Iterable[Pose]) -> Mask:
        mask = np.zeros(self.shape, np.uint8)
        quads = floats([corners_of(area) for area in areas]).reshape(-1, 4, 2)
        for quad in ((quads - self.to_picture[:2, 2]) * (16 / self.cell)).astype(np.int32):
            cv2.fillConvexPoly(mask, quad, (1,), shift=4)
        return mask.view(bool)

    def share(self, cells: Mask, area: Pose) -> float:
        """The share of an area's cells that are set."""
        return share_inside(cells, (corners_of(area) - self.to_picture[:2, 2]) / self.cell + 0.5, 1)

    def at(self, values: Floats | Mask, pixel: Floats) -> float:
        """The value of the cell that is nearest to a pixel."""
        column, row = ((pixel - self.to_picture[:2, 2]) / self.cell).tolist()
        return float(
            values[min(max(round(row), 0), self.shape[0] - 1), min(max(round(column), 0), self.shape[1] - 1)]
        )

    def resampled(self, cells: Mask, cell: int) -> Mask:
        """A mask of other cells, which are `cell` pixels wide and begin at the picture's corner."""
        to_theirs = self.to_picture[:2] / cell - [[0, 0, 0.5], [0, 0, 0.5]]
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        return uint8s(cv2.warpAffine(uint8s(cells), to_theirs, self.shape[::-1], flags=flags)).view(bool)

    def pixel(self, column: float, row: float) -> Floats:
        return np.asarray(self.to_picture[:2] @ (column, row, 1))


@dataclass(frozen=True)
class Occluder:
    """Something unknown on the table. Its `length` is in cards. It may run out of the picture."""

    length: float
    runs_out: bool


class Foreground:
    """The cells where something lies that is neither table nor a known card."""

    def __init__(self, grid: CellGrid, cells: Mask, free: Mask) -> None:
        self.grid, self.cells, self._free = grid, cells, free

    def covered(self, area: Pose) -> float:
        """The share of the table in an area on which something lies. Known cards do not count."""
        cells = self.cells[self.grid.mask([area]) & self._free]
        return float(cells.mean()) if len(cells) else 0.0

    def fullest(self, areas: Iterable[Pose]) -> tuple[float, Floats]:
        """The most covered square of a card's size with its centre in the areas: its share and its pixel."""
        shares = averaged(floats(self.cells), CELLS - 1) * self.grid.mask(areas)
        _, share, _, (column, row) = cv2.minMaxLoc(shares)
        return share, self.grid.pixel(column, row)

    def running_out(self, through: Mask) -> Mask:
        """The cells of whatever runs out of the picture `through` some cells.

        An opening first cuts thin links, such as a stripe of the cloth that leads from a card to the edge.
        """
        solid = uint8s(cv2.morphologyEx(uint8s(self.cells), cv2.MORPH_OPEN, _WINDOW))
        labels = np.asarray(cv2.connectedComponents(solid)[1], np.intp)
        verge = solid.view(bool) & through
        verge[_INLAND] = False
        return np.isin(labels, labels[verge])

    def occluder_in(self, area: Pose) -> Occluder | None:
        """The one that covers most of an area."""
        under = self.grid.mask([area]) & self.cells
        if not under.any():
            return None
        labels = np.asarray(cv2.connectedComponents(uint8s(self.cells))[1], np.intp)
        own = labels == np.bincount(labels[under]).argmax()
        length = max(cv2.minAreaRect(floats(np.argwhere(own)))[1]) / CELLS
        return Occluder(length, runs_out=bool(own.sum() > own[_INLAND].sum()))


class BackgroundModel:
    """Learnt from one picture, outside the cards known so far. `card` is a card's side in pixels."""

    def __init__(self, pyramid: Pyramid, card: float, cards: Sequence[FoundCard]) -> None:
        self.grid = CellGrid(pyramid, card)
        rows, columns = self.grid.shape
        self._raw = raw = self._described(pyramid, 0, 0, columns, rows)
        some = raw[::3, ::3].reshape(-1, raw.shape[-1])
        self._usual = np.median(some, axis=0)
        # Colour is turned so that its second axis is the table's own saturation.
        red, blue = self._usual[1:3].tolist()
        angle, self._to_spreads = math.atan2(blue, red), np.eye(raw.shape[-1], dtype=np.float32)
        self._to_spreads[1:3, 1:3] = (math.cos(angle), -math.sin(angle)), (math.sin(angle), math.cos(angle))
        steps = np.abs((some - np.roll(raw[::3, ::3], 1, axis=0).reshape(some.shape)) @ self._to_spreads)
        saturation = BACKGROUND.hue + BACKGROUND.saturation * math.hypot(red, blue)
        least = [BACKGROUND.lightness, saturation, BACKGROUND.hue, *[BACKGROUND.grain] * 4]
        self._to_spreads /= np.maximum(BACKGROUND.spread * np.median(steps, axis=0), least)
        self._samples = self._sampled(self._free_of(cards))
        self._strangeness = self._distances(raw)
        self.is_coloured = self._coloured()
        """The cells of a hue that no light gives the table."""
        self.has_been_bare = ~grown(self.foreground(cards).cells, 1)
        """An arm comes in where the table has been bare. A box at the picture's edge was always there."""

    @property
    def sharpness(self) -> Floats:
        """The sharpest edge around each cell, as the natural log of its ratio to the table's."""
        return floats(self._raw[..., -1] - self._usual[-1])

    def foreground(self, cards: Iterable[FoundCard]) -> Foreground:
        """Hysteresis: seed at very strange cells that light cannot explain, and grow into milder ones."""
        free, sharpness = self._free_of(cards), self.sharpness
        stands_out = (sharpness > BACKGROUND.sharper) | (sharpness < -1) | self.is_coloured
        certain = uint8s(free & stands_out & (self._strangeness > BACKGROUND.strange))
        cells: Bytes = uint8s(cv2.morphologyEx(certain, cv2.MORPH_OPEN, square(2)))
        odd = uint8s(free & (self._strangeness > BACKGROUND.odd))
        for _ in range(CELLS * 3 // 2 if cells.any() else 0):
            cells = uint8s(cv2.dilate(cells, _WINDOW)) & odd
        return Foreground(
            self.grid, uint8s(cv2.morphologyEx(cells, cv2.MORPH_CLOSE, _WINDOW)).view(bool), free
        )

    def shift(self, by: Point) -> None:
        self.grid.to_picture = shifted(self.grid.to_picture, by)

    def update(self, pyramid: Pyramid, cells: Mask, steady: Mask) -> Mask:
        """Look at some cells again, and give those that now look different.

        The `steady` table around them shows how the light has changed.
        """
        altered = np.zeros_like(cells)
        around = uint8s(grown(cells, CELLS // 2))
        for left, top, width, height, _ in np.asarray(cv2.connectedComponentsWithStats(around)[2])[
            1:
        ].tolist():
            part = np.s_[top : top + height, left : left + width]
            raw, own = self._described(pyramid, left, top, width, height), cells[part]
            bare = steady[part] & ~own & (self._strangeness[part] < BACKGROUND.odd)
            if bare.any():
                raw -= np.median((raw - self._raw[part])[bare], axis=0)
            change = (raw[own] - self._raw[part][own]) @ self._to_spreads
            altered[part][own] |= np.square(change).sum(axis=1) > BACKGROUND.strange**2
            self._raw[part][own] = raw[own]
            self._strangeness[part][own] = self._distances(raw[own])
        self.has_been_bare |= altered & (self._strangeness < BACKGROUND.odd)
        self.is_coloured = self._coloured()
        return altered

    def _coloured(self) -> Mask:
        """Sheen and shade only take the table's hue towards grey, or make it stronger."""
        table = complex(*self._usual[1:3])
        hues = self._raw[..., 1] + 1j * self._raw[..., 2]
        kept = np.clip((hues * table.conjugate()).real / (abs(table) ** 2 + 1e-9), 0, 2)
        is_rare = self._strangeness > 2 * BACKGROUND.strange  # A cloth's own spots are coloured too.
        return np.asarray(is_rare & (np.abs(hues - kept * table) > BACKGROUND.other_hue))

    def _free_of(self, cards: Iterable[FoundCard]) -> Mask:
        poses = (card.match.pose for card in cards if not card.is_remembered)
        return ~grown(self.grid.mask(poses), 1)

    def _described(self, pyramid: Pyramid, left: int, top: int, width: int, height: int) -> Floats:
        """(height, width, 7): colour, and the logs of grain across and down, coloured grain and its peak."""
        middle = moved(self.grid.to_picture, left + (width - 1) / 2, top + (height - 1) / 2)
        patch = pyramid.cut(middle, (_CELL, _CELL), (width * _CELL, height * _CELL))
        colour = floats(cv2.transform(cv2.LUT(patch, _LOG), OPPONENT))
        across, down = (
            shrunk(floats(cv2.absdiff(colour, cv2.blur(colour, size))), _CELL) for size in ((3, 1), (1, 3))
        )
        hues = (across[..., 1] + across[..., 2] + down[..., 1] + down[..., 2]) / 2
        grains = averaged(np.dstack([across[..., 0], down[..., 0], hues]), 3)
        peak = floats(cv2.dilate(across[..., 0] + down[..., 0] + hues, _WINDOW))
        textures = np.log(np.dstack([grains, peak]) + BACKGROUND.finest)
        return np.dstack([averaged(shrunk(colour, _CELL), 3), textures])

    def _sampled(self, free: Mask) -> Floats:
        """(samples, tiles, 8): rows that give a squared distance, less a constant, by one matrix product."""
        # The usual cells need no samples, so a cloth's rarer patterns get them all.
        unusual = free & (np.square((self._raw - self._usual) @ self._to_spreads).sum(axis=2) > 1)
        rows, columns = np.nonzero(unusual)
        tiles = (
            rows * BACKGROUND.tiles // free.shape[0] * BACKGROUND.tiles
            + columns * BACKGROUND.tiles // free.shape[1]
        )
        order, counts = np.argsort(tiles, kind="stable"), np.unique(tiles, return_counts=True)[1]
        # Sampling in steps of the golden ratio cannot alias with a pattern of the cloth.
        shares = np.arange(BACKGROUND.samples)[:, None] * (math.sqrt(5) - 1) / 2 % 1
        chosen = order[np.cumsum(counts) - counts + (shares * counts).astype(int)]
        samples = (self._raw[rows[chosen], columns[chosen]] - self._usual) @ self._to_spreads
        return floats(np.dstack([-2 * samples, np.square(samples).sum(axis=2)]))

    def _distances(self, raw: Floats) -> Floats:
        """Each cell's strangeness: its distance to the median cell, or to its kth-nearest tile if less."""
        seen = floats((raw - self._usual).reshape(-1, raw.shape[-1]) @ self._to_spreads)
        squares = np.einsum("ij,ij->i", seen, seen)
        if self._samples.shape[1] < BACKGROUND.agreeing:
            return floats(np.sqrt(squares)).reshape(raw.shape[:-1])
        unusual = np.flatnonzero(squares > BACKGROUND.odd**2)
        asked = np.c_[seen[unusual], np.ones(len(unusual), np.float32)]
        nearest = asked @ self._samples[0].T
        for samples in self._samples[1:]:
            np.minimum(nearest, asked @ samples.T, out=nearest)
        rank = BACKGROUND.agreeing - 1
        squares[unusual] += np.minimum(np.partition(nearest, rank)[:, rank], 0)
        return floats(np.sqrt(np.maximum(squares, 0))).reshape(raw.shape[:-1])
