"""A report of a fault, as one text file: the versions, the doctor's findings and the log."""

import logging
import platform
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from pathlib import Path

from companion.doctor.findings import Finding
from companion.storage.files import blaming, free_name, write_atomically

LOG_FILE = "tableside.log"
_LOG_BYTES = 200_000
_PACKAGES = "tableside", "kivy", "opencv-python-headless", "numpy", "gpiozero"


def keep_log(data: Path) -> None:
    """Copy warnings and errors into the data folder, as the service may not read the system's journal."""
    with suppress(OSError):
        handler = RotatingFileHandler(data / LOG_FILE, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
        handler.setLevel(logging.WARNING)
        handler.setFormatter(logging.Formatter("%(asctime)s %(name)s: %(message)s"))
        logging.getLogger().addHandler(handler)


def save_report(data: Path, findings: Iterable[Finding], target: Path) -> Path:
    """In English, into a folder, under a name that is free there."""
    lines = [platform.platform(), f"Python {platform.python_version()}"]
    lines += [f"{package} {version(package)}" for package in _PACKAGES]
    lines += ["", "Findings", *(f"{each.grade}: {each.part.heading}: {each.in_full}" for each in findings)]
    with blaming(data):
        logs = sorted(data.glob(f"{LOG_FILE}*"), reverse=True)
        lines += ["", "Log", *(log.read_text("utf-8", "replace") for log in logs)]
    file = free_name(target, "tableside-report", ".txt")
    write_atomically(file, "\n".join(lines).encode(errors="replace"))
    return file
