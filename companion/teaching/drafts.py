"""A guide's work so far, kept on disk so that it can be left and taken up again."""

import json
import shutil
from dataclasses import asdict, fields, is_dataclass
from itertools import count
from pathlib import Path
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, TypeVar, cast, get_args, get_origin, get_type_hints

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

    def load(self, shape: type[Saved]) -> Saved:
        with blaming(self._file):
            data = read_json(self._file)
            require_format(data, FORMAT)
            try:
                return cast(Saved, _from_json(shape, data))
            except (TypeError, ValueError) as error:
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


def _from_json(shape: Any, data: Any) -> Any:
    """Rebuild nested dataclasses and tuples from JSON, by their type hints. Missing keys take defaults."""
    inner = get_args(shape)
    if isinstance(shape, type) and is_dataclass(shape):
        hints = get_type_hints(shape)
        return shape(
            **{f.name: _from_json(hints[f.name], data[f.name]) for f in fields(shape) if f.name in data}
        )
    if get_origin(shape) is UnionType:
        return None if data is None and NoneType in inner else _from_json(inner[0], data)
    if get_origin(shape) is tuple and isinstance(data, list):
        shapes = inner[:1] * len(data) if inner[-1] is ... else inner
        return tuple(_from_json(*each) for each in zip(shapes, data, strict=True))
    if shape is float and isinstance(data, int):
        return float(data)
    if not isinstance(data, shape):
        raise TypeError(shape)
    return data
