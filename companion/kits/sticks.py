"""Where kit files come from and go to: USB sticks, and a folder among the data."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from companion.kits.archive import SUFFIX
from companion.storage.files import blaming

MOUNT_FOLDERS = (Path("/media"), Path("/run/media"), Path("/mnt"))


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


def kit_files(folders: Iterable[Path]) -> list[Path]:
    """In these folders, and one folder further down."""
    near = [path for folder in folders for path in _inside(folder)]
    paths = near + [path for folder in near for path in _inside(folder)]
    return [path for path in paths if path.suffix.casefold() == SUFFIX]


def _inside(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    return []
