"""The sample recordings that ship with Tableside. Their pictures are rendered, and their artwork invented."""

from dataclasses import dataclass
from pathlib import Path

from companion.kits import Kit
from companion.storage.recordings import Recording

SAMPLES = Path(__file__).parents[1] / "samples"
DEMOS = ("herceg", "hazzard")


@dataclass(frozen=True, slots=True)
class Demo:
    recording: Recording
    kit: Kit

    @classmethod
    def load(cls, name: str) -> "Demo":
        return cls(Recording.load(SAMPLES / name / "recording.json"), Kit.open(SAMPLES / name / "kit"))
