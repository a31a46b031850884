"""Load and save `settings.toml`. Each key is checked by itself, and saving keeps the owner's comments."""

import json
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from companion.core.parsing import keywords, require_format, whole_number
from companion.core.phrases import Fault, Phrase, listing, say, sentences
from companion.i18n.language import LANGUAGES
from companion.storage.files import (
    FileFault,
    blaming,
    phrase_of,
    read_text,
    read_toml,
    write_atomically,
)
from hardware.errors import PinError
from hardware.pins import Pins

FORMAT = 1
FILE_NAME = "settings.toml"
_MAX_DIM_MINUTES = 1440
_MOST_LINES = 300


@dataclass(frozen=True, slots=True)
class Settings:
    language: str = "en"
    voice: bool = True
    volume: int = 80
    """In percent. 0 silences the effects as well as the voice."""
    speaker: str = "auto"
    """Or the name of an ALSA card, in lower case."""
    buzzer: bool = True
    real_dice: bool = False
    record: bool = False
    dim_minutes: int = 5
    """0 never dims."""
    rotation: int | None = None
    """None leaves it to the display."""
    camera: str = "auto"
    camera_turn: int = 0
    mains_hz: int = 50
    pins: Pins | None = field(default_factory=Pins)
    """None if the file's pins are faulty: guessing could drive a pin that is wired to something else."""


def load_settings(folder: Path) -> tuple[Settings, list[Phrase]]:
    """The settings, and the file's faults. A faulty setting keeps its default; the others still hold."""
    path = folder / FILE_NAME
    try:
        text, damage = _valid_text(path)
        table = _table(text, path)
    except Fault as fault:
        return Settings(pins=None), [fault.phrase]
    settings, faults = Settings(), []
    if damage:
        faults.append(
            sentences(damage, say("Its sound lines hold. Change any setting, and the file is mended."))
        )
    for key, value in table.items():
        try:
            settings = replace(settings, **{key: _parse(key, value)})
        except Fault as fault:
            faults.append(FileFault(path, fault.phrase).phrase)
            if key == "pins":
                settings = replace(settings, pins=None)
    return replace(settings, pins=None) if damage else settings, faults


def save_settings(folder: Path, changes: dict[str, Any]) -> None:
    """Change only these lines, so that the owner's own lines and comments stay."""
    import tomlkit  # Not needed to start, and slow to import on a Pi.

    path = folder / FILE_NAME
    text, damage = _valid_text(path)
    _table(text, path)  # A file of a newer format is never written over.
    with blaming(path):
        folder.mkdir(parents=True, exist_ok=True)
        if damage:
            write_atomically(path.with_suffix(".damaged.toml"), path.read_bytes())
    document = tomlkit.parse(text)
    spelling = {_keyword(key): key for key in document}
    for key, value in ({"format": FORMAT} | changes).items():
        if value is None:
            document.pop(spelling.get(key, key), None)
        else:
            document[spelling.get(key, key)] = value.as_table() if isinstance(value, Pins) else value
    write_atomically(path, tomlkit.dumps(document).encode())


def _valid_text(path: Path) -> tuple[str, Phrase | None]:
    """The file's text. If it is not valid TOML: the lines that are, and what is wrong."""
    with blaming(path):
        raw = path.read_bytes() if path.exists() else b""
    text = raw.decode(json.detect_encoding(raw), errors="replace")
    try:
        if text.strip():
            read_toml(path)
            return read_text(path), None
        return "", None
    except Fault as fault:
        kept = ""
        for line in re.split(r"[\r\n\0]+", text)[:_MOST_LINES]:
            with suppress(ValueError, RecursionError):
                tomllib.loads(f"{kept}{line}\n")
                kept += f"{line}\n"
                continue
            if "[pins]" in kept.casefold():
                # Dropping a pin's line would drive its default pin. An unknown key turns all pins off.
                kept += f"damaged_line_{len(kept)} = true\n"
        return kept, fault.phrase


def _table(text: str, path: Path) -> dict[str, Any]:
    with blaming(path):
        table = keywords(tomllib.loads(text))
        require_format(table, FORMAT)
    return {_keyword(key): value for key, value in table.items() if key != "format"}


def _keyword(key: str) -> str:
    return key.strip().casefold().replace("-", "_")


def _parse(key: str, value: object) -> Any:
    if key not in _PARSERS:
        raise Fault(
            say("There is no setting '{key}'. The settings are {keys}.", key=key, keys=listing(_PARSERS))
        )
    return _PARSERS[key](key, value)


def _one_of(*allowed: object) -> Callable[[str, object], object]:
    spelt = {str(choice).casefold(): choice for choice in allowed}

    def parse(key: str, value: object) -> object:
        if (spelling := str(value).strip().casefold()) in spelt:
            return spelt[spelling]
        raise Fault(
            say("'{key}' is {value}, but its choices are {all}.", key=key, value=value, all=listing(spelt))
        )

    return parse


def _up_to(most: int) -> Callable[[str, object], int]:
    def parse(key: str, value: object) -> int:
        if (number := whole_number(value, most)) is None:
            raise Fault(say("'{key}' must be a whole number from 0 to {most}.", key=key, most=most))
        return number

    return parse


def _camera(key: str, value: object) -> str:
    text = str(value).strip().casefold()
    if text in ("auto", "none") or text.isdecimal():
        return text
    raise Fault(say("'{key}' must be auto, none or a webcam's number.", key=key))


def _pins(key: str, value: object) -> Pins:
    if not isinstance(value, dict):
        raise Fault(say("'{key}' must be a table.", key=key))
    try:
        return Pins.from_table(value)
    except PinError as error:
        raise Fault(phrase_of(error)) from error


_switch = _one_of(True, False)
_PARSERS: dict[str, Callable[[str, object], object]] = {
    "language": _one_of(*LANGUAGES),
    "voice": _switch,
    "volume": _up_to(100),
    "speaker": lambda _, value: str(value).strip().casefold(),
    "buzzer": _switch,
    "real_dice": _switch,
    "record": _switch,
    "dim_minutes": _up_to(_MAX_DIM_MINUTES),
    "rotation": _one_of(0, 90, 180, 270),
    "camera": _camera,
    "camera_turn": _one_of(0, 90, 180, 270),
    "mains_hz": _one_of(50, 60),
    "pins": _pins,
}
