"""The Kivy app: it passes touches, keys and buttons to the `Device`, pumps it, and updates the pages."""

import logging
from collections.abc import Sequence
from typing import Any

from kivy.base import EventLoop, ExceptionHandler, ExceptionManager
from kivy.clock import Clock
from kivy.input import MotionEvent
from kivy.metrics import Metrics
from kivy.uix.widget import Widget

from companion.core.game import Button
from companion.core.phrases import say
from companion.device.device import SHUT_DOWN, Device
from companion.session.session import REDO
from companion.session.view import Asked, Judged, Moved, SessionEvent
from companion.storage.files import phrase_of
from hardware.service import can_show_login, show_login
from kivy_ui import registry  # noqa: F401 (it registers the games' screens)
from kivy_ui.dimmer import Dimmer
from kivy_ui.screens.home import HomePage
from kivy_ui.screens.notices import NoticeSheet
from kivy_ui.screens.welcome import LanguagePage
from kivy_ui.shell import DID_NOT_WORK, FAULTS, AppPageBehavior, Shell
from kivy_ui.widgets.drawing import BEFORE_NEXT_FRAME
from kivy_ui.widgets.theme import HEIGHT, WIDTH

KEYS = {"r": Button.ROLL, " ": Button.ROLL, "f": Button.FLIP, "u": Button.UNDO, "\b": Button.UNDO}
DOUBLE_TAP = 0.35  # seconds after a move in which a touch is taken for an eager finger's second tap
HEARTBEAT = 0.2  # seconds between looks at the session's timers; all else wakes the app at once
_RESIZED = 0.3  # seconds for which the window must keep its size before the pages are made afresh
_REPEATED = Button.UNDO, REDO  # These are meant to be tapped several times running.
_ESCAPE, _BACKSPACE, _F2 = 27, 8, 283
_log = logging.getLogger(__name__)


class FaultDialogs(ExceptionHandler):
    """Shows a refusal that any handler raises. Anything else is a bug, and ends the app."""

    def __init__(self, app: Shell) -> None:
        self._app = app

    def handle_exception(self, exception: BaseException) -> Any:
        if not isinstance(exception, FAULTS):
            return ExceptionManager.RAISE
        _log.info("Refused: %s", exception)
        self._app.ask(DID_NOT_WORK, phrase_of(exception))
        return ExceptionManager.PASS


class TablesideApp(Shell):
    title = "Tableside"

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self.dimmer = Dimmer(lambda: not getattr(self.page, "keeps_awake", False))
        self._deaf_until = 0.0
        self._faults = FaultDialogs(self)
        self._pump_soon = Clock.create_trigger(self.pump, BEFORE_NEXT_FRAME)
        self._heartbeat = Clock.create_trigger(self.pump, HEARTBEAT, interval=True)
        self._rescale_soon = Clock.create_trigger(self._rescale, _RESIZED)
        self._window_events = {
            "on_touch_down": self._touch_down,
            "on_touch_up": self._touch_up,
            "on_key_down": self._key_down,
            "on_textinput": self._text_typed,
            "size": self._rescale_soon,
        }
        device.on_press, device.wake = self.press, self._pump_soon

    def build(self) -> Widget:
        self.navigator.size = EventLoop.window.size
        Metrics.density = _density(EventLoop.window)
        return self.navigator

    def on_start(self) -> None:
        self.root_window.bind(**self._window_events)
        self.root_window.add_widget(self.dimmer, canvas="after")
        ExceptionManager.add_handler(self._faults)
        self.publish()
        self.open(HomePage())
        if self.view and not self.view.is_over:
            self.show_game()
        elif self.device.is_new:
            self.open(LanguagePage())
        self._heartbeat()
        self._pump_soon()

    def on_settings(self, *_: object) -> None:
        self.dimmer.minutes = self.settings.dim_minutes

    def open_settings(self, *_: object) -> None:
        """Kivy would open its own panel on F1."""

    def close(self) -> None:
        self.dimmer.minutes = 0
        super().close()
        for event in self._heartbeat, self._pump_soon, self._rescale_soon:
            event.cancel()
        ExceptionManager.remove_handler(self._faults)
        if window := self.root_window:
            window.unbind(**self._window_events)
            window.remove_widget(self.dimmer)

    def press(self, name: str) -> None:
        """A GPIO button, or its key."""
        self.dimmer.wake()
        if name == SHUT_DOWN:
            self.shut_down()
        elif self.device.at_play:
            if not any(page.pressed(name) for page in self.pages if isinstance(page, AppPageBehavior)):
                self.device.press(name)
        else:
            self.toast(say("The buttons work only while a game is on the screen."))

    def pump(self, *_: object) -> None:
        """Let the device take in what has come, and show the result."""
        events = self.device.pump()
        if any(map(_was_tapped_move, events)):
            self._deaf_until = Clock.get_time() + DOUBLE_TAP
        if any(map(_needs_eyes, events)):
            self.dimmer.wake()
        self.publish()
        for page in self.pages:
            if events and isinstance(page, AppPageBehavior):
                page.hear(events)
        if self.device.notices.showing and (getattr(self.page, "shows_game", False) or len(self.pages) == 1):
            self.open(NoticeSheet())

    def _touch_down(self, _window: Widget, touch: MotionEvent) -> bool:
        """True swallows the touch."""
        return bool(self.dimmer.wake() or touch.is_mouse_scrolling or Clock.get_time() < self._deaf_until)

    def _touch_up(self, *_: object) -> None:
        self._pump_soon()

    def _key_down(
        self, window: Widget, key: int, _code: int = 0, _text: str = "", held: Sequence[str] = ()
    ) -> None:
        if key == _F2 and {"ctrl", "alt"} <= set(held) and can_show_login():
            show_login()
        elif key == _BACKSPACE:
            self._text_typed(window, "\b")
        elif key == _ESCAPE and not self.dimmer.wake():
            self.page.back()

    def _text_typed(self, _window: Widget, text: str) -> None:
        self.dimmer.wake()
        if not self.page.keyed(text) and text.casefold() in KEYS:
            self.device.on_press(KEYS[text.casefold()])
        self._pump_soon()

    def _rescale(self, _elapsed: float) -> None:
        """Widgets keep the dp that they were made with, so a window of a new size starts from home."""
        if (density := _density(self.root_window)) != Metrics.density:
            playing = any(getattr(page, "shows_game", False) for page in self.pages)
            Metrics.density = density
            self.replace(self.pages[0], HomePage())
            if playing:
                self.show_game()


def _density(window: Widget) -> float:
    """Pixels to a dp, such that the window is at least `WIDTH` by `HEIGHT` dp."""
    return float(min(window.width / WIDTH, window.height / HEIGHT))


def _was_tapped_move(event: SessionEvent) -> bool:
    return isinstance(event, Asked) and not event.refusal and event.request not in _REPEATED


def _needs_eyes(event: SessionEvent) -> bool:
    return isinstance(event, Moved) or (isinstance(event, Judged) and bool(event.verdict.choices))
