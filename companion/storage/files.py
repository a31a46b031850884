"""Read JSON and TOML as any editor saves them, write files atomically, and name the file in every error."""

import json
import os
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from companion.core.phrases import Fault, Phrase, say
from vision.errors import TemplateError, VisionError

MAX_MEGABYTES = 10


class FileFault(Fault):
    """A fault, and the file that it is in."""

    def __init__(self, path: Path, fault: Phrase) -> None:
        super().__init__(say("{file}: {fault}", file=str(path), fault=fault))


def phrase_of(error: Fault | TemplateError) -> Phrase:
    return error.phrase if isinstance(error, Fault) else Phrase(error.template, tuple(error.values.items()))


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Put the file's name on any fault that has none yet."""
    try:
        yield
    except FileFault:
        raise
    except (Fault, VisionError) as error:
        raise FileFault(path, phrase_of(error)) from error
    except OSError as error:
        raise FileFault(path, _trouble(error)) from error


def read_json(path: Path) -> dict[str, Any]:
    with blaming(path):
        try:
            data = json.loads(read_text(path))
        except json.JSONDecodeError as error:
            raise Fault(
                say(
                    "This is not valid JSON at line {line}, column {column}: {detail}.",
                    line=error.lineno,
                    column=error.colno,
                    detail=error.msg,
                )
            ) from error
        except (RecursionError, ValueError) as error:
            raise Fault(say("It is nested too deeply, or holds a number that is too long.")) from error
        if not isinstance(data, dict):
            raise Fault(say("It must hold one JSON object."))
        return data


def read_toml(path: Path) -> dict[str, Any]:
    with blaming(path):
        try:
            return tomllib.loads(read_text(path))
        except (RecursionError, ValueError) as error:
            raise Fault(say("This is not valid TOML: {detail}.", detail=str(error))) from error


def write_atomically(path: Path, content: bytes) -> None:
    """After a power cut the file is the old one or the new one, never half of each."""
    draft = path.with_name(f".{path.name}.new")
    with blaming(path):
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
            sync(path.parent)
        finally:
            draft.unlink(missing_ok=True)


def free_name(folder: Path, stem: str, suffix: str) -> Path:
    """`stem`, or else `stem-2`, `stem-3` and so on."""
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())


def sync(path: Path) -> None:
    """Wait until a file's content, or a folder's list of names, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def read_text(path: Path) -> str:
    """A file's text, from UTF-8, UTF-16 or UTF-32, with line ends, spaces and accents normalised."""
    limit = MAX_MEGABYTES * 1_000_000
    with path.open("rb") as file:
        raw = file.read(limit + 1)
    if len(raw) > limit:
        raise Fault(say("It is larger than {limit} MB.", limit=MAX_MEGABYTES))
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise Fault(say("Line {line} is not UTF-8 text. Save the file as UTF-8.", line=line)) from error
    if not text.strip():
        raise Fault(say("It is empty."))
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")
    return unicodedata.normalize("NFC", text)


def _trouble(error: OSError) -> Phrase:
    match error:
        case FileNotFoundError():
            return say("There is no such file or folder.")
        case IsADirectoryError():
            return say("This is a folder, not a file.")
        case PermissionError():
            return say("Tableside is not allowed to use it.")
    return say("It cannot be used: {reason}.", reason=error.strerror or str(error))
