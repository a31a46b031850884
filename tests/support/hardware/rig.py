"""What the hardware's tests stand on: a clock, mock pins, a made-up /sys and made-up programs."""

import time

from gpiozero.pins.mock import MockFactory

from hardware.panel import Panel, Pins

PATIENCE = 30  # seconds; only a failing test waits this long
# The places that each of a die's four pins lights, on a grid of three by three.
PIPS = ({(1, 1)}, {(0, 0), (2, 2)}, {(0, 2), (2, 0)}, {(1, 0), (1, 2)})


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)
    return result


class Breadboard:
    """Mock pins, with fingers and eyes."""

    def __init__(self, pins=None):
        self.pins, self.factory, self.clock = pins or Pins(), MockFactory(), Clock()
        self.presses = []

    def panel(self):
        return Panel(self.pins, self.presses.append, self.factory, clock=self.clock)

    def push(self, button, after=0.0):
        self.clock.now += after
        self.factory.pin(getattr(self.pins, button)).drive_low()

    def let_go(self, button, after=0.0):
        self.clock.now += after
        self.factory.pin(getattr(self.pins, button)).drive_high()

    def tap(self, button, after=1.0):
        self.push(button, after)
        self.let_go(button, 0.08)

    def lit(self):
        """The parts that have a pin driven high."""
        return {
            part
            for part, pin in self.pins
            if part not in ("roll", "flip", "undo") and self.factory.pin(pin).state
        }

    def pips(self, die):
        lit = [self.factory.pin(pin).state for pin in getattr(self.pins, die)]
        return {place for on, places in zip(lit, PIPS, strict=True) if on for place in places}

    def dice(self):
        return len(self.pips("first_die")), len(self.pips("second_die"))


def write_tree(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(f"{text}\n")


def connector(name, mode=None):
    status = "connected" if mode else "disconnected"
    return {f"class/drm/{name}/status": status, f"class/drm/{name}/modes": mode or ""}


def plug_in_speakers(devices, **buses):
    """Sound cards in a made-up /sys, each by its name and its bus."""
    for number, (name, bus) in enumerate(buses.items()):
        card = f"devices/{bus}/sound/card{number}"
        write_tree(devices, {f"{card}/id": name, f"{card}/pcmC{number}D0p/dev": ""})
        (devices / "class/sound").mkdir(parents=True, exist_ok=True)
        (devices / f"class/sound/card{number}").symlink_to(devices / card)


def write_program(folder, name, script):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
