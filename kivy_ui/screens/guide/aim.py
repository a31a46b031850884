"""Aiming the camera, alone or as a guide's first step."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.core.phrases import Phrase, say, say_as
from companion.teaching.aiming import ADVICE, CHECKS, Aiming
from companion.teaching.guide import Guide
from kivy_ui.screens.guide.step import StepPage, advice, beside
from kivy_ui.toolkit import Button, Column, Drawn, Icon, Live, Look, Page, Picture, Row, Text
from kivy_ui.toolkit.theme import GREEN, ORANGE, SAND, SMALL, TOUCH, WHITE, mix

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

_LAY_OUT = {
    "herceg": say("Lay the row and its deck under the camera."),
    "pawns": say("Open the board under the camera."),
    None: say("Lay the board, or a whole row of cards, under the camera."),
}


class Viewfinder:
    """The camera's view, what is wrong with it, and a key that turns it."""

    def __init__(self, page: Page, kind: str | None) -> None:
        self._page, self._device, self._kind = page, page.shell.device, kind
        self._view = Picture(name="camera")
        self._aiming = Aiming()

    def tick(self) -> None:
        sight = self._device.sight
        self._view.show(sight.picture if sight else None)
        if sight and self._aiming.is_due(sight):
            self._page.shell.work(self._page, partial(self._aiming.judge, sight.picture), lambda _: None)

    def build(self, way_on: Callable[[], Button]) -> Drawn:
        view = Column(
            Column(self._view, padding=3), Live(self._words, lambda: advice(self._words()), height=84)
        )
        turn = Button(
            say("Turn the view"), self._turn, icon="rotate", size=SMALL + 2, name="turn", height=TOUCH
        )
        return beside(view, Live(self._faults, self._checklist), turn, way_on())

    def _faults(self) -> tuple[str, ...] | None:
        return self._aiming.faults if self._device.sight else None

    def _words(self) -> Phrase:
        if self._device.sight is None:
            return self._device.camera_fault or say("Waiting for the camera…")
        if faults := self._aiming.faults:
            return ADVICE[faults[0]]
        if self._aiming.faults is None:
            return _LAY_OUT[self._kind]
        return say("A good view. Turn it, if it does not look as the table does from your seat.")

    def _checklist(self) -> Drawn:
        faults = self._faults()

        def line(check: str, words: Phrase) -> Drawn:
            sign = (
                ("circle", SAND)
                if faults is None
                else ("warning", ORANGE)
                if check in faults
                else ("ok", GREEN)
            )
            fill = mix(ORANGE, WHITE, 0.75) if faults and check in faults else None
            return Row(Icon(sign[0], 28, sign[1]), Text(words, SMALL + 2, bold=True), padding=5, fill=fill)

        return Column(*(line(*each) for each in CHECKS.items()), gap=2, padding=6, fill=WHITE)

    def _turn(self) -> None:
        self._device.change_settings(camera_turn=(self._device.settings.camera_turn + 90) % 360)


class AimPage(Page):
    title = say("Aim the camera")
    keeps_awake = True
    needs_table = True

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._finder = Viewfinder(self, None)

    def tick(self) -> None:
        self._finder.tick()

    def build(self) -> Drawn:
        label = say_as("button", "Done")
        return self._finder.build(
            partial(Button, label, self.close, icon="check", look=Look.MAIN, name="done", height=64)
        )


class AimStep(StepPage[Guide[Any]]):
    title = say("Aim the camera")

    def __init__(self, shell: "Shell", guide: Guide[Any]) -> None:
        super().__init__(shell, guide)
        self._finder = Viewfinder(self, guide.kind)

    def tick(self) -> None:
        self._finder.tick()

    def build(self) -> Drawn:
        return self._finder.build(self.next_button)
