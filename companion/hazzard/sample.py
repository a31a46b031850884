"""A made-up board, to play on before the owner has mapped their own. It is not the published one."""

from typing import Any

SAMPLE_NAME = "Sample board"
# The road winds up a 480 by 330 picture in three rows, with a loop standing on each.
_COLUMNS = range(24, 457, 36)
_ROWS = (308, 200, 92)
_LOOP_SHAPE = ((0, -35), (20, -65), (54, -72), (88, -65), (108, -35))
_LOOPS = {"garage": 7, "bar": 19, "prison": 33}
_LOOP_SPAN = 3
_QUESTIONS = ("s6", "s12", "s17", "s23", "s27", "s32", "s38", "bar2")
_YELLOW = {
    "s9": ["forward 2"],
    "s14": ["pay 10"],
    "s21": ["again"],
    "s25": ["back 3"],
    "s29": ["collect 5"],
    "s35": ["pay 15"],
    "s40": ["goto s33"],
    "garage3": ["pay 10"],
    "bar4": ["pay 5"],
    "prison3": ["miss 1"],
}
_CARDS = (
    "forward 2",
    "forward 3",
    "back 2",
    "back 4",
    "pay 5",
    "pay 10",
    "collect 5",
    "collect 10",
    "miss 1",
    "again",
    "goto s7",
    "pay 5, forward 4",
)


def sample_board() -> dict[str, Any]:
    """As a record's `board`. It has no picture: `at` is where to draw each space."""
    points = _road_points()
    road = ["start", *(f"s{number}" for number in range(1, len(points) - 1)), "finish"]
    spaces = _chain(road, points, None)
    spaces[-1]["kind"] = "finish"
    for name, blue in _LOOPS.items():
        (x, y), (x_ahead, _) = points[blue], points[blue + 1]
        arch = [(x + across if x_ahead > x else x - across, y + up) for across, up in _LOOP_SHAPE]
        loop = [f"{name}{number}" for number in range(1, len(arch) + 1)]
        spaces[blue].update(kind="blue", detour=loop[0], name=name)
        spaces += _chain(loop, arch, road[blue + _LOOP_SPAN])
    for space in spaces:
        if space["id"] in _QUESTIONS:
            space["kind"] = "question"
        elif space["id"] in _YELLOW:
            space.update(kind="yellow", do=list(_YELLOW[space["id"]]))
    return {
        "format": 1,
        "name": SAMPLE_NAME,
        "start": "start",
        "grid": ["s4", "s3", "s2", "s1"],
        "police": "s15",
        "bank": "s28",
        "cards": [card.split(", ") for card in _CARDS],
        "space": spaces,
    }


def _road_points() -> list[tuple[int, int]]:
    points: list[tuple[int, int]] = []
    columns = list(_COLUMNS)
    for y in _ROWS:
        if points:
            x, below = points[-1]
            points += [(x, between) for between in range(below - _COLUMNS.step, y, -_COLUMNS.step)]
        points += [(x, y) for x in columns]
        columns.reverse()
    return points


def _chain(ids: list[str], points: list[tuple[int, int]], onto: str | None) -> list[dict[str, Any]]:
    return [
        {"id": name, "at": list(point)} | ({"next": ahead} if ahead else {})
        for name, point, ahead in zip(ids, points, [*ids[1:], onto], strict=True)
    ]
