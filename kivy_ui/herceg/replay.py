"""A move as a little film: where each card of the row is, at any moment."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from companion.core.game import Move
from companion.herceg import HERCEG, State, events
from companion.herceg.cards import PIECE
from companion.herceg.row import Row, place_of

BEAT = 0.55  # seconds for a turn or a step
REST = 0.35  # before each runner begins
LEAD_IN, HOLD = 0.8, 1.6  # before and after each showing of the card that is due


@dataclass(frozen=True, slots=True)
class Pose:
    """A card's `place` along the row may be between two. `width` shrinks to nothing as it turns."""

    card: str
    place: float
    lift: float = 0
    width: float = 1
    running: bool = False


@dataclass(frozen=True, slots=True)
class Still:
    """`count` is the number of the step that is being taken."""

    poses: tuple[Pose, ...]
    count: int = 0

    @staticmethod
    def of(row: Row, runner: str | None = None) -> "Still":
        return Still(
            tuple(Pose(card, place, running=PIECE[card] == runner) for place, card in enumerate(row))
        )


@dataclass(frozen=True, slots=True)
class _Scene:
    before: Row
    after: Row
    event: object
    runner: str | None
    count: int

    @property
    def seconds(self) -> float:
        return REST if isinstance(self.event, events.Began) else BEAT


class Film:
    def __init__(self, row: Row, happened: Sequence[object]) -> None:
        self._scenes: list[_Scene] = []
        runner, count = None, 0
        for event in happened:
            if isinstance(event, events.Began):
                runner, count = event.runner, 0
            count += isinstance(event, events.Stepped)
            after = getattr(event, "row", row)
            if after != row or isinstance(event, events.Began | events.Stepped | events.RanOff):
                self._scenes.append(_Scene(row, after, event, runner, count))
            row = after
        self._last = row
        self.seconds = sum(scene.seconds for scene in self._scenes)

    def at(self, seconds: float) -> Still:
        for scene in self._scenes:
            if seconds < scene.seconds:
                return _still(scene, max(0.0, seconds) / scene.seconds)
            seconds -= scene.seconds
        return Still.of(self._last)


class Projector:
    """Shows the card that is due over and over, and once any move that could not be shown beforehand."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._state: State | None = None
        self._began = 0.0
        self._once: Film | None = None
        self._due: Film | None = None

    def note(self, before: State, move: Move[State]) -> None:
        self._load(move.state)
        if move.action == "flip" or len(before.runners) > 1:
            self._once = Film(before.row, move.events)

    def still(self, state: State) -> Still:
        if state is not self._state:
            self._load(state)
        seconds = self._clock() - self._began
        if self._once and seconds < self._once.seconds:
            return self._once.at(seconds)
        if self._due is None:
            return Still.of(state.row, state.culprit)
        seconds -= self._once.seconds if self._once else 0
        return self._due.at(seconds % (LEAD_IN + self._due.seconds + HOLD) - LEAD_IN)

    def _load(self, state: State) -> None:
        self._state, self._began, self._once = state, self._clock(), None
        self._due = (
            Film(state.row, HERCEG.apply(state, "resolve").events) if len(state.runners) == 1 else None
        )


def _still(scene: _Scene, share: float) -> Still:
    eased = (1 - math.cos(math.pi * share)) / 2
    poses = list(Still.of(scene.before, scene.runner).poses)
    hop = math.sin(math.pi * share)
    match scene.event:
        case events.Stepped(source=source, target=target):
            way = (target - source) * eased
            poses[source] = replace(poses[source], place=source + way, lift=hop)
            poses[target] = replace(poses[target], place=target - way)
            return Still(tuple(poses), scene.count if scene.runner else 0)
        case events.RanOff(runner=runner):
            place = place_of(scene.before, runner) or 0
            poses[place] = replace(poses[place], place=place + (0.8 if place else -0.8) * eased, lift=hop)
        case events.DragonAte(place=place):
            poses[place] = replace(poses[place], place=place - eased / 2, width=1 - eased)
        case _ if len(scene.before) == len(scene.after):
            for place, (old, new) in enumerate(zip(scene.before, scene.after, strict=True)):
                if old != new:
                    card = old if eased < 0.5 else new
                    poses[place] = replace(poses[place], card=card, width=abs(1 - 2 * eased), lift=hop / 2)
        case _:
            return Still.of(scene.after)
    return Still(tuple(poses))
