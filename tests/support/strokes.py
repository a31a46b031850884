"""Strokes as an unsteady finger draws them, and a measure of the spaces proposed along one."""

import math
import tomllib
from itertools import pairwise

import numpy as np

NEAR = 0.3  # of the way to the next space: a middle this close is well inside its space


def read_board(folder):
    return tomllib.loads((folder / "board.toml").read_text("utf-8"))


def ways(board):
    """The main road's spaces, and each loop's, from its blue space to where it comes back."""
    spaces = {space["id"]: space for space in board["space"]}

    def following(name, until=()):
        way = [spaces[name]]
        while "next" in way[-1] and way[-1] not in until:
            way.append(spaces[way[-1]["next"]])
        return way

    road = following(board["start"])
    return road, [[space, *following(space["detour"], road)] for space in road if "detour" in space]


def middles(way):
    return [tuple(space["at"]) for space in way]


def pitch(points):
    return float(np.median([math.dist(a, b) for a, b in pairwise(points)]))


def wobbly(points, seed, wobble=0.3):
    """Through the points, swaying slowly by up to `wobble` spaces each way, with a tremor on top."""
    rng = np.random.default_rng(seed)
    along = np.linspace(0, len(points) - 1, 6 * len(points))
    knots = np.arange(0, len(points) + 2, 1.5)
    sway = rng.uniform(-wobble, wobble, (2, len(knots))) * pitch(points)
    axes = [
        np.interp(along, range(len(points)), axis) + np.interp(along, knots, off)
        for axis, off in zip(np.transpose(points), sway, strict=True)
    ]
    stroke = np.transpose(axes) + rng.normal(0, 0.03 * pitch(points), (len(along), 2))
    return [(float(x), float(y)) for x, y in stroke]


def in_place_and_order(proposed, true):
    """How many true spaces have a proposal of their own: the longest run that agrees in order."""
    near = NEAR * pitch(true)
    agreed = [0] * (len(true) + 1)
    for point in proposed:
        before = list(agreed)
        for i, space in enumerate(true):
            agreed[i + 1] = max(agreed[i], before[i + 1], before[i] + (math.dist(point, space) <= near))
    return agreed[-1]
