"""Saving what a session sees as recordings, when the owner has asked for that.

Every frame in which something moved or was read is kept, and one a second of the rest. A recording that is
full is followed by a new one, from the game as it then stands, so the last minutes can always be replayed.
"""

import json
import logging
import math
import shutil
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from companion.core.phrases import Fault
from companion.session.view import Amended, Answered, Asked, SessionEvent
from companion.storage.files import write_atomically
from companion.storage.recordings import FORMAT
from companion.storage.records import Record
from vision.pictures import Picture, encode_jpeg
from vision.tracking.tracker import Frame

KEPT_RECORDINGS = 3
MAX_BYTES = 200_000_000
QUIET_FRAME_SECONDS = 1.0
# A queued frame takes 6 MB. Beyond so many, frames are dropped, so that a slow SD card cannot fill memory.
_MOST_WAITING_FRAMES = 10
_INDEX_SECONDS = 2.0
_TAIL_SECONDS = 3.0
_log = logging.getLogger(__name__)


class Recorder:
    """Writes on a thread of its own. It has `stopped` once the disk refuses."""

    def __init__(self, parent: Path, kit: Path, max_bytes: int = MAX_BYTES) -> None:
        self.stopped = False
        self._parent, self._kit, self._max_bytes = parent, kit, max_bytes
        self._kept_at = -math.inf
        self._queue_room = threading.Semaphore(_MOST_WAITING_FRAMES)
        self._writer = ThreadPoolExecutor(1, "recorder")
        self._folder: _RecordingFolder | None = None

    def add_frame(self, frame: Frame, record: Record) -> None:
        """`record` is the game so far, in case a new recording has to begin with this frame."""
        wanted = frame.eventful or frame.at - self._kept_at >= QUIET_FRAME_SECONDS
        if wanted and self._queue_room.acquire(blocking=False):
            self._kept_at = frame.at
            self._submit(partial(self._write_frame, frame, record))

    def add_event(self, event: SessionEvent) -> None:
        """Only what the players did is kept. A replay works out the rest."""
        entry: dict[str, Any]
        match event:
            case Asked():
                entry = {"input": event.request}
            case Answered():
                entry = {"choice": event.index}
            case Amended():
                entry = {"amend": [event.span.start, event.span.stop - 1], "actions": event.actions}
            case _:
                return
        self._submit(partial(self._write_input, entry, event.at))

    def close(self) -> None:
        self._submit(self._write_index)
        self._writer.shutdown()

    def _submit(self, write: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                if not self.stopped:
                    write()
            except (OSError, Fault) as error:
                _log.warning("Recording stopped: %s", error)
                self.stopped = True

        if not self.stopped:
            self._writer.submit(guarded)

    def _write_frame(self, frame: Frame, record: Record) -> None:
        if self._folder is None or self._folder.size >= self._max_bytes:
            self._write_index()
            self._folder = _RecordingFolder(self._parent, self._kit, record, frame.at)
        self._folder.add_picture(frame.picture, frame.at)
        self._queue_room.release()

    def _write_input(self, entry: dict[str, Any], at: float) -> None:
        if self._folder:
            self._folder.add_entry(entry, at)
            self._folder.write_index()

    def _write_index(self) -> None:
        if self._folder:
            self._folder.write_index()


class _RecordingFolder:
    """One numbered recording, with a copy of the kit. Making it removes the oldest."""

    def __init__(self, parent: Path, kit: Path, record: Record, began: float) -> None:
        parent.mkdir(parents=True, exist_ok=True)
        earlier = sorted((int(path.name), path) for path in parent.iterdir() if path.name.isdecimal())
        for _, oldest in earlier[: 1 - KEPT_RECORDINGS]:
            shutil.rmtree(oldest)
        self._path = parent / f"{earlier[-1][0] + 1 if earlier else 1:04}"
        (self._path / "frames").mkdir(parents=True)
        shutil.copytree(kit, self._path / "kit")
        self.size = 0
        """The pictures' bytes."""
        self._record, self._began, self._indexed_at = record, began, -math.inf
        self._timeline: list[dict[str, Any]] = []

    def add_picture(self, picture: Picture, at: float) -> None:
        name = f"frames/{len(self._timeline) + 1:05}.jpg"
        self.size += (self._path / name).write_bytes(encode_jpeg(picture))
        self.add_entry({"photo": name}, at)
        if at - self._indexed_at >= _INDEX_SECONDS:
            self._indexed_at = at
            self.write_index()

    def add_entry(self, entry: dict[str, Any], at: float) -> None:
        self._timeline.append({"at": round(max(0.0, at - self._began), 2), **entry})

    def write_index(self) -> None:
        self._timeline.sort(key=lambda entry: entry["at"])
        end = self._timeline[-1]["at"] + _TAIL_SECONDS
        data = {"format": FORMAT, "record": self._record.as_json(), "timeline": self._timeline, "end": end}
        write_atomically(self._path / "recording.json", json.dumps(data).encode())
