"""The doctor's pages: a list of the checks' findings, and the interactive check of buttons and lights."""

from collections.abc import Iterator, Sequence
from functools import partial

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty
from kivy.uix.widget import Widget

from companion.core.phrases import Phrase, say, say_as, say_n
from companion.device.device import SHUT_DOWN
from companion.doctor import parts
from companion.doctor.checkup import check_up
from companion.doctor.findings import Finding, Grade
from companion.doctor.wiring import WiringCheck
from hardware.dice import FACES
from hardware.panel import Panel
from kivy_ui.shell import AppPage, AppSheet
from kivy_ui.widgets import Action, Box, ListButton, Look, Painter, Sketch, load_kv, paint, theme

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


class DoctorPage(AppPage):
    """Faults come first. The checks run one by one off the UI thread, and each shows as it ends."""

    needs_table = True

    found = ObjectProperty(())
    wiring_findings = ObjectProperty(())
    """What the wiring check found."""
    checking = BooleanProperty(True)

    def __init__(self) -> None:
        super().__init__()
        self.begin()

    @property
    def can_check_wiring(self) -> bool:
        panel = self.device.outputs.panel
        return panel is not None and any(panel.pins)

    def begin(self) -> None:
        self.found, self.checking = [], True
        picture = self.frame.picture if self.frame else None
        camera = parts.check_camera(picture, self.device.camera_fault)
        pins = parts.check_pins(self.device.outputs.panel, self.device.pin_fault)
        self._check_next(check_up(self.device.folder, [camera, *pins]))

    def check_wiring(self) -> None:
        assert self.device.outputs.panel
        page = WiringPage(self.device.outputs.panel)
        page.bind(findings=self.setter("wiring_findings"))
        self.app.open(page)

    def worst_first(self, *findings: Finding) -> list[Finding]:
        return sorted(findings, key=lambda finding: list(_MARKS).index(finding.grade))

    def summary(self, findings: Sequence[Finding]) -> Phrase:
        if faults := sum(finding.grade is Grade.FAULT for finding in findings):
            return say_n(
                "{n} fault. Tap it to see how to mend it.",
                "{n} faults. Tap one to see how to mend it.",
                faults,
            )
        return say("Nothing needs mending.")

    def make_row(self, finding: Finding) -> Widget:
        part, mark = finding.part, _mark(finding)
        row = ListButton(name=part, words=part.heading, detail=finding.text, painter=mark, picture_dp=38)
        row.bind(on_release=lambda _: self.app.open(FindingSheet(finding=finding, mark=mark)))
        return row

    def _check_next(self, checks: Iterator[Finding]) -> None:
        def done(finding: Finding | None) -> None:
            self.checking = finding is not None
            if finding:
                self.found = [*self.found, finding]
                self._check_next(checks)

        self.app.work(self, lambda: next(checks, None), done)


class FindingSheet(AppSheet):
    finding = ObjectProperty(None)
    mark = ObjectProperty(None)


class PanelSketch(Sketch):
    """What the lights should look like at a step of the wiring check, or which button to press."""

    step = ObjectProperty(None)

    def draw(self, box: Box) -> None:
        if self.step.status:
            for place, (status, colour) in enumerate(_LAMPS.items()):
                centre = box.centre[0] + 110 * (place - 1), box.centre[1]
                paint.disc(centre, 42, colour if status == self.step.status else theme.SAND)
        elif any(self.step.faces):
            for side, face in zip((-1, 1), self.step.faces, strict=True):
                die = box.fitting().moved(side * 0.6 * box.height, 0)
                paint.rounded(die, theme.INK if face else theme.SAND, 22)
                for pip in (pip for group in FACES[face] for pip in _PIPS[group]):
                    paint.disc(die.at(*pip), 12, theme.SUN)
        else:
            paint.disc(box.centre, box.height / 2, theme.TEAL)
            paint.icon(_BUTTON_ICONS.get(self.step.button, "bell"), box.fitting().inset(26), theme.WHITE)


class WiringPage(AppPage):
    """It has the buttons and the lights to itself until it is closed."""

    keeps_awake = needs_table = True

    step = ObjectProperty(None, rebind=True)
    share = NumericProperty(0)
    findings = ObjectProperty(())
    """Set when the wiring check has reached its end."""

    def __init__(self, panel: Panel) -> None:
        self._wiring = WiringCheck(panel)
        super().__init__(step=self._wiring.step)
        self._usual_listener = self.device.on_press
        self.device.on_press, self.device.testing_panel = self._pressed, True

    def on_close(self) -> None:
        self.device.on_press, self.device.testing_panel = self._usual_listener, False

    def answers(self, button: str | None, beeps: bool) -> list[Action]:
        works, fails = (partial(self._answer, works=works) for works in (True, False))
        if button:
            return [Action(say("Nothing happens"), fails, "close", "no")]
        again = [Action(say("Beep again"), self._wiring.demonstrate, "bell", "again")] if beeps else []
        no = Action(say_as("doctor", "No"), fails, "close", "no")
        return [*again, no, Action(say_as("doctor", "Yes"), works, "check", "yes", Look.MAIN)]

    def _answer(self, *, works: bool) -> None:
        self._wiring.answer(works=works)
        self._show_step()

    def _pressed(self, name: str) -> None:
        if name == SHUT_DOWN:
            self._usual_listener(name)
        else:
            self._wiring.press(name)
            self._show_step()

    def _show_step(self) -> None:
        if self._wiring.step is None:
            self.findings = self._wiring.findings
            self.close()
        else:
            self.step, self.share = self._wiring.step, self._wiring.done / len(self._wiring.steps)


def _mark(finding: Finding) -> Painter:
    icon, colour = _MARKS[finding.grade]
    return partial(paint.icon, icon, colour=colour)


load_kv(__file__)
