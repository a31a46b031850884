"""Drives the real app in a real window. Touches enter where SDL's mouse events do.

Kivy's clock moves only with `wait`, and a little with each touch and each look of a camera in lockstep.
Nothing is drawn until `draw` or `shot`.
"""

import gc
import os
import time
from contextlib import contextmanager
from functools import cache
from itertools import count
from unittest import mock

import numpy as np
from gpiozero.pins.mock import MockFactory, MockPWMPin
from PIL import Image

from companion.device.device import Device
from hardware.cameras import Feed
from hardware.display import prepare_display
from kivy_ui.window import open_window

# isort: split
# Only now may Kivy be imported: `kivy_ui` has set its environment.
from kivy.base import EventLoop, ExceptionManager
from kivy.clock import Clock
from kivy.lang import Builder
from kivy.metrics import dp
from kivy.uix.behaviors import ButtonBehavior

from kivy_ui.app import DOUBLE_TAP, TablesideApp
from kivy_ui.widgets import PictureView, Text
from kivy_ui.widgets.keyboard import LAYOUTS
from kivy_ui.widgets.language import language
from tests.support.screen import xvfb
from tests.support.screen.lockstep import LockstepFeed

SMALL, LARGE = (800, 480), (1280, 720)


class _Time:
    now = 0.0


@cache
def the_window():
    """Kivy has one window to a process."""
    from kivy.input.providers.mouse import MouseMotionEventProvider

    with mock.patch.dict(os.environ, DISPLAY=xvfb.display(), SDL_VIDEODRIVER="x11", LP_NUM_THREADS="0"):
        window = open_window(prepare_display(window=SMALL))
    _Time.now = Clock.get_time()
    Clock._max_fps, Clock.time = 0, lambda: _Time.now
    EventLoop.add_input_provider(MouseMotionEventProvider("mouse", "disable_multitouch,disable_hover"))
    EventLoop.start()
    gc.freeze()  # as the command does
    return window


@contextmanager
def running(folder, *, size=SMALL, language="en", camera="none", lockstep=False, **device_options):
    """The app on a data folder, with mock pins. `camera` and the other options are the Device's.

    With no `language`, a new folder starts as a new device does. With `lockstep`, the camera has no thread
    and keeps Kivy's time: it takes one look for each turn of `until`.
    """
    window = the_window()
    pins = device_options.setdefault("pin_factory", MockFactory(pin_class=MockPWMPin))
    device_options.setdefault("button_clock", count().__next__)  # No press comes too soon after the last.
    if camera == "none" or lockstep:
        device_options.setdefault("clock", Clock.get_time)
    with mock.patch("companion.device.camera_worker.Feed", LockstepFeed if lockstep else Feed):
        device = Device(folder, camera=camera, **device_options)
    if language:
        device.change_settings(language=language)
    screen = Screen(window, device, pins, size)
    try:
        with mock.patch("kivy_ui.shell._log.error", side_effect=_fail):
            yield screen
    finally:
        screen.close()


def _fail(_message, exc_info):
    """The app survives a bug in its background work, but a test must not."""
    raise exc_info


def descendants(widget):
    """In reading order."""
    for child in reversed(widget.children):
        yield child
        yield from descendants(child)


class Screen:
    def __init__(self, window, device, pins, size):
        self.window, self.device, self.pins = window, device, pins
        self.taps, self.has_quit = 0, False
        self._set_size(size)
        self.app = TablesideApp(device)
        self.app.stop = lambda: setattr(self, "has_quit", True)
        self.app._run_prepare()
        self.frame()

    @property
    def page(self):
        return self.app.page

    @property
    def state(self):
        return self.device.view.state

    def close(self):
        self.app.close()
        self.window.remove_widget(self.app.root)
        self.app.dispatch("on_stop")
        Clock.tick_draw()
        language.widgets.clear()  # Until they are collected, each later test would retranslate them.

    def resize(self, size):
        """As when someone drags the window's corner."""
        self._set_size(size)
        self.wait(1)

    def _set_size(self, size):
        if tuple(self.window.size) != size:
            self.window.size = size
            deadline = time.monotonic() + 60
            while tuple(self.window.size) != size and time.monotonic() < deadline:
                self.window.mainloop()
            self.window.mainloop()
            self.window.flip()  # Only now does OpenGL's buffer take the new size.

    def open(self, page):
        self.app.open(page)
        self.frame()
        return page

    def frame(self):
        """One turn of Kivy's loop, without the drawing. Whatever a test did to the device is taken in."""
        self.device.wake()
        turn = self.window.mainloop, Clock.tick, EventLoop.dispatch_input, Clock.tick_draw, Builder.sync
        for part in turn:
            try:
                part()
            except Exception as error:
                if ExceptionManager.handle_exception(error) == ExceptionManager.RAISE:
                    raise

    def wait(self, seconds):
        self.frame()  # An animation counts its time from its first frame.
        _Time.now += seconds
        self.frame()

    def until(self, condition, seconds=120):
        """Keep the app going until something is true, and return it."""
        deadline = time.monotonic() + seconds
        while True:
            self.frame()
            if outcome := condition():
                return outcome
            assert time.monotonic() < deadline, f"Waited in vain. The screen says {self.texts()}"
            self._let_time_pass()

    def watch(self, seconds):
        """Let a camera in lockstep look at the table for a while."""
        end = _Time.now + seconds
        self.until(lambda: _Time.now >= end)

    def _let_time_pass(self):
        feed = getattr(self.device._camera_worker, "_feed", None)
        if isinstance(feed, LockstepFeed) and not self.app.jobs:
            _Time.now += feed.period
            Clock.tick()
            feed.look()
        else:
            time.sleep(0.003 if self.app.jobs else 0.02)

    def held_still(self):
        """No new frame from the camera is taken in for a while. A demo waits for that."""
        return mock.patch.object(self.device, "_take_frames")

    def finish_work(self):
        self.until(lambda: not self.app.jobs)

    def read_steps(self):
        """Wait for each step for the table to pass, and return their words, the last included."""
        read = [self.find("headline").text]
        while self.device.view.steps.waiting:
            steps = self.device.view.steps
            needs_tap = steps.current.waits or steps.needs_tap(self.device.view.verdict)
            self.tap("next-step") if needs_tap else self.wait(20)
            read.append(self.find("headline").text)
        return read

    def widgets(self, kind=object):
        """Those of the top page."""
        return [widget for widget in descendants(self.app.page) if isinstance(widget, kind)]

    def targets(self):
        return [each for each in self.widgets(ButtonBehavior | PictureView) if not each.disabled]

    def has(self, name):
        return any(getattr(widget, "name", "") == name and not widget.disabled for widget in self.widgets())

    def find(self, name):
        names = {getattr(widget, "name", ""): widget for widget in reversed(self.widgets())}
        assert name in names, f"No {name!r} among {list(names)}"
        return names[name]

    def texts(self):
        return [text.text for text in self.widgets(Text) if text.text]

    def says(self, words):
        return any(words in text for text in self.texts())

    def tap(self, *names):
        for name in names:
            target = self.find(name)
            assert not target.disabled, f"{name!r} is switched off"
            self.touch(self.centre(target))

    def centre(self, widget):
        """In the window's pixels."""
        return widget.to_window(*widget.center)

    def leaf_to(self, name, list_name="list"):
        """Turn a paged list until it shows a widget, and return that name."""
        while not self.has(name) and self.has(f"{list_name}-up"):
            self.tap(f"{list_name}-up")
        while not self.has(name):
            self.tap(f"{list_name}-down")
        return name

    def touch(self, *points):
        """A finger comes down on the first point and is lifted from the last. Points are window pixels."""
        self.taps += 1
        _Time.now += DOUBLE_TAP + 0.01
        self.finger("down", points[0])
        for point in points[1:]:
            self.finger("move", point)
        self.finger("up", points[-1])

    def finger(self, event, point):
        button = () if event == "move" else ("left",)
        self.window.dispatch(f"on_mouse_{event}", point[0], self.window.height - 1 - point[1], *button, [])
        self.frame()

    def touch_sketch(self, name, *points):
        """A tap or a stroke on a `Sketch`, in the dp in which it draws."""
        sketch = self.find(name)
        self.touch(*(sketch.to_window(dp(x), dp(y)) for x, y in points))

    def touch_picture(self, name, *points):
        """A tap or a stroke on a `PictureView`, in the picture's own pixels."""
        self.touch_sketch(name, *map(self.find(name).to_screen, points))

    def type(self, text):
        """On the on-screen keyboard."""
        for character in text:
            key = f"key-{character.lower()}"
            if not self.has(key):
                self.tap(next(f"letters-{tab}" for tab, rows in LAYOUTS.items() if key[4:] in "".join(rows)))
            if character.isalpha() and self.find(key).text != character:
                self.tap("shift")
            self.tap(key)

    def key(self, character):
        """On a real keyboard."""
        if character in "\b\x1b":
            self.window.dispatch("on_key_down", ord(character), 0, None, [])
        else:
            self.window.dispatch("on_textinput", character)
        self.frame()

    def press(self, button):
        """A GPIO button, by its pin."""
        pin = self.pins.pin(getattr(self.device.settings.pins, button))
        pin.drive_low()
        pin.drive_high()
        self.frame()

    def draw(self):
        self.window.dispatch("on_draw")

    def shot(self, path=None):
        """The window's pixels, as a Pillow image."""
        from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glReadPixels

        self.wait(0.05)  # A tapped button rises again.
        self.draw()
        width, height = self.window.size
        pixels = np.frombuffer(glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE), np.uint8)
        image = Image.fromarray(pixels.reshape(height, width, 4)[::-1, :, :3])
        self.window.flip()
        if path:
            image.save(path)
        return image
