"""Small pictures, each a square sprite, for cards and boards. Those that face a way face right."""

import math

from tests.support.editions.art import BLACK, GOLD, INKS, WHITE, Canvas, any_colour, mix, ring

SKINS = ((170, 195, 235), (130, 165, 215), (95, 130, 180), (55, 75, 115))


def person(rng, colour, pen):
    canvas = Canvas(pen=pen)
    limbs = mix(colour, BLACK, 0.35)
    for side in (-1, 1):
        knee = 0.5 + side * rng.uniform(0.05, 0.25), 0.8
        canvas.line([(0.5, 0.62), knee, (knee[0] + rng.uniform(-0.18, 0.1), 0.97)], 0.08, limbs)
        hand = 0.5 + side * rng.uniform(0.28, 0.42), rng.uniform(0.25, 0.7)
        canvas.line([(0.5, 0.45), (0.5 + side * 0.22, 0.54), hand], 0.07, limbs)
    canvas.shape(ring(*hand, 0.09, rng.randint(3, 6)), any_colour(rng))
    canvas.oval(0.5, 0.57, rng.uniform(0.13, 0.22), 0.19, colour)
    canvas.disc(0.54, 0.28, rng.uniform(0.13, 0.17), rng.choice(SKINS))
    canvas.shape(ring(0.51, 0.12, 0.13, rng.choice((3, 4, 5, 8)), 0, rng.uniform(0.6, 1)), any_colour(rng))
    for x in (0.54, 0.63):
        canvas.disc(x, 0.29, 0.02, BLACK)
    return canvas.sprite()


def beast(rng, colour, pen):
    canvas = Canvas(pen=pen)
    canvas.line([(0.3, 0.6), (0.1, rng.uniform(0.4, 0.7)), (0.05, 0.3)], 0.06, colour)
    for x in (0.28, 0.38, 0.56, 0.66):
        canvas.line([(x, 0.6), (x + rng.uniform(-0.08, 0.08), 0.92)], 0.06, mix(colour, BLACK, 0.3))
    canvas.shape([(0.3, 0.5), (rng.uniform(0.2, 0.5), 0.08), (0.58, 0.5)], mix(colour, WHITE, 0.4))
    canvas.oval(0.47, 0.58, 0.28, 0.16, colour)
    canvas.oval(0.78, 0.37, 0.17, 0.12, colour)
    canvas.disc(0.8, 0.33, 0.035, WHITE)
    return canvas.sprite()


def car(colour, pen=None, roof=None):
    canvas = Canvas(pen=pen)
    canvas.shape([(0.22, 0.48), (0.33, 0.28), (0.63, 0.28), (0.76, 0.48)], roof or colour)
    canvas.shape([(0.31, 0.46), (0.37, 0.33), (0.6, 0.33), (0.68, 0.46)], (235, 210, 160))
    canvas.box(0.02, 0.46, 0.98, 0.68, colour, 0.06)
    for x in (0.24, 0.76):
        canvas.disc(x, 0.68, 0.1, BLACK)
        canvas.disc(x, 0.68, 0.04, WHITE)
    return canvas.sprite()


def tree(rng, colour, pen):
    canvas = Canvas(pen=pen)
    canvas.box(0.44, 0.5, 0.56, 0.98, (40, 70, 110))
    for _ in range(4):
        canvas.disc(rng.uniform(0.3, 0.7), rng.uniform(0.25, 0.5), 0.22, mix(colour, BLACK, rng.random() / 3))
    return canvas.sprite()


def house(rng, colour, pen):
    canvas = Canvas(pen=pen)
    canvas.box(0.15, 0.42, 0.85, 0.95, mix(any_colour(rng), WHITE, 0.7))
    canvas.shape([(0.03, 0.45), (rng.uniform(0.35, 0.65), 0.05), (0.97, 0.45)], colour)
    canvas.box(0.25, 0.62, 0.42, 0.95, (40, 70, 110))
    canvas.box(0.55, 0.55, 0.75, 0.75, (235, 210, 160))
    return canvas.sprite()


def flower(rng, colour, pen):
    canvas = Canvas(pen=pen)
    for x, y in ring(0.5, 0.5, 0.3, rng.randint(5, 8)):
        canvas.disc(x, y, 0.17, colour)
    canvas.disc(0.5, 0.5, 0.18, GOLD)
    return canvas.sprite()


def scenery(rng, pen, colour=None):
    return rng.choice((tree, house, flower, beast))(rng, colour or any_colour(rng), pen)


def star(pen):
    canvas = Canvas(pen=pen)
    canvas.shape(ring(0.5, 0.53, 0.5, 10, 0, 0.45), GOLD)
    return canvas.sprite()


def pit(pen):
    canvas = Canvas(pen=pen)
    canvas.oval(0.5, 0.55, 0.48, 0.32, (50, 85, 125))
    canvas.oval(0.5, 0.57, 0.39, 0.24, BLACK)
    return canvas.sprite()


def trampoline(colour, pen):
    canvas = Canvas(pen=pen)
    for x in (0.14, 0.38, 0.62, 0.86):
        canvas.line([(x, 0.5), (x, 0.85)], 0.05, BLACK)
    canvas.oval(0.5, 0.48, 0.48, 0.2, colour)
    canvas.oval(0.5, 0.48, 0.33, 0.1, mix(colour, WHITE, 0.7))
    return canvas.sprite()


def clown(pen):
    canvas = Canvas(pen=pen)
    for x in (0.18, 0.82):
        canvas.disc(x, 0.25, 0.17, INKS["red"])
    canvas.disc(0.5, 0.55, 0.4, WHITE)
    canvas.oval(0.5, 0.77, 0.22, 0.08, INKS["red"])
    canvas.disc(0.5, 0.56, 0.09, INKS["red"])
    for x in (0.35, 0.65):
        canvas.oval(x, 0.42, 0.05, 0.08, INKS["blue"])
    return canvas.sprite()


def crown(pen):
    canvas = Canvas(pen=pen)
    points = [(0.1, 0.85), (0.02, 0.2), (0.3, 0.5), (0.5, 0.12), (0.7, 0.5), (0.98, 0.2), (0.9, 0.85)]
    canvas.shape(points, GOLD)
    return canvas.sprite()


def arrow(colour, pen):
    canvas = Canvas(pen=pen)
    upper = [(0.02, 0.43), (0.66, 0.43), (0.66, 0.32)]
    canvas.shape([*upper, (0.98, 0.5), *((x, 1 - y) for x, y in reversed(upper))], colour)
    return canvas.sprite()


def turning_arrow(colour, sweep):
    canvas = Canvas()
    angles = [math.radians(20 - sweep * n / 24) for n in range(25)]
    points = [(0.5 + 0.33 * math.cos(angle), 0.5 + 0.33 * math.sin(angle)) for angle in angles]
    canvas.line(points, 0.11, colour)
    canvas.shape(ring(*points[-1], 0.19, 3, angles[-1]), colour)
    return canvas.sprite()
