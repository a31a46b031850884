"""How a Hazzard table looks as children leave it. Lengths are in millimetres on the table."""

import math
from dataclasses import replace

import numpy as np

from tests.support.editions import props
from tests.support.editions.hazzard_pieces import SPACE
from tests.support.editions.scene import rectangle
from tests.support.editions.shots import seeded

HABITS = ("off-centre", "fallen", "dice", "money", "token", "arm", "low-camera", "wide-lens", "far", "folded")
EVERYTHING = ("off-centre", "dice", "money")
DICE = ("car die", "police die")
FOLD_HEIGHT = 22


def camera(usual, habits):
    if "low-camera" in habits:
        usual = replace(usual, tilt=40)
    if "wide-lens" in habits:
        usual = replace(usual, lens=replace(usual.lens, barrel=0.14))
    return replace(usual, distance=usual.distance * 1.45) if "far" in habits else usual


def lay_board(scene, board, habits):
    """Returns the function from a point of the board to the point of the table that it is seen over."""
    if "folded" not in habits:
        scene.lay(board.sprite, (0, 0), board.size)
        return lambda at: at

    def height(x):
        return FOLD_HEIGHT * (1 - np.abs(x) * 2 / board.size[0])

    for half, side in zip(np.array_split(board.sprite, 2, axis=1), (-1, 1), strict=True):
        corners = rectangle((side * board.size[0] / 4, 0), board.size * (0.5, 1))
        corners[:, 2] = height(corners[:, 0])
        scene.lay_face(np.ascontiguousarray(half), corners)
    eye = scene.camera.position
    return lambda at: at + (at - eye[:2]) * height(at[0]) / (eye[2] - height(at[0]))


def stray(rng, board, space):
    """A base's offset, well off its space's centre, but clearly nearer to it than to any other."""
    others = np.array([board.at(other) for other in board.spaces if other != space]) - board.at(space)
    while True:
        way, length = rng.uniform(0, math.tau), rng.uniform(0.25, 0.45) * SPACE
        offset = length * np.array([math.cos(way), math.sin(way)])
        if np.linalg.norm(others - offset, axis=1).min() > length + 0.25 * SPACE:
            return offset


def put_strays(scene, key, board, taken, habits):
    """Banknotes, a metal token and an arm, each on a stretch of road that is clear of the `taken` points."""
    if "money" in habits:
        rng = seeded("money", *key)
        props.put_notes(scene, rng, _clear_spot(rng, board, taken, 2.4 * SPACE))
    if "token" in habits:
        rng = seeded("token", *key)
        props.put_token(scene, rng, _clear_spot(rng, board, taken, 1.5 * SPACE))
    if "arm" in habits:
        rng = seeded("arm", *key)
        for _ in range(200):
            at, bearing = _clear_spot(rng, board, taken, 0), rng.uniform(0, 360)
            way = np.array([-math.sin(math.radians(bearing)), math.cos(math.radians(bearing))])
            arm = at + np.arange(-90, 600, 20)[:, None] * way
            if all(np.linalg.norm(arm - pawn, axis=1).min() > 85 for pawn in taken):
                props.put_cover(scene, rng, "hand", at, bearing)
                break


def put_dice(scene, key, board, taken, values, habits):
    """Returns where each die lies. With the habit "dice" they lie on the road. An edition keeps its dice.

    A die that is in a pawn's way has been moved aside, and the other lies where it fell.
    """
    owner = seeded("dice", key[0])
    colours, size, places = owner.sample(props.DIE_COLOURS, 2), owner.uniform(13, 17), {}
    thrown = {name: seeded(name, *key) for name, value in zip(DICE, values, strict=False) if value}
    for name, rng in thrown.items():
        if "dice" in habits or rng.random() < 0.5:
            places[name] = _clear_spot(rng, board, places.values(), 1.5 * SPACE)
        else:
            along = rng.uniform(0.05, 0.35) * (1 if name == DICE[0] else -1)
            places[name] = np.array([rng.choice((-1, 1)) * (board.size[0] / 2 + 12), along * board.size[1]])
    for name, rng in thrown.items():
        if any(math.dist(places[name], pawn) <= 1.5 * SPACE for pawn in taken):
            other = [at for each, at in places.items() if each != name]
            places[name] = _clear_spot(rng, board, [*taken, *other], 1.5 * SPACE)
        number = DICE.index(name)
        props.put_die(scene, rng, places[name], values[number], colours[number], size)
    return places


def _clear_spot(rng, board, taken, clearance):
    """A point on the road. The same chance gives the same point for as long as it stays clear."""
    for _ in range(200):
        offset = np.array([rng.uniform(-0.4, 0.4), rng.uniform(-0.4, 0.4)]) * SPACE
        at = board.at(rng.choice(list(board.spaces))) + offset
        if all(math.dist(at, other) > clearance for other in taken):
            break
    return at
