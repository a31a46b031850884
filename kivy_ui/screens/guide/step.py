"""The frame round every step of a guide, and the steps that take a picture."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from companion.core.phrases import Fault, Phrase, say, say_as
from companion.storage.files import phrase_of
from companion.teaching.auto_capture import AutoCapture
from companion.teaching.guide import Guide
from kivy_ui.screens.guide.waiting import Waiting, wait_for
from kivy_ui.toolkit import (
    Button,
    Column,
    Drawn,
    IconButton,
    Live,
    Look,
    Page,
    Picture,
    Progress,
    Row,
    Text,
    Words,
)
from kivy_ui.toolkit.theme import BODY, INK, MARGIN, TITLE, TOUCH, WHITE, Colour
from vision.errors import VisionError
from vision.pictures import Picture as Pixels

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

AnyGuide = TypeVar("AnyGuide", bound=Guide[Any])
SIDE = 216  # the width of the panel beside a picture
BAR = 72  # the height of the one beneath


class StepPage(Page, Generic[AnyGuide]):
    keeps_awake = True
    needs_table = True

    def __init__(self, shell: "Shell", guide: AnyGuide) -> None:
        super().__init__(shell)
        self.guide, self.step = guide, guide.step

    def compose(self) -> Drawn:
        steps = self.guide.steps
        heading = Column(
            Text(self.title, TITLE - 2, bold=True, name="title"),
            Progress((steps.index(self.step) + 1) / len(steps), height=8),
            gap=2,
        )
        leave = IconButton("close", self._leave, name="leave")
        bar = Row(IconButton("back", self.back), heading, *self.tools(), leave, gap=10, height=TOUCH)
        return Column(bar, self.build(), padding=MARGIN)

    def watched(self) -> object:
        return self.guide.work

    @property
    def is_waiting(self) -> bool:
        """While a job changes the guide on another thread, the page must not read it."""
        return any(isinstance(page, Waiting) for page in self.shell.pages)

    def follow(self) -> None:
        if not self.is_waiting:
            super().follow()

    def back(self) -> None:
        if self.step == self.guide.steps[0]:
            self.close()
        else:
            self.go(self.guide.back)

    def go(self, move: Callable[[], object]) -> None:
        """Make a move that leads to another step."""
        from kivy_ui.screens.guide.steps import page_for

        wait_for(self.shell, move, lambda _: self.shell.replace(self, page_for(self.shell, self.guide)))

    def next_button(self, width: float | None = None) -> Button:
        return next_button(partial(self.go, self.guide.forward), not self.guide.obstacle, width)

    def undo_button(self) -> Button:
        return IconButton("undo", self._undo, enabled=self.guide.can_undo)

    def footer(self, words: Words, *buttons: Drawn | None) -> Drawn:
        """What to do, and the way on."""
        return Row(advice(words), *buttons, self.next_button(150), height=BAR)

    def _undo(self) -> None:
        self.guide.undo()
        if self.guide.step != self.step:
            self.go(lambda: None)

    def _leave(self) -> None:
        self.close()
        if self.guide.draft.exists:
            self.shell.toast(say("Your work is kept. Carry on under Set-up whenever you like."))


class CameraStep(StepPage[AnyGuide]):
    """Shows the camera's view until the guide has taken this step's picture."""

    takes_unasked = False

    def __init__(self, shell: "Shell", guide: AnyGuide) -> None:
        super().__init__(shell, guide)
        self.view = Picture(name="camera")
        self._shutter = AutoCapture()
        self._looking = False
        self._missing: Phrase | None = None

    def tick(self) -> None:
        if self.is_waiting or self.guide.has_picture:
            return
        sight = self.shell.device.sight
        self.view.show(sight.picture if sight else None)
        if self._shutter.is_due(sight, busy=self._looking) and sight:
            asked = self._shutter.pressed
            if asked or self.takes_unasked:
                self._looking = True
                self.shell.work(self, partial(self._look, sight.picture, asked), self._looked)

    def status(self, otherwise: Phrase, size: int = BODY) -> Live:
        """Why the picture has not been taken yet."""
        words = partial(self._status, otherwise)
        return Live(words, lambda: advice(words(), size))

    def shutter_button(self, label: Phrase, width: float | None = None) -> Button:
        look = Look.PLAIN if self.takes_unasked else Look.MAIN
        return Button(
            label, self._shutter.press, icon="camera", look=look, name="take", width=width, height=BAR
        )

    def again_button(self) -> Button:
        return IconButton("camera", self._take_again, name="again")

    def _take_again(self) -> None:
        self.guide.take_again()
        self._shutter, self._missing = AutoCapture(after_a_change=True), None

    def _status(self, otherwise: Phrase) -> Phrase:
        sight = self.shell.device.sight
        if sight is None:
            return self.shell.device.camera_fault or say("Waiting for the camera…")
        if self._looking:
            return say("Looking…")
        if self._shutter.pressed:
            return say("Take your hands away, and I will take the picture.")
        return (sight.still and self._missing) or otherwise

    def _look(self, picture: Pixels, asked: bool) -> tuple[Phrase | None, bool]:
        try:
            return self.guide.look(picture, asked=asked), asked
        except (Fault, VisionError) as error:
            return phrase_of(error), asked

    def _looked(self, outcome: tuple[Phrase | None, bool]) -> None:
        self._looking, (self._missing, asked) = False, outcome
        if asked:
            self._shutter = AutoCapture(after_a_change=True)


def next_button(action: Callable[[], object], enabled: bool = True, width: float | None = None) -> Button:
    label, height = say_as("button", "Next"), BAR if width else 64
    return Button(
        label, action, icon="next", look=Look.MAIN, enabled=enabled, name="next", width=width, height=height
    )


def advice(words: Words, size: int = BODY, *, lead: Drawn | None = None, fill: Colour = WHITE) -> Drawn:
    return Row(lead, Text(words, size, colour=INK, name="advice"), padding=8, fill=fill)


def beside(picture: Drawn, *panel: Drawn | None) -> Drawn:
    return Row(Column(picture, padding=3), Column(*panel, width=SIDE), gap=12)
