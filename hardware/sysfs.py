"""Find and read the device attributes under Linux's `/sys`. On other systems nothing is found."""

from pathlib import Path

ROOT = Path("/sys")


def find(pattern: str) -> list[Path]:
    return sorted(ROOT.glob(pattern))


def read(attribute: Path) -> str:
    """An attribute's text, stripped. Empty if it cannot be read."""
    try:
        return attribute.read_text(errors="replace").strip("\0\n ")
    except OSError:
        return ""
