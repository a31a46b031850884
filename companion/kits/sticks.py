"""Find mounted USB sticks, and the kits and photos on them or in the data folder's `exchange/`."""

import os
from collections.abc import Container, Iterable
from contextlib import suppress
from pathlib import Path

from companion.storage.files import blaming

MOUNT_FOLDERS = (Path("/media"), Path("/run/media"), Path("/mnt"))
PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
_DEPTH = 3


def exchange_folder(data: Path) -> Path:
    folder = data / "exchange"
    with blaming(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def sticks() -> list[Path]:
    """The drives that are mounted now, with or without a user's name in their path."""
    places = [place for folder in MOUNT_FOLDERS for place in _inside(folder)]
    places += [inner for place in places if not os.path.ismount(place) for inner in _inside(place)]
    return [place for place in places if os.path.ismount(place)]


def files_in(folders: Iterable[Path], suffixes: Container[str]) -> list[Path]:
    """In these folders, and up to two folders further down, as in a camera's DCIM/100PHOTO."""
    found, level = [], list(folders)
    for _ in range(_DEPTH):
        level = [path for folder in level for path in _inside(folder)]
        found += [path for path in level if path.suffix.casefold() in suffixes]
    return found


def _inside(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    return []
