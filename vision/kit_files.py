"""Reading a reader's files in a kit. A kit may come from somebody else, so every file is checked."""

from pathlib import Path
from typing import TypeVar

import msgspec

from vision.errors import KitError

Index = TypeVar("Index")
MAX_INDEX_BYTES = 2_000_000


class _Versioned(msgspec.Struct):
    format: int


def read_index(path: Path, shape: type[Index], newest: int) -> Index:
    """A JSON index as a dataclass or `msgspec.Struct`, if its `format` is from 1 to `newest`."""
    content = read_file(path, MAX_INDEX_BYTES)
    try:
        version = msgspec.json.decode(content, type=_Versioned).format
        if version > newest:
            raise KitError("This kit was made by a newer Tableside. Upgrade Tableside to use it.")
        if version < 1:
            raise damaged(path)
        return msgspec.json.decode(content, type=shape)
    except (ValueError, RecursionError) as error:
        raise damaged(path) from error


def read_file(path: Path, max_bytes: int) -> bytes:
    """The content of a plain file, never of a link."""
    try:
        if path.is_symlink() or not path.is_file() or path.stat().st_size > max_bytes:
            raise damaged(path)
        return path.read_bytes()
    except OSError as error:
        raise damaged(path) from error


def damaged(path: Path) -> KitError:
    return KitError("The kit's file {name} is missing or damaged.", name=path.name)
