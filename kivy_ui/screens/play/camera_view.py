"""Widgets that show the camera's frame, cropped to the game, with each piece of the reading outlined."""

from collections.abc import Callable, Sequence
from operator import is_

from kivy.properties import BooleanProperty, ObjectProperty

from companion.core.doubts import explain
from companion.core.phrases import Phrase, say, sentences, verbatim
from kivy_ui.screens.play.outlines import Legend, extent_of, overlays_of
from kivy_ui.shell import AppPage, running_app
from kivy_ui.widgets import Action, Box, PictureView, lettering, load_kv, paint, spell
from kivy_ui.widgets.theme import INK, faded
from vision.readings import PawnsReading, RowReading

_DOUBTS_TOLD = 2
_MARGIN = 0.04  # of the game's width, left round it
_SAMPLE = say("Sample recording")


class CameraView(PictureView):
    """Shows its `frame`, closed in on the game. With a `legend` it names the pieces."""

    frame = ObjectProperty(None, allownone=True, comparator=is_)
    legend = ObjectProperty(None, allownone=True)
    _game: Box | None = None

    @property
    def seen(self) -> Box:
        if self._game is None:
            return self.whole
        whole, margin = self.whole, self._game.width * _MARGIN
        names = 2.8 * margin if self.legend and self.legend.paint_face else margin
        wanted = self._game.inset(-margin, -names).covering(self.width / self.height)
        size = min(wanted.width, whole.width), min(wanted.height, whole.height)
        return Box.around(wanted.centre, *size).moved_into(whole)

    def on_frame(self, *_: object) -> None:
        reading = self.frame and self.frame.reading
        self._take_in(extent_of(reading))
        self.image, self.overlays = self.frame and self.frame.picture, overlays_of(reading, self.legend)

    def draw(self, box: Box) -> None:
        if self.get_root_window():  # A hidden view need not turn each frame into a texture.
            super().draw(box)
        if running_app().device.demo and not self.legend:
            across = box.right - lettering.width_of(_SAMPLE, 13) / 2 - 12
            paint.tag(_SAMPLE, (across, box.top - 15), faded(INK, 0.7), 13)

    def _take_in(self, seen: Box | None) -> None:
        """The view only ever widens, or it would jump about as cards come and go."""
        known = self._game
        if seen and seen.width and seen.height:
            corners = [seen[:2], (seen.right, seen.top)]
            if known is None:
                self._game = seen
            elif not all(map(known.inset(-known.width * _MARGIN / 2).holds, corners)):
                self._game = Box.spanning([*corners, known[:2], (known.right, known.top)])


class CameraViewPage(AppPage):
    """`offers` gives the game's buttons for what is seen now, such as one to teach an unknown card."""

    legend = ObjectProperty(None)
    pinned = BooleanProperty(False)
    """Whether the game's screen keeps the camera in view."""
    report = ObjectProperty("")
    clear = BooleanProperty(False)
    actions = ObjectProperty(())

    def __init__(self, legend: Legend, offers: Callable[[], Sequence[Action]], *, pinned: bool) -> None:
        super().__init__(legend=legend, pinned=pinned)
        self._offers = offers
        self.on_frame()

    def on_frame(self, *_: object) -> None:
        trouble = self._trouble()
        self.report, self.clear = trouble or say("I can see everything clearly."), trouble is None
        self.actions = self._offers()

    def _trouble(self) -> Phrase | None:
        if self.frame is None:
            return self.device.camera_fault or say("The camera is starting.")
        if self.device.kit is None:
            return say("I do not know your pieces yet. Show them to me in Set-up.")
        reading = self.frame.reading
        if not isinstance(reading, RowReading | PawnsReading):
            return say("Just a moment. I am looking at the table.")
        pawns = reading.pawns if isinstance(reading, PawnsReading) else ()
        names = {pawn: verbatim(spell(self.legend.name_of(pawn))) for pawn in pawns}
        doubts = [explain(doubt, names) for doubt in reading.doubts[:_DOUBTS_TOLD]]
        return sentences(*doubts) if doubts else None


load_kv(__file__)
