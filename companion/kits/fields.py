"""The fields that lessons and kits have in common."""

import unicodedata
from pathlib import Path, PureWindowsPath
from typing import Any

from companion.core.game import Json
from companion.core.parsing import keywords
from companion.core.phrases import Fault, say

KINDS = ("cards", "herceg", "pawns")
MAX_NAME = 60


def kind_of(data: Json) -> str:
    kind = str(data.get("kind")).strip().casefold()
    if kind not in KINDS:
        raise Fault(say("'kind' must be cards, herceg or pawns."))
    return kind


def name_of(written: object) -> str:
    words = written.split() if isinstance(written, str) else []
    name = unicodedata.normalize("NFC", " ".join(words))
    if not name or len(name) > MAX_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise Fault(say("A kit's name must have 1 to {limit} letters.", limit=MAX_NAME))
    return name


def word(written: object, key: str) -> str:
    """A label or an id, without stray spaces. A whole number stands for its digits."""
    return " ".join(file_name(written, key).split())


def file_name(written: object, key: str) -> str:
    if isinstance(written, bool) or not isinstance(written, str | int) or not str(written).strip():
        raise Fault(say("'{key}' needs a name in quotes.", key=key))
    return unicodedata.normalize("NFC", str(written).strip())


def table(written: object) -> dict[str, Any]:
    if not isinstance(written, dict):
        raise Fault(say("It must have keys and values."))
    return keywords(written)


def items(data: Json, key: str, limit: int) -> list[Any]:
    found = data.get(key)
    if not isinstance(found, list) or not 1 <= len(found) <= limit:
        raise Fault(say("'{key}' must be a list of 1 to {limit} entries.", key=key, limit=limit))
    return found


def beside(file: Path, written: str) -> Path:
    """The file that another names, as Windows would find it: either slash, and any letter case."""
    if "\0" in written or any(unicodedata.category(c) == "Cs" for c in written):
        raise Fault(say("{name} cannot be a file's name.", name=ascii(written)))
    as_windows = PureWindowsPath(written)
    if not as_windows.drive:
        return _in_any_case(file.parent, Path(written.replace("\\", "/")).parts)
    # A whole path from another computer: its end may still lead from here to the file.
    ends = [_in_any_case(file.parent, as_windows.parts[cut:]) for cut in range(1, len(as_windows.parts))]
    return next((end for end in ends if end.exists()), file.parent / as_windows.name)


def _in_any_case(folder: Path, parts: tuple[str, ...]) -> Path:
    for part in parts:
        alike = []
        if not (folder / part).exists() and folder.is_dir():
            alike = [path for path in folder.iterdir() if _folded(path.name) == _folded(part)]
        folder = alike[0] if len(alike) == 1 else folder / part
    return folder


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
