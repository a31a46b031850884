"""Reading files that people edit, as their editors save them."""

import codecs
import json
import os
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from companion.core.game import Json
from companion.core.phrases import Fault, Phrase, say
from hardware.errors import HardwareError
from vision.errors import VisionError

MAX_MEGABYTES = 10
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class FileFault(Fault):
    """A fault, and the file that it is in."""

    def __init__(self, path: Path, fault: Phrase) -> None:
        super().__init__(say("{file}: {fault}", file=str(path), fault=fault))


def phrase_of(error: Fault | VisionError | HardwareError) -> Phrase:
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


def keywords(table: Json) -> dict[str, Any]:
    """A table whose keys are keywords, whatever their letter case and stray spaces."""
    return {key.strip().casefold(): value for key, value in table.items()}


def require_format(data: Json, newest: int) -> None:
    """A file with no `format` is taken to be of the first."""
    version = data.get("format", 1)
    if isinstance(version, str) and version.strip().isdecimal() and len(version) < 10:
        version = int(version)
    if isinstance(version, bool) or not isinstance(version, int | float) or not version >= 1:
        raise Fault(say("'format' must be a whole number, such as 1."))
    if version > newest:
        raise Fault(
            say(
                "It is in format {version}, but this Tableside reads only up to format {newest}. "
                "Upgrade Tableside to open it.",
                version=version,
                newest=newest,
            )
        )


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
        finally:
            draft.unlink(missing_ok=True)


def read_text(path: Path) -> str:
    limit = MAX_MEGABYTES * 1_000_000
    with path.open("rb") as file:
        raw = file.read(limit + 1)
    if len(raw) > limit:
        raise Fault(say("It is larger than {limit} MB.", limit=MAX_MEGABYTES))
    try:
        text = raw.decode(_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise Fault(say("Line {line} is not UTF-8 text. Save the file as UTF-8.", line=line)) from error
    if not text.strip():
        raise Fault(say("It is empty."))
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")
    return unicodedata.normalize("NFC", text)


def _encoding(raw: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if raw.startswith(mark):
            return encoding
    if 0 in raw[:2]:  # UTF-16 without its mark: these files begin with an ASCII character.
        return "utf-16-le" if raw[0] else "utf-16-be"
    return "utf-8-sig"


def _trouble(error: OSError) -> Phrase:
    match error:
        case FileNotFoundError():
            return say("There is no such file or folder.")
        case IsADirectoryError():
            return say("This is a folder, not a file.")
        case PermissionError():
            return say("Tableside is not allowed to use it.")
    return say("It cannot be used: {reason}.", reason=error.strerror or str(error))
