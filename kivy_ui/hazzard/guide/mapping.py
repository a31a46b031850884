"""Photographing the empty board, and mapping its road, loops and landmarks."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import Phrase, say, say_as, say_n
from companion.hazzard.board import Kind
from companion.teaching.hazzard.checks import marking_prompt, missing_landmarks
from companion.teaching.hazzard.guide import LOOPS, ROAD, BoardGuide
from companion.teaching.hazzard.road_map import GRID_PLACES, MappedSpace, RoadMap
from kivy_ui.hazzard.guide.roads import KINDS, LANDMARKS, RoadOverlay, paint_badge
from kivy_ui.screens.guide.bench import Bench, Drag, carried
from kivy_ui.screens.guide.step import CameraStep, StepPage, advice, beside
from kivy_ui.screens.guide.waiting import wait_for
from kivy_ui.toolkit import Box, Button, Column, Drawn, Grid, Look, Picture, Row, Sketch, Text, Trail
from kivy_ui.toolkit.theme import INK, ORANGE, SMALL, SUN, TOUCH, WHITE, Colour, ink_on, mix
from vision.aim import find_game
from vision.readings import Point

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

_TOOLS = {
    "draw": say_as("tool", "Draw"),
    "plus": say_as("tool", "Add"),
    "hand": say_as("tool", "Mend"),
}
_KIND_NAMES = {
    Kind.PLAIN: say_as("space", "Plain"),
    Kind.QUESTION: say_as("space", "? card"),
    Kind.YELLOW: say_as("space", "Yellow"),
    Kind.BLUE: say_as("space", "Blue"),
}
_LANDMARK_NAMES = {
    "start": say_as("landmark", "Start"),
    "grid": say_as("landmark", "Grid"),
    "police": say_as("landmark", "Police"),
    "bank": say_as("landmark", "Bank"),
    "finish": say_as("landmark", "Finish"),
}
_BOARD_MARGIN = 0.02  # of its width
_KEY = 62  # the height of a key with a sign and a word


class BoardPage(CameraStep[BoardGuide]):
    title = say("The empty board")

    def tools(self) -> Sequence[Drawn]:
        return [self.undo_button(), self.again_button()] if self.guide.has_picture else []

    def build(self) -> Drawn:
        if self.guide.has_picture:
            check = say("Is the whole road in the picture, sharp, and with nothing on it?")
            return beside(Picture(self.guide.board_picture), advice(check), self.next_button())
        lay = say("Open the board flat under the camera. Put nothing on it: no cars, cards or money.")
        return beside(self.view, self.status(lay), self.shutter_button(say("It is ready")))


class MapStep(StepPage[BoardGuide]):
    """The board with its map on it, to zoom and pan."""

    shows_landmarks = False

    def __init__(self, shell: "Shell", guide: BoardGuide) -> None:
        super().__init__(shell, guide)
        self.bench = Bench(self.tapped, self.grip, name="board")
        show_board(self.bench, guide)
        self.chosen: str | None = None

    def tools(self) -> Sequence[Drawn]:
        return [*self.bench.zoom_buttons(self._focus), self.undo_button()]

    def tapped(self, point: Point) -> None:
        raise NotImplementedError

    def grip(self, point: Point) -> Drag | None:
        return None

    def space_at(self, point: Point) -> MappedSpace | None:
        return self.guide.map.nearest(point, max(self.bench.reach, self.guide.map.pitch / 2))

    def overlay(self, mapped: RoadMap) -> RoadOverlay:
        return RoadOverlay(mapped, self.guide.flaws, self.chosen, self.shows_landmarks)

    def _focus(self) -> Point | None:
        flawed = (flaw.space for flaw in self.guide.flaws if flaw.space)
        space = self.guide.map.find(self.chosen) or next(flawed, None)
        return space.at if space else None


class RoadPage(MapStep):
    """For the main road, and then for the loops."""

    def __init__(self, shell: "Shell", guide: BoardGuide) -> None:
        super().__init__(shell, guide)
        self.title = say("The loops") if self.step == LOOPS else say("The road")
        self._tool = "draw" if guide.obstacle else "hand"

    def build(self) -> Drawn:
        self.bench.mark([self.overlay(self.guide.map)])
        if space := self.guide.map.find(self.chosen):
            return beside(self.bench, *self._mending(space))
        tools = Row(*map(self._tool_button, _TOOLS), gap=4, height=_KEY)
        flawed = any(flaw.space for flaw in self.guide.flaws)
        words = advice(self._advice(), SMALL + 2, fill=mix(ORANGE, WHITE, 0.7) if flawed else WHITE)
        return beside(self.bench, tools, words, self.next_button())

    def tapped(self, point: Point) -> None:
        space = self.space_at(point)
        if self._tool == "plus" and not self.guide.map.find(self.chosen):
            self.guide.add_space(point)
        else:
            self.change(chosen=space.id if space and space.id != self.chosen else None)

    def grip(self, point: Point) -> Drag | None:
        space = self.guide.map.find(self.chosen)
        if space:
            return partial(self._drag_space, space) if self.space_at(point) == space else None
        return self._draw_stroke if self._tool == "draw" else None

    def _advice(self) -> Phrase:
        mapped, flaws = self.guide.map, self.guide.flaws
        if self._tool == "plus":
            return say("Tap the middle of a space that has no dot.")
        if flaws:
            return flaws[0].phrase
        if self.step == LOOPS:
            return say_n(
                "{n} loop. If one is missing, draw it from its blue space.",
                "{n} loops. If one is missing, draw it from its blue space.",
                len(mapped.loops),
            )
        return say_n(
            "{n} space. Draw on if the road goes further. Tap a dot to mend it.",
            "{n} spaces. Draw on if the road goes further. Tap a dot to mend it.",
            len(mapped.road),
        )

    def _tool_button(self, tool: str) -> Button:
        look = Look.CHOSEN if tool == self._tool else Look.PLAIN
        choose = partial(self.change, _tool=tool)
        return Button(_TOOLS[tool], choose, icon=tool, look=look, stacked=True, size=14, name=f"tool-{tool}")

    def _mending(self, space: MappedSpace) -> list[Drawn]:
        def set_kind(kind: Kind) -> None:
            self.guide.set_kind(space.id, kind)
            self.change(chosen=None)

        def delete() -> None:
            self.guide.delete_space(space.id)
            self.change(chosen=None)

        kinds = (
            sign_button(name, KINDS[kind], partial(set_kind, kind), kind == space.kind, f"kind-{kind}")
            for kind, name in _KIND_NAMES.items()
        )
        done = partial(self.change, chosen=None)
        return [
            advice(say("Drag the dot to move it, or say what kind of space it is."), SMALL + 2),
            Grid(kinds, 2, gap=4, height=2 * _KEY + 4),
            Button(say_as("button", "Remove"), delete, icon="trash", name="remove", height=TOUCH),
            Button(say_as("button", "Done"), done, icon="check", look=Look.MAIN, name="done", height=TOUCH),
        ]

    def _draw_stroke(self, stroke: list[Point], done: bool) -> None:
        self.bench.mark([self.overlay(self.guide.map), Trail(stroke, INK, 9), Trail(stroke, SUN, 6)])
        if done:
            wait_for(self.shell, partial(self.guide.draw, stroke), lambda _: None)

    def _drag_space(self, space: MappedSpace, stroke: list[Point], done: bool) -> None:
        at = carried(space.at, stroke)
        self.bench.mark([self.overlay(self.guide.map.changed(space.id, at=at))])
        if done:
            self.guide.move_space(space.id, at)
            self.refresh()


class LandmarksPage(MapStep):
    title = say("Special spaces")
    shows_landmarks = True

    def __init__(self, shell: "Shell", guide: BoardGuide) -> None:
        super().__init__(shell, guide)
        self._wanted: str | None = None

    @property
    def _marking(self) -> str | None:
        return self._wanted or next(missing_landmarks(self.guide.map), None)

    def build(self) -> Drawn:
        self.bench.mark([self.overlay(self.guide.map)])
        marking = self._marking
        keys = (
            sign_button(
                _LANDMARK_NAMES[mark],
                LANDMARKS[mark],
                partial(self.change, _wanted=None if mark == self._wanted else mark),
                mark == marking,
                f"mark-{mark}",
            )
            for mark in _LANDMARK_NAMES
        )
        check = self.guide.obstacle or say("Is each sign on the right space? To move one, tap it above.")
        words = advice(
            marking_prompt(self.guide.map, marking) if marking else check,
            SMALL + 2,
            fill=SUN if marking else WHITE,
        )
        return beside(self.bench, Grid(keys, 3, gap=4, height=2 * _KEY + 4), words, self.next_button())

    def tapped(self, point: Point) -> None:
        marking, space = self._marking, self.space_at(point)
        if marking and space:
            self.guide.mark(marking, space.id)
            unfinished = marking == "grid" and len(self.guide.map.grid) < GRID_PLACES
            self.change(_wanted=marking if unfinished else None)


def show_board(bench: Bench, guide: BoardGuide) -> None:
    """As large as it fits: the road, or before that is mapped whatever lies on the table."""
    bench.show(guide.board_picture)
    if guide.map.road and guide.step != ROAD:
        bench.frame([space.at for space in guide.map.spaces], guide.map.pitch)
    elif board := find_game(guide.board_picture):
        bench.region = Box(*board).inset(-_BOARD_MARGIN * board[2])


def sign_button(
    label: Phrase, sign: tuple[Colour, str | None], action: Callable[[], object], chosen: bool, name: str
) -> Button:
    """A key that shows one of the map's signs, with its meaning."""
    look = Look.CHOSEN if chosen else Look.PLAIN
    content = Column(
        Sketch(lambda box: paint_badge(box.centre, 11, *sign), height=28),
        Text(label, 14, bold=True, colour=ink_on(look.value[0]), align="center"),
        gap=0,
    )
    return Button(None, action, content=content, look=look, name=name)
