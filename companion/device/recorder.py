"""Saving what a session sees as a recording, when the owner has asked for that."""

import json
import logging
import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from companion.core.phrases import Fault
from companion.session.view import Answered, Asked
from companion.storage.files import write_atomically
from companion.storage.recordings import FORMAT, LOOKS_A_SECOND
from companion.storage.records import Record
from vision.pictures import Picture, encode_jpeg

KEPT_RECORDINGS = 3
MAX_BYTES = 200_000_000
_MAX_ENTRIES = 10_000
_TAIL_SECONDS = 3.0
_log = logging.getLogger(__name__)


class Recorder:
    """Writes on a thread of its own, and simply stops when it is full or the disk is."""

    def __init__(
        self, parent: Path, record: Record, kit: Path, began: float, max_bytes: int = MAX_BYTES
    ) -> None:
        self.stopped = False
        self._folder = parent
        self._record, self._began, self._room = record, began, max_bytes
        self._timeline: list[dict[str, Any]] = []
        self._writer = ThreadPoolExecutor(1, "recorder")
        self._submit(partial(self._make_folder, parent, kit))

    def add_picture(self, picture: Picture, at: float) -> None:
        # It had already stood for two looks when it was found still.
        self._submit(partial(self._write_picture, picture, at - 2 / LOOKS_A_SECOND))

    def add_input(self, news: Asked | Answered) -> None:
        entry = {"input": news.request} if isinstance(news, Asked) else {"choice": news.index}
        self._submit(partial(self._write_entry, entry, news.at))

    def close(self) -> None:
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

    def _make_folder(self, parent: Path, kit: Path) -> None:
        parent.mkdir(parents=True, exist_ok=True)
        earlier = sorted((int(path.name), path) for path in parent.iterdir() if path.name.isdecimal())
        for _, oldest in earlier[: 1 - KEPT_RECORDINGS]:
            shutil.rmtree(oldest)
        self._folder = parent / f"{earlier[-1][0] + 1 if earlier else 1:04}"
        (self._folder / "frames").mkdir(parents=True)
        shutil.copytree(kit, self._folder / "kit")

    def _write_picture(self, picture: Picture, at: float) -> None:
        content = encode_jpeg(picture)
        self._room -= len(content)
        if self._room < 0:
            self.stopped = True
            return
        name = f"frames/{len(self._timeline) + 1:05}.jpg"
        (self._folder / name).write_bytes(content)
        self._write_entry({"photo": name}, at)

    def _write_entry(self, entry: dict[str, Any], at: float) -> None:
        self._timeline.append({"at": round(max(0.0, at - self._began), 2), **entry})
        self._timeline.sort(key=lambda entry: entry["at"])
        end = self._timeline[-1]["at"] + _TAIL_SECONDS
        data = {"format": FORMAT, "record": self._record.as_json(), "timeline": self._timeline, "end": end}
        write_atomically(self._folder / "recording.json", json.dumps(data).encode())
        self.stopped = len(self._timeline) >= _MAX_ENTRIES
