"""What Linux tells of its devices. Elsewhere, nothing is found."""

from pathlib import Path

ROOT = Path("/sys")


def find(pattern: str) -> list[Path]:
    return sorted(ROOT.glob(pattern))


def read(attribute: Path) -> str:
    """Empty if there is none."""
    try:
        return attribute.read_text(errors="replace").strip("\0\n ")
    except OSError:
        return ""
