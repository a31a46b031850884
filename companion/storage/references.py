"""Find the file that another file names, such as a lesson's photo, even if it was written on Windows."""

import unicodedata
from pathlib import Path, PureWindowsPath

from companion.core.phrases import Fault, say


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
