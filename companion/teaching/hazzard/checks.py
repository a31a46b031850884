"""Check a road map: what must be mended before the rules can race on it, and what only looks odd."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise

from companion.core.phrases import Phrase, say
from companion.hazzard.board import Kind
from companion.teaching.hazzard.road_map import GRID_PLACES, SAME_SPACE, WIDE_GAP, MappedSpace, RoadMap
from vision.readings import Point

_FEWEST_SPACES = GRID_PLACES + 3
_SHARPEST_TURN = math.radians(135)  # at one space; a hairpin bend takes two spaces or more
_MARKING = {
    "start": say("Tap the first space of the road."),
    "police": say("Tap the space where the police car starts."),
    "bank": say("Tap the bank's entrance, on the main road."),
    "finish": say("Tap the last space of the road."),
}
_JUMP = say("The road jumps here. Draw across the gap.")
_TANGLE = say("The road is tangled here. Remove wrong rings, or clear it.")

Segment = tuple[MappedSpace, MappedSpace]


@dataclass(frozen=True, slots=True)
class MapFlaw:
    """Something to mend, and the space to mark. One that is `only_odd` does not stop the guide."""

    phrase: Phrase
    space: MappedSpace | None = None
    only_odd: bool = False


def road_flaws(mapped: RoadMap) -> Iterator[MapFlaw]:
    """The flaws in the road's shape, such as too few spaces, wide gaps, crossings and sharp reversals."""
    if len(mapped.road) < _FEWEST_SPACES:
        yield MapFlaw(say("Draw along the road with a finger, from start to finish."))
    pitch = mapped.pitch
    jumps = [each for way in mapped.ways for each in pairwise(way) if _length(each) > WIDE_GAP * pitch]
    crossings = [pair for pair in combinations(pairwise(mapped.road), 2) if _cross(*pair)]
    reversals = [pair for pair in pairwise(pairwise(mapped.road)) if _turn(*pair) > _SHARPEST_TURN]
    for first, second in crossings + reversals:
        if first not in jumps and second not in jumps:
            # One clean crossing may be a bridge.
            yield MapFlaw(_TANGLE, second[0], only_odd=len(crossings) == 1 and not reversals)
    for jump in jumps:
        yield MapFlaw(_JUMP, jump[1], only_odd=not any(jump in pair for pair in crossings + reversals))
    for earlier, space in combinations(mapped.spaces, 2):
        if math.dist(earlier.at, space.at) <= SAME_SPACE * pitch / 2:
            yield MapFlaw(say("Two spaces lie on top of each other here."), space)


def loop_flaws(mapped: RoadMap) -> Iterator[MapFlaw]:
    leaving = {loop.leaves for loop in mapped.loops}
    for space in mapped.spaces:
        is_fork = space.kind == Kind.BLUE and space != mapped.road[-1]
        if is_fork and space.id not in leaving:
            yield MapFlaw(say("Draw from this blue space round its loop, back to the road."), space)
        elif space.id in leaving and not is_fork:
            yield MapFlaw(say("A loop leaves here, so this space must be blue."), space)


def missing_landmarks(mapped: RoadMap) -> Iterator[str]:
    grid = [mapped.find(name) for name in mapped.grid]
    if len(grid) < GRID_PLACES or None in grid or mapped.road[-1] in grid:
        yield "grid"
    if mapped.find(mapped.police) is None:
        yield "police"
    if mapped.find(mapped.bank) not in mapped.road:
        yield "bank"


def marking_prompt(mapped: RoadMap, landmark: str) -> Phrase:
    """Asks for a landmark. The starting grid is asked for one place at a time."""
    if landmark == "grid":
        return say("Tap the starting space printed {number}.", number=len(mapped.grid) % GRID_PLACES + 1)
    return _MARKING[landmark]


def landmark_flaws(mapped: RoadMap) -> Iterator[MapFlaw]:
    if (bank := mapped.find(mapped.bank)) and bank not in mapped.road:
        yield MapFlaw(say("That space is not on the main road."), bank)
    yield from (MapFlaw(marking_prompt(mapped, landmark)) for landmark in missing_landmarks(mapped))


def instruction_flaws(mapped: RoadMap) -> Iterator[MapFlaw]:
    for space in mapped.yellows:
        if not mapped.can_do(space.do):
            yield MapFlaw(say("What does this yellow space say?"), space)


def _length(segment: Segment) -> float:
    return math.dist(segment[0].at, segment[1].at)


def _turn(first: Segment, second: Segment) -> float:
    """The angle between two segments' directions, from 0 to pi."""
    before, after = (math.atan2(b.at[1] - a.at[1], b.at[0] - a.at[0]) for a, b in (first, second))
    return abs(math.remainder(after - before, math.tau))


def _cross(first: Segment, second: Segment) -> bool:
    """The orientation test: the ends of each segment lie on opposite sides of the other."""
    a, b, c, d = (space.at for space in (*first, *second))
    if b == c:  # neighbours
        return False
    return _is_left(a, b, c) != _is_left(a, b, d) and _is_left(c, d, a) != _is_left(c, d, b)


def _is_left(start: Point, end: Point, point: Point) -> bool:
    return (end[0] - start[0]) * (point[1] - start[1]) > (end[1] - start[1]) * (point[0] - start[0])
