"""A board as its owner maps it: a main road from the start to the finish, and loops that leave it.

A map is immutable, and each edit gives a new one. Positions are in pixels of the board's picture.
The *pitch* is the median distance between neighbouring spaces.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby, pairwise
from typing import Any

from companion.core.phrases import Fault, say
from companion.hazzard.board import Board, Kind
from companion.hazzard.board_file import MOST_SPACES
from companion.hazzard.instructions import parse
from vision.readings import Point
from vision.road import pitch_of

GRID_PLACES = 4
_UNKNOWN_PITCH = 50.0  # pixels

# In pitches.
SAME_SPACE = 0.5
WIDE_GAP = 1.7
_JOIN_PENALTY = 0.5  # for a stroke that was drawn backwards, and for one that goes before the start


@dataclass(frozen=True, slots=True)
class MappedSpace:
    id: str
    at: Point
    kind: str = Kind.PLAIN
    do: tuple[str, ...] = ()
    name: str = ""
    """On a blue space: what its loop leads to, such as the garage."""


@dataclass(frozen=True, slots=True)
class MappedLoop:
    leaves: str
    spaces: tuple[MappedSpace, ...]
    rejoins: str


@dataclass(frozen=True, slots=True)
class _Join:
    """New spaces that could go before `place` in the road (way 0) or in a loop. Cost in pixels."""

    cost: float
    way: int
    place: int
    spaces: tuple[MappedSpace, ...]


@dataclass(frozen=True, slots=True)
class RoadMap:
    """`made` counts the spaces ever made: an id is not used again, so nothing points to the wrong space."""

    road: tuple[MappedSpace, ...] = ()
    loops: tuple[MappedLoop, ...] = ()
    grid: tuple[str, ...] = ()
    police: str | None = None
    bank: str | None = None
    cards: tuple[tuple[str, ...], ...] = ()
    made: int = 0

    @classmethod
    def of(cls, board: Board) -> "RoadMap":
        def spaces(ids: Sequence[str]) -> tuple[MappedSpace, ...]:
            found = (board[name] for name in ids)
            return tuple(
                MappedSpace(s.id, s.at or (0, 0), s.kind, tuple(map(str, s.do)), s.name) for s in found
            )

        blues = [name for name in board.main_road if board[name].detour]
        loops = zip(blues, board.loops, strict=False)
        mapped = cls(
            spaces(board.main_road),
            tuple(MappedLoop(blue, spaces(loop), str(board[loop[-1]].next)) for blue, loop in loops),
            board.grid,
            board.police,
            board.bank,
            tuple(tuple(map(str, card)) for card in board.cards),
        )
        forks = sum(space.detour is not None for space in board.spaces)
        if len(mapped.spaces) != len(board.spaces) or forks != len(board.loops):
            raise Fault(say("This board has side roads that can only be changed in its file."))
        return mapped

    @property
    def spaces(self) -> tuple[MappedSpace, ...]:
        return (*self.road, *(space for loop in self.loops for space in loop.spaces))

    @property
    def places(self) -> tuple[tuple[str, Point], ...]:
        return tuple((space.id, space.at) for space in self.spaces)

    @property
    def pitch(self) -> float:
        return max(pitch_of([space.at for space in self.road]), 1) if len(self.road) > 1 else _UNKNOWN_PITCH

    @property
    def ways(self) -> list[tuple[MappedSpace, ...]]:
        """The main road, and each loop with the spaces at which it leaves and rejoins."""
        on_road = {space.id: space for space in self.road}
        loops = ((on_road[loop.leaves], *loop.spaces, on_road[loop.rejoins]) for loop in self.loops)
        return [self.road, *loops]

    @property
    def yellows(self) -> list[MappedSpace]:
        return [space for space in self.spaces if space.kind == Kind.YELLOW and space != self.road[-1]]

    def find(self, name: str | None) -> MappedSpace | None:
        return next((space for space in self.spaces if space.id == name), None)

    def nearest(self, point: Point, reach: float = math.inf) -> MappedSpace | None:
        return _nearest(self.spaces, point, reach)

    def extended(self, found: Iterable[tuple[Point, str]]) -> "RoadMap":
        """With the road carried on through these places, each with its kind."""
        spaces = self._new(found)
        return replace(self, road=(*self.road, *spaces), made=self.made + len(spaces))

    def with_stroke(self, found: Sequence[tuple[Point, str]]) -> "RoadMap":
        """Add the spaces found along a stroke. Each run of new ones goes where it joins the road best.

        A run that joins nothing goes at the end, unless it only strays from spaces that are mapped already.
        """
        reach = SAME_SPACE * self.pitch
        runs = [(new, list(run)) for new, run in groupby(found, lambda at: not self.nearest(at[0], reach))]
        mapped = self
        for number, (new, run) in enumerate(runs):
            if new and (spaces := mapped._new(run)):
                joins = [*mapped._gap_joins(spaces), *mapped._end_joins(spaces)]
                if join := min(joins, key=lambda join: join.cost, default=None):
                    mapped = mapped._joined(join)
                elif number in (0, len(runs) - 1):
                    mapped = mapped.extended(run)
        return mapped

    def with_gap_filled(self, found: Sequence[tuple[Point, str]]) -> "RoadMap":
        """Add a stroke's new spaces only if they close a gap, in the road or in a loop."""
        joins = self._gap_joins(spaces) if (spaces := self._new(found)) else ()
        join = min(joins, key=lambda join: join.cost, default=None)
        return self._joined(join) if join and join.cost < SAME_SPACE * self.pitch else self

    def with_loop(self, found: Iterable[tuple[Point, str]], ends: tuple[Point, Point]) -> "RoadMap":
        """`ends` are where the stroke began and ended. It may have been drawn either way."""
        spaces = self._new(found)
        if not spaces:
            raise Fault(say("No new spaces there. Draw from a blue space round its loop."))
        blues = [space for space in self.road if space.kind == Kind.BLUE]
        from_blue, to_blue = (_nearest(blues, end, self.pitch) for end in ends)
        if to_blue and not from_blue:
            from_blue, spaces, ends = to_blue, spaces[::-1], ends[::-1]
        leaves, rejoins = (min(self.road, key=_distance_to(end)) for end in ends)
        loop = MappedLoop((from_blue or leaves).id, spaces, rejoins.id)
        loops = (*(each for each in self.loops if each.leaves != loop.leaves), loop)
        return replace(self, loops=loops, made=self.made + len(spaces)).changed(loop.leaves, kind=Kind.BLUE)

    def with_space(self, point: Point, kind: str) -> "RoadMap":
        """Between the two spaces where it makes the least detour, or at an end of the road."""
        added = self._new([(point, kind)])
        if not added or len(self.road) < 2:
            return self.extended([(point, kind)])
        detours = [
            (math.dist(a.at, point) + math.dist(point, b.at) - math.dist(a.at, b.at), way, place)
            for way, spaces in enumerate(self.ways)
            for place, (a, b) in enumerate(pairwise(spaces), 0 if way else 1)
        ]
        detours += [
            (math.dist(self.road[end].at, point), 0, place) for end, place in ((0, 0), (-1, len(self.road)))
        ]
        return self._joined(_Join(*min(detours), added))

    def changed(self, name: str, /, **changes: Any) -> "RoadMap":
        def change(spaces: tuple[MappedSpace, ...]) -> tuple[MappedSpace, ...]:
            return tuple(replace(space, **changes) if space.id == name else space for space in spaces)

        loops = tuple(replace(loop, spaces=change(loop.spaces)) for loop in self.loops)
        return replace(self, road=change(self.road), loops=loops)

    def without(self, *names: str) -> "RoadMap":
        """A loop goes with the space that it leaves, and rejoins at the next if its own is gone."""
        road = tuple(space for space in self.road if space.id not in names)
        order = [space.id for space in self.road]
        loops = []
        for loop in self.loops:
            rejoins = next((name for name in order[order.index(loop.rejoins) :] if name not in names), None)
            spaces = tuple(space for space in loop.spaces if space.id not in names)
            if spaces and rejoins and loop.leaves not in names:
                loops.append(MappedLoop(loop.leaves, spaces, rejoins))
        return replace(self, road=road, loops=tuple(loops))

    def with_end(self, name: str, *, start: bool) -> "RoadMap":
        """The road starts or finishes here. Naming its other end turns it round."""
        order = [space.id for space in self.road]
        if name not in order:
            raise Fault(say("That space is not on the main road."))
        if name == order[-1 if start else 0]:
            return replace(self, road=self.road[::-1], grid=())
        place = order.index(name)
        return self.without(*(order[:place] if start else order[place + 1 :]))

    def cleared(self) -> "RoadMap":
        return RoadMap(cards=self.cards, made=self.made)

    @property
    def usual_grid(self) -> tuple[str, ...]:
        """For a board with no numbers: the four spaces after the start, the farthest first."""
        return tuple(space.id for space in self.road[GRID_PLACES:0:-1])

    def can_do(self, instruction: Sequence[str]) -> bool:
        """Whether an instruction has been entered, and every space that it names is still on the map."""
        return bool(instruction) and all(self.find(each.space) for each in parse(instruction) if each.space)

    def as_board(self) -> dict[str, Any]:
        """As a board file has it, without its name and picture."""
        ahead = {a.id: b.id for place, way in enumerate(self.ways) for a, b in pairwise(way[bool(place) :])}
        detours = {loop.leaves: loop.spaces[0].id for loop in self.loops}
        spaces = []
        for space in self.spaces:
            kind = Kind(space.kind) if space.id in ahead else Kind.FINISH
            keys = {
                "id": space.id,
                "at": list(space.at),
                "next": ahead.get(space.id),
                "kind": (Kind.PLAIN if kind == Kind.FINISH and space.id in ahead else kind).value,
                "detour": detours.get(space.id),
                "do": list(space.do) if kind == Kind.YELLOW else None,
                "name": space.name,
            }
            spaces.append({key: value for key, value in keys.items() if value})
        return {
            "start": self.road[0].id,
            "grid": list(self.grid or self.usual_grid),
            "police": self.police,
            "bank": self.bank,
            "cards": [list(card) for card in self.cards if self.can_do(card)],
            "space": spaces,
        }

    def _gap_joins(self, spaces: tuple[MappedSpace, ...]) -> Iterator[_Join]:
        """The ways to put a run into a gap, in either direction. It may fill the gap or only shorten it."""
        reach = WIDE_GAP * self.pitch
        for way, mapped in enumerate(self.ways):
            for place, (a, b) in enumerate(pairwise(mapped), 0 if way else 1):
                gap = math.dist(a.at, b.at)
                for run in (spaces, spaces[::-1]) if gap > reach else ():
                    into, out = math.dist(a.at, run[0].at), math.dist(run[-1].at, b.at)
                    if (cost := min(into + out - gap, into, out)) <= reach:
                        yield _Join(cost, way, place, run)

    def _end_joins(self, spaces: tuple[MappedSpace, ...]) -> Iterator[_Join]:
        """The ways to put a run after the finish or before the start, in either direction."""
        for run in (spaces, spaces[::-1]) if self.road else ():
            penalty = 0 if run is spaces else _JOIN_PENALTY * self.pitch
            if (after := math.dist(self.road[-1].at, run[0].at)) <= WIDE_GAP * self.pitch:
                yield _Join(after + penalty, 0, len(self.road), run)
            if (before := math.dist(run[-1].at, self.road[0].at)) <= WIDE_GAP * self.pitch:
                yield _Join(before + penalty + _JOIN_PENALTY * self.pitch, 0, 0, run)

    def _joined(self, join: _Join) -> "RoadMap":
        runs = [self.road, *(loop.spaces for loop in self.loops)]
        runs[join.way] = (*runs[join.way][: join.place], *join.spaces, *runs[join.way][join.place :])
        loops = tuple(replace(loop, spaces=run) for loop, run in zip(self.loops, runs[1:], strict=True))
        return replace(self, road=runs[0], loops=loops, made=self.made + len(join.spaces))

    def _new(self, found: Iterable[tuple[Point, str]]) -> tuple[MappedSpace, ...]:
        """Spaces for those of the places that have none yet."""
        known, reach = self.spaces, SAME_SPACE * self.pitch
        free = [
            ((round(x, 1), round(y, 1)), kind) for (x, y), kind in found if not _nearest(known, (x, y), reach)
        ]
        if len(known) + len(free) > MOST_SPACES:
            raise Fault(say("A board can have at most {most} spaces.", most=MOST_SPACES))
        taken = {space.id for space in known}
        names = (name for n in count(self.made + 1) if (name := f"s{n}") not in taken)
        return tuple(MappedSpace(next(names), at, kind) for at, kind in free)


def _distance_to(point: Point) -> Callable[[MappedSpace], float]:
    return lambda space: math.dist(space.at, point)


def _nearest(spaces: Iterable[MappedSpace], point: Point, reach: float) -> MappedSpace | None:
    space = min(spaces, key=_distance_to(point), default=None)
    return space if space and math.dist(space.at, point) <= reach else None
