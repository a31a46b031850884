"""The buttons, LEDs and buzzer, through gpiozero."""

import os
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Literal

from hardware import buttons
from hardware.dice import Dice
from hardware.errors import PinError, reason_of
from hardware.gpio_chip import header_factory
from hardware.pins import Pins

__all__ = ["Panel", "Pins", "Status"]

Status = Literal["fine", "cannot-see", "mistake"]
BEEP = 0.12  # seconds


class Panel:
    """The wired parts. `on_press` gets "roll", "flip", "undo" or "shut-down".

    It is called on gpiozero's threads, so it must only enqueue.
    """

    def __init__(
        self,
        pins: Pins,
        on_press: Callable[[str], None],
        pin_factory: Any = None,
        *,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        import gpiozero  # It is slow to import, and reading the settings needs only `Pins`.

        self.pins = pins
        self._factory = pin_factory or _default_factory()
        self._lock = threading.Lock()
        self._closed = False
        with ExitStack() as self._claimed:
            wired = {"roll": pins.roll, "flip": pins.flip, "undo": pins.undo}
            pressable = {
                name: self._claim(gpiozero.DigitalInputDevice, pin, pull_up=True, bounce_time=buttons.BOUNCE)
                for name, pin in wired.items()
                if pin is not None
            }
            wired = {"fine": pins.fine, "cannot-see": pins.cannot_see, "mistake": pins.mistake}
            self._lights = {
                status: self._claim(gpiozero.LED, pin) for status, pin in wired.items() if pin is not None
            }
            self._dice = Dice(
                [self._claim(gpiozero.LED, pin) for pin in pins.first_die or ()],
                [self._claim(gpiozero.LED, pin) for pin in pins.second_die or ()],
            )
            self._buzzer = None if pins.buzzer is None else self._claim(gpiozero.Buzzer, pins.buzzer)
            self._buttons = buttons.Buttons(pressable, on_press, clock)
            self._claimed = self._claimed.pop_all()

    @property
    def buttons_down(self) -> frozenset[str]:
        """The buttons that are down at this moment, whether or not that counted as a press."""
        with self._lock:
            return frozenset() if self._closed else self._buttons.down

    def show_dice(self, first: int, second: int, *, tumble: bool = False) -> None:
        """0 is dark. A tumble settles by itself, in the background."""
        with self._lock:
            if not self._closed:
                self._dice.show(first, second, tumble=tumble)

    def show_status(self, status: Status | None) -> None:
        with self._lock:
            if not self._closed:
                for name, light in self._lights.items():
                    light.value = name == status

    def beep(self) -> None:
        with self._lock:
            if self._buzzer and not self._closed:
                self._buzzer.beep(on_time=BEEP, off_time=0, n=1)

    def close(self) -> None:
        """Leaves everything dark and silent. Later calls do nothing."""
        with self._lock:
            if self._closed:
                return
            self._closed = True
        with self._claimed:
            self._dice.close()
            for output in filter(None, (*self._lights.values(), self._buzzer)):
                output.off()

    def _claim(self, kind: Callable[..., Any], pin: int, **options: float) -> Any:
        try:
            return self._claimed.enter_context(kind(pin, pin_factory=self._factory, **options))
        except Exception as error:  # lgpio raises errors of its own through gpiozero.
            raise PinError("GPIO{pin} cannot be used: {reason}.", pin=pin, reason=reason_of(error)) from error


def _default_factory() -> Any:
    from gpiozero import BadPinFactory, Device

    try:
        if os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio") == "lgpio":
            Device.pin_factory = Device.pin_factory or header_factory()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # It warns of each library that it tries in vain.
            Device.ensure_pin_factory()
    except BadPinFactory as error:
        raise PinError("This computer has no pins for buttons and lights.") from error
    except Exception as error:
        raise PinError("The pins cannot be used: {reason}.", reason=reason_of(error)) from error
    return Device.pin_factory
