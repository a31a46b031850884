"""The doctor on the screen: a list of findings, and the walk through the buttons and lights."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import say, say_as, say_n
from companion.device.device import SHUT_DOWN
from companion.doctor import parts
from companion.doctor.checkup import check_up
from companion.doctor.findings import Finding, Grade
from companion.doctor.walk import Step, Walk
from hardware.dice import FACES
from hardware.panel import Panel
from kivy_ui.toolkit import (
    Box,
    Button,
    Column,
    Drawn,
    Entry,
    Icon,
    IconButton,
    Look,
    Page,
    PagedList,
    Progress,
    Row,
    Sheet,
    Sketch,
    Text,
    paint,
    theme,
)

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

_MARKS = {
    Grade.FAULT: ("fail", theme.RED),
    Grade.NOTE: ("info", theme.BLUE),
    Grade.FINE: ("ok", theme.GREEN),
}
_LAMPS = {"fine": theme.GREEN, "cannot-see": theme.SUN, "mistake": theme.RED}
_BUTTON_ICONS = {"roll": "dice", "flip": "turn", "undo": "undo"}
# Where each of a die's four groups has its pips, as shares of its side.
_PIPS = (
    ((0.5, 0.5),),
    ((0.25, 0.75), (0.75, 0.25)),
    ((0.75, 0.75), (0.25, 0.25)),
    ((0.25, 0.5), (0.75, 0.5)),
)


class DoctorPage(Page):
    """Faults come first. The checks run one by one off the UI thread, and each shows as it ends."""

    title = say("Check the device")
    needs_table = True

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.found: list[Finding] = []
        self.walked: list[Finding] = []
        self.checking = True
        self._begin()

    def tools(self) -> list[Drawn]:
        return [IconButton("again", self._begin, enabled=not self.checking)]

    def build(self) -> Drawn:
        findings = sorted(self.found + self.walked, key=lambda finding: list(_MARKS).index(finding.grade))
        faults = sum(finding.grade is Grade.FAULT for finding in findings)
        if self.checking:
            summary = say("Checking…")
        elif faults:
            summary = say_n(
                "{n} fault. Tap it to see how to mend it.",
                "{n} faults. Tap one to see how to mend it.",
                faults,
            )
        else:
            summary = say("Nothing needs mending.")
        return Column(
            PagedList(findings, self._entry, columns=2, row_height=74),
            Row(Text(summary, bold=True, name="summary"), self._walk_button(), height=60),
        )

    def _walk_button(self) -> Drawn | None:
        panel = self.shell.device.signals.panel
        if panel is None or not any(panel.pins):
            return None
        return Button(
            WalkPage.title,
            lambda: self.shell.open(WalkPage(self.shell, panel, self)),
            icon="button",
            look=Look.MAIN,
            name="walk",
        )

    def _begin(self) -> None:
        self.change(found=[], checking=True)
        self._check_next(check_up(self.shell.device.folder, self._camera_and_pins()))

    def _check_next(self, checks: Iterator[Finding]) -> None:
        def done(finding: Finding | None) -> None:
            if finding:
                self.change(found=[*self.found, finding])
                self._check_next(checks)
            else:
                self.change(checking=False)

        self.shell.work(self, lambda: next(checks, None), done)

    def _camera_and_pins(self) -> list[Finding]:
        device = self.shell.device
        picture = device.sight.picture if device.sight else None
        camera = parts.check_camera(picture, device.camera_fault)
        return [camera, *parts.check_pins(device.signals.panel, device.pin_fault)]

    def _entry(self, finding: Finding) -> Drawn:
        icon, colour = _MARKS[finding.grade]
        return Entry(
            finding.part.heading,
            finding.text,
            lambda: self.shell.open(FindingSheet(self.shell, finding)),
            lead=Icon(icon, 38, colour),
            name=finding.part,
        )


class FindingSheet(Sheet):
    def __init__(self, shell: "Shell", finding: Finding) -> None:
        super().__init__(shell)
        self.title, self._finding = finding.part.heading, finding

    def build(self) -> Drawn:
        icon, colour = _MARKS[self._finding.grade]
        remedy = self._finding.remedy
        return Column(
            Row(Icon(icon, 48, colour), Text(self._finding.text), gap=14, padding=10),
            Row(Icon("tools", 48, theme.TEAL), Text(remedy), gap=14, padding=10, fill=theme.WHITE)
            if remedy
            else None,
        )


class WalkPage(Page):
    """It has the buttons and the lights to itself until it is closed."""

    title = say("Try the buttons and lights")
    keeps_awake = True
    needs_table = True

    def __init__(self, shell: "Shell", panel: Panel, doctor: DoctorPage) -> None:
        super().__init__(shell)
        self._doctor, self._usual_listener = doctor, shell.device.on_press
        shell.device.on_press, shell.device.testing_panel = self._pressed, True
        self._walk = Walk(panel)

    def closed(self) -> None:
        device = self.shell.device
        device.on_press, device.testing_panel = self._usual_listener, False

    def watched(self) -> object:
        return self._walk.done

    def tick(self) -> None:
        if self._walk.step is None:
            self._doctor.change(walked=self._walk.findings)
            self.close()

    def build(self) -> Drawn:
        step = self._walk.step
        if step is None:
            return Column()
        works, fails = (partial(self._walk.answer, works=works) for works in (True, False))
        if step.button:
            answers = [Button(say("Nothing happens"), fails, icon="close", name="no")]
        else:
            answers = [
                Button(say_as("doctor", "No"), fails, icon="close", name="no"),
                Button(say_as("doctor", "Yes"), works, icon="check", look=Look.MAIN, name="yes"),
            ]
        if step.beeps:
            answers.insert(0, Button(say("Beep again"), self._walk.demonstrate, icon="bell", name="again"))
        return Column(
            Progress(self._walk.done / len(self._walk.steps)),
            Column(
                Sketch(partial(_paint_step, step), height=130),
                Text(step.ask, theme.TITLE, bold=True, align="center", name="ask"),
                padding=24,
                fill=theme.WHITE,
            ),
            Row(*answers, height=72),
        )

    def _pressed(self, name: str) -> None:
        (self._usual_listener if name == SHUT_DOWN else self._walk.press)(name)


def _paint_step(step: Step, box: Box) -> None:
    """What the panel should look like now."""
    if step.status:
        for place, (status, colour) in enumerate(_LAMPS.items()):
            centre = box.centre[0] + 110 * (place - 1), box.centre[1]
            paint.disc(centre, 42, colour if status == step.status else theme.SAND)
    elif any(step.faces):
        for side, face in zip((-1, 1), step.faces, strict=True):
            die = box.fitting().moved(side * 0.6 * box.height, 0)
            paint.rounded(die, theme.INK if face else theme.SAND, 22)
            for group in FACES[face]:
                for pip in _PIPS[group]:
                    paint.disc(die.at(*pip), 12, theme.SUN)
    else:
        paint.disc(box.centre, box.height / 2, theme.TEAL)
        icon = _BUTTON_ICONS[step.button] if step.button else "bell"
        paint.icon(icon, box.fitting().inset(26), theme.WHITE)
