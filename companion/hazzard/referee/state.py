"""The referee's memory."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.core.verdicts import Status, Verdict
from companion.hazzard.referee.histories import History, Search, Stop
from companion.hazzard.referee.observation import HazzardObservation
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race
from vision.readings import Reading

# Seconds for which the table must stand as it is: before it is believed, and before it is faulted.
STEADY = 0.5
PATIENCE = 1.1
# Seconds of a hidden piece, of movement and of a pause, before the referee speaks of it.
BLIND = 3.0
RESTLESS = 10.0
PROMPT = 15.0
REMEMBERED_STEPS = 16
WAIT = Verdict(Status.WAITING)


@dataclass(frozen=True, slots=True)
class Alarm:
    pieces: frozenset[str]
    raised_at: float


@dataclass(frozen=True, slots=True, kw_only=True)
class HazzardRefereeState:
    # The game's last few steps. The table may yet rewrite the last `revisable` of them, and `guesses`
    # of those are police moves that were not seen. It last matched the game `agreed` steps ago.
    history: History
    changed_at: float
    revisable: int = 0
    guesses: int = 0
    agreed: int = REMEMBERED_STEPS

    # The table. There is no `reading` while it moves. `known` is where each piece was last seen.
    reading: Reading | None = None
    observation: HazzardObservation = field(default_factory=HazzardObservation)
    known: Mapping[str, str | None] = field(default_factory=dict)
    visited: frozenset[Stop] = frozenset()
    since: float
    moved_at: float
    blind_since: float | None = None

    # The players. Pieces that are `astray` are being guided to their places. A `hurried` turn had roll
    # pressed before its end, and a `held` roll is waiting for a clear view. Until a roll has been
    # pressed or worked out, it is not known whether they use `real_dice`.
    astray: frozenset[str] = frozenset()
    real_dice: bool | None = None
    typed_roll: bool = False
    hurried: bool = False
    rolled_at: float = float("-inf")
    held_at: float | None = None

    # The verdict holds until it is `due` again, or the table changes.
    verdict: Verdict = WAIT
    due: float = 0.0
    alarm: Alarm | None = None

    @property
    def state(self) -> Race:
        return self.history[-1].state

    def rework_guesses(self, search: Search) -> list[History]:
        """Search anew from the first guess, through all that was told since, to the end of this turn."""
        since = self.history[-self.revisable :]
        told = tuple(step.action for step in since if step.told)
        return search.run(self.history[: -self.revisable], len(since) - len(told) + 1, told)

    def is_steady(self, now: float) -> bool:
        return self.reading is not None and now >= self.since + STEADY

    def blind_for(self, now: float) -> float:
        return 0.0 if self.blind_since is None else now - self.blind_since

    def is_long_pause(self, now: float) -> bool:
        return now >= max(self.changed_at, self.moved_at) + PROMPT

    def next_due(self, now: float) -> float:
        moments = [self.since + wait for wait in (STEADY, PATIENCE, RESTLESS)]
        moments.append(max(self.changed_at, self.moved_at) + PROMPT)
        moments += [start + BLIND for start in (self.blind_since, self.held_at) if start is not None]
        return min((moment for moment in moments if moment > now), default=float("inf"))

    def seeing(self, reading: Reading, observation: HazzardObservation, now: float) -> "HazzardRefereeState":
        """A piece that only comes into view, or goes out of it, has not moved."""
        known = {**self.known, **observation.places, **dict.fromkeys(observation.lifted)}
        moved = known != self.known or observation.candidates != self.observation.candidates
        blind_since = now if self.blind_since is None else self.blind_since
        return replace(
            self,
            reading=reading,
            observation=observation,
            known=known,
            since=now if moved or self.reading is None else self.since,
            moved_at=now if known != self.known else self.moved_at,
            blind_since=blind_since if observation.hidden(self.state) else None,
            due=self.due if self.reading is not None and observation == self.observation else now,
        )

    def having_seen(self) -> "HazzardRefereeState":
        """Take in a observation that has stood long enough to be believed."""
        *earlier, last = self.history
        arrived = last.awaited and self.observation.places.get(POLICE) == last.state.police
        if arrived and not self.observation.misplaced(last.state):
            last = replace(last, awaited=False)
        # A space that the police car passes now is no sign of where its unseen moves ended.
        stops = (stop for stop in self.observation.places.items() if not (self.guesses and stop[0] == POLICE))
        return replace(
            self,
            history=(*earlier, last),
            astray=self.astray.difference(self.observation.places),
            visited=self.visited.union(stops),
            agreed=0 if self.observation.shows(self.state) else self.agreed,
        )

    def changed_to(self, history: History, now: float, *, revisable: int = 0) -> "HazzardRefereeState":
        """`history` begins where the memory's own does."""
        take_back, actions = self.rewrite(history)
        return replace(
            self,
            history=history[-max(REMEMBERED_STEPS, revisable + 2) :],
            changed_at=now,
            revisable=revisable,
            agreed=max(self.agreed - take_back, 0) + len(actions),
            hurried=False,
            verdict=WAIT,
            due=now,
        )

    def rewrite(self, history: History) -> tuple[int, tuple[str, ...]]:
        """How many actions to take back, and which to take, to get from the memory's history to this one."""
        shared = 0
        for mine, theirs in zip(self.history, history, strict=False):
            if mine.action != theirs.action:
                break
            shared += 1
        return len(self.history) - shared, tuple(step.action for step in history[shared:])
