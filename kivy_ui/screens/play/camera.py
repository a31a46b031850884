"""What the camera sees, with each piece outlined."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core.doubts import explain
from companion.core.phrases import Phrase, say, sentences, verbatim
from companion.device.device import Device
from kivy_ui.screens.play.outlines import Legend, extent_of, overlays_of
from kivy_ui.toolkit import (
    Box,
    Button,
    Column,
    Drawn,
    Live,
    Look,
    Page,
    Picture,
    Row,
    Text,
    lettering,
    paint,
    spell,
)
from kivy_ui.toolkit.theme import GREEN, INK, TOUCH, WHITE, faded
from vision.readings import Cause, PawnsReading, Reading, RowReading

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

_DOUBTS_TOLD = 2
_MARGIN = 0.04  # of the game's width, left round it


class _View(Picture):
    """Keeps up with the camera, and closes in on the game."""

    def __init__(self, device: Device, legend: Legend | None, on_tap: Callable[[], None] | None) -> None:
        super().__init__(on_tap=on_tap and (lambda _: on_tap()), name="camera-view")
        self._device, self._legend = device, legend
        self._reading: Reading | None = None
        self._game: Box | None = None

    def keep_up(self) -> None:
        sight = self._device.sight
        reading, overlays = sight.reading if sight else None, self.overlays
        if reading is not self._reading:
            self._reading, overlays = reading, overlays_of(reading, self._legend)
            self._take_in(extent_of(reading))
        self.show(sight.picture if sight else None, overlays)

    def paint(self, box: Box) -> None:
        self.region, self.placeholder = None, "no-camera" if self._device.camera_fault else "hourglass"
        if self._game:
            whole, margin = self.whole, self._game.width * _MARGIN
            labels = 2.8 * margin if self._legend and isinstance(self._reading, RowReading) else margin
            wanted = self._game.inset(-margin, -labels).covering(box.width / box.height)
            self.region = self.kept_inside(
                Box.around(wanted.centre, min(wanted.width, whole.width), min(wanted.height, whole.height))
            )
        super().paint(box)
        if self._device.demo and not self._legend:
            label = say("Sample recording")
            paint.tag(
                label, (box.right - lettering.width_of(label, 13) / 2 - 12, box.top - 15), faded(INK, 0.7), 13
            )

    def _take_in(self, seen: Box | None) -> None:
        """The view only ever widens, or it would jump about as cards come and go."""
        known = self._game
        if seen and seen.width and seen.height:
            corners = [seen[:2], (seen.right, seen.top)]
            if known is None:
                self._game = seen
            elif not all(map(known.inset(-known.width * _MARGIN / 2).holds, corners)):
                self._game = Box.spanning([*corners, known[:2], (known.right, known.top)])


class CameraInset(Live):
    """The camera's picture beside the game."""

    def __init__(self, shell: "Shell", on_tap: Callable[[], None]) -> None:
        self._view = _View(shell.device, None, on_tap)
        super().__init__(lambda: None, lambda: self._view)

    def follow(self) -> None:
        self._view.keep_up()

    def arrange(self, box: Box) -> None:
        super().arrange(box.inset(3))


class CameraPage(Page):
    title = say("What the camera sees")

    def __init__(
        self, shell: "Shell", legend: Legend, in_view: bool, keep_in_view: Callable[[bool], None]
    ) -> None:
        super().__init__(shell)
        self._legend, self._in_view, self._keep_in_view = legend, in_view, keep_in_view
        self._view = _View(shell.device, legend, None)

    def tools(self) -> Sequence[Drawn]:
        look = Look.CHOSEN if self._in_view else Look.PLAIN
        return (Button(say("Keep in view"), self._pin, icon="pin", look=look, name="pin", width=250),)

    def build(self) -> Drawn:
        footer = Live(
            lambda: (self._report(), sees_untaught_card(self.shell.device)), self._footer, height=TOUCH
        )
        return Column(self._view, footer, gap=10)

    def tick(self) -> None:
        self._view.keep_up()

    def _pin(self) -> None:
        self._in_view = not self._in_view
        self._keep_in_view(self._in_view)
        self.refresh()

    def _footer(self) -> Drawn:
        report, sure = self._report()
        teach = Button(
            say("Teach me this card"),
            partial(teach_card, self.shell),
            look=Look.MAIN,
            name="teach",
            width=230,
        )
        return Row(
            Row(
                Text(report, 18, colour=GREEN if sure else INK, bold=sure, name="report"),
                fill=WHITE,
                padding=6,
            ),
            teach if sees_untaught_card(self.shell.device) else None,
        )

    def _report(self) -> tuple[Phrase, bool]:
        device = self.shell.device
        sight = device.sight
        if sight is None:
            return device.camera_fault or say("The camera is starting."), False
        if device.kit is None:
            return say("I do not know your pieces yet. Show them to me in Set-up."), False
        if not isinstance(sight.reading, RowReading | PawnsReading):
            return say("Something is moving. I read the table when it is still."), False
        if not sight.reading.doubts:
            return say("I can see everything clearly."), True
        pawns = sight.reading.pawns if isinstance(sight.reading, PawnsReading) else ()
        names = {pawn: verbatim(spell(self._legend.name_of(pawn))) for pawn in pawns}
        return sentences(*(explain(doubt, names) for doubt in sight.reading.doubts[:_DOUBTS_TOLD])), False


def sees_untaught_card(device: Device) -> bool:
    reading = device.sight and device.sight.reading
    doubts = reading.doubts if isinstance(reading, RowReading) and not device.demo else ()
    return any(doubt.cause is Cause.UNTAUGHT for doubt in doubts)


def teach_card(shell: "Shell") -> None:
    from kivy_ui.herceg.guide.new_card import TeachCardPage  # It needs OpenCV.

    shell.open(TeachCardPage())
