"""Print on a table, and the islands that it falls into. A card of the table's colour shows little else."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.borders import whitening
from vision.imaging.arrays import Floats

TABLE_SHRINK, TABLE_WINDOW = 8, 31
TABLE_STEPS = 60
# The least and most that a table's colour varies, in log colour. Print is so many times further off.
VARIATION = (0.008, 1.0)
PRINT_LEVELS = (5, 7, 10, 14)
# A mark has at least so many pixels that are bolder still. A knot in the wood has none.
SMALLEST_MARK, BOLDER = 10, 1.4
MOST_MARKS = 200
# A crack in the table is thinner than this, in pixels, and so many times as long.
CRACK_WIDTH, CRACK_SHAPE = 6, 5
# As shares of the print in most islands: less than a card bears, and more than a speck.
LEAST_PRINT, SPECK = 0.12, 0.05
# As shares of the usual step to the next island: how near two may lie, how far from its centre a card's
# print reaches, and how wide it is.
NEAREST, REACH, WIDEST = 0.72, 0.8, 1.45
# Islands are sought in numbers that are no further than this share from the number expected.
MISCOUNT = 0.3


@dataclass(frozen=True, eq=False)
class Islands:
    """One for each card: a point on it, and the width and height of what shows of it."""

    centres: Floats
    sizes: Floats

    @property
    def steps(self) -> Floats:
        return _steps(self.centres)

    @property
    def are_spaced(self) -> bool:
        return _are_spaced(self.centres)


class Print:
    def __init__(self, colour: Floats) -> None:
        self._strangeness = _unlike_table(colour)

    def ink(self) -> Floats:
        """1 where there surely is print, and 0 elsewhere."""
        return self._above(PRINT_LEVELS[-1]).astype(np.float32)

    def islands(self, expected: int) -> Islands | None:
        """The print plainly fallen apart. `expected` only chooses how faint a print still counts."""
        ways = []
        for level in PRINT_LEVELS:
            if way := _grouped(self._marks(level), expected):
                if len(way.centres) == expected:
                    return way
                ways.append(way)
        return min(ways, key=lambda way: abs(len(way.centres) - expected), default=None)

    def _above(self, level: float) -> NDArray[np.uint8]:
        above = (self._strangeness > level).astype(np.uint8)
        return np.asarray(cv2.morphologyEx(above, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)), np.uint8)

    def _marks(self, level: float) -> Floats:
        """A row for each patch of print: its centre, width, height and area."""
        _, labels, stats, centres = cv2.connectedComponentsWithStats(self._above(level))
        bold = np.bincount(np.asarray(labels)[self._strangeness > BOLDER * level], minlength=len(stats))
        marks = np.c_[centres, stats[:, 2:]][1:][bold[1:] >= SMALLEST_MARK].astype(np.float32)
        length = marks[:, 2:4].max(axis=1)
        width = marks[:, 4] / length
        marks = marks[(width >= CRACK_WIDTH) | (length < CRACK_SHAPE * width)]
        return np.asarray(marks[np.argsort(-marks[:, 4])[:MOST_MARKS]])


def _steps(centres: Floats) -> Floats:
    """How far each place is from the nearest other."""
    return np.asarray(np.sort(np.linalg.norm(centres[:, None] - centres, axis=2), axis=1)[:, 1])


def _are_spaced(centres: Floats) -> bool:
    """Whether no two places are too near to be on different cards."""
    steps = _steps(centres)
    return bool(steps.min() > NEAREST * np.median(steps))


def _grouped(marks: Floats, expected: int) -> Islands | None:
    """Joins what is small and near first (Ward's method), and stops at the first plain grouping."""
    places, areas = marks[:, :2].copy(), marks[:, 4].copy()
    owners = np.arange(len(marks))
    while len(areas) >= max(2, (1 - MISCOUNT) * expected):
        if len(areas) <= (1 + MISCOUNT) * expected + 1 and (
            islands := _if_plain(marks, owners, places, areas)
        ):
            return islands
        costs = np.square(places[:, None] - places).sum(axis=2) / (1 / areas[:, None] + 1 / areas)
        np.fill_diagonal(costs, np.inf)
        kept, gone = pair = sorted(divmod(int(costs.argmin()), len(areas)))
        places[kept], areas[kept] = areas[pair] @ places[pair] / areas[pair].sum(), areas[pair].sum()
        places, areas = np.delete(places, gone, axis=0), np.delete(areas, gone)
        owners = np.where(owners == gone, kept, owners - (owners > gone))
    return None


def _if_plain(marks: Floats, owners: NDArray[np.intp], places: Floats, areas: Floats) -> Islands | None:
    """The groups but for specks, unless one is a part of a card or takes in a second."""
    usual = np.median(areas)
    cards = np.flatnonzero(areas > SPECK * usual)
    if len(cards) < 2 or areas[cards].min() < LEAST_PRINT * usual or not _are_spaced(places[cards]):
        return None
    pitch = np.median(_steps(places[cards]))
    far = np.linalg.norm(marks[:, :2] - places[owners], axis=1) > REACH * pitch
    low, high = (marks[:, :2] + sign * marks[:, 2:4] / 2 for sign in (-1, 1))
    members = [(owners == card) & ~far for card in cards]
    if (marks[far, 4] > SPECK * usual).any() or not all(own.any() for own in members):
        return None
    sizes = np.array([high[own].max(axis=0) - low[own].min(axis=0) for own in members])
    if sizes[:, 0].max() > WIDEST * pitch:
        return None
    return Islands(places[cards], sizes)


def _unlike_table(colour: Floats) -> Floats:
    """How far each pixel is from the table around it, against how much the table varies in that way."""
    small = cv2.resize(colour, None, fx=1 / TABLE_SHRINK, fy=1 / TABLE_SHRINK, interpolation=cv2.INTER_AREA)
    usual = np.median(np.asarray(small, np.float32), axis=(0, 1))
    steps = np.clip((small - usual) * TABLE_STEPS + 128.5, 0, 255).astype(np.uint8)
    table = (cv2.medianBlur(steps, TABLE_WINDOW).astype(np.float32) - 128) / TABLE_STEPS + usual
    rest = colour - cv2.resize(table, colour.shape[1::-1])
    scaled = cv2.transform(rest, whitening(rest[::5, ::5], VARIATION))
    return np.asarray(np.sqrt(np.einsum("yxc,yxc->yx", scaled, scaled)), np.float32)
