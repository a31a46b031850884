"""Turn each camera picture into a `Frame` with a full reading, while reading only what has changed.

`detector` finds the changed cells, `schedule` chooses which to read, the reader reads them, and `occlusion`
marks what is covered. One such pass is called a *look*.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from vision.pictures import Picture
from vision.readings import Reading
from vision.tracking.change import Change, grown
from vision.tracking.detector import ChangeDetector, Differences
from vision.tracking.occlusion import LastSeen, UnreadCells
from vision.tracking.params import PARAMS
from vision.tracking.schedule import ReadingSchedule
from vision.tracking.stillness import Stillness


class IncrementalReader(Protocol):
    def follow(self, picture: Picture, change: Change | None = None) -> Reading:
        """Read what has changed, or with no `change` the whole picture. Report the whole table."""


@dataclass(frozen=True, slots=True)
class Frame:
    """One look at the table. It has a reading if there is a reader, from the second look on."""

    picture: Picture
    at: float
    still: bool
    """The whole table is at rest."""
    reading: Reading | None = None
    moved_at: float = 0.0
    """The time of the last motion, so that a consumer that drops frames still learns of it."""
    eventful: bool = False
    """Something moved or was read, so that a faithful recording needs this picture."""


class Tracker:
    """Watches one camera's pictures, about five a second."""

    def __init__(self, reader: IncrementalReader | None = None) -> None:
        self._reader = reader
        self._last_seen = LastSeen()
        self._view: _ViewState | None = None
        self._reading: Reading | None = None

    def look(self, picture: Picture, now: float) -> Frame:
        view = self._view
        differences = view.detector.compare(picture, now) if view else None
        if view is None or differences is None or differences.knocked:
            self._view = _ViewState(picture, now)
            return Frame(picture, now, still=False, moved_at=now, eventful=True)
        still = view.stillness.update(differences.motion, now)
        was_read = self._read(view, picture, differences, now)
        reading = self._reading
        if reading:
            cells = view.schedule.unread
            unread = UnreadCells(cells, view.detector.cell) if cells.any() else None
            reading = self._last_seen.mark(reading, unread, now)
        eventful = was_read or bool(differences.motion.any())
        return Frame(picture, now, still, reading, view.stillness.moved_at, eventful)

    def _read(self, view: "_ViewState", picture: Picture, differences: Differences, now: float) -> bool:
        cells = view.schedule.cells_to_read(differences, self._reading, picture, now)
        is_wanted = self._reader is not None and cells.any()
        if is_wanted or differences.changed.any():
            # Accept a change's faint rim too, or noise would later push it over the threshold.
            rim = grown(differences.changed, PARAMS.gap) & ~differences.moving
            view.detector.accept(cells | rim if is_wanted else rim)
        if self._reader is None or not is_wanted:
            return False
        x, y = np.subtract(differences.shift, view.read_shift).tolist()
        view.read_shift = differences.shift
        moving, altered = differences.moving & ~cells, differences.changed & cells
        change = Change(view.detector.cell, cells, moving, (x, y), altered)
        self._reading = self._reader.follow(picture, None if cells.all() else change)
        return True


class _ViewState:
    """All that holds only for as long as the camera stays where it is."""

    def __init__(self, picture: Picture, now: float) -> None:
        self.detector = ChangeDetector(picture, now)
        self.stillness = Stillness(self.detector.shape, now)
        self.schedule = ReadingSchedule(self.detector.shape, self.detector.cell, now)
        self.read_shift = (0.0, 0.0)
        """The table's shift in the last picture that the reader was given."""
