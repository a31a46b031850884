"""The printed board and the pawns of one Hazzard edition."""

import math

import cv2
import numpy as np

from tests.support.editions import figures, props, roads
from tests.support.editions.art import (
    BLACK,
    FONTS,
    INKS,
    WHITE,
    Canvas,
    any_colour,
    mix,
    patchwork,
    printed,
    ring,
    varied,
)
from tests.support.editions.scene import rectangle, shaded
from tests.support.editions.shots import seeded

SPACE = 28
"""From one space to the next, in millimetres."""
PAWNS = ("red", "blue", "green", "yellow", "police")
OUTLINES = (
    ("oblong", (20, 14), None),
    ("square", (16, 16), None),
    ("oval", (21, 16), 2),
    ("cut-cornered", (21, 13.5), None),
    ("oblong", (19.5, 14.5), 6),
    ("round", (17.5, 17.5), 2),
    ("long", (24, 12.5), None),
)
BASES = ("round", "oblong", "hexagonal", "square", "oval")
BUILDS = ("standee", "standee", "standee", "peg", "standee", "toy car")


class Board:
    def __init__(self, seed):
        rng = seeded("board", seed)
        self.outline, size, roundness = OUTLINES[seed % len(OUTLINES)]
        self.size = np.array(size) * SPACE
        self.spaces = {space["id"]: space for space in roads.lay_road(rng, size, roundness)}
        self.cell = rng.choice(("disc", "tile", "band", "hexagon"))
        self.mood = rng.choice(("bright", "bright", "pale", "dark"))
        self.sprite = self._print(rng, np.array(size))

    def at(self, space):
        return self.spaces[space]["at"] * SPACE

    def heading(self, space):
        """The way the road runs at a space, in degrees."""
        behind = next((other for other in self.spaces if self.spaces[other].get("next") == space), space)
        x, y = self.at(self.spaces[space].get("next", space)) - self.at(behind)
        return math.degrees(math.atan2(y, x))

    def _print(self, rng, size):
        saturation, value = {
            "bright": ((0.3, 0.75), (0.55, 0.9)),
            "pale": ((0.05, 0.3), (0.8, 0.95)),
            "dark": ((0.3, 0.8), (0.18, 0.45)),
        }[self.mood]
        palette = [any_colour(rng, saturation, value) for _ in range(rng.randint(2, 6))]
        canvas, pen = Canvas(*size, 80, palette[0]), rng.choice((None, BLACK))
        patchwork(canvas, rng, palette, rng.uniform(1, 2.5))
        motifs = [figures.car(ink, pen) for ink in INKS.values()] + [figures.car(BLACK, pen, WHITE)]
        motifs += [figures.scenery(rng, pen, rng.choice((None, *INKS.values()))) for _ in range(12)]
        for _ in range(rng.choice((60, 160, 260))):
            canvas.put(rng.choice(motifs), *size * (rng.random(), rng.random()), rng.uniform(0.5, 1.3))
        canvas.write("HAZZARD", *size * (rng.uniform(0.3, 0.7), 0.5), 0.9, WHITE, rim=BLACK)
        self._print_road(canvas, rng, size / 2)
        canvas.line([(size[0] / 2, 0), (size[0] / 2, size[1])], 0.025, mix(palette[0], BLACK, 0.4))
        outline = Canvas(*size, 80)
        if self.outline in ("round", "oval"):
            outline.oval(*size / 2, *size / 2, WHITE)
        elif self.outline == "cut-cornered":
            corners = [(1.2, 0), (size[0] - 1.2, 0), (size[0], 1.2), (size[0], size[1] - 1.2)]
            outline.shape(corners + [tuple(size - corner) for corner in corners], WHITE)
        else:
            outline.box(0, 0, *size, WHITE, rng.choice((0, 0.5)))
        sprite = printed(canvas.sprite(), rng, outline.sprite())
        if rng.random() < 0.6:
            inner = cv2.erode(sprite[..., 3], np.ones((21, 21), np.uint8), borderValue=0)
            sprite[inner == 0, :3] = any_colour(rng, value=(0.2, 0.8))
        return sprite

    def _print_road(self, canvas, rng, centre):
        tarmac = rng.choice((BLACK, (70, 85, 110), (120, 120, 120), WHITE))
        plain = rng.choice((WHITE, any_colour(rng, (0.1, 0.3), (0.75, 0.9)), (150, 150, 150)))
        fills = {"question": INKS["red"], "yellow": INKS["yellow"], "blue": INKS["blue"], "finish": BLACK}
        fills = {kind: varied(rng, ink, 10) for kind, ink in fills.items()}
        font, width = rng.choice(FONTS), 1.12 if self.cell == "band" else rng.uniform(0.3, 0.8)
        for space in self.spaces.values():
            canvas.disc(*space["at"] + centre, width / 2, tarmac)
            for link in {"next", "detour"} & set(space):
                canvas.line([space["at"] + centre, self.spaces[space[link]]["at"] + centre], width, tarmac)
        for name, space in self.spaces.items():
            at, turn = space["at"] + centre, self.heading(name)
            fill = INKS["green"] if name == "start" else fills.get(space["kind"], plain)
            canvas.put(self._cell(fill, BLACK if tarmac == WHITE else tarmac), *at, 1, turn)
            words = {"question": "?", "blue": ">", "finish": "##"}.get(space["kind"], "")
            if space["kind"] == "yellow":
                for line, word in enumerate(space["do"][0].upper().split()):
                    canvas.write(word, at[0], at[1] - 0.1 + 0.22 * line, 0.19, BLACK, font)
            elif words:
                canvas.write(words, *at, 0.55, WHITE, font, turn)
            elif name in ("s1", "s2", "s3", "s4"):
                canvas.write(name[1], *at, 0.55, BLACK, font)

    def _cell(self, fill, rim):
        cell = Canvas(unit=96, pen=rim)
        if self.cell == "disc":
            cell.disc(0.5, 0.5, 0.46, fill)
        elif self.cell == "hexagon":
            cell.shape(ring(0.5, 0.5, 0.5, 6), fill)
        elif self.cell == "tile":
            cell.box(0.07, 0.07, 0.93, 0.93, fill, 0.15)
        else:
            cell.box(0.03, 0, 0.97, 1, fill)
        return cell.sprite()


class Pawns:
    def __init__(self, seed):
        rng = seeded("pawns", seed)
        self.build = BUILDS[seed % len(BUILDS)]
        self.base = {"peg": "round", "toy car": "oblong"}.get(self.build, BASES[seed % len(BASES)])
        self.width = SPACE * rng.uniform(0.62, 0.78)
        self.size = self.width * np.array((1.1, 0.82) if self.base in ("oblong", "oval") else (1, 1))
        self.thickness, self.height = rng.uniform(3, 6), SPACE * rng.uniform(0.55, 0.85)
        self.length = SPACE * rng.uniform(0.9, 1.25)
        colours = {name: varied(rng, INKS.get(name, BLACK), 12) for name in PAWNS[:4]}
        colours["police"] = rng.choice((BLACK, BLACK, BLACK, (225, 228, 228), (35, 125, 240)))
        self.bases = {name: self._base(colour) for name, colour in colours.items()}
        one_car, card = rng.random() < 0.6, rng.choice((WHITE, (225, 215, 195), (190, 220, 230)))
        self.cards = {}
        for name, colour in colours.items():
            canvas = Canvas(1, 0.62, 96, card)
            paint = (35, 110, 230) if one_car else colour
            canvas.put(
                figures.car(BLACK, None, WHITE) if name == "police" else figures.car(paint), 0.5, 0.3, 0.95
            )
            self.cards[name] = canvas.sprite()

    def _base(self, colour):
        canvas = Canvas(unit=64)
        if self.base in ("round", "oval"):
            canvas.disc(0.5, 0.5, 0.49, colour)
        elif self.base == "hexagonal":
            canvas.shape(ring(0.5, 0.5, 0.52, 6), colour)
        else:
            canvas.box(0.04, 0.04, 0.96, 0.96, colour, 0.2 if self.base == "oblong" else 0.06)
        canvas.oval(0.36, 0.24, 0.09, 0.04, mix(colour, WHITE, 0.3))
        return props.rounded(canvas.sprite(), 6)

    def put_fallen(self, scene, name, at, turn):
        """On its side, with the base at `at` and the rest lying along `turn`."""
        base, way = self.bases[name], np.array([math.cos(math.radians(turn)), math.sin(math.radians(turn))])
        if self.build == "toy car":
            scene.stack(base, at, (self.size[0] * 1.15, 10), turn, (0, self.size[1] * 0.9))
            return
        if self.build == "peg":
            scene.stack(base, at + way * self.height * 0.6, (self.height * 1.3, self.width / 2), turn, (0, 9))
        else:
            card = rectangle(at + way * self.height / 2, (self.length, self.height), turn + 90)
            card[:, 2] = (1, 1, self.width / 2, self.width / 2)
            scene.stand(self.cards[name], card)
        # The base leans on its rim, so it is seen from above as a narrow oval.
        for depth in (0, self.thickness / 2, self.thickness):
            rim = rectangle(at - way * depth, (self.width, self.width * 0.45), turn + 90)
            rim[:, 2] = np.array((1, 1, 0, 0)) * self.width * 0.9 + depth / 2
            scene.stand(shaded(base, 0.85), rim)

    def put(self, scene, name, at, turn):
        base = self.bases[name]
        if self.build == "toy car":
            scene.stack(base, at, self.size * (1.15, 0.9), turn, (0, 7))
            windows = np.full_like(base, (90, 75, 60, 255))
            scene.stack(base, at, self.size * (0.55, 0.7), turn, (7.1, 12), windows)
            return
        scene.stack(base, at, self.size, turn, (0, self.thickness))
        if self.build == "peg":
            for share in np.linspace(0, 1, 12):
                girth = np.interp(share, (0, 0.6, 0.8, 1), (0.8, 0.35, 0.62, 0.35))
                height = self.thickness + 0.1 + share * self.height * 1.3
                scene.stand(shaded(base, 0.8 + 0.3 * share), rectangle(at, self.size * girth, turn, height))
            return
        top = rectangle(at, (self.length, 2), turn, self.thickness + self.height)
        foot = rectangle(at, (self.length, 2), turn, self.thickness)
        facing = np.dot(scene.camera.position - top[0], top[0] - top[3]) > 0
        side = [0, 1] if facing else [2, 3]
        lit = 0.75 - 0.1 * np.dot(scene.light.slant, (top[0] - top[3])[:2]) * (1 if facing else -1)
        scene.stand(shaded(self.cards[name], lit), np.vstack([top[side], foot[side[::-1]]]))
        scene.stand(np.full((4, 32, 4), (215, 222, 226, 255), np.uint8), top)
