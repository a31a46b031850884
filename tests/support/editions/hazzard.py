"""An edition of The Dukes of Hazzard, and pictures of it on a table."""

import math
from functools import cached_property

import numpy as np
import tomlkit

from tests.support.editions import hazzard_habits, props, tables
from tests.support.editions.art import INKS, WHITE, Canvas
from tests.support.editions.camera import Lens
from tests.support.editions.hazzard_habits import EVERYTHING, HABITS
from tests.support.editions.hazzard_pieces import PAWNS, SPACE, Board, Pawns
from tests.support.editions.scene import Scene, rectangle
from tests.support.editions.shots import Cover, Shot, condition_of, seeded, table_truth


class HazzardEdition:
    def __init__(self, seed):
        rng = seeded("hazzard", seed)
        self.seed = seed
        self.lens = Lens.any(rng)
        self.table = tables.bare_table(rng)
        self.board, self.pawns = Board(seed), Pawns(seed)
        self.field = max(self.board.size / self.lens.size) * self.lens.size[0] * rng.uniform(1.12, 1.25)
        self._ground = {}

    @property
    def description(self):
        return (
            f"{self.board.mood} {self.board.outline} board of {self.board.cell}s, "
            f"{self.pawns.base} {self.pawns.build}s, {self.lens.size[0]}x{self.lens.size[1]}"
        )

    @cached_property
    def empty_board(self):
        """The board with no pawns. Its `places` give every space's pixel."""
        return self.shoot({}, view="empty")

    @cached_property
    def board_file(self):
        spaces = [
            {**space, "at": [round(pixel) for pixel in self.empty_board.places[name]]}
            for name, space in self.board.spaces.items()
        ]
        plain = [space["id"] for space in spaces if space["kind"] == "plain" and space["id"][0] == "s"]
        return {
            "format": 1,
            "name": f"Invented board {self.seed}",
            "picture": "board.jpg",
            "start": "start",
            "grid": ["s4", "s3", "s2", "s1"],
            "police": plain[len(plain) // 4],
            "bank": plain[len(plain) * 2 // 3],
            "space": spaces,
        }

    def write_heading(self, folder):
        self.empty_board.save(folder / "board.jpg")
        (folder / "board.toml").write_text(tomlkit.dumps(self.board_file), "utf-8")
        return {"kind": "pawns", "board": "board.toml"}

    def lesson(self):
        shots = []
        for view in ("first lesson", "second lesson"):
            spaces = seeded(view, self.seed).sample(list(self.board.spaces)[1::4], len(PAWNS))
            shot = self.shoot(dict(zip(PAWNS, spaces, strict=True)), view=view)
            shots.append(Shot(shot.picture, {"pawns": shot.truth["pawns"]}, shot.places))
        return shots

    def case(self, number, condition=None, cover=None):
        """A random table. Cases take the ten conditions in turn, counting from 1."""
        rng = seeded("case", self.seed, number)
        condition = condition or condition_of(number)
        names = list(self.board.spaces)
        if rng.random() < 0.4:
            first = rng.randrange(len(names) - 8)
            names = names[first : first + 8]
        pawns = dict(zip(PAWNS, rng.sample(names, len(PAWNS)), strict=True))
        if rng.random() < 0.3:
            pawns["police"] = pawns[rng.choice(PAWNS[:4])]
        if condition == "hand" and not cover:
            cover = Cover("hand", rng.choice(PAWNS))
        absent = rng.choice(PAWNS[:4])
        if rng.random() < 0.25 and not (cover and cover.piece == absent):
            pawns[absent] = None
        turned = rng.choice((0, 0, 90, 180, 270)) if condition == "moved" else 0
        return self.shoot(pawns, condition, view=number, cover=cover, turned=turned)

    def untidy_case(self, number):
        """A random table as children leave it. Cases take the habits in turn, and then many at once."""
        rng = seeded("untidy case", self.seed, number)
        kinds = (*HABITS, "crowd", "everything")
        kind, names = kinds[(number - 1) % len(kinds)], list(self.board.spaces)
        pawns = dict(zip(PAWNS, rng.sample(names[:5] if kind == "crowd" else names, len(PAWNS)), strict=True))
        if kind == "crowd":
            pawns["police"] = pawns[rng.choice(PAWNS[:4])]
        habits = EVERYTHING if kind == "everything" else (kind,)
        shot = self.shoot(pawns, rng.choice(("plain", "warm")), view=number, habits=habits)
        shot.truth["tags"].insert(0, kind)
        if kind == "fallen":
            shot.truth["hidden"] = True
        return shot

    def shoot(
        self, pawns, condition="plain", *, view=0, take=0, cover=None, turned=0, habits=(), dice=(), throw=0
    ):
        """Photograph pawns on their spaces. One on None stands beside the board, or is out of sight.

        One `view` is one placing of camera and lamp, so that only what differs in the game differs in the
        picture; another `take` has fresh noise. `turned` turns the camera by degrees. `habits` are some of
        `HABITS`. `dice` are the values of the car's die and the police's, either of which may be None. They
        lie on the board or beside it, in places that depend on `throw`.
        """
        rng = seeded("view", self.seed, view)
        keep = np.vstack(
            [rectangle(self.board.at(space), (2 * SPACE,) * 2)[:, :2] for space in self.board.spaces]
        )
        table = tables.cloth(rng) if condition == "cloth" else self.table
        scene = Scene(rng, self.lens, table, self.field, keep, condition, turned)
        scene.camera = hazzard_habits.camera(scene.camera, habits).showing(keep)
        seen_at = hazzard_habits.lay_board(scene, self.board, habits)
        # The board takes half of a picture's time to paint, so the latest view's is kept.
        key = condition, view, turned, tuple(habits)
        self._ground = {key: scene.flatten(self._ground.get(key))}
        places = {space: seen_at(self.board.at(space)) for space in self.board.spaces}
        fallen = seeded("fallen", self.seed, view).choice(PAWNS) if "fallen" in habits else None
        for name, space in pawns.items():
            stance = seeded("stance", self.seed, view, name, space)
            if space is not None:
                at, turn = self._stance(stance, name, pawns, "off-centre" in habits)
                places[name] = seen_at(at)
                (self.pawns.put_fallen if name == fallen else self.pawns.put)(scene, name, places[name], turn)
            elif stance.random() < 0.6:
                at = self._beside(stance.choice((-1, 1)), 30, (PAWNS.index(name) - 2) * 0.12)
                self.pawns.put(scene, name, at, stance.uniform(0, 360))
        taken = [places[name] for name in pawns if name in places]
        hazzard_habits.put_strays(scene, (self.seed, view), self.board, taken, habits)
        if "dice" in habits and not dice:
            dice = seeded("values", self.seed, view, throw).choices(range(1, 7), k=2)
        places |= hazzard_habits.put_dice(scene, (self.seed, view, throw), self.board, taken, dice, habits)
        if condition == "clutter":
            self._put_clutter(scene, rng)
        chance = seeded("take", self.seed, view, take)
        if cover:
            self._put_cover(scene, chance, cover, places)
        truth = table_truth(
            {"pawns": dict(pawns)}, condition, cover, turned=turned, tilt=round(scene.camera.tilt)
        )
        truth |= {"dice": list(dice)} if dice else {}
        return Shot(scene.photograph(chance), truth, {piece: scene.pixel(at) for piece, at in places.items()})

    def _stance(self, rng, name, pawns, off_centre):
        """Alone, a pawn stands near the middle of its space; in company, they stand round it."""
        space = pawns[name]
        company = [other for other in pawns if pawns[other] == space]
        at, heading = self.board.at(space), self.board.heading(space)
        if len(company) == 1:
            stray = np.array([rng.triangular(-0.18, 0.18), rng.triangular(-0.18, 0.18)]) * SPACE
            if off_centre:
                stray = hazzard_habits.stray(rng, self.board, space)
            return at + stray, heading + rng.choice((rng.gauss(0, 20), rng.uniform(0, 360)))
        way = math.radians(heading + 90) + math.tau * company.index(name) / len(company)
        radius = self.pawns.size[1] * 0.52 / math.sin(math.pi / len(company))
        return at + radius * np.array([math.cos(way), math.sin(way)]), heading + rng.uniform(-8, 8)

    def _beside(self, side, clear, along):
        return np.array([side * (self.board.size[0] / 2 + clear), along * self.board.size[1]])

    def _put_clutter(self, scene, rng):
        card = Canvas(1, 1.4, 90, WHITE)
        card.box(0.06, 0.06, 0.94, 1.34, INKS["red"])
        card.write("?", 0.5, 0.7, 0.7, WHITE)
        spots = [
            self._beside(side, rng.uniform(110, 130), y) for side in (-1, 1) for y in (-0.4, -0.13, 0.13, 0.4)
        ]
        props.put_clutter(scene, rng, spots, card.sprite(), (42, 60))
        road = np.array([self.board.at(space) for space in self.board.spaces])
        for _ in range(20):
            at = self.board.size * (rng.uniform(-0.4, 0.4), rng.uniform(-0.4, 0.4))
            if np.linalg.norm(road - at, axis=1).min() > 1.5 * SPACE:
                props.put_die(scene, rng, at)
                break

    def _put_cover(self, scene, rng, cover, places):
        if cover.piece is None:
            at, bearing = self._beside(rng.choice((-1, 1)), 85, 0.1), 0
        else:
            at = places[cover.piece]
            bearing = math.degrees(math.atan2(-at[0], at[1])) + rng.uniform(-40, 40)
        props.put_cover(scene, rng, cover.kind, at, bearing)
