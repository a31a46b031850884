"""The result of one of the doctor's checks: the part, a grade, a sentence, and a remedy if there is one."""

from dataclasses import dataclass
from enum import StrEnum

from companion.core.phrases import Phrase, say_as, sentences


class Grade(StrEnum):
    FINE = "fine"
    NOTE = "note"
    """Not a fault: an optional part is missing, or could not be checked."""
    FAULT = "fault"


class Part(StrEnum):
    SETTINGS = "settings"
    CAMERA = "camera"
    PINS = "pins"
    DISPLAY = "display"
    POWER = "power"
    STORAGE = "storage"
    GAMES = "games"
    VOICE = "voice"
    KITS = "kits"
    READING = "reading"

    @property
    def heading(self) -> Phrase:
        return _HEADINGS[self]


_HEADINGS = {
    Part.SETTINGS: say_as("doctor", "Settings"),
    Part.CAMERA: say_as("doctor", "Camera"),
    Part.PINS: say_as("doctor", "Buttons and lights"),
    Part.DISPLAY: say_as("doctor", "Display"),
    Part.POWER: say_as("doctor", "Power"),
    Part.STORAGE: say_as("doctor", "Storage"),
    Part.GAMES: say_as("doctor", "Saved games"),
    Part.VOICE: say_as("doctor", "Voice"),
    Part.KITS: say_as("doctor", "Kits"),
    Part.READING: say_as("doctor", "Reading speed"),
}


@dataclass(frozen=True, slots=True)
class Finding:
    part: Part
    grade: Grade
    text: Phrase
    remedy: Phrase | None = None

    @property
    def in_full(self) -> Phrase:
        return sentences(self.text, self.remedy) if self.remedy else self.text


def fine(part: Part, text: Phrase) -> Finding:
    return Finding(part, Grade.FINE, text)


def note(part: Part, text: Phrase, remedy: Phrase | None = None) -> Finding:
    return Finding(part, Grade.NOTE, text, remedy)


def fault(part: Part, text: Phrase, remedy: Phrase) -> Finding:
    return Finding(part, Grade.FAULT, text, remedy)
