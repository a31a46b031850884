"""Running a recording through the same eye and session as a live table, on the recording's own clock."""

import math
import random
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.core.phrases import Fault, say
from companion.core.verdicts import Guess
from companion.kits import Kit
from companion.session.frames import FrameReader
from companion.session.journal import Journal
from companion.session.session import Session
from companion.session.view import SessionEvent
from companion.storage.files import blaming
from companion.storage.recordings import LOOKS_A_SECOND, Playback, Recording
from vision.pictures import Picture, load_picture


@dataclass(frozen=True, slots=True)
class Followed:
    journal: Journal
    news: tuple[SessionEvent, ...]
    guesses: tuple[Guess, ...]


def follow(
    recording: Recording,
    kit: Kit,
    *,
    progress: Callable[[Sequence[int]], Iterable[int]] = iter,
    lens: Callable[[Picture, float], Picture] = lambda picture, now: picture,
) -> Followed:
    """`lens` stands between the recording and the eye, to add what a live camera would."""
    game = recording.record.game
    if game.kit_kind != kit.kind:
        raise Fault(say("A '{kind}' kit cannot watch {game}.", kind=kit.kind, game=game.title))
    playback, eye, shots = Playback(recording), FrameReader(kit.reader()), deque(recording.shots)
    dice = random.Random(0)  # Only for a bare "roll", whose dice the recording does not give.
    session = Session(Journal(recording.record), clock=playback.clock, die=lambda: dice.randint(1, 6))
    news: list[SessionEvent] = []
    picture = None
    for look in progress(range(math.floor(recording.end * LOOKS_A_SECOND) + 1)):
        now = look / LOOKS_A_SECOND
        playback.run_to(now, session)
        while shots and shots[0].at <= now:
            picture = load_shot(shots.popleft().photo)
        if picture is not None:
            session.see(eye.look(lens(picture, now), now).reading)
        news += session.take_events()
    return Followed(session.journal, tuple(news), session.guesses)


def load_shot(photo: Path) -> Picture:
    with blaming(photo):
        return load_picture(photo)
