"""The road of one Hazzard board. Lengths are in spaces, from the board's centre."""

import math

import numpy as np

LANE = 3.1
MARGIN = 1.3
LOOPS = ("garage", "bar", "jail")
INSTRUCTIONS = ("forward 3", "pay 5", "again", "back 4", "collect 10", "miss 1", "pay 10", "back 2")


def lay_road(rng, size, roundness):
    """The board file's spaces, each `at` a point. A `roundness` of 2 keeps them within an ellipse."""
    while True:
        half = np.array(size) / 2 - MARGIN
        course = _spiral(rng, half, roundness) if roundness else _serpentine(rng, half)
        main = _spaced(course * (rng.choice((-1, 1)), rng.choice((-1, 1))))
        loops = _loops(rng, main, half, roundness or 12)
        if len(loops) == len(LOOPS):
            return _spaces(rng, main, loops)


def _spiral(rng, half, roundness):
    angles = np.linspace(0, math.tau * (half.min() - 1.3) / LANE, 900)
    way = np.column_stack([np.cos(angles + (start := rng.uniform(0, math.tau))), np.sin(angles + start)])
    way /= ((np.abs(way) ** roundness).sum(1) ** (1 / roundness))[:, None]
    return way * (half - (LANE * angles / math.tau)[:, None])


def _serpentine(rng, half):
    upright = rng.random() < 0.4
    along, across = half[::-1] if upright else half
    lanes = np.linspace(-across + 0.25, across - 0.25, int(2 * across / LANE) + 1)
    radius, points = (lanes[1] - lanes[0]) / 2, []
    for n, y in enumerate(lanes):
        way, waves = (-1) ** n, rng.randint(2, 4)
        for t in np.linspace(0, 1, 100):
            points.append((way * (2 * t - 1) * (along - radius), y + 0.25 * math.sin(math.pi * waves * t)))
        for t in np.linspace(0, math.pi, 40) if n < len(lanes) - 1 else ():
            points.append((way * (along - radius + radius * math.sin(t)), y + radius - radius * math.cos(t)))
    return np.array(points)[:, :: -1 if upright else 1]


def _spaced(course, count=None):
    """Points one space apart along a course, or `count` of them from end to end."""
    run = np.concatenate([[0], np.linalg.norm(np.diff(course, axis=0), axis=1).cumsum()])
    stops = np.linspace(0, run[-1], count or int(run[-1]) + 1)
    return np.column_stack([np.interp(stops, run, course[:, axis]) for axis in (0, 1)])


def _loops(rng, main, half, roundness):
    """Arcs that leave the main road at one space and come back four spaces on."""
    loops, taken = {}, main
    for first in rng.sample(range(6, len(main) - 6), len(main) - 12):
        chord = (main[first + 4] - main[first]) / 2
        bulge = chord[::-1] * (1, -1) / np.linalg.norm(chord) * rng.choice((-1, 1)) * rng.uniform(1.7, 2.1)
        angles = np.linspace(0, math.pi, 60)[:, None]
        arc = _spaced(main[first] + chord * (1 - np.cos(angles)) + bulge * np.sin(angles), 7)[1:-1]
        clear = np.linalg.norm(arc[:, None] - taken, axis=2).min() > 0.95
        inside = ((np.abs(arc / half) ** roundness).sum(1) < 1.1).all()
        if clear and inside and len(loops) < len(LOOPS) and all(abs(first - other) > 5 for other in loops):
            loops[first], taken = arc, np.vstack([taken, arc])
    return dict(sorted(loops.items()))


def _spaces(rng, main, loops):
    ids = ["start", *(f"s{n}" for n in range(1, len(main) - 1)), "finish"]
    spaces = [{"id": id_, "at": at, "kind": "plain"} for id_, at in zip(ids, main, strict=True)]
    for space, following in zip(spaces, ids[1:], strict=False):
        space["next"] = following
    spaces[-1]["kind"] = "finish"
    for space in spaces[6:-1:2]:
        space["kind"] = rng.choice(("question", "question", "yellow", "yellow", "plain"))
    for name, (first, arc) in zip(LOOPS, loops.items(), strict=True):
        spaces[first].update(kind="blue", detour=f"{name}1")
        for n, at in enumerate(arc, 1):
            following = f"{name}{n + 1}" if n < len(arc) else ids[first + 4]
            spaces.append(
                {"id": f"{name}{n}", "at": at, "kind": "yellow" if n == 3 else "plain", "next": following}
            )
    for space in spaces:
        if space["kind"] == "yellow":
            space["do"] = [rng.choice(INSTRUCTIONS)]
    return spaces
