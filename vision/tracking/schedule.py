"""Choose which cells to read in each frame.

Changed cells are read at once. To recover from a poor frame or a change too faint to detect, doubts are
retried with exponential backoff, and the rest of the picture is refreshed a tile at a time.
"""

import itertools

import numpy as np

from vision.pictures import Picture
from vision.readings import CardsReading, Cause, Doubt, PawnsReading, Point, Reading, RowReading, centre_of
from vision.tracking.change import Cells, grown
from vision.tracking.detector import Differences
from vision.tracking.params import PARAMS


class ReadingSchedule:
    """`shape` is the rows and columns of cells, and `cell` their side in the picture's pixels."""

    def __init__(self, shape: tuple[int, int], cell: int, now: float) -> None:
        self.unread: Cells = np.zeros(shape, bool)
        """The cells that differ from what the reader was last shown, as of the latest look."""
        self._shape, self._cell = shape, cell
        self._tiles = itertools.cycle(np.ndindex(PARAMS.refresh_tiles))
        self._known_at = np.full(shape, now, float)
        self._read_near_motion: Cells = np.zeros(shape, bool)
        self._handled: Cells = np.zeros(shape, bool)
        self._read_picture: Picture | None = None
        self._doubts: frozenset[tuple[Cause, str]] = frozenset()
        self._swept_at = self._tried_at = now
        self._wait = PARAMS.retry_seconds

    def cells_to_read(
        self, differences: Differences, reading: Reading | None, picture: Picture, now: float
    ) -> Cells:
        """Call it once for each look, with the reader's last reading. All cells mean a reading afresh."""
        if reading is None or self._read_picture is None:
            cells, self._tried_at = np.ones(self._shape, bool), now
        elif _found_nothing(reading):
            cells = self._search_again(differences, picture, now)
        else:
            cells = differences.changed | self._beside_past_motion(differences)
            cells |= self._handled_cards(differences, reading)
            if picture is not self._read_picture:
                cells |= self._refresh(differences, reading, now)
        if cells.any():
            self._read_picture = picture
            self._handled |= cells.all()
        self.unread = differences.moving if cells.all() else differences.moving & ~cells
        np.copyto(self._known_at, now, where=~self.unread)
        return cells

    def _search_again(self, differences: Differences, picture: Picture, now: float) -> Cells:
        """With no game in view, only the whole picture can be read. That is costly, so it is rationed."""
        if differences.changed.any():
            self._wait = PARAMS.retry_seconds
        return np.full(self._shape, picture is not self._read_picture and self._retry_is_due(now))

    def _beside_past_motion(self, differences: Differences) -> Cells:
        """Cells that were read beside motion, once it has gone: the reader skips a partly moving piece."""
        if not (differences.changed.any() or self._read_near_motion.any()):
            return self._read_near_motion
        near_motion = grown(differences.moving, PARAMS.piece_reach)
        freed = self._read_near_motion & ~near_motion
        self._read_near_motion = (self._read_near_motion | differences.changed) & near_motion
        return freed

    def _handled_cards(self, differences: Differences, reading: Reading) -> Cells:
        """The middle of each card that has just been read afresh, or that a hand has left.

        A turned arrow may not show in a thumbnail, and a new card's name is checked in a second picture.
        """
        cells, differing = np.zeros(self._shape, bool), differences.moving | differences.changed
        if not isinstance(reading, RowReading) or not (self._handled.any() or differing.any()):
            return cells
        near_motion = grown(differences.moving, PARAMS.piece_reach)
        left = self._handled & ~near_motion
        self._handled = (self._handled & near_motion) | differing
        for card in (*reading.row.cards, *reading.programme.cards):
            if centre := centre_of(card.outline):
                cells[self._cell_at(centre)] = left[self._cell_at(centre)]
        return grown(cells, PARAMS.gap)

    def _cell_at(self, pixel: Point) -> tuple[slice, slice]:
        """As slices, which are empty beyond the picture."""
        x, y = (max(int(pixels // self._cell), 0) for pixels in pixel)
        return slice(y, y + 1), slice(x, x + 1)

    def _refresh(self, differences: Differences, reading: Reading, now: float) -> Cells:
        """The places of the doubts if a retry is due, or else the next tile if that is due."""
        doubts = _worth_retrying(reading)
        kinds = frozenset((doubt.cause, doubt.part) for doubt in doubts)
        if not kinds <= self._doubts:
            self._tried_at, self._wait = now, PARAMS.retry_seconds
        self._doubts = kinds
        is_repeated = self._wait > PARAMS.retry_seconds
        if doubts and self._retry_is_due(now):
            cells = self._places_of(doubts)
            # If a line's end stays lost with no hand about, the rest of that line may lie anywhere.
            if (
                is_repeated
                and not differences.moving.any()
                and any(cause is Cause.END_HIDDEN for cause, _ in kinds)
            ):
                cells[:] = True
            return cells if cells.all() else cells & ~differences.moving
        if now - self._swept_at < PARAMS.refresh_seconds:
            return np.zeros(self._shape, bool)
        self._swept_at = now
        overdue = now - self._known_at > PARAMS.patience_seconds
        return np.asarray(np.where(differences.moving, overdue, self._next_tile()), bool)

    def _retry_is_due(self, now: float) -> bool:
        if now - self._tried_at < self._wait:
            return False
        self._tried_at, self._wait = now, min(2 * self._wait, PARAMS.slowest_retry_seconds)
        return True

    def _places_of(self, doubts: list[Doubt]) -> Cells:
        """A doubt that has no place asks for the whole picture."""
        cells = np.zeros(self._shape, bool)
        for doubt in doubts:
            if doubt.at is None:
                return np.ones(self._shape, bool)
            cells[self._cell_at(doubt.at)] = True
        return grown(cells, PARAMS.doubt_reach)

    def _next_tile(self) -> Cells:
        rows, columns = (
            np.arange(side) * tiles // side == wanted
            for side, tiles, wanted in zip(self._shape, PARAMS.refresh_tiles, next(self._tiles), strict=True)
        )
        return np.asarray(np.outer(rows, columns), bool)


def _found_nothing(reading: Reading) -> bool:
    if isinstance(reading, PawnsReading):
        return reading.board is None
    return isinstance(reading, RowReading) and not reading.row.cards


def _worth_retrying(reading: Reading) -> list[Doubt]:
    """A missing deck is no fault of the frame's, and one that is laid down will be a change."""
    doubts = () if isinstance(reading, CardsReading) else reading.doubts
    return [doubt for doubt in doubts if doubt.cause is not Cause.NO_DECK]
