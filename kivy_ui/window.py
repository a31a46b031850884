"""The window, and the loop that keeps it and the device going."""

import gc
import logging
import os
import sys
import time
from collections.abc import Callable
from typing import Any

from kivy.config import Config

from companion.device.device import Device
from hardware.display import Display
from hardware.errors import HardwareError
from hardware.service import WATCHDOG_INTERVAL, notify_ready, notify_stopping, notify_watchdog
from kivy_ui.app import Shell
from kivy_ui.screens.home import HomePage
from kivy_ui.toolkit.theme import CREAM

# Seconds that a tap waits for Python's lock each time that it needs it while the reader is busy.
_PATIENCE_WITH_READER = 0.0005
_COLLECTING_INTERVAL = 0.5


def open_window(display: Display) -> Any:
    display.configure(Config)
    Config.set("graphics", "multisamples", 0)  # Our shapes smooth their own edges, at a third of the cost.
    if sys.platform == "linux" and os.environ.get(
        "DISPLAY"
    ):  # If that fails, SDL would go on to draw where nobody can see.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11")
    # Kivy logs a page of tracebacks about clipboards that are not used, and about a window that fails.
    log = logging.getLogger("kivy")
    log.setLevel(logging.CRITICAL + 1)
    try:
        from kivy.core.window import Window
    finally:
        log.setLevel(logging.WARNING)
    if Window is None:
        raise HardwareError("The window could not be opened.")
    sys.setswitchinterval(_PATIENCE_WITH_READER)
    Window.set_title("Tableside")
    Window.clearcolor = CREAM
    return Window


def show(
    window: Any, device: Device, quit_app: Callable[[], object], clock: Callable[[], float] = time.monotonic
) -> Shell:
    """Put the app in the window, in the game that it was in."""
    shell = Shell(device, quit_app, clock)
    window.add_widget(shell)
    window.bind(on_key_down=shell.key_down, on_textinput=shell.text_typed)
    home = HomePage(shell)
    shell.open(home)
    if device.view and not device.view.is_over:
        home.resume()
    shell.frame()
    return shell


def collect_garbage() -> None:
    """Little and often. Left to itself, Python lets old pages pile up, then stops for a tenth of a second."""
    if gc.get_count()[2]:
        gc.collect()


def run(window: Any, device: Device) -> None:
    """Until the window is closed, or the process is asked to end."""
    from kivy.base import runTouchApp, stopTouchApp
    from kivy.clock import Clock

    def first_frame_drawn(*_: object) -> None:
        window.unbind(on_flip=first_frame_drawn)
        notify_ready()
        notify_watchdog()
        Clock.schedule_interval(lambda _: notify_watchdog(), WATCHDOG_INTERVAL)
        gc.freeze()  # What is loaded by now stays, so the collector need not pause a tap to look at it.

    shell = show(window, device, stopTouchApp)
    window.bind(on_flip=first_frame_drawn)
    Clock.schedule_interval(lambda _: shell.frame(), 0)
    Clock.schedule_interval(lambda _: collect_garbage(), _COLLECTING_INTERVAL)
    try:
        runTouchApp()
    finally:
        notify_stopping()
        shell.stop()
