"""The widget that animates a `TableTask`: it plays the card movements a few times, then shows arrows."""

from kivy.animation import Animation
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, ObjectProperty

from companion.herceg import State
from companion.herceg.tasks import Gesture, TableTask
from kivy_ui.herceg import lines  # noqa: F401 (the kv file uses it)
from kivy_ui.herceg.faces import CardPainter
from kivy_ui.herceg.poses import ENDINGS, IN_PROGRAMME, badges_for, marks_for, poses_at
from kivy_ui.widgets import Row, load_kv
from kivy_ui.widgets.theme import TEAL

BEAT = 0.55  # seconds for one edit
LEAD_IN, HOLD = 0.6, 1.2  # seconds before and after each showing
SHOWINGS = 3
_FRAMES_A_SECOND = 30  # A line is drawn again only when its poses change.
_ROOM_FOR_BOTH = 150  # dp of height, below which only the line that changes is shown
_FALLING_ROOM = 1.2  # places


class TablePicture(Row):
    """Its events `on_row_card` and `on_programme_card` give the place of a tapped card."""

    task = ObjectProperty(TableTask(), rebind=True)
    faces = ObjectProperty(CardPainter())
    whims = ObjectProperty(())
    marks = ObjectProperty(())
    """Drawn on the row besides the task's own, such as the referee's."""
    mark_color = ColorProperty(TEAL)
    chosen = ObjectProperty(None, allownone=True)
    interactive = BooleanProperty(False)
    seconds = NumericProperty(0)
    """Since the showings began."""
    __events__ = ("on_row_card", "on_programme_card")

    def on_kv_post(self, _root: object) -> None:
        self.bind(task=self.play, seconds=self._pose, marks=self._pose, height=self._choose_lines)
        self.play()

    @property
    def progress(self) -> float:
        """How many of the edits have been acted out. An ending stays, and any other task starts over."""
        edits = self.task.edits
        seconds = self.seconds if _is_ending(self.task) else self.seconds % _showing_seconds(self.task)
        seconds = round(seconds * _FRAMES_A_SECOND) / _FRAMES_A_SECOND
        return float(min(max((seconds - LEAD_IN) / BEAT, 0), len(edits)))

    def play(self, *_: object) -> None:
        """An idle screen must draw nothing, so the showings come to an end."""
        Animation.cancel_all(self)
        self.seconds = 0
        self._choose_lines()
        self._pose()
        if edits := self.task.edits:
            is_a_turn_to_lay = edits[0].gesture is Gesture.LAY and self.task.due is not None
            once = _is_ending(self.task) or is_a_turn_to_lay
            seconds = _showing_seconds(self.task) * (1 if once else SHOWINGS) + LEAD_IN / 2
            Animation(seconds=seconds, duration=seconds).start(self)

    def on_row_card(self, place: int) -> None:
        """Does nothing by itself."""

    def on_programme_card(self, place: int) -> None:
        """Does nothing by itself."""

    def _choose_lines(self, *_: object) -> None:
        task, ids = self.task, self.ids
        both = not task.length or self.height >= dp(_ROOM_FOR_BOTH)
        about_cards = bool(task.edits) and task.edits[0].gesture in IN_PROGRAMME
        ids.meadow.shown = bool(task.row) and (both or not about_cards)
        ids.programme.shown = bool(task.cards or task.length) and (both or not ids.meadow.shown)

    def _pose(self, *_: object) -> None:
        task, progress, row, programme = self.task, self.progress, self.ids.row, self.ids.programme
        row.line, programme.line = poses_at(task, progress)
        row.marks = () if progress else (*self.marks, *marks_for(task))
        programme.badges = () if progress else badges_for(task)
        falls = [edit.target for edit in task.edits if edit.gesture is Gesture.FALL]
        row.margins = (0, 0) if not falls else (_FALLING_ROOM, 0) if falls[0] < 0 else (0, _FALLING_ROOM)


def _is_ending(task: TableTask) -> bool:
    return any(edit.gesture in ENDINGS for edit in task.edits)


def _showing_seconds(task: TableTask) -> float:
    return LEAD_IN + BEAT * len(task.edits) + HOLD


def illustrate(task: TableTask, state: State) -> TablePicture:
    return TablePicture(task=task, faces=CardPainter(dict(state.setup.colours)))


def overview(state: State) -> TablePicture:
    return illustrate(TableTask.of(state), state)


load_kv(__file__)
