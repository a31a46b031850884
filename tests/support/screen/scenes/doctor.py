"""The doctor's list, a fault with its remedy, and each kind of step of the wiring check."""

import os
from unittest import mock

from hardware.cameras import MockCamera
from kivy_ui.screens.doctor import DoctorPage


def tour_doctor(start):
    camera = MockCamera()
    camera.unplug()
    with start(camera=camera.open) as screen, mock.patch.dict(os.environ, SDL_VIDEODRIVER="x11"):
        screen.until(lambda: screen.device.camera_fault)
        screen.open(DoctorPage())
        screen.finish_work()
        yield "list", screen
        screen.tap("camera")
        yield "fault", screen
        screen.tap("back", "list-down")
        yield "list-end", screen
        screen.tap("wiring")
        yield "button", screen
        screen.tap("no", "no", "no", "yes")
        yield "light", screen
        screen.tap(*["yes"] * 4)
        yield "die", screen
        screen.tap("no", *["yes"] * 5)
        yield "buzzer", screen
        screen.tap("yes", "list-up", "pins")
        yield "wiring", screen
