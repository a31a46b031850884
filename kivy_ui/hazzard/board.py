"""The board with the cars on it: the owner's photograph where there is one, or else a drawn road.

The road and the pieces are two widgets, so that a moving car redraws only the pieces.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from kivy.animation import Animation
from kivy.metrics import dp
from kivy.properties import NumericProperty, ObjectProperty

from companion.core.verdicts import Mark
from companion.hazzard.events import Leg
from companion.hazzard.places import landmarks
from companion.hazzard.setup import POLICE
from kivy_ui.hazzard.layout import BoardLayout
from kivy_ui.hazzard.symbols import POLICE_BLUE, paint_badge, paint_signpost, paint_space, signpost_colour
from kivy_ui.widgets import Box, Sketch, TouchSketch, lettering, paint, spell
from kivy_ui.widgets.textures import Pixels, texture_of
from kivy_ui.widgets.theme import (
    BLUE,
    GRASS,
    INK,
    PLUM,
    RED,
    SMALLEST,
    WHITE,
    Colour,
    colour,
    faded,
    mix,
    piece_style,
)
from vision.readings import Point

HOP_SECONDS = 0.25
_ROAD = colour("#8d7b78")
_LOOP = mix(BLUE, WHITE, 0.25)
_REACH = 48  # dp. A tap this near to a space means it.
_PIECE_DP = (34, 70)  # The least and the largest size of a car.
_MOST_HOPS = 12  # A longer move is animated in the same time as this many hops.


@dataclass(frozen=True)
class BoardScene:
    """What lies on the board. `pieces` stand where they do before the `legs`, which are then driven.

    `options` are the spaces that the police car may go to, and `guessed` the pieces that were not seen.
    """

    pieces: Mapping[str, str] = field(default_factory=dict)
    legs: tuple[Leg, ...] = ()
    on_turn: str | None = None
    options: tuple[str, ...] = ()
    guessed: frozenset[str] = frozenset()
    marks: Sequence[Mark] = ()
    mark_colour: Colour = RED
    raised: bool = False
    """The pieces stand above their spaces, so that these can be seen."""

    @property
    def hops(self) -> list[tuple[str, str, str]]:
        """Each step of the legs, as the piece and the two spaces that it hops between."""
        return [(leg.colour, *hop) for leg in self.legs for hop in pairwise((leg.source, *leg.path))]


class BoardView(TouchSketch):
    """`on_space` gives the space nearest to a tap: the nearest of the scene's options, if it has any."""

    layout = ObjectProperty(None, allownone=True)
    close_up = ObjectProperty(frozenset())
    """The spaces to zoom in on. With none, the whole board is shown."""
    tag = ObjectProperty(None, allownone=True)
    """Words for its corner."""
    __events__ = ("on_space",)

    def __init__(self, scene: BoardScene | None = None, **properties: Any) -> None:
        super().__init__(**{"name": "board"} | properties)
        self.pieces = PieceLayer(self)
        self.add_widget(self.pieces)
        self.bind(pos=self.pieces.setter("pos"), size=self.pieces.setter("size"))
        self.bind(layout=self.pieces.redraw, close_up=self.pieces.redraw)
        self.show(scene or BoardScene())

    def show(self, scene: BoardScene) -> None:
        self.pieces.scene = scene

    @property
    def pitch(self) -> float:
        """From one space to the next, in dp."""
        return float(self.layout.pitch * self._scale(self.layout.around(self.close_up)))

    def places(self) -> dict[str, Point]:
        """Each space's centre on the screen, in dp."""
        bounds = self.layout.around(self.close_up)
        return {space: self._to_screen(point, bounds) for space, point in self.layout.points.items()}

    def on_tap(self, point: Point) -> None:
        places = self.places()
        space = min(self.pieces.scene.options or places, key=lambda space: math.dist(places[space], point))
        if math.dist(places[space], point) < _REACH:
            self.dispatch("on_space", space)

    def on_space(self, space: str) -> None:
        """Does nothing by itself."""

    def draw(self, box: Box) -> None:
        paint.shadow(box, 18)
        paint.rounded(box, GRASS, 18)
        if self.layout and self.layout.photograph is not None:
            self._draw_photograph(self.layout.photograph, box)
        elif self.layout:
            with paint.clipped(box.inset(3)):
                _draw_road(self.layout, self.places(), self.pitch, box)
        if self.tag:
            centre = box.x + lettering.width_of(self.tag, 14) / 2 + 14, box.top - 18
            paint.tag(self.tag, centre, faded(WHITE, 0.85), 14)

    def _scale(self, bounds: Box) -> float:
        return min(self.box.width / bounds.width, self.box.height / bounds.height)

    def _to_screen(self, point: Point, bounds: Box) -> Point:
        (x, y), (middle_x, middle_y), scale = bounds.centre, self.box.centre, self._scale(bounds)
        return middle_x + (point[0] - x) * scale, middle_y - (point[1] - y) * scale

    def _draw_photograph(self, photograph: Pixels, box: Box) -> None:
        inner, bounds = box.inset(4), self.layout.around(self.close_up)
        scale = self._scale(bounds)
        seen = Box.around(bounds.centre, inner.width / scale, inner.height / scale)
        left, top = max(0, round(seen.x)), max(0, round(seen.y))
        cut = photograph[top : max(top, round(seen.top)), left : max(left, round(seen.right))]
        if cut.size:
            height, width = cut.shape[:2]
            where = Box(*self._to_screen((left, top + height), bounds), width * scale, height * scale)
            paint.picture(texture_of(cut, max(1, round(dp(where.width))), brighten=True), where)
            paint.fill(where, faded(WHITE, 0.22))  # So that the pieces stand out from the artwork.
        paint.frame(box, INK, 14, 5)


class PieceLayer(Sketch):
    """The cars, their ways and the marks. A scene with new legs is animated."""

    scene = ObjectProperty(BoardScene())
    hopped = NumericProperty(0)
    """How many of the scene's hops are made. A fraction is part of a hop."""

    def __init__(self, view: BoardView) -> None:
        self._view = view
        self._legs: tuple[Leg, ...] = ()
        super().__init__()

    def on_scene(self, _layer: Sketch, scene: BoardScene) -> None:
        if scene.legs != self._legs:
            self._legs, hops = scene.legs, len(scene.hops)
            Animation.cancel_all(self)
            self.hopped = 0
            if hops:
                wait = Animation(hopped=0, duration=HOP_SECONDS)
                (wait + Animation(hopped=hops, duration=HOP_SECONDS * min(hops, _MOST_HOPS))).start(self)

    def draw(self, box: Box) -> None:
        if self._view.layout is None:
            return
        scene, places = self.scene, self._view.places()
        pitch = self._view.pitch
        size = pitch * 0.9 if scene.raised else min(_PIECE_DP[1], max(_PIECE_DP[0], pitch * 1.3))
        for leg in scene.legs:
            shade = mix(_piece_colour(leg.colour), INK, 0.15)
            paint.dotted([places[space] for space in (leg.source, *leg.path)], shade, 3.5)
            paint.ring(places[leg.source], 9, shade, 4)
            _draw_target(places[leg.target], size, shade)
        centres = self._centres(places, size)
        for piece in sorted(centres, key=lambda piece: (piece == scene.on_turn, -centres[piece][1])):
            if box.holds(centres[piece]):
                self._draw_piece(piece, Box.around(centres[piece], size).moved(0, scene.raised * size * 0.5))
        for number, space in enumerate(scene.options):
            (x, y), taken = places[space], space in scene.pieces.values()
            _draw_target((x, y), size, signpost_colour(number))
            paint_signpost(number, Box.around((x, min(box.top - 16, y + taken * size * 0.6)), 32))
        for mark in scene.marks:
            self._draw_mark(places.get(mark.source), places.get(mark.target), size)

    def _centres(self, places: Mapping[str, Point], size: float) -> dict[str, Point]:
        """Where each piece is at this moment of the animation. Pieces that share a space fan out."""
        hops, (done, share) = self.scene.hops, divmod(self.hopped, 1)
        spaces = dict(self.scene.pieces) | {piece: target for piece, _, target in hops[: int(done)]}
        company: dict[str, list[str]] = defaultdict(list)
        for piece, space in spaces.items():
            company[space].append(piece)
        centres = {}
        for space, pieces in company.items():
            for place, piece in enumerate(pieces):
                shift = (place - (len(pieces) - 1) / 2) * size * 0.3
                centres[piece] = places[space][0] + shift / 2, places[space][1] - shift
        for piece, source, target in hops[int(done) :][:1] if share else ():
            centres[piece] = hop(places[source], places[target], share, size / 4)
        return centres

    def _draw_piece(self, piece: str, box: Box) -> None:
        if piece == self.scene.on_turn:
            paint.disc(box.centre, box.width * 0.62, WHITE)
            paint.ring(box.centre, box.width * 0.62, _piece_colour(piece), 4)
        elif not self.scene.raised:
            paint.disc(box.centre, box.width * 0.46, faded(WHITE, 0.75))
        paint.car(piece, box)
        if piece in self.scene.guessed:
            paint_badge("ask", PLUM, Box.around(box.at(0.9, 0.9), 24))

    def _draw_mark(self, source: Point | None, target: Point | None, size: float) -> None:
        shade = self.scene.mark_colour
        if target is None:
            return
        _draw_target(target, size, shade)
        if source == target:  # It has fallen over, or stands between two spaces.
            paint_badge("hand", shade, Box.around((target[0] + size * 0.6, target[1] + size * 0.5), 38))
        elif source:
            start, end = ((x, y + size * 0.55) for x, y in (source, target))
            paint.arrow(start, end, shade, bend=18)


def hop(start: Point, end: Point, share: float, height: float) -> Point:
    """A point of an arc from one place to another."""
    x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return x, y + height * math.sin(math.pi * share)


def _piece_colour(piece: str) -> Colour:
    return POLICE_BLUE if piece == POLICE else piece_style(piece).paint


def _draw_target(centre: Point, size: float, shade: Colour) -> None:
    paint.ring(centre, size * 0.5 + 2, WHITE, 8)
    paint.ring(centre, size * 0.5, shade, 4)


def _draw_road(layout: BoardLayout, places: Mapping[str, Point], pitch: float, box: Box) -> None:
    board = layout.board
    # An example's road may have no START: it begins at its first space.
    main = set(
        board.main_road if board.start in board else replace(board, start=board.spaces[0].id).main_road
    )
    for tree in _tree_places(box, list(places.values()), pitch):
        paint.figure("tree", Box.around(tree, pitch * 0.95))
    links = [(space, ahead) for space, exits in board.exits.items() for ahead in exits]
    for link in sorted(links, key=main.issuperset):
        shade = _ROAD if main.issuperset(link) else _LOOP
        paint.line([places[space] for space in link], shade, pitch * 0.7)
    for space in board.spaces:
        paint.rounded(Box.around(places[space.id], pitch), _ROAD if space.id in main else _LOOP, pitch * 0.34)
        paint_space(board, space, Box.around(places[space.id], pitch * 0.84))
    names = landmarks(board) if board.start in board else {}
    for loop in board.loops if names else ():
        blue = board.behind(loop[0])
        middle = Box.spanning(places[space] for space in (blue, *loop)).centre
        if blue in names and all(math.dist(middle, place) > pitch * 0.9 for place in places.values()):
            name, size = spell(names[blue].name), round(pitch * 0.4)
            place = Box.around(middle, pitch * 2.1, pitch)
            if all(
                lettering.width_of(word, min(size, SMALLEST)) <= int(place.width) for word in name.split()
            ):
                paint.words(name, place, size)


def _tree_places(box: Box, spaces: Sequence[Point], pitch: float) -> list[Point]:
    """Points of a low-discrepancy sequence that lie well away from the road and from each other."""
    trees: list[Point] = []
    for step in range(1, 60):
        spot = box.inset(pitch * 0.6).at(step * 0.618 % 1, step * 0.414 % 1)
        clear = all(math.dist(spot, space) > pitch * 1.02 for space in spaces)
        if clear and all(math.dist(spot, tree) > pitch * 1.5 for tree in trees):
            trees.append(spot)
    return trees
