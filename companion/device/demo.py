"""The sample recordings that ship with Tableside. Their pictures are rendered, and their artwork invented."""

from dataclasses import dataclass

from companion.kits import Kit
from companion.registry import DEMOS
from companion.storage.recordings import Recording


@dataclass(frozen=True, slots=True)
class Demo:
    recording: Recording
    kit: Kit

    @classmethod
    def load(cls, name: str) -> "Demo":
        return cls(Recording.load(DEMOS[name] / "recording.json"), Kit.open(DEMOS[name] / "kit"))
