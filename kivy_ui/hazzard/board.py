"""The board with the cars on it: the owner's photograph where there is one, or else a drawn road."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Unpack

from kivy.metrics import Metrics

from companion.core.verdicts import Mark
from companion.hazzard.board import Board, Kind, Space
from companion.hazzard.events import Leg
from companion.hazzard.instructions import Do
from companion.hazzard.setup import POLICE
from kivy_ui.toolkit import Box, Placing, Sketch, Touchable, paint
from kivy_ui.toolkit.picture import texture_of
from kivy_ui.toolkit.textures import Pixels
from kivy_ui.toolkit.theme import (
    BLUE,
    GRASS,
    GREEN,
    INK,
    RED,
    SUN,
    WHITE,
    Colour,
    colour,
    faded,
    ink_on,
    livery,
    mix,
)
from vision.readings import Point

EFFECT_ICONS = {
    Do.FORWARD: "next",
    Do.BACK: "back",
    Do.GOTO: "pin",
    Do.PAY: "money",
    Do.COLLECT: "coins",
    Do.MISS: "hourglass",
    Do.AGAIN: "dice",
    Do.NOTHING: "player",
}
OPTION = colour("#2c4a8c")
_ROAD = colour("#8d7b78")
_LOOP = mix(BLUE, WHITE, 0.25)
_GROUNDS = {Kind.QUESTION: RED, Kind.YELLOW: SUN, Kind.BLUE: BLUE}
_REACH = 48  # a tap this near to a space means it


@dataclass(frozen=True)
class Scene:
    """What lies on the board. A piece `between` two spaces is a share of the way to the second."""

    pieces: Mapping[str, str] = field(default_factory=dict)
    between: Mapping[str, tuple[str, float]] = field(default_factory=dict)
    on_turn: str | None = None
    legs: Sequence[Leg] = ()
    options: Mapping[str, str] = field(default_factory=dict)  # a letter for each space
    marks: Sequence[Mark] = ()
    mark_colour: Colour = RED


class Plan:
    """Where each space is, with y downwards as in a picture."""

    def __init__(self, board: Board) -> None:
        self.board = board
        given = {space.id: space.at for space in board.spaces if space.at}
        self.points = given if len(given) == len(board.spaces) else _winding(board)
        links = [math.dist(self.points[a], self.points[b]) for a, exits in board.exits.items() for b in exits]
        self.pitch = max(1e-3, median(links or [1]))

    def around(self, spaces: Collection[str]) -> Box:
        """A close-up of some spaces, or with none the whole board."""
        whole = Box.spanning(self.points.values()).inset(-0.85 * self.pitch)
        if not spaces:
            return whole
        near = Box.spanning(self.points[space] for space in spaces).inset(-2.6 * self.pitch)
        width, height = min(near.width, whole.width), min(near.height, whole.height)
        x = max(whole.x, min(near.x, whole.right - width))
        return Box(x, max(whole.y, min(near.y, whole.top - height)), width, height)


class BoardView(Touchable):
    """`on_tap` gets the space nearest to a tap: the nearest of the scene's options, if it has any."""

    def __init__(
        self,
        board: Board,
        photograph: Pixels | None,
        scene: Scene,
        on_tap: Callable[[str], object] | None = None,
        *,
        focus: Collection[str] = (),
        **placing: Unpack[Placing],
    ) -> None:
        placing.setdefault("name", "board")
        super().__init__(**placing)
        self._plan, self._photograph, self._on_tap = Plan(board), photograph, on_tap
        self._bounds = self._plan.around(focus)
        self.scene, self.enabled = scene, on_tap is not None
        self._pieces = Sketch(self._paint_scene)
        self.hold(self._pieces)

    def show(self, scene: Scene) -> None:
        if scene != self.scene:
            self.scene = scene
            self._pieces.redraw()

    @property
    def scale(self) -> float:
        return float(min(self.width / self._bounds.width, self.height / self._bounds.height))

    def where(self, space: str) -> Point:
        return self._to_screen(self._plan.points[space])

    def tapped(self, at: Point) -> None:
        space = min(self.scene.options or self._plan.points, key=lambda s: math.dist(self.where(s), at))
        if self._on_tap and math.dist(self.where(space), at) < _REACH:
            self._on_tap(space)

    def paint(self, box: Box) -> None:
        paint.shadow(box, 18)
        paint.rounded(box, GRASS, 18)
        if self._photograph is None:
            with paint.clipped(box.inset(3)):
                self._paint_road(box)
        else:
            self._paint_photograph(self._photograph, box)

    def _to_screen(self, point: Point) -> Point:
        (x, y), scale = self._bounds.centre, self.scale
        return self.center_x + (point[0] - x) * scale, self.center_y - (point[1] - y) * scale

    def _paint_photograph(self, photograph: Pixels, box: Box) -> None:
        inner = box.inset(4)
        seen = Box.around(self._bounds.centre, inner.width / self.scale, inner.height / self.scale)
        left, top = max(0, round(seen.x)), max(0, round(seen.y))
        cut = photograph[top : max(top, round(seen.top)), left : max(left, round(seen.right))]
        if cut.size:
            height, width = cut.shape[:2]
            where = Box(*self._to_screen((left, top + height)), width * self.scale, height * self.scale)
            paint.picture(texture_of(cut, max(1, round(where.width * Metrics.density)), brighten=True), where)
            paint.fill(where, faded(WHITE, 0.22))  # so that the pieces stand out from the artwork
        paint.frame(box, INK, 14, 5)

    def _paint_road(self, box: Box) -> None:
        board, pitch = self._plan.board, self._plan.pitch * self.scale
        centres = [self.where(space.id) for space in board.spaces]
        for tree in _clearings(box, centres, pitch):
            paint.figure("tree", Box.around(tree, pitch * 0.95))
        for loop in board.loops:
            ends = board.entries[loop[0]][0], board.exits[loop[-1]][0]
            paint.line([self.where(space) for space in (ends[0], *loop, ends[1])], _LOOP, pitch * 0.7)
        main = set(board.main_road)
        for space, centre in zip(board.spaces, centres, strict=True):
            paint.rounded(Box.around(centre, pitch), _ROAD if space.id in main else _LOOP, pitch * 0.34)
            if space.next and space.id in main:
                paint.line([centre, self.where(space.next)], _ROAD, pitch * 0.8)
        for space, centre in zip(board.spaces, centres, strict=True):
            _paint_space(board, space, Box.around(centre, pitch * 0.84))

    def _paint_scene(self, box: Box) -> None:
        scene, size = self.scene, min(60, max(34, self._plan.pitch * self.scale * 1.3))
        for leg in scene.legs:
            shade = livery(leg.colour).paint
            paint.dotted([self.where(space) for space in (leg.source, *leg.path)], mix(shade, INK, 0.15), 3.5)
            paint.ring(self.where(leg.source), 9, shade, 4)
        for piece, centre in sorted(
            self._standing(size).items(), key=lambda at: (at[0] == scene.on_turn, -at[1][1])
        ):
            if not box.holds(centre):
                continue
            if piece != scene.on_turn:
                paint.disc(centre, size * 0.46, faded(WHITE, 0.75))
            else:
                paint.disc(centre, size * 0.62, WHITE)
                paint.ring(centre, size * 0.62, INK if piece == POLICE else livery(piece).paint, 4)
            paint.car(piece, Box.around(centre, size))
        for space, letter in scene.options.items():
            x, y = self.where(space)
            paint.ring((x, y), size * 0.5 + 2, WHITE, 8)
            paint.ring((x, y), size * 0.5, OPTION, 4)
            taken = space in scene.pieces.values()
            paint_letter(letter, Box.around((x, min(self.top - 14, y + taken * size * 0.55)), 28))
        for mark in scene.marks:
            self._paint_mark(mark, size)

    def _paint_mark(self, mark: Mark, size: float) -> None:
        source, target = (
            self.where(s) if s in self._plan.points else None for s in map(str, (mark.source, mark.target))
        )
        if target:
            paint.ring(target, size * 0.45 + 2, WHITE, 9)
            paint.ring(target, size * 0.45, self.scene.mark_colour, 5)
        if source and target and source != target:
            start, end = ((x, y + size * 0.55) for x, y in (source, target))
            paint.arrow(start, end, self.scene.mark_colour, bend=18)

    def _standing(self, size: float) -> dict[str, Point]:
        """Pieces that share a space fan out."""
        company: dict[str, list[str]] = defaultdict(list)
        for piece, space in self.scene.pieces.items():
            company[space].append(piece)
        centres = {}
        for space, pieces in company.items():
            x, y = self.where(space)
            for place, piece in enumerate(pieces):
                shift = (place - (len(pieces) - 1) / 2) * size * 0.3
                centres[piece] = x + shift / 2, y - shift
        for piece, (ahead, share) in self.scene.between.items():
            (x, y), (to_x, to_y) = self.where(self.scene.pieces[piece]), self.where(ahead)
            centres[piece] = x + (to_x - x) * share, y + (to_y - y) * share + 8 * math.sin(math.pi * share)
        return centres


def paint_letter(letter: str, box: Box) -> None:
    """The mark of one of the police car's options, on the board and on its button."""
    box = box.fitting()
    paint.disc(box.centre, box.width / 2, WHITE)
    paint.disc(box.centre, box.width / 2 - 2, OPTION)
    paint.words(letter, box, round(box.width * 0.62), WHITE)


def _paint_space(board: Board, space: Space, box: Box) -> None:
    ground = GREEN if space.id == board.start else _GROUNDS.get(space.kind, WHITE)
    paint.rounded(box, ground, box.width * 0.3)
    if space.kind == Kind.FINISH or space.id == board.bank:
        paint.figure("flag" if space.kind == Kind.FINISH else "bank", box.inset(1))
    elif icon := _icon_of(board, space):
        paint.icon(icon, box.inset(box.width * 0.16), ink_on(ground))


def _icon_of(board: Board, space: Space) -> str | None:
    if space.id == board.start:
        return "play"
    if space.do:
        # A road winds, so an arrow on it would point the wrong way half of the time.
        return {Do.FORWARD: "plus", Do.BACK: "minus"}.get(space.do[0].do, EFFECT_ICONS[space.do[0].do])
    return {Kind.QUESTION: "ask", Kind.BLUE: "split"}.get(space.kind)


def _clearings(box: Box, centres: Sequence[Point], pitch: float) -> list[Point]:
    """A few places for trees, well away from the road."""
    trees: list[Point] = []
    for step in range(1, 60):
        spot = box.inset(pitch * 0.6).at(step * 0.618 % 1, step * 0.414 % 1)
        clear = all(math.dist(spot, centre) > pitch * 1.02 for centre in centres)
        if clear and all(math.dist(spot, tree) > pitch * 1.5 for tree in trees):
            trees.append(spot)
    return trees


def _winding(board: Board) -> dict[str, Point]:
    """For a board whose file does not say where its spaces are: to and fro, with the side roads last."""
    main = set(board.main_road)
    spaces = [*board.main_road, *(space.id for space in board.spaces if space.id not in main)]
    columns = max(2, round(math.sqrt(len(spaces) * 2.2)))
    points = {}
    for number, space in enumerate(spaces):
        row, column = divmod(number, columns)
        points[space] = float(columns - 1 - column if row % 2 else column), -1.4 * row
    return points
