"""Parse a recording (a game record, then timed pictures and inputs), and feed its inputs to a session."""

from bisect import bisect
from collections import deque
from dataclasses import dataclass
from pathlib import Path

from companion.core.game import Button
from companion.core.parsing import keywords, require_format
from companion.core.phrases import Fault, say
from companion.session.session import REDO, Session
from companion.storage.files import blaming, read_json
from companion.storage.records import Record
from companion.storage.references import beside

FORMAT = 1
LOOKS_A_SECOND = 5
MAX_HOURS = 24


@dataclass(frozen=True, slots=True)
class Shot:
    """A picture file, and the second of the recording from which it is shown."""

    at: float
    photo: Path


@dataclass(frozen=True, slots=True)
class Amendment:
    """Actions that the players put in place of those numbered `span`, counting from 1."""

    span: range
    actions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Input:
    """An action, a button's name or "redo"; a number is the index of a choice under the verdict."""

    at: float
    request: str | int | Amendment


@dataclass(frozen=True, slots=True)
class Recording:
    record: Record
    shots: tuple[Shot, ...]
    inputs: tuple[Input, ...]
    end: float

    @classmethod
    def load(cls, path: Path) -> "Recording":
        with blaming(path):
            data = keywords(read_json(path))
            require_format(data, FORMAT)
            if not isinstance(data.get("record"), dict) or not isinstance(data.get("timeline"), list):
                raise Fault(say("A recording needs a 'record' and a 'timeline'."))
            entries = [_entry(entry, number, path) for number, entry in enumerate(data["timeline"], 1)]
            entries.sort(key=lambda entry: entry.at)
            last = entries[-1].at if entries else 0.0
            if not _is_time(end := data.get("end", last + 1)):
                raise Fault(say("'end' must be a time in seconds, within {hours} hours.", hours=MAX_HOURS))
            shots = tuple(entry for entry in entries if isinstance(entry, Shot))
            inputs = tuple(entry for entry in entries if isinstance(entry, Input))
            return cls(Record.from_json(data["record"]), shots, inputs, end)

    def look_times(self) -> list[float]:
        """Five a second. A look that is within half a step of a picture's own time is moved to it.

        A camera's frames are never evenly spaced, and this shows each exactly once, as it was seen live.
        """
        step, shots = 1 / LOOKS_A_SECOND, [shot.at for shot in self.shots]
        times = [0.0]
        while (due := times[-1] + step) <= self.end + step / 2:
            near = shots[bisect(shots, due - step / 2) : bisect(shots, due + step / 2)]
            times.append(near[len(near) // 2] if near else round(due, 3))
        return times


class Playback:
    """A recording's clock, and its inputs as they fall due."""

    def __init__(self, recording: Recording) -> None:
        self._inputs = deque(recording.inputs)
        self._now = 0.0

    def clock(self) -> float:
        return self._now

    def run_to(self, now: float, session: Session | None) -> None:
        while session and self._inputs and self._inputs[0].at <= now:
            due = self._inputs.popleft()
            self._now = max(self._now, due.at)
            _give(due.request, session)
        self._now = max(self._now, now)


def _give(request: str | int | Amendment, session: Session) -> None:
    if isinstance(request, Amendment):
        session.amend(request.span, request.actions)
    elif isinstance(request, int):
        verdict = session.view.verdict
        if verdict and request < len(verdict.choices):
            session.choose(verdict.choices[request])
    elif (name := request.strip().casefold()) == REDO:
        session.redo()
    elif name in tuple(Button):
        session.press(Button(name))
    else:
        session.act(request)


def _entry(entry: object, number: int, recording: Path) -> Shot | Input:
    fields = keywords(entry) if isinstance(entry, dict) else {}
    if _is_time(at := fields.get("at")):
        assert at is not None
        match fields:
            case {"photo": str(photo)}:
                return Shot(at, beside(recording, photo))
            case {"input": str(request)}:
                return Input(at, request)
            case {"choice": int(index)} if index >= 0:
                return Input(at, index)
            case {"amend": [int(first), int(last)], "actions": list(actions)}:
                return Input(at, Amendment(range(first, last + 1), tuple(map(str, actions))))
    raise Fault(
        say(
            "Entry {number} of the timeline needs 'at' in seconds, and a 'photo' or an 'input'.",
            number=number,
        )
    )


def _is_time(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value <= MAX_HOURS * 3600
