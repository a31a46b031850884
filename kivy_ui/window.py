"""Open Kivy's SDL window, and run the event loop, at a lower rate while nothing is drawn."""

import gc
import logging
import os
import re
import sys
from logging.handlers import BufferingHandler
from typing import Any

from kivy.clock import Clock
from kivy.config import Config

from companion.device.device import Device
from hardware.display import Display
from hardware.errors import HardwareError
from hardware.service import WATCHDOG_INTERVAL, notify_ready, notify_stopping, notify_watchdog
from kivy_ui.app import TablesideApp
from kivy_ui.touch_panels import LOOK_INTERVAL, TouchPanels
from kivy_ui.widgets.theme import CREAM

# Seconds that a tap waits for Python's lock each time that it needs it while the reader is busy.
_PATIENCE_WITH_READER = 0.0005
# Python's default of 700 has the garbage collector run dozens of times while one page is made.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
_BUSY_RATE, _IDLE_RATE = 60, 24  # turns of the loop a second
_BUSY_SECONDS = 2  # after the last frame that was drawn
_MOST_RECORDS = 10_000
# Kivy keeps no exception from a window provider, only a line such as: sdl2 - RuntimeError: b'reason'
_SDL_FAILURE = re.compile(r"^sdl2 - \w+: (?:b['\"])?(.*?)['\"]?$", re.MULTILINE)


def open_window(display: Display) -> Any:
    display.configure(Config)
    Config.set("graphics", "multisamples", 0)  # Our shapes smooth their own edges, at a third of the cost.
    if sys.platform == "linux" and os.environ.get(
        "DISPLAY"
    ):  # If that fails, SDL would go on to draw where nobody can see.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11")
    # Kivy logs a page of tracebacks about clipboards that are not used, and about a window that fails.
    log, caught = logging.getLogger("kivy"), BufferingHandler(_MOST_RECORDS)
    log.addHandler(caught)
    log.propagate = False
    try:
        from kivy.core.window import Window
    finally:
        log.removeHandler(caught)
        log.propagate = True
        log.setLevel(logging.WARNING)
    if Window is None:
        reasons = _SDL_FAILURE.findall("\n".join(record.getMessage() for record in caught.buffer))
        raise HardwareError(
            "The window could not be opened: {reason}.", reason=(reasons or ["?"])[0].rstrip(".")
        )
    if display.screen:
        panels = TouchPanels()
        Clock.schedule_once(panels.open_new)
        Clock.schedule_interval(lambda _: panels.open_new(), LOOK_INTERVAL)
    sys.setswitchinterval(_PATIENCE_WITH_READER)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    Window.clearcolor = CREAM
    return Window


def _rest_when_idle(window: Any) -> None:
    """Kivy's loop looks for input at its full frame rate even when it draws nothing, at 3% of a core.

    It reads that rate from its `Config` only once, so this sets the clock's own attribute.
    """

    def slow_down(_elapsed: float) -> None:
        Clock._max_fps = _IDLE_RATE
        gc.collect()  # Closed pages are cycles. Freeing them now spares a later tap the pause.

    rest = Clock.create_trigger(slow_down, _BUSY_SECONDS)

    def hurry(*_: object) -> None:
        Clock._max_fps = _BUSY_RATE
        rest.cancel()
        rest()

    window.bind(on_flip=hurry)


def run(window: Any, device: Device) -> None:
    """Until the window is closed, or the process is asked to end.

    The camera and any background work begin after the first frame, because loading OpenCV and the kit
    would compete with it for Python's lock.
    """

    def first_frame_drawn(*_: object) -> None:
        window.unbind(on_flip=first_frame_drawn)
        # On KMSDRM, SDL makes its surface anew at the first flip, and so loses that frame.
        Clock.schedule_once(lambda _: window.canvas.ask_update())
        notify_ready()
        notify_watchdog()
        Clock.schedule_interval(lambda _: notify_watchdog(), WATCHDOG_INTERVAL)
        gc.freeze()  # What is loaded by now stays, so the collector need not pause a tap to look at it.
        gc.enable()
        device.start_camera()
        app.may_work.set()

    app = TablesideApp(device)
    app.may_work.clear()
    window.bind(on_flip=first_frame_drawn)
    _rest_when_idle(window)
    try:
        app.run()
    finally:
        notify_stopping()
        app.close()
