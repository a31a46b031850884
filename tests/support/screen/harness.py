"""Drives the real app in a real window. Touches enter where SDL's mouse events do."""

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
from hardware.display import prepare_display
from kivy_ui import window as app
from kivy_ui.app import DOUBLE_TAP
from kivy_ui.toolkit import Text, Touchable
from kivy_ui.toolkit.keyboard import LAYOUTS
from tests.support.screen import xvfb

SMALL, LARGE = (800, 480), (1280, 720)


@cache
def the_window():
    """Kivy has one window to a process."""
    from kivy.base import EventLoop
    from kivy.clock import Clock
    from kivy.input.providers.mouse import MouseMotionEventProvider

    with mock.patch.dict(os.environ, DISPLAY=xvfb.display(), SDL_VIDEODRIVER="x11", LP_NUM_THREADS="0"):
        window = app.open_window(prepare_display(window=SMALL))
    Clock._max_fps = 0
    EventLoop.add_input_provider(MouseMotionEventProvider("mouse", "disable_multitouch,disable_hover"))
    EventLoop.start()
    return window


@contextmanager
def running(folder, *, size=SMALL, language=None, camera="none", **device_options):
    """The app on a data folder, with mock pins. `camera` and the other options are the Device's."""
    window = the_window()
    pins = device_options.setdefault("pin_factory", MockFactory(pin_class=MockPWMPin))
    device_options.setdefault("button_clock", count().__next__)  # No press comes too soon after the last.
    device = Device(folder, camera=camera, **device_options)
    if language:
        device.change_settings(language=language)
    screen = Screen(window, device, pins, size)
    try:
        with mock.patch("kivy_ui.app._log.error", side_effect=_fail):
            yield screen
    finally:
        screen.close()


def _fail(_message, exc_info):
    """The app survives a bug in its background work, but a test must not."""
    raise exc_info


class Screen:
    """The clock of animations and dimming moves only with `wait`, and a little with each touch."""

    def __init__(self, window, device, pins, size):
        self.window, self.device, self.pins = window, device, pins
        self.now, self.taps, self.has_quit = 0.0, 0, False
        self.shell = app.show(window, device, lambda: setattr(self, "has_quit", True), lambda: self.now)
        self.resize(size)

    @property
    def page(self):
        return self.shell.page

    @property
    def state(self):
        return self.device.view.state

    def close(self):
        self.window.unbind(on_key_down=self.shell.key_down, on_textinput=self.shell.text_typed)
        self.window.remove_widget(self.shell)
        self.shell.stop()

    def resize(self, size):
        if tuple(self.window.size) != size:
            self.window.size = size
            self.until(lambda: tuple(self.shell.size) == size)
            self.window.flip()  # Only now does OpenGL's buffer take the new size.
        self.frame()

    def open(self, page):
        self.shell.open(page)
        self.frame()
        return page

    def frame(self):
        """One turn of Kivy's loop, without the drawing."""
        from kivy.base import EventLoop
        from kivy.clock import Clock

        self.window.mainloop()
        Clock.tick()
        EventLoop.dispatch_input()
        self.shell.frame()
        Clock.tick_draw()

    def wait(self, seconds):
        self.now += seconds
        self.frame()

    def until(self, condition, seconds=120):
        """Keep the app going until something is true, and return it."""
        deadline = time.monotonic() + seconds
        while True:
            self.frame()
            if outcome := condition():
                return outcome
            assert time.monotonic() < deadline, f"Waited in vain. The screen says {self.texts()}"
            time.sleep(0.02)

    def held_still(self):
        """No new sight from the camera is taken in for a while. A demo waits for that."""
        return mock.patch.object(self.device, "_watch_table")

    def finish_work(self):
        self.until(lambda: not self.shell.busy)

    def widgets(self, kind=object):
        """Those of the top page."""
        return [widget for widget in self.page.descendants() if isinstance(widget, kind)]

    def targets(self):
        return [widget for widget in self.widgets(Touchable) if widget.enabled]

    def has(self, name):
        return any(widget.name == name and getattr(widget, "enabled", True) for widget in self.widgets())

    def find(self, name):
        found = [widget for widget in self.widgets() if widget.name == name]
        assert found, f"No {name!r} among {[widget.name for widget in self.widgets() if widget.name]}"
        return found[0]

    def texts(self):
        return [text.text for text in self.widgets(Text)]

    def says(self, words):
        return any(words in text for text in self.texts())

    def tap(self, *names):
        for name in names:
            target = self.find(name)
            assert getattr(target, "enabled", True), f"{name!r} is switched off"
            self.touch(target.center)

    def leaf_to(self, name, list_name="list"):
        """Turn a paged list until it shows a widget, and return that name."""
        while not self.has(name) and self.has(f"{list_name}-up"):
            self.tap(f"{list_name}-up")
        while not self.has(name):
            self.tap(f"{list_name}-down")
        return name

    def touch(self, *points):
        """A finger comes down on the first point and is lifted from the last. Points are in design units."""
        self.taps += 1
        self.now += DOUBLE_TAP
        self.finger("down", points[0])
        for point in points[1:]:
            self.finger("move", point)
        self.finger("up", points[-1])

    def finger(self, event, point):
        x, y = self.shell.to_parent(*point)
        button = () if event == "move" else ("left",)
        self.window.dispatch(f"on_mouse_{event}", x, self.window.height - 1 - y, *button, [])
        self.frame()

    def touch_picture(self, name, *points):
        """A tap or a stroke on a Picture, in the picture's own pixels."""
        self.touch(*map(self.find(name).to_screen, points))

    def type(self, text):
        """On the on-screen keyboard."""
        for character in text:
            key = f"key-{character.lower()}"
            if not self.has(key):
                self.tap(next(f"letters-{tab}" for tab, rows in LAYOUTS.items() if key[4:] in "".join(rows)))
            if character.isalpha() and self.find(key).parts[0].text != character:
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

        self.frame()
        self.draw()
        width, height = self.window.size
        pixels = np.frombuffer(glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE), np.uint8)
        image = Image.fromarray(pixels.reshape(height, width, 4)[::-1, :, :3])
        self.window.flip()
        if path:
            image.save(path)
        return image
