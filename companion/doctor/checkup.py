"""Run every check that needs nobody's help, the quickest first, and give their findings."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from companion.device.settings import load_settings
from companion.doctor import data, parts
from companion.doctor.findings import Finding


def check_up(folder: Path, camera_and_pins: Iterable[Finding]) -> Iterator[Finding]:
    """The camera and the pins can have only one user, so whoever holds them checks them."""
    yield from data.check_settings(folder)
    yield from camera_and_pins
    yield parts.check_display()
    yield from parts.check_power()
    yield data.check_storage(folder)
    yield from data.check_games(folder)
    yield parts.check_voice(load_settings(folder)[0], folder)
    yield from data.check_kits(folder)
    yield data.check_reading()
