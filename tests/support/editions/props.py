"""Hands, and the other things that find their way onto a table."""

import math

import cv2
import numpy as np

from tests.support.editions import figures
from tests.support.editions.art import BLACK, INKS, WHITE, Canvas, any_colour, clouds, mix
from tests.support.editions.scene import rectangle, shaded

ARM = 130, 760
PALM, FINGERTIP = 135, 16
"""How far these are from the top of the arm's sprite, in millimetres."""
HAND_HEIGHT = 35
DIE = 16
DIE_COLOURS = ((WHITE, BLACK), (INKS["red"], WHITE), (INKS["blue"], WHITE))


def rounded(sprite, radius):
    """Shade a flat sprite darker towards its outline, so that it looks solid."""
    depth = cv2.distanceTransform(np.pad(sprite[..., 3], 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
    sprite[..., :3] = sprite[..., :3] * (0.68 + 0.32 * np.sqrt(np.minimum(depth / radius, 1)))[..., None]
    return sprite


def put_cover(scene, rng, kind, at, bearing):
    """Put a hand, a fingertip or a die over a point. An arm comes from `bearing`: 0 is from below."""
    if kind == "die":
        put_die(scene, rng, scene.beneath(at, DIE))
        return
    reach = ARM[1] / 2 - (PALM if kind == "hand" else FINGERTIP)
    way = np.array([-math.sin(math.radians(bearing)), math.cos(math.radians(bearing))])
    centre = scene.beneath(at, HAND_HEIGHT) + way * reach
    scene.stand(arm(rng, pointing=kind == "fingertip"), rectangle(centre, ARM, bearing, HAND_HEIGHT))


def put_die(scene, rng, at, value=None, colours=None, size=DIE):
    """A cube with `value` on top, and the pips that belong on its sides. `colours` are body and pip."""
    colours = colours or rng.choice(DIE_COLOURS)
    value, turn = value or rng.randint(1, 6), rng.uniform(0, 90)
    first, second = [face for face in (1, 2, 3) if face not in (value, 7 - value)]
    top, foot = (rectangle(at, (size, size), turn, height) for height in (size, 0))
    core = _die_face(0, *colours)
    scene.stack(shaded(core, 0.6), at, (0.9 * size,) * 2, turn, (0, 0.45 * size), shaded(core, 0.6))
    for corner, face in enumerate((first, second, 7 - first, 7 - second)):
        ends = [corner, (corner + 1) % 4]
        outwards = (top[ends].mean(axis=0) - top.mean(axis=0)) * 2 / size
        if np.dot(scene.camera.position - top[corner], outwards) > 0:
            lit = 0.7 - 0.2 * np.dot(scene.light.slant, outwards[:2])
            scene.stand(shaded(_die_face(face, *colours), lit), np.vstack([top[ends], foot[ends[::-1]]]))
    scene.stand(_die_face(value, *colours), top)


def _die_face(value, colour, pip):
    canvas = Canvas(unit=48)
    canvas.box(0, 0, 0.98, 0.98, colour, 0.14)
    pairs = [(0.25, 0.25), (0.25, -0.25), (0.25, 0)][: value // 2]
    for x, y in [(0, 0)] * (value % 2) + pairs + [(-x, -y) for x, y in pairs]:
        canvas.disc(0.49 + x, 0.49 + y, 0.09, pip)
    return canvas.sprite()


def put_token(scene, rng, at):
    """A small metal figure from another game: grey, with highlights."""
    canvas = Canvas(unit=48)
    canvas.oval(0.5, 0.5, 0.48, 0.3, (105, 105, 108))
    for _ in range(9):
        level = rng.choice((35, 70, 170, 235))
        canvas.oval(rng.uniform(0.25, 0.75), rng.uniform(0.38, 0.62), 0.1, 0.05, (level,) * 3)
    scene.stack(canvas.sprite(), at, (20, 20), rng.uniform(0, 360), (0, 9))


def put_clutter(scene, rng, spots, card, card_size):
    """Something at each spot. Nothing reaches further than about 70 mm from it."""
    kinds = [_mug, _pencil, put_notes, _lid, put_die, put_die, None, None]
    for put, at in zip(rng.sample(kinds, len(kinds)), spots, strict=False):
        if put:
            put(scene, rng, np.array(at))
        else:
            turn = rng.uniform(0, 360)
            for n in range(rng.choice((1, 1, 4))):
                scene.lay(card, np.add(at, (5 * n, 0)), card_size, turn + 12 * n)


def arm(rng, pointing):
    skin, sleeve = rng.choice(figures.SKINS), any_colour(rng, value=(0.2, 0.9))
    canvas = Canvas(*ARM, unit=1.2)
    if pointing:
        fingers = [((65, 120), (65, 12)), ((84, 130), (85, 100)), ((100, 135), (103, 108))]
    else:
        spread = rng.uniform(0.9, 1.6)
        tips = zip((-27, -9, 9, 27), (36, 16, 22, 48), strict=True)
        fingers = [((65 + x, 115), (65 + x * spread, y)) for x, y in tips] + [((45, 170), (11, 115))]
    for root, tip in fingers:
        canvas.line([root, tip], 17, skin)
        canvas.disc(*tip, 8.5, skin)
        canvas.oval(*tip, 4.5, 6, mix(skin, WHITE, 0.3))
    middle = 82 if pointing else 65
    canvas.box(middle - 38, 98, middle + 38, 190, skin, 24)
    canvas.shape([(middle - 27, 170), (middle + 27, 170), (middle + 40, 760), (middle - 40, 760)], skin)
    cuff = rng.uniform(205, 330)
    canvas.shape([(middle - 35, cuff), (middle + 35, cuff), (middle + 47, 760), (middle - 47, 760)], sleeve)
    for y in np.arange(cuff + 10, 760, 26) if rng.random() < 0.4 else ():
        canvas.line([(middle - 36, y), (middle + 36, y)], 9, WHITE)
    sprite = rounded(canvas.sprite(), 12)
    folds = 1 + 0.04 * clouds(rng, (8, 50), sprite.shape[1::-1])
    sprite[..., :3] = np.clip(sprite[..., :3] * folds[..., None], 0, 255)
    return sprite


def _mug(scene, rng, at):
    canvas, colour = Canvas(unit=120), any_colour(rng, saturation=(0, 0.9))
    canvas.box(0.7, 0.45, 0.99, 0.55, colour, 0.04)
    canvas.disc(0.45, 0.5, 0.36, colour)
    canvas.disc(0.45, 0.5, 0.3, (30, 45, 80))
    scene.stack(canvas.sprite(), scene.beneath(at, 40), (100, 100), rng.uniform(0, 360), (0, 70))


def _pencil(scene, rng, at):
    canvas = Canvas(20, 1, 16)
    canvas.box(0, 0, 18, 1, any_colour(rng))
    canvas.shape([(18, 0), (20, 0.5), (18, 1)], (150, 190, 220))
    scene.stack(canvas.sprite(), at, (140, 7), rng.uniform(0, 360), (0, 6))


def put_notes(scene, rng, at):
    for _ in range(3):
        colour = any_colour(rng, (0.15, 0.3), (0.8, 0.9))
        canvas = Canvas(2, 1, 80, colour, pen=mix(colour, BLACK, 0.5))
        canvas.box(0.1, 0.1, 1.9, 0.9, colour)
        canvas.write(rng.choice(("$1", "$5", "$20")), 1, 0.5, 0.45, canvas.pen)
        scene.lay(canvas.sprite(), at, (90, 45), rng.uniform(0, 60))


def _lid(scene, rng, at):
    canvas = Canvas(1.4, 1, 130, any_colour(rng))
    for x in (0.3, 0.7, 1.1):
        canvas.put(figures.scenery(rng, BLACK), x, 0.62, 0.45)
    canvas.write("GAME", 0.7, 0.2, 0.3, WHITE)
    scene.stack(canvas.sprite(), scene.beneath(at, 12), (112, 80), rng.uniform(0, 360), (0, 25))
