"""Locate the cards in a teaching picture by their print, as a card of the table's colour shows little else.

Pixels unlike the median-filtered table are print. Their connected components (*blobs*) are clustered by
Ward's method, until they fall into evenly spaced clusters, one for each card.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.closeup import LEVELS_A_LOG
from vision.cards.outlines.borders import whitening
from vision.cards.params import BLOB
from vision.imaging.arrays import Floats

_SHRINK = 8  # The table's colour is found on a picture so many times smaller.
# The thresholds for print that are tried, in standard deviations of the table's colour.
_LEVELS = BLOB.faintest * BLOB.bolder ** np.arange(4)


@dataclass(frozen=True, eq=False)
class BlobClusters:
    """For each card, the centre of its print and that print's width and height, as (n, 2) in pixels."""

    centres: Floats
    sizes: Floats

    @property
    def steps(self) -> Floats:
        return _steps(self.centres)

    @property
    def are_spaced(self) -> bool:
        return _are_spaced(self.centres)


class PrintMask:
    """What is unlike the table, in a picture in log opponent colour."""

    def __init__(self, colour: Floats) -> None:
        self._distance = _unlike_table(colour)

    def ink(self) -> Floats:
        """1 where there surely is print, and 0 elsewhere."""
        return self._above(_LEVELS[-1]).astype(np.float32)

    def clusters(self, expected: int) -> BlobClusters | None:
        """The clusters at the threshold that gives nearest to `expected` of them. None if none gives any."""
        ways = []
        for level in _LEVELS:
            if way := _grouped(self._blobs(level), expected):
                if len(way.centres) == expected:
                    return way
                ways.append(way)
        return min(ways, key=lambda way: abs(len(way.centres) - expected), default=None)

    def _above(self, level: float) -> NDArray[np.uint8]:
        above = (self._distance > level).astype(np.uint8)
        return np.asarray(cv2.morphologyEx(above, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)), np.uint8)

    def _blobs(self, level: float) -> Floats:
        """A row for each blob: x, y, width, height and area. Faint knots and thin cracks are left out."""
        _, labels, stats, centres = cv2.connectedComponentsWithStats(self._above(level))
        bold = np.bincount(np.asarray(labels)[self._distance > BLOB.bolder * level], minlength=len(stats))
        blobs = np.c_[centres, stats[:, 2:]][1:][bold[1:] >= BLOB.smallest].astype(np.float32)
        length = blobs[:, 2:4].max(axis=1)
        width = blobs[:, 4] / length
        blobs = blobs[(width >= BLOB.crack) | (length < BLOB.crack * width)]
        return np.asarray(blobs[np.argsort(-blobs[:, 4])[: BLOB.most]])


def _steps(centres: Floats) -> Floats:
    """How far each place is from the nearest other."""
    return np.asarray(np.sort(np.linalg.norm(centres[:, None] - centres, axis=2), axis=1)[:, 1])


def _are_spaced(centres: Floats) -> bool:
    """Whether no two places are too near to be on different cards."""
    steps = _steps(centres)
    return bool(steps.min() > BLOB.nearest * np.median(steps))


def _grouped(blobs: Floats, expected: int) -> BlobClusters | None:
    """Merge blobs by Ward's method, until about `expected` evenly spaced clusters remain."""
    places, areas = blobs[:, :2].copy(), blobs[:, 4].copy()
    owners = np.arange(len(blobs))
    while len(areas) >= max(2, (1 - BLOB.miscount) * expected):
        if len(areas) <= (1 + BLOB.miscount) * expected + 1 and (
            clusters := _if_separate(blobs, owners, places, areas)
        ):
            return clusters
        costs = np.square(places[:, None] - places).sum(axis=2) / (1 / areas[:, None] + 1 / areas)
        np.fill_diagonal(costs, np.inf)
        kept, gone = pair = sorted(divmod(int(costs.argmin()), len(areas)))
        places[kept], areas[kept] = areas[pair] @ places[pair] / areas[pair].sum(), areas[pair].sum()
        places, areas = np.delete(places, gone, axis=0), np.delete(areas, gone)
        owners = np.where(owners == gone, kept, owners - (owners > gone))
    return None


def _if_separate(
    blobs: Floats, owners: NDArray[np.intp], places: Floats, areas: Floats
) -> BlobClusters | None:
    """The clusters less specks, or None if one is too near another, or has print far from its centre."""
    usual = np.median(areas)
    cards = np.flatnonzero(areas > BLOB.speck * usual)
    if len(cards) < 2 or not _are_spaced(places[cards]):
        return None
    pitch = np.median(_steps(places[cards]))
    far = np.linalg.norm(blobs[:, :2] - places[owners], axis=1) > BLOB.reach * pitch
    low, high = (blobs[:, :2] + sign * blobs[:, 2:4] / 2 for sign in (-1, 1))
    members = [(owners == card) & ~far for card in cards]
    if (blobs[far, 4] > BLOB.speck * usual).any() or not all(own.any() for own in members):
        return None
    sizes = np.array([high[own].max(axis=0) - low[own].min(axis=0) for own in members])
    return BlobClusters(places[cards], sizes)


def _unlike_table(colour: Floats) -> Floats:
    """Each pixel's Mahalanobis distance from the median-filtered table colour, as (height, width)."""
    small = cv2.resize(colour, None, fx=1 / _SHRINK, fy=1 / _SHRINK, interpolation=cv2.INTER_AREA)
    usual = np.median(np.asarray(small, np.float32), axis=(0, 1))
    # OpenCV's wide median filter takes only bytes, so 2 logs either side of the median are mapped to 0..255.
    steps = np.clip((small - usual + 2) * LEVELS_A_LOG + 0.5, 0, 255).astype(np.uint8)
    table = cv2.medianBlur(steps, BLOB.table_window).astype(np.float32) / LEVELS_A_LOG - 2 + usual
    rest = colour - cv2.resize(table, colour.shape[1::-1])
    scaled = cv2.transform(rest, whitening(rest[::5, ::5], (BLOB.least_variation, 1)))
    return np.asarray(np.sqrt(np.einsum("yxc,yxc->yx", scaled, scaled)), np.float32)
