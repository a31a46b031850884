"""Following a live game with the real tracker, reader and session, and judging the result by its truth."""

import time
from dataclasses import dataclass

import numpy as np

from companion.core.verdicts import Status
from companion.kits import teach
from companion.session.journal import Journal
from companion.session.session import Session
from companion.session.view import Judged
from companion.storage.recordings import Input, Playback, Recording
from companion.storage.records import Record
from tests.support.editions.shots import write_set
from vision.tracking.tracker import Tracker

LATE_SECONDS = 1
"""An alert this long after the players began to mend a slip still belongs to it."""
BLIND_SECONDS = 10
_ASKING = (Status.QUESTION, Status.MISTAKE, Status.CANNOT_SEE)


def kit_for(edition, folder):
    return teach(write_set(edition, folder / "lesson", count=0), folder / "kit")


@dataclass(frozen=True)
class Outcome:
    ends_true: bool
    asks: bool
    """At the end there is a question, a warning, a marked guess or "I cannot see" on the screen."""
    slips: int
    alert_delays: list
    """Seconds from each slip's being in view to its warning, for those that were caught."""
    false_alarms: list
    move_delays: list
    """Seconds from each lawful move's pieces being uncovered to its being in the game."""


class Follower:
    """A device that watches one game. Nobody touches its screen, except as the game's script does.

    With a `slowdown`, the clock runs on while it reads, for that many times its CPU time, and the frames
    that come meanwhile are dropped. From `blind_at`, something lies over the lens for `BLIND_SECONDS`.
    """

    def __init__(self, game, kit, slowdown=0, blind_at=np.inf):
        self._game, self._slowdown, self._blind_at = game, slowdown, blind_at
        inputs = tuple(Input(at, request) for at, request in game.inputs)
        record = Record.from_json(game.record)
        self._playback = Playback(Recording(record, (), inputs, game.end))
        self.session = Session(Journal(record), clock=self._playback.clock)
        self._tracker = Tracker(kit.reader(dice=False))
        self._busy_until = 0.0
        self._events, self._played = [], []
        self.readings, self.cpu_seconds = [], 0.0

    def look(self, now, picture):
        if now < self._busy_until:
            return
        if 0 <= now - self._blind_at < BLIND_SECONDS:
            picture = np.full_like(picture, 12)
        began = time.process_time()
        reading = self._tracker.look(picture, now).reading
        spent = time.process_time() - began
        self.cpu_seconds += spent
        self._busy_until = now + self._slowdown * spent
        self.see(self._busy_until, reading, now)

    def see(self, now, reading, taken_at):
        self.readings.append((now, reading, taken_at))
        self._playback.run_to(now, self.session)
        self.session.see(reading, taken_at)
        self._events += self.session.take_events()
        self._played.append((now, self.session.journal.played))

    @property
    def remarks(self):
        """Each verdict that had words, with its time."""
        return [(e.at, e.verdict) for e in self._events if isinstance(e, Judged) and e.verdict.text]

    def outcome(self):
        game, view = self._game, self.session.view
        alerts = [at for at, verdict in self.remarks if verdict.status is Status.MISTAKE]
        alert_delays = []
        for slip in game.mistakes:
            its = [at for at in alerts if slip["begun"] <= at <= slip["to"] + LATE_SECONDS]
            alert_delays += [min(its) - slip["from"]] if its else []
            alerts = [at for at in alerts if at not in its]
        taken_at = {
            n: next((at for at, played in self._played if played >= n), np.inf) for n in game.uncovered
        }
        return Outcome(
            ends_true=game.game.summary(view.state) == game.game.summary(game.state),
            asks=bool(view.guesses or (view.verdict and view.verdict.status in _ASKING)),
            slips=len(game.mistakes),
            alert_delays=alert_delays,
            false_alarms=alerts,
            move_delays=[taken_at[number] - at for number, at in game.uncovered.items()],
        )


def film(game, *followers):
    """Show each frame to all of them, since making a frame costs as much as following it."""
    for now, picture in game.frames():
        for follower in followers:
            follower.look(now, picture)
