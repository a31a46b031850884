"""A board as its owner maps it: a main road from the start to the finish, and loops that leave it."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise
from typing import Any

from companion.core.phrases import Fault, Phrase, say
from companion.hazzard.board import Board, Kind
from companion.hazzard.board_file import MOST_SPACES
from vision.readings import Point
from vision.road import pitch_of

MARKING = {
    "start": say("Tap the first space of the road."),
    "grid": say("Tap the four spaces where the cars line up, the first player's first."),
    "police": say("Tap the space where the police car starts."),
    "bank": say("Tap the bank's entrance, on the main road."),
    "finish": say("Tap the last space of the road."),
}
GRID_PLACES = 4
_FEWEST_SPACES = GRID_PLACES + 3
_UNKNOWN_PITCH = 50.0  # pixels

# In pitches: the usual way from one space to the next.
_SAME_SPACE = 0.5
_WIDE_GAP = 1.7


@dataclass(frozen=True, slots=True)
class Space:
    id: str
    at: Point
    kind: str = Kind.PLAIN
    do: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Loop:
    leaves: str
    spaces: tuple[Space, ...]
    rejoins: str


@dataclass(frozen=True, slots=True)
class Flaw:
    """Something to mend, and the space to mark. One that is only odd does not stop the guide."""

    phrase: Phrase
    space: Space | None = None
    only_odd: bool = False


@dataclass(frozen=True, slots=True)
class RoadMap:
    """`made` counts the spaces ever made: an id is not used again, so nothing points to the wrong space."""

    road: tuple[Space, ...] = ()
    loops: tuple[Loop, ...] = ()
    grid: tuple[str, ...] = ()
    police: str | None = None
    bank: str | None = None
    cards: tuple[tuple[str, ...], ...] = ()
    made: int = 0

    @classmethod
    def of(cls, board: Board) -> "RoadMap":
        def spaces(ids: Sequence[str]) -> tuple[Space, ...]:
            found = (board[name] for name in ids)
            return tuple(Space(s.id, s.at or (0, 0), s.kind, tuple(map(str, s.do))) for s in found)

        blues = [name for name in board.main_road if board[name].detour]
        loops = zip(blues, board.loops, strict=False)
        mapped = cls(
            spaces(board.main_road),
            tuple(Loop(blue, spaces(loop), str(board[loop[-1]].next)) for blue, loop in loops),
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
    def spaces(self) -> tuple[Space, ...]:
        return (*self.road, *(space for loop in self.loops for space in loop.spaces))

    @property
    def places(self) -> tuple[tuple[str, Point], ...]:
        return tuple((space.id, space.at) for space in self.spaces)

    @property
    def pitch(self) -> float:
        return max(pitch_of([space.at for space in self.road]), 1) if len(self.road) > 1 else _UNKNOWN_PITCH

    @property
    def ways(self) -> list[tuple[Space, ...]]:
        """The main road, and each loop with the spaces at which it leaves and rejoins."""
        on_road = {space.id: space for space in self.road}
        loops = ((on_road[loop.leaves], *loop.spaces, on_road[loop.rejoins]) for loop in self.loops)
        return [self.road, *loops]

    @property
    def yellows(self) -> list[Space]:
        return [space for space in self.spaces if space.kind == Kind.YELLOW and space != self.road[-1]]

    def find(self, name: str | None) -> Space | None:
        return next((space for space in self.spaces if space.id == name), None)

    def nearest(self, point: Point, reach: float = math.inf) -> Space | None:
        return _nearest(self.spaces, point, reach)

    def extended(self, found: Iterable[tuple[Point, str]]) -> "RoadMap":
        """With the road carried on through these places, each with its kind."""
        spaces = self._new(found)
        return replace(self, road=(*self.road, *spaces), made=self.made + len(spaces))

    def with_loop(self, found: Iterable[tuple[Point, str]], ends: tuple[Point, Point]) -> "RoadMap":
        """`ends` are where the stroke began and ended. It may have been drawn either way."""
        spaces = self._new(found)
        if not spaces:
            raise Fault(
                say("I found no new spaces there. Draw from a blue space, round its loop, to the road.")
            )
        blues = [space for space in self.road if space.kind == Kind.BLUE]
        from_blue, to_blue = (_nearest(blues, end, self.pitch) for end in ends)
        if to_blue and not from_blue:
            from_blue, spaces, ends = to_blue, spaces[::-1], ends[::-1]
        leaves, rejoins = (min(self.road, key=_distance_to(end)) for end in ends)
        loop = Loop((from_blue or leaves).id, spaces, rejoins.id)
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
        _, way, place = min(detours)
        runs = [self.road, *(loop.spaces for loop in self.loops)]
        runs[way] = (*runs[way][:place], *added, *runs[way][place:])
        loops = tuple(replace(loop, spaces=run) for loop, run in zip(self.loops, runs[1:], strict=True))
        return replace(self, road=runs[0], loops=loops, made=self.made + 1)

    def changed(self, name: str, **changes: Any) -> "RoadMap":
        def change(spaces: tuple[Space, ...]) -> tuple[Space, ...]:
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
                loops.append(Loop(loop.leaves, spaces, rejoins))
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

    @property
    def starting_grid(self) -> tuple[str, ...]:
        """Unless the owner says otherwise, the four spaces after the start, the farthest first."""
        return self.grid or tuple(space.id for space in self.road[GRID_PLACES:0:-1])

    def road_flaws(self) -> Iterator[Flaw]:
        if len(self.road) < _FEWEST_SPACES:
            yield Flaw(say("Draw along the road with a finger, from the start to the finish."))
        spaces, pitch = self.spaces, self.pitch
        for place, space in enumerate(spaces):
            if _nearest(spaces[:place], space.at, _SAME_SPACE * pitch / 2):
                yield Flaw(say("Two spaces lie on top of each other here."), space)
        for way in self.ways:
            for before, space in pairwise(way):
                if math.dist(before.at, space.at) > _WIDE_GAP * pitch:
                    yield Flaw(say("The road jumps here. Is a space missing?"), space, only_odd=True)

    def loop_flaws(self) -> Iterator[Flaw]:
        leaving = {loop.leaves for loop in self.loops}
        for space in self.spaces:
            if space.kind == Kind.BLUE and space.id not in leaving and space != self.road[-1]:
                yield Flaw(say("Draw from this blue space round its loop, back to the road."), space)
            elif space.id in leaving and (space.kind != Kind.BLUE or space == self.road[-1]):
                yield Flaw(say("A loop leaves here, so this space must be blue."), space)

    def missing_landmarks(self) -> Iterator[str]:
        grid = [self.find(name) for name in self.starting_grid]
        if len(grid) < GRID_PLACES or None in grid or self.road[-1] in grid:
            yield "grid"
        if self.find(self.police) is None:
            yield "police"
        if self.find(self.bank) not in self.road:
            yield "bank"

    def landmark_flaws(self) -> Iterator[Flaw]:
        if (bank := self.find(self.bank)) and bank not in self.road:
            yield Flaw(say("That space is not on the main road."), bank)
        yield from (Flaw(MARKING[landmark]) for landmark in self.missing_landmarks())

    def instruction_flaws(self) -> Iterator[Flaw]:
        for space in self.yellows:
            if not space.do or not self.can_do(space.do):
                yield Flaw(say("What does this yellow space say?"), space)

    def can_do(self, instruction: Sequence[str]) -> bool:
        """Whether every space that it sends a car to is still on the map."""
        return all(self.find(step.removeprefix("goto ")) for step in instruction if step.startswith("goto "))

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
            }
            spaces.append({key: value for key, value in keys.items() if value})
        return {
            "start": self.road[0].id,
            "grid": list(self.starting_grid),
            "police": self.police,
            "bank": self.bank,
            "cards": [list(card) for card in self.cards if self.can_do(card)],
            "space": spaces,
        }

    def _new(self, found: Iterable[tuple[Point, str]]) -> tuple[Space, ...]:
        """Spaces for those of the places that have none yet."""
        known, reach = self.spaces, _SAME_SPACE * self.pitch
        free = [
            ((round(x, 1), round(y, 1)), kind) for (x, y), kind in found if not _nearest(known, (x, y), reach)
        ]
        if len(known) + len(free) > MOST_SPACES:
            raise Fault(say("A board can have at most {most} spaces.", most=MOST_SPACES))
        taken = {space.id for space in known}
        names = (name for n in count(self.made + 1) if (name := f"s{n}") not in taken)
        return tuple(Space(next(names), at, kind) for at, kind in free)


def _distance_to(point: Point) -> Callable[[Space], float]:
    return lambda space: math.dist(space.at, point)


def _nearest(spaces: Iterable[Space], point: Point, reach: float) -> Space | None:
    space = min(spaces, key=_distance_to(point), default=None)
    return space if space and math.dist(space.at, point) <= reach else None
