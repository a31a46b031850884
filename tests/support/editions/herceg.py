"""An edition of A Herceg Nyer!, and pictures of it on a table."""

import numpy as np

from tests.support.editions import props, tables
from tests.support.editions.camera import Lens
from tests.support.editions.herceg_cards import COLOURS, ICONS, ROUTES, RUNNERS, Cards
from tests.support.editions.herceg_layout import EVERYTHING, HABITS, Layout
from tests.support.editions.scene import Scene, rectangle
from tests.support.editions.shots import Cover, Shot, condition_of, seeded, table_truth

MOVES = ("1", "2", "3", "turn", "turn-1", "turn-2", "1-crown", "2-crown", "turn-crown", "turn-1-crown")
PROGRAMME_CARDS = [f"{colour}-{move}" for colour in COLOURS for move in MOVES]
WHIMSICAL = [name + side for name in ICONS[1:] for side in ("", "!")]
LESSON = (
    (["route"] * ROUTES + ["star", "dragon", *WHIMSICAL, "back"], 9),
    ([name + way for name in RUNNERS for way in "><"], 6),
    (PROGRAMME_CARDS[:20], 10),
    ([*PROGRAMME_CARDS[20:], "back"], 10),
)
TURNED = str.maketrans("<>", "><")


class HercegEdition:
    def __init__(self, seed):
        rng = seeded("herceg", seed)
        self.seed = seed
        self.lens = Lens.any(rng)
        self.table = tables.bare_table(rng)
        self.cards = Cards(seed, tuple(self.table.mean((0, 1))))
        self.field = self.cards.row_size[0] * rng.uniform(17, 19)

    @property
    def description(self):
        routes = "seven routes" if self.cards.routes_differ else "one route"
        sizes = "one size" if (self.cards.row_size == self.cards.programme_size).all() else "two sizes"
        width, height = self.lens.size
        return f"{self.cards.style}, {self.cards.shape}, {sizes}, {routes}, {width}x{height}"

    def write_heading(self, folder):
        return {"kind": "herceg"}

    def lesson(self):
        return [self.spread(labels, columns) for labels, columns in LESSON]

    def spread(self, labels, columns=10):
        """Separate cards in rows, as a lesson shows them. Its `places` are numbered in reading order."""
        rng = seeded("spread", self.seed, labels)
        pitch = self.cards.row_size + self.cards.row_size[0] * rng.uniform(0.25, 0.45)
        grid = np.array([min(columns, len(labels)), -(-len(labels) // columns)])
        scene = Scene(rng, self.lens, self.table, self.field, rectangle((0, 0), grid * pitch)[:, :2], "plain")
        places = {}
        for n, label in enumerate(labels):
            at = (divmod(n, columns)[::-1] - (grid - 1) / 2) * pitch + (rng.gauss(0, 1), rng.gauss(0, 1))
            face = self.cards.face(label, labels[:n].count("route"))
            scene.lay(face, at, self.cards.size(label), rng.gauss(0, 1.3))
            places[n] = scene.pixel(at)
        return Shot(scene.photograph(rng), {"labels": list(labels)}, places)

    def case(self, number, condition=None, cover=None):
        """A random table. Cases take the ten conditions in turn, counting from 1."""
        rng = seeded("case", self.seed, number)
        condition = condition or condition_of(number)
        row, programme = _any_row(rng), _any_programme(rng)
        if condition == "hand" and not cover:
            cover = Cover("hand", ("row", rng.randrange(len(row))))
        spun = [n for n, label in enumerate(row) if rng.random() < (0.2 if label[-1] in "<>" else 0.04)]
        turned = 180 if condition == "moved" and rng.random() < 0.2 else 0
        return self.shoot(row, programme, condition, view=number, cover=cover, spun=spun, turned=turned)

    def untidy_case(self, number):
        """A random table as children leave it. Cases take the habits in turn, and then many at once."""
        rng = seeded("untidy case", self.seed, number)
        name = (*HABITS, "everything")[(number - 1) % (len(HABITS) + 1)]
        programme = _any_programme(rng)
        while len(programme) < (7 if name == "two-lines" else 2):
            programme = _any_programme(rng)
        condition, habits = rng.choice(("plain", "warm")), EVERYTHING if name == "everything" else (name,)
        shot = self.shoot(_any_row(rng), programme, condition, view=number, habits=habits)
        shot.truth["tags"].insert(0, name)
        return shot

    def shoot(
        self,
        row,
        programme=(),
        condition="plain",
        *,
        view=0,
        take=0,
        cover=None,
        spun=(),
        turned=0,
        deck_gap=0,
        habits=(),
    ):
        """Photograph a row, given from its back to the finish, and a programme. None leaves a gap.

        One `view` is one placing of camera, lamp and deck, so that only what differs in the game differs
        in the picture; another `take` has fresh noise. `spun` lists the places in the row whose cards lie
        upside down, and `turned` turns the camera by degrees. `deck_gap` is how many cards would fit
        between the row and the deck, or None for no deck. `habits` are among `HABITS`.
        """
        rng = seeded("view", self.seed, view)
        layout = Layout(self.cards, rng, (self.seed, view), habits)
        table = tables.cloth(rng) if condition == "cloth" else self.table
        scene = Scene(rng, self.lens, table, self.field, layout.extent, condition, turned)

        places, routes = {}, rng.sample(range(ROUTES), ROUTES)
        for n, label in enumerate(row):
            slot = len(row) - 1 - n + (deck_gap or 0)
            spot = layout.row(slot)
            places["row", n] = spot.at
            if label:
                shown = label.translate(TURNED) if (layout.way < 0) != (n in spun) else label
                face = self.cards.face(shown, routes[list(row[:n]).count("route") % ROUTES])
                self._lay(scene, face, spot.at, label, spot.turn + 180 * (n in spun), (view, "row", slot))
        for n, label in enumerate(programme):
            spot = layout.programme(n)
            places["programme", n] = spot.at
            if label:
                self._lay(scene, self.cards.face(label), spot.at, label, spot.turn, (view, "programme", n))
        places["deck"] = layout.deck.at
        if deck_gap is not None:
            self._put_deck(scene, seeded("deck", self.seed, view), layout.deck)
        for spot, count in layout.piles:
            self._put_fan(scene, spot, count)
        if condition == "clutter":
            self._put_clutter(scene, rng)
        chance = seeded("take", self.seed, view, take)
        if cover:
            self._put_cover(scene, chance, cover, places)
        pieces = {"row": list(row), "programme": list(programme)}
        notes = {
            "finish": "right" if layout.way > 0 else "left",
            "spun": [row[n] for n in spun],
            "turned": turned,
        }
        truth = table_truth(pieces, condition, cover, tilt=round(scene.camera.tilt), **notes)
        return Shot(scene.photograph(chance), truth, {piece: scene.pixel(at) for piece, at in places.items()})

    def _lay(self, scene, face, at, label, turn, slot):
        """A card lies askew in the same way for as long as it stays in its slot."""
        rng = seeded("askew", self.seed, slot, label)
        stray = np.array([rng.uniform(-0.04, 0.04), rng.uniform(-0.07, 0.07)]) * self.cards.row_size
        scene.lay(face, at + stray, self.cards.size(label), turn + rng.triangular(-6, 6))

    def _put_deck(self, scene, rng, spot):
        back = self.cards.face("back")
        edges = back.copy()
        edges[..., :3] = edges[..., :3] // 2 + 70
        heights = 0, rng.uniform(4, 18)
        scene.stack(back, spot.at, self.cards.programme_size, spot.turn + rng.uniform(-7, 7), heights, edges)

    def _put_fan(self, scene, spot, count):
        """A player's cards, face down and fanned out."""
        size = self.cards.programme_size
        for n in range(count):
            turn = np.radians(spot.turn + 12 * n)
            at = spot.at + 0.13 * n * size[0] * np.array([np.cos(turn), np.sin(turn)])
            scene.lay(self.cards.face("back"), at, size, np.degrees(turn))

    def _put_clutter(self, scene, rng):
        height = self.cards.row_size[1]
        spots = [
            (self.field * (x + rng.uniform(-0.04, 0.04)), y + rng.uniform(-8, 8))
            for x in (-0.38, -0.13, 0.13, 0.38)
            for y in (-1.4 * height - 95, 1.9 * height + 95)
        ]
        props.put_clutter(scene, rng, spots, self.cards.face("back"), self.cards.programme_size)

    def _put_cover(self, scene, rng, cover, places):
        if cover.piece is None:
            clear = props.PALM + 25 if cover.kind == "hand" else 40
            at, bearing = (self.field * rng.uniform(-0.3, 0.3), -1.4 * self.cards.row_size[1] - clear), 180
        else:
            at, bearing = places[cover.piece], 0 if cover.piece[0] == "programme" else 180
            if cover.kind == "hand":
                bearing = rng.choice((0, 180))
        props.put_cover(scene, rng, cover.kind, at, bearing + rng.uniform(-25, 25))


def _any_row(rng):
    row = [name + rng.choice("><") for name in list(RUNNERS)[:4]]
    row += [name + rng.choice(("", "!")) for name in ICONS[1:] if rng.random() < 0.35]
    if rng.random() < 0.5:
        row.append(rng.choice(("dragon", "merlin" + rng.choice("><"), "black-knight" + rng.choice("><"))))
    if rng.random() < 0.25:
        row.append("star")
    row += ["route"] * min(ROUTES, rng.choice((9, 10, 11, 11, 11, 12)) - len(row))
    return rng.sample(row, len(row))


def _any_programme(rng):
    cards = rng.choices(PROGRAMME_CARDS, k=rng.choice((0, 10, *range(11))))
    down = rng.randint(0, len(cards)) if rng.random() < 0.4 else 0
    return ["back"] * down + cards[down:]
