"""The board as a directed graph of spaces, and paths through it. `board_file` builds and checks one."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

from companion.hazzard.instructions import Instruction, no_such_space
from companion.hazzard.notation import text

Path = tuple[str, ...]


class Kind(StrEnum):
    PLAIN = "plain"
    QUESTION = "question"
    YELLOW = "yellow"
    BLUE = "blue"
    FINISH = "finish"


@dataclass(frozen=True, slots=True)
class Space:
    """`at` is in pixels of the board's picture. A blue space's `name` is also that of its loop."""

    id: str
    next: str | None = None
    kind: Kind = Kind.PLAIN
    detour: str | None = None
    do: Instruction = ()
    at: tuple[float, float] | None = None
    name: str = ""


def finder(ids: Iterable[str]) -> Callable[[object], str | None]:
    """Looks up an id as it was typed. Letter case counts only where two ids differ by nothing else."""
    exact = set(ids)
    folded: dict[str, str | None] = {}
    for name in exact:
        folded[name.casefold()] = None if name.casefold() in folded else name

    def find(typed: object) -> str | None:
        name = text(typed)
        return name if name in exact else folded.get(name.casefold())

    return find


@dataclass(frozen=True)
class Board:
    """An immutable graph of spaces: a main road along `next`, and loops that leave it by `detour`."""

    spaces: tuple[Space, ...]
    start: str
    grid: tuple[str, ...]
    police: str
    bank: str
    cards: tuple[Instruction, ...] = ()
    name: str = ""
    picture: str | None = None

    def __getitem__(self, space: str) -> Space:
        return self._by_id[space]

    def __contains__(self, space: object) -> bool:
        return space in self._by_id

    def find(self, typed: object) -> str | None:
        return self._find(typed)

    def require(self, typed: object) -> str:
        if (space := self.find(typed)) is None:
            raise no_such_space(typed)
        return space

    @cached_property
    def main_road(self) -> Path:
        road = [self.start]
        while (ahead := self[road[-1]].next) is not None:
            road.append(ahead)
        return tuple(road)

    @cached_property
    def finish(self) -> str:
        return self.main_road[-1]

    @cached_property
    def loops(self) -> tuple[Path, ...]:
        """The spaces off the main road that each of its blue spaces leads through, in the road's order."""
        main, loops = set(self.main_road), []
        for blue in self.main_road:
            loop, space = [], self[blue].detour
            while space is not None and space not in main:
                loop.append(space)
                space = self[space].next
            if loop:
                loops.append(tuple(loop))
        return tuple(loops)

    @cached_property
    def exits(self) -> Mapping[str, Path]:
        """The spaces one step forward of each space: `next` first."""
        return {space.id: tuple(filter(None, (space.next, space.detour))) for space in self.spaces}

    @cached_property
    def entries(self) -> Mapping[str, Path]:
        """The spaces one step backward of each space, as they are listed."""
        entries: dict[str, list[str]] = {space.id: [] for space in self.spaces}
        for space, exits in self.exits.items():
            for ahead in exits:
                entries[ahead].append(space)
        return {space: tuple(behind) for space, behind in entries.items()}

    @cached_property
    def to_finish(self) -> Mapping[str, int]:
        """How many steps along `next` each space is from the finish."""
        return self._steps_to(self.finish)

    @cached_property
    def _known_patrols(self) -> dict[tuple[str, int], Path]:
        """A memo, since the referee's search asks for the same ones hundreds of times."""
        return {}

    def behind(self, space: str) -> str:
        return self._behind[space]

    def is_before_bank(self, space: str) -> bool:
        return space != self.bank and space in self._to_bank

    def holds_many(self, space: str) -> bool:
        return space in (self.start, self.finish)

    def forward(self, space: str, steps: int, *, loop: bool = True) -> Path | None:
        """The spaces that a car passes and ends on, or None if it would go past the finish."""
        ahead = (loop and self[space].detour) or self[space].next
        path: list[str] = []
        while ahead is not None and len(path) < steps:
            path.append(ahead)
            ahead = self._by_id[ahead].next
        return tuple(path) if len(path) == steps else None

    def to_next(self, space: str, kind: Kind) -> Path | None:
        """A car's way forward to the first space of a kind, or None if there is none."""
        path: list[str] = []
        ahead = self[space].detour or self[space].next
        while ahead is not None:
            path.append(ahead)
            if self[ahead].kind == kind:
                return tuple(path)
            ahead = self[ahead].next
        return None

    def progress(self, space: str) -> tuple[int, int]:
        """How far a car has come: steps along the main road, then steps since it turned off that."""
        main, way_back = set(self.main_road), [space]
        while way_back[-1] not in main:
            behind = self._behind[way_back[-1]]
            way_back.append(self.start if behind in way_back else behind)
        return self.main_road.index(way_back[-1]), len(way_back) - 1

    def back(self, space: str, steps: int) -> Path:
        path: list[str] = []
        while space != self.start and len(path) < steps:
            space = self._behind[space]
            path.append(space)
        return tuple(path)

    def back_to_free(self, space: str, taken: Container[str]) -> Path:
        """The way from a space to the first free one behind it."""
        path = [self._behind[space]]
        while path[-1] in taken and path[-1] != self.start:
            behind = self._behind[path[-1]]
            path.append(self.start if behind in path else behind)  # A loop can lie behind itself.
        return tuple(path)

    def patrol(self, space: str, steps: int) -> Path:
        """Where the police car can end, going all forward or all backward, sorted."""
        if (space, steps) not in self._known_patrols:
            ends = self.reach(space, steps)[-1] | self.reach(space, steps, backward=True)[-1]
            self._known_patrols[space, steps] = tuple(sorted(ends))
        return self._known_patrols[space, steps]

    def patrol_way(self, space: str, steps: int) -> set[str]:
        """Where the police car begins, and every space that it can pass on the way to an end."""
        way = {space}
        for backward, links in (False, self.exits), (True, self.entries):
            *layers, ahead = self.reach(space, steps, backward=backward)
            for layer in reversed(layers):
                ahead = {here for here in layer if not ahead.isdisjoint(links[here])}
                way |= ahead
        return way

    def patrol_path(self, source: str, target: str, steps: int) -> Path:
        """The police car's way to one of its options, without `source`. Forward, if both ways lead there."""
        backward = self.is_backward(source, target, steps)
        links, path = self.exits if backward else self.entries, [target]
        for layer in reversed(self.reach(source, steps, backward=backward)[1:-1]):
            path.append(min(layer.intersection(links[path[-1]]), key=lambda s: (self.to_finish[s], s)))
        return tuple(reversed(path))

    def is_backward(self, source: str, target: str, steps: int) -> bool:
        """Whether the police car can get to this option only by going back."""
        return target not in self.reach(source, steps)[-1]

    def turns_off(self, source: str, path: Path) -> bool:
        """Whether a way leaves the main road at some point."""
        on_main = [space in self.main_road for space in (source, *path)]
        return any(here and not there for here, there in pairwise(on_main))

    def reach(self, space: str, steps: int, *, backward: bool = False) -> list[set[str]]:
        """The spaces that are 0, 1, … `steps` steps away in one direction, by any branch."""
        links = self.entries if backward else self.exits
        layers = [{space}]
        for _ in range(steps):
            layers.append({there for here in layers[-1] for there in links[here]})
        return layers

    def route(self, source: str, target: str, *, backward: bool = False) -> Path | None:
        """The shortest way in one direction, by any branch, without `source`."""
        links = self.entries if backward else self.exits
        came_from, frontier = {source: source}, [source]
        for here in frontier:
            if here == target:
                path = []
                while here != source:
                    path.append(here)
                    here = came_from[here]
                return tuple(reversed(path))
            for there in links[here]:
                if there not in came_from:
                    came_from[there] = here
                    frontier.append(there)
        return None

    @cached_property
    def _by_id(self) -> Mapping[str, Space]:
        return {space.id: space for space in self.spaces}

    @cached_property
    def _find(self) -> Callable[[object], str | None]:
        return finder(self._by_id)

    @cached_property
    def _behind(self) -> Mapping[str, str]:
        listed_first = {space: (*entries, self.start)[0] for space, entries in self.entries.items()}
        return listed_first | dict(zip(self.main_road, (self.start, *self.main_road), strict=False))

    @cached_property
    def _to_bank(self) -> Mapping[str, int]:
        return self._steps_to(self.bank)

    def _steps_to(self, goal: str) -> dict[str, int]:
        steps, frontier = {goal: 0}, [goal]
        for here in frontier:
            for behind in self.entries[here]:
                if self[behind].next == here and behind not in steps:
                    steps[behind] = steps[here] + 1
                    frontier.append(behind)
        return steps
