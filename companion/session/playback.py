"""Running a recording through the same tracker and session as a live table, on the recording's own clock."""

import random
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.core.phrases import Fault, say
from companion.core.verdicts import Guess
from companion.kits import Kit
from companion.session.journal import Journal
from companion.session.session import Session
from companion.session.view import SessionEvent
from companion.storage.files import blaming
from companion.storage.recordings import Playback, Recording
from vision.pictures import Picture, load_picture
from vision.tracking.tracker import Tracker


@dataclass(frozen=True, slots=True)
class Followed:
    """The result of playing a recording: the game, every event, and the guesses that still stand."""

    journal: Journal
    events: tuple[SessionEvent, ...]
    guesses: tuple[Guess, ...]


def follow(
    recording: Recording, kit: Kit, *, progress: Callable[[Sequence[float]], Iterable[float]] = iter
) -> Followed:
    """The clock waits for the reader, so the result does not depend on the machine's speed."""
    game = recording.record.game
    if game.kit_kind != kit.kind:
        raise Fault(say("A '{kind}' kit cannot watch {game}.", kind=kit.kind, game=game.title))
    playback, tracker, shots = Playback(recording), Tracker(kit.reader()), deque(recording.shots)
    dice = random.Random(0)  # Only for a bare "roll", whose dice the recording does not give.
    session = Session(Journal(recording.record), clock=playback.clock, die=lambda: dice.randint(1, 6))
    events: list[SessionEvent] = []
    picture = None
    for now in progress(recording.look_times()):
        playback.run_to(now, session)
        while shots and shots[0].at <= now:
            picture = load_shot(shots.popleft().photo)
        if picture is not None:
            session.see(tracker.look(picture, now).reading)
        events += session.take_events()
    return Followed(session.journal, tuple(events), session.guesses)


def load_shot(photo: Path) -> Picture:
    with blaming(photo):
        return load_picture(photo)
