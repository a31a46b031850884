"""Store a guide's unfinished work as JSON and JPEG files, so that it can be left and taken up again."""

import json
import shutil
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from companion.core.parsing import require_format
from companion.core.phrases import Fault, say
from companion.storage.files import blaming, read_json, write_atomically

if TYPE_CHECKING:
    from vision.pictures import Picture

FORMAT = 1
Saved = TypeVar("Saved")
_JPEG_QUALITY = 96


class Draft:
    """A folder: `draft.json`, the pictures, and in the end the lesson and the kit on trial."""

    def __init__(self, data: Path, guide: str) -> None:
        self.folder = data / "drafts" / guide
        self._file = self.folder / "draft.json"
        self._cached: tuple[str, Picture] | None = None

    @property
    def exists(self) -> bool:
        return self._file.is_file()

    def load(self, work_type: type[Saved]) -> Saved:
        with blaming(self._file):
            data = read_json(self._file)
            require_format(data, FORMAT)
            try:
                return msgspec.convert(data, work_type)
            except msgspec.ValidationError as error:
                raise Fault(say("The unfinished work is damaged. Please start again.")) from error

    def save(self, work: Any) -> None:
        self.write(self._file.name, json.dumps({"format": FORMAT, **asdict(work)}).encode())

    def write(self, name: str, content: bytes) -> Path:
        with blaming(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self.folder / name, content)
        return self.folder / name

    def keep(self, picture: "Picture") -> str:
        from vision.pictures import encode_jpeg

        name = next(name for n in count(1) if not (self.folder / (name := f"{n}.jpg")).exists())
        self.write(name, encode_jpeg(picture, _JPEG_QUALITY))
        return name

    def picture(self, name: str) -> "Picture":
        from vision.pictures import load_picture

        cached = self._cached
        if cached is None or cached[0] != name:
            with blaming(self.folder / name):
                cached = self._cached = name, load_picture(self.folder / name)
        return cached[1]

    def discard(self) -> None:
        self._cached = None
        with blaming(self.folder):
            self._file.unlink(missing_ok=True)
        shutil.rmtree(self.folder, ignore_errors=True)


def drafts_of(data: Path, kind: str) -> list[Draft]:
    """The draft folders of all the guides for one kind of kit."""
    suffixed = (folder.name for folder in (data / "drafts").glob(f"{kind}-*"))
    return [Draft(data, name) for name in (kind, *suffixed)]
