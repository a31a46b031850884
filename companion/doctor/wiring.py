"""An interactive check of the wiring: ask for each button to be pressed, and whether each output works.

A failed step becomes a `Finding` that names the pin.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.core.phrases import Phrase, say, sentences
from companion.doctor.findings import Finding, Part, fault, fine
from hardware.panel import Panel, Status
from hardware.pins import HEADER

# Each of these faces lights one pin more than those before it did, so a wrong face names its pin.
_TEST_FACES = (1, 2, 4, 6)


@dataclass(frozen=True, slots=True)
class Step:
    """A button's step is passed by pressing it; any other is a question to answer."""

    ask: Phrase
    complaint: Phrase
    remedy: Phrase
    pin: int
    button: str | None = None
    status: Status | None = None
    faces: tuple[int, int] = (0, 0)
    beeps: bool = False


class WiringCheck:
    """Goes through the steps for a panel's wired parts. `press` and `answer` each finish a step."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self.steps = [*_buttons(panel), *_lights(panel), *_dice(panel), *_buzzer(panel)]
        self.done = 0
        self._faults: list[Finding] = []
        self.demonstrate()

    @property
    def step(self) -> Step | None:
        """None once the check is over."""
        return self.steps[self.done] if self.done < len(self.steps) else None

    @property
    def findings(self) -> list[Finding]:
        return self._faults or [fine(Part.PINS, say("Every button and light works."))]

    def demonstrate(self) -> None:
        """Light or sound what the step asks about, and nothing else."""
        step = self.step
        self._panel.show_status(step.status if step else None)
        self._panel.show_dice(*(step.faces if step else (0, 0)))
        if step and step.beeps:
            self._panel.beep()

    def press(self, button: str) -> None:
        step = self.step
        if step is None or step.button is None:
            return
        if button == step.button:
            self._advance()
        elif other := next((other for other in self.steps if other.button == button), None):
            swapped = say(
                "It is wired to GPIO{wrong}. Move its wire to header pin {place}.",
                wrong=other.pin,
                place=HEADER[step.pin],
            )
            self._faults.append(fault(Part.PINS, step.complaint, swapped))
            self._advance()

    def answer(self, *, works: bool) -> None:
        step = self.step
        if step is None:
            return
        if not works:
            where = say("It belongs on GPIO{pin}, header pin {place}.", pin=step.pin, place=HEADER[step.pin])
            self._faults.append(fault(Part.PINS, step.complaint, sentences(where, step.remedy)))
        self._advance()

    def _advance(self) -> None:
        self.done += 1
        self.demonstrate()


def _buttons(panel: Panel) -> Iterator[Step]:
    remedy = say("The button's other leg goes to ground.")
    pins = panel.pins
    for name, pin, ask, complaint in (
        ("roll", pins.roll, say("Press the roll button."), say("The roll button does not work.")),
        ("flip", pins.flip, say("Press the flip button."), say("The flip button does not work.")),
        ("undo", pins.undo, say("Press the undo button."), say("The undo button does not work.")),
    ):
        if pin is not None:
            yield Step(ask, complaint, remedy, pin, button=name)


def _led_remedy() -> Phrase:
    return say("An LED's long leg goes towards the pin, through its resistor, and its short leg to ground.")


def _lights(panel: Panel) -> Iterator[Step]:
    pins = panel.pins
    lights: dict[Status, tuple[int | None, Phrase, Phrase]] = {
        "fine": (pins.fine, say("Is only the green light on?"), say("The green light does not work.")),
        "cannot-see": (
            pins.cannot_see,
            say("Is only the yellow light on?"),
            say("The yellow light does not work."),
        ),
        "mistake": (pins.mistake, say("Is only the red light on?"), say("The red light does not work.")),
    }
    for status, (pin, ask, complaint) in lights.items():
        if pin is not None:
            yield Step(ask, complaint, _led_remedy(), pin, status=status)


def _dice(panel: Panel) -> Iterator[Step]:
    for face, pin in zip(_TEST_FACES, panel.pins.first_die or (), strict=False):
        ask = say("Does the first die show {face}?", face=face)
        complaint = say("A light is wrong when the first die shows {face}.", face=face)
        yield Step(ask, complaint, _led_remedy(), pin, faces=(face, 0))
    for face, pin in zip(_TEST_FACES, panel.pins.second_die or (), strict=False):
        ask = say("Does the second die show {face}?", face=face)
        complaint = say("A light is wrong when the second die shows {face}.", face=face)
        yield Step(ask, complaint, _led_remedy(), pin, faces=(0, face))


def _buzzer(panel: Panel) -> Iterator[Step]:
    if panel.pins.buzzer is not None:
        remedy = say('It must be an active buzzer. If there is none, set buzzer = "none" under [pins].')
        ask, complaint = say("Did the buzzer beep?"), say("The buzzer does not work.")
        yield Step(ask, complaint, remedy, panel.pins.buzzer, beeps=True)
