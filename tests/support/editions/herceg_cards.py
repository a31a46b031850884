"""The printed cards of one Herceg edition."""

import math

import numpy as np

from tests.support.editions import figures
from tests.support.editions.art import (
    BLACK,
    FONTS,
    GOLD,
    INKS,
    WHITE,
    Canvas,
    any_colour,
    mix,
    patchwork,
    printed,
    varied,
)
from tests.support.editions.shots import seeded

STYLES = ("framed", "busy", "dark", "table-coloured", "busy", "borderless")
SHAPES = {"portrait": (46, 68), "landscape": (64, 45), "square": (54, 54)}
RUNNERS = {
    "prince": INKS["yellow"],
    "knight": INKS["red"],
    "courtier": INKS["blue"],
    "cook": INKS["green"],
    "black-knight": INKS["black"],
    "merlin": (175, 70, 135),
}
ROUTES = 7
ICONS = ("star", "pit", "trampoline", "clown")
COLOURS = ("red", "blue", "green", "black")


class Cards:
    """Neighbouring seeds differ in style and shape, so that any six in a row have every one."""

    def __init__(self, seed, table_colour):
        rng = seeded("cards", seed)
        self.seed = seed
        self.style = STYLES[seed % len(STYLES)]
        self.shape = list(SHAPES)[(seed + seed // 6 + seed % 6 // 4) % len(SHAPES)]
        self.row_size = np.array(SHAPES[self.shape]) * (1, rng.uniform(0.94, 1.06))
        self.programme_size = self.row_size * rng.choice((1, 1, 0.92, 0.84))
        self.routes_differ = self.style == "busy" or rng.random() < 0.4
        self.pen = rng.choice((None, BLACK))
        self.font = rng.choice(FONTS)
        self.rounding = rng.choice((0, 0.04, 0.08))
        self.frame = {"framed": rng.choice((WHITE, WHITE, BLACK))}.get(self.style)
        self.icon_width, self.crown_width = rng.uniform(0.21, 0.3), rng.uniform(0.22, 0.36)
        self.icon_corner = rng.choice((-1, 1)), rng.choice((-1, -1, 1))
        self.crown_side = rng.choice((-1, 0, 1))
        self.sweep = rng.uniform(200, 300)
        self.pips = rng.random() < 0.25
        self.mirrored = rng.random() < 0.75
        self.tint = rng.uniform(0.3, 0.7)
        self.palette = self._palette(rng, table_colour)
        self.inks = {colour: varied(rng, INKS[colour], 14) for colour in COLOURS}
        self._faces = {}

    def size(self, label):
        in_row = label.rstrip("<>!") in (*RUNNERS, *ICONS, "route", "dragon")
        return self.row_size if in_row else self.programme_size

    def face(self, label, route=0):
        """A card's sprite. `route` chooses among the blank routes."""
        key = label, route % ROUTES if label == "route" and self.routes_differ else 0
        if key not in self._faces:
            self._faces[key] = self._print(*key)
        return self._faces[key]

    def _palette(self, rng, table_colour):
        if self.style == "busy":
            return [any_colour(rng, (0.3, 0.9), (0.35, 1)) for _ in range(9)]
        if self.style == "dark":
            return [any_colour(rng, (0.3, 0.8), (0.14, 0.34)) for _ in range(4)]
        if self.style == "table-coloured":
            shades = (WHITE, 0.16), (any_colour(rng), 0.35), (BLACK, 0.35), (WHITE, 0.16)
            return [mix(table_colour, other, share) for other, share in shades]
        return [any_colour(rng, (0.1, 0.5), (0.65, 0.95)) for _ in range(4)]

    def _canvas(self, ground=None):
        """The shorter side of a card is one unit."""
        return Canvas(*self.row_size / self.row_size.min(), ground=ground)

    def _print(self, label, route):
        name = label.rstrip("<>!")
        rng = seeded("face", self.seed, name, route)
        if name in RUNNERS:
            canvas = self._runner(rng, name, label[-1] == "<")
        elif name == "back":
            canvas = self._back(rng)
        elif name in ("route", "dragon", *ICONS):
            canvas = self._route(rng, label, route)
        else:
            canvas = self._programme_card(rng, label.split("-"))
        if self.frame:
            corners = 0, 0, canvas.image.width - 1, canvas.image.height - 1
            canvas.draw.rounded_rectangle(corners, self.rounding * canvas.unit, None, self.frame, 8)
        outline = self._canvas()
        outline.box(0, 0, outline.width, outline.height, WHITE, self.rounding)
        return printed(canvas.sprite(), rng, outline.sprite())

    def _landscape(self, number, wash=None):
        rng = seeded("landscape", self.seed, number)
        palette = [mix(colour, wash, self.tint) if wash else colour for colour in self.palette]
        canvas = self._canvas(palette[0])
        if self.style == "busy":
            patchwork(canvas, rng, palette, 0.27)
        for band, colour in enumerate(palette[1:4] if self.style != "busy" else (), 1):
            phase, top = rng.uniform(0, 6), canvas.height * (0.15 + 0.22 * band)
            edge = [(x, top + 0.04 * math.sin(phase + 5 * x)) for x in np.linspace(0, canvas.width, 16)]
            canvas.shape([*edge, (canvas.width, canvas.height), (0, canvas.height)], colour)
        for _ in range(rng.randint(1, 3) if self.routes_differ and not wash else 0):
            at = canvas.width * rng.uniform(0.2, 0.8), canvas.height * rng.uniform(0.4, 0.75)
            canvas.put(figures.scenery(rng, self.pen), *at, rng.uniform(0.25, 0.45))
        return canvas

    def _route(self, rng, label, route):
        name = label.rstrip("!")
        canvas = self._landscape(ICONS.index(name) if name in ICONS and self.routes_differ else route)
        if name == "route":
            return canvas
        figure = {
            "star": figures.star(self.pen),
            "pit": figures.pit(self.pen),
            "trampoline": figures.trampoline(any_colour(rng, (0.7, 0.9)), self.pen),
            "clown": figures.clown(self.pen),
            "dragon": figures.beast(rng, INKS["green"], self.pen),
        }[name]
        if label in ICONS:
            half = np.array([canvas.width, canvas.height]) / 2
            at = half + (half - self.icon_width / 2 - 0.06) * self.icon_corner
            canvas.disc(*at, self.icon_width / 2, WHITE)
            canvas.put(figure, *at, self.icon_width * 0.85)
        else:
            canvas.put(figure, canvas.width / 2, canvas.height * 0.53, 0.82)
        return canvas

    def _runner(self, rng, name, leftwards):
        colour = RUNNERS[name]
        canvas = self._landscape(name if self.routes_differ else 0, colour)
        x, y = canvas.width / 2, canvas.height * 0.42
        if self.style in ("dark", "table-coloured"):
            canvas.disc(x, y, 0.33, mix(colour, WHITE, 0.6))
        figure = (figures.beast if "knight" in name else figures.person)(rng, colour, self.pen)
        canvas.put(figure[:, ::-1] if leftwards and self.mirrored else figure, x, y, 0.72)
        arrow = figures.arrow(WHITE, BLACK)
        canvas.put(arrow[:, ::-1] if leftwards else arrow, x, canvas.height - 0.16, 0.62)
        return canvas

    def _back(self, rng):
        colour = self.palette[1] if self.style in ("dark", "table-coloured") else any_colour(rng)
        canvas = self._canvas(colour)
        if self.style == "busy":
            patchwork(canvas, rng, [colour, *self.palette[:3]], 0.2)
        for x in np.arange(0.07, canvas.width, 0.14):
            for y in np.arange(0.07, canvas.height, 0.14):
                canvas.disc(x, y, 0.025, mix(colour, WHITE, 0.3))
        canvas.disc(canvas.width / 2, canvas.height / 2, 0.3, mix(GOLD, WHITE, 0.7))
        canvas.put(figures.house(rng, colour, BLACK), canvas.width / 2, canvas.height / 2, 0.42)
        return canvas

    def _programme_card(self, rng, words):
        ink = self.inks.get(words[0], (150, 80, 160))
        ground = {"dark": mix(ink, BLACK, 0.55), "table-coloured": self.palette[0]}.get(self.style, ink)
        canvas = self._canvas(ground)
        x, y = canvas.width / 2, canvas.height / 2 + 0.1
        if self.style == "busy":
            palette = [mix(colour, ink, 0.45) for colour in self.palette] + [ink] * 3
            patchwork(canvas, seeded("programme", self.seed, words[0]), palette, 0.25)
        if self.style in ("busy", "table-coloured"):
            canvas.oval(x, y, 0.44, 0.35, ink)
        steps = next((word for word in words if word.isdigit()), None)
        if words[0] == "trick":
            canvas.put(figures.scenery(rng, self.pen), x, y, 0.7)
        elif "turn" in words and steps:
            canvas.put(figures.turning_arrow(WHITE, self.sweep), x - 0.19, y, 0.44)
            self._steps(canvas, steps, x + 0.22, y, 0.46)
        elif steps:
            self._steps(canvas, steps, x, y, 0.62)
        else:
            canvas.put(figures.turning_arrow(WHITE, self.sweep), x, y, 0.62)
        if "crown" in words:
            margin = self.crown_width / 2 + 0.06
            canvas.put(
                figures.crown(self.pen), x + self.crown_side * (x - margin), margin - 0.02, self.crown_width
            )
        return canvas

    def _steps(self, canvas, steps, x, y, height):
        if not self.pips:
            canvas.write(steps, x, y, height, WHITE, self.font, rim=self.pen)
            return
        for n in range(int(steps)):
            canvas.disc(x, y + (n - (int(steps) - 1) / 2) * height * 0.36, height * 0.15, WHITE)
