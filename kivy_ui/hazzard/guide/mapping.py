"""The guide's views that photograph the empty board, and map its road, loops and landmarks by touch."""

from collections.abc import Callable
from functools import partial

from kivy.properties import ColorProperty, NumericProperty, ObjectProperty

from companion.core.phrases import Phrase, say, say_as, say_n
from companion.hazzard.board import Kind
from companion.hazzard.places import NAMED
from companion.kits.sticks import PHOTO_SUFFIXES
from companion.teaching.hazzard.checks import marking_prompt, missing_landmarks
from companion.teaching.hazzard.guide import LOOPS, ROAD, BoardGuide
from companion.teaching.hazzard.road_map import GRID_PLACES, MappedSpace
from kivy_ui.hazzard.guide.overlays import (
    KIND_SIGNS,
    LANDMARK_SIGNS,
    LandmarksOverlay,
    RoadOverlay,
    Sign,
    paint_sign,
)
from kivy_ui.screens.guide.files import FilePage
from kivy_ui.screens.guide.picture import Drag, EditablePicture, dragged, region_around
from kivy_ui.screens.guide.step import DONE, REMOVE, CameraStepView, StepView
from kivy_ui.shell import AppPage
from kivy_ui.widgets import Action, Box, Look, Trail, load_kv
from kivy_ui.widgets.theme import INK, ORANGE, PLUM, SUN, WHITE, mix
from vision.aim import find_game
from vision.readings import Point

_TOOLS = {"draw": say_as("tool", "Draw"), "plus": say_as("tool", "Add"), "hand": say_as("tool", "Mend")}
_KIND_NAMES = {
    Kind.PLAIN: say_as("space", "Plain"),
    Kind.QUESTION: say_as("space", "? card"),
    Kind.YELLOW: say_as("space", "Yellow"),
    Kind.BLUE: say_as("space", "Blue"),
}
_LANDMARK_NAMES = {
    "start": say_as("landmark", "Start"),
    "grid": say_as("landmark", "1 to 4"),
    "police": say_as("landmark", "Police"),
    "bank": say_as("landmark", "Bank"),
    "finish": say_as("landmark", "Finish"),
}
_PLACE_ICONS = {"garage": "tools", "bar": "drop", "prison": "lock"}
_BOARD_MARGIN = 0.02  # of its width


class BoardPhotoView(CameraStepView):
    guide: BoardGuide

    def refresh(self) -> None:
        super().refresh()
        self.title = say("The empty board")
        if self.taken:
            self.ids.photo.image = self.guide.board_picture
            self.prompt = say("Is the whole road in the picture, sharp and empty?")
            self.actions, self.tools = [self.next_action()], [self.undo_tool(), self.retake_tool()]
        else:
            self.prompt = say("Open the board under the camera, with nothing on it.")
            from_file = Action(say("Photo from USB"), self._pick_photo, "usb", "photo")
            self.actions, self.tools = [from_file, self.take_action(say("It is ready"))], [self.undo_tool()]

    def _pick_photo(self) -> None:
        use = partial(self.edit_slowly, self.guide.use_photo)
        self.app.open(FilePage(say("A photo of the empty board"), PHOTO_SUFFIXES, use))


class MapView(StepView):
    """The board's picture, to zoom and pan, beside a prompt and some keys."""

    guide: BoardGuide
    keys = ObjectProperty(())
    key_columns = NumericProperty(3)
    fill = ColorProperty(WHITE)

    def __init__(self, page: AppPage, guide: BoardGuide) -> None:
        super().__init__(page, guide)
        self.board: EditablePicture = self.ids.board
        show_board(self.board, guide)

    def tapped(self, point: Point) -> None:
        raise NotImplementedError

    def drag_from(self, point: Point) -> Drag | None:
        return None

    def space_at(self, point: Point) -> MappedSpace | None:
        return self.guide.map.nearest(point, max(self.board.reach, self.guide.map.pitch / 2))


class RoadView(MapView):
    """For the main road, and then for the loops. A tap on a space chooses it, to be mended."""

    def __init__(self, page: AppPage, guide: BoardGuide) -> None:
        super().__init__(page, guide)
        self.title = say("The loops") if guide.step == LOOPS else say("The road")
        self._tool = "draw" if guide.obstacle else "hand"
        self._chosen: str | None = None

    def refresh(self) -> None:
        mapped, flaws = self.guide.map, self.guide.flaws
        self.board.overlays = [RoadOverlay(mapped, flaws, self._chosen)]
        drawn = mapped.loops if self.guide.step == LOOPS else mapped.road
        clear = Action(None, self._clear, "trash", "clear", enabled=bool(drawn))
        self.tools = [*self.board.zoom_tools(self._focus), clear, self.undo_tool()]
        if space := mapped.find(self._chosen):
            self._offer_mending(space)
            return
        self.prompt, self.actions, self.key_columns = self._advice(), [self.next_action()], len(_TOOLS)
        self.fill = mix(ORANGE, WHITE, 0.7) if any(flaw.space for flaw in flaws) else WHITE
        self.keys = [
            Action(words, partial(self._use_tool, tool), tool, f"tool-{tool}", _look(tool == self._tool))
            for tool, words in _TOOLS.items()
        ]

    def tapped(self, point: Point) -> None:
        space = self.space_at(point)
        if self._tool == "plus" and not self.guide.map.find(self._chosen):
            self.edit(self.guide.add_space, point)
        else:
            self._choose(space.id if space and space.id != self._chosen else None)

    def drag_from(self, point: Point) -> Drag | None:
        if space := self.guide.map.find(self._chosen):
            return partial(self._drag_space, space) if self.space_at(point) == space else None
        return self._draw if self._tool == "draw" else None

    def _advice(self) -> Phrase:
        mapped, flaws = self.guide.map, self.guide.flaws
        if self._tool == "plus":
            return say("Tap the middle of a space that has no ring.")
        if flaws:
            return flaws[0].phrase
        if self.guide.step == LOOPS:
            return say_n("{n} loop. Is that all?", "{n} loops. Are those all?", len(mapped.loops))
        return say_n(
            "{n} space. Tap a wrong ring to mend it.",
            "{n} spaces. Tap a wrong ring to mend it.",
            len(mapped.road),
        )

    def _offer_mending(self, space: MappedSpace) -> None:
        self.prompt, self.fill, self.key_columns = say("Drag the ring, or choose its kind."), WHITE, 2
        self.keys = [
            _sign_key(
                words,
                KIND_SIGNS[kind],
                partial(self._set_kind, space, kind),
                f"kind-{kind}",
                kind == space.kind,
            )
            for kind, words in _KIND_NAMES.items()
        ]
        self.actions = [
            Action(REMOVE, partial(self._remove, space), name="remove"),
            Action(DONE, partial(self._choose, None), name="done", look=Look.MAIN),
        ]

    def _remove(self, space: MappedSpace) -> None:
        self._chosen, self._tool = None, "draw"  # It may leave a gap to draw across.
        self.edit(self.guide.delete_space, space.id)

    def _set_kind(self, space: MappedSpace, kind: Kind) -> None:
        self._chosen = None
        self.edit(self.guide.set_kind, space.id, kind)

    def _use_tool(self, tool: str) -> None:
        self._tool = tool
        self.refresh()

    def _choose(self, space: str | None) -> None:
        self._chosen = space
        self.refresh()

    def _clear(self) -> None:
        self._tool = "draw"
        self.edit(self.guide.clear)

    def _focus(self) -> Point | None:
        flawed = (flaw.space for flaw in self.guide.flaws if flaw.space)
        space = self.guide.map.find(self._chosen) or next(flawed, None)
        return space.at if space else None

    def _draw(self, stroke: list[Point], finished: bool) -> None:
        road = self.board.overlays[0]
        self.board.overlays = [road] if finished else [road, Trail(stroke, INK, 9), Trail(stroke, SUN, 6)]
        if finished:
            self.edit_slowly(self.guide.draw, stroke)

    def _drag_space(self, space: MappedSpace, stroke: list[Point], finished: bool) -> None:
        at = dragged(space.at, stroke)
        self.board.overlays = [RoadOverlay(self.guide.map.changed(space.id, at=at), chosen=space.id)]
        if finished:
            self.edit(self.guide.move_space, space.id, at)


class LoopNamesView(MapView):
    """Asks where each loop leads, one after another. A tap on a loop returns to it."""

    _place = 0  # of the loop that is asked about

    def refresh(self) -> None:
        mapped = self.guide.map
        blue, *_ = way = mapped.ways[1 + self._place]
        points = [space.at for space in way]
        self.board.overlays = [Trail(points, WHITE, 10), Trail(points, PLUM, 6)]
        self.title, self.key_columns = say("Where the loops lead"), 2
        self.prompt = say(
            "Loop {number} of {count}: where does it lead?", number=self._place + 1, count=len(mapped.loops)
        )
        names = {key: place.name for key, place in NAMED.items()} | {"": say("elsewhere")}
        self.keys = [
            Action(
                words,
                partial(self._name, blue.id, key),
                _PLACE_ICONS.get(key, "road"),
                f"place-{key}",
                _look(bool(key) and key == blue.name),
            )
            for key, words in names.items()
        ]
        self.actions, self.tools = (
            [self.next_action()],
            [*self.board.zoom_tools(lambda: blue.at), self.undo_tool()],
        )

    def tapped(self, point: Point) -> None:
        space, ways = self.space_at(point), self.guide.map.ways[1:]
        self._place = next((place for place, way in enumerate(ways) if space in way), self._place)
        self.refresh()

    def _name(self, blue: str, key: str) -> None:
        self._place = min(self._place + 1, len(self.guide.map.loops) - 1)
        self.edit(self.guide.name_loop, blue, key)


class LandmarksView(MapView):
    """Asks for each landmark that is missing. Its key asks for one again."""

    _wanted: str | None = None

    def refresh(self) -> None:
        mapped, marking = self.guide.map, self._marking
        self.title, self.board.overlays = say("Special spaces"), [LandmarksOverlay(mapped)]
        check = self.guide.obstacle or say("Are the signs right? To move one, tap its key.")
        self.prompt = marking_prompt(mapped, marking) if marking else check
        self.keys = [
            _sign_key(
                words, LANDMARK_SIGNS[mark], partial(self._ask_for, mark), f"mark-{mark}", mark == marking
            )
            for mark, words in _LANDMARK_NAMES.items()
        ]
        unnumbered = Action(say("There are no numbers"), self._use_usual_grid, name="no-numbers")
        self.actions = [unnumbered if marking == "grid" else self.next_action()]
        self.tools = [*self.board.zoom_tools(), self.undo_tool()]

    def tapped(self, point: Point) -> None:
        marking, space = self._marking, self.space_at(point)
        if marking and space:
            self.guide.mark(marking, space.id)
            self._wanted = marking if marking == "grid" and len(self.guide.map.grid) < GRID_PLACES else None
            self.refresh()

    @property
    def _marking(self) -> str | None:
        return self._wanted or next(missing_landmarks(self.guide.map), None)

    def _ask_for(self, landmark: str) -> None:
        self._wanted = None if landmark == self._wanted else landmark
        self.refresh()

    def _use_usual_grid(self) -> None:
        self._wanted = None
        self.edit(self.guide.use_usual_grid)


def show_board(view: EditablePicture, guide: BoardGuide) -> None:
    """As large as it fits: the road, or before that is mapped the whole board."""
    view.image = guide.board_picture
    if guide.map.road and guide.step not in (ROAD, LOOPS):
        view.region = region_around([space.at for space in guide.map.spaces], guide.map.pitch)
    elif board := find_game(guide.board_picture):
        view.region = Box(*board).inset(-_BOARD_MARGIN * board[2])


def _sign_key(words: Phrase, sign: Sign, run: Callable[[], object], name: str, chosen: bool) -> Action:
    return Action(words, run, name=name, look=_look(chosen), painter=partial(paint_sign, sign))


def _look(chosen: bool) -> Look:
    return Look.CHOSEN if chosen else Look.PLAIN


load_kv(__file__)
