"""The app: a stack of pages over the device, fed with touches, keys and buttons."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from kivy.clock import Clock
from kivy.input import MotionEvent

from companion.core.game import Button
from companion.core.phrases import Fault, Phrase, say
from companion.device.device import SHUT_DOWN, Device
from companion.session.session import REDO
from companion.session.view import Asked, Judged, Moved
from companion.storage.files import phrase_of
from hardware.errors import HardwareError
from hardware.service import power_off
from kivy_ui.dimmer import Dimmer
from kivy_ui.screens.notices import NoticeSheet, Toast
from kivy_ui.toolkit import Answer, Dialog, Drawn, Page, Words, lettering
from kivy_ui.toolkit.stage import Stage
from vision.errors import VisionError

Result = TypeVar("Result")
KEYS = {"r": Button.ROLL, " ": Button.ROLL, "f": Button.FLIP, "u": Button.UNDO, "\b": Button.UNDO}
DOUBLE_TAP = 0.35  # seconds after a move in which a touch is taken for an eager finger's second tap
_REPEATED = Button.UNDO, REDO  # These are meant to be tapped several times running.
_ESCAPE, _BACKSPACE = 27, 8
_LONGEST_PRESS = 1.0  # seconds for which a finger keeps the page under it from changing
_DEEPEST_NESTING = 100
_FAULTS = Fault, VisionError, HardwareError
_log = logging.getLogger(__name__)


class Shell(Stage):
    """Call `frame` before each frame is drawn."""

    def __init__(
        self, device: Device, quit_app: Callable[[], object], clock: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__()
        Clock.max_iteration = _DEEPEST_NESTING  # Each level of a page is placed in a pass of its own.
        self.device, self.clock = device, clock
        self.pages: list[Page] = []
        self.dimmer = Dimmer(clock)
        self._quit = quit_app
        self._toast = Toast(clock)
        self._touched_at: dict[int, float] = {}
        self._deaf_until = clock()
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="work")
        self._jobs: list[tuple[Future[Any], Page, Callable[[Any], object]]] = []
        lettering.reader.language = device.settings.language
        device.on_press = self.press

    @property
    def page(self) -> Page:
        return self.pages[-1]

    @property
    def visible(self) -> list[Page]:
        lowest = max((place for place, page in enumerate(self.pages) if page.covers), default=0)
        return self.pages[lowest:]

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def open(self, page: Page) -> None:
        self.pages.append(page)
        self._restack()

    def close(self, page: Page) -> None:
        """Close a page and all above it. The lowest page stays."""
        while page in self.pages[1:]:
            self.pages.pop().closed()
        self.page.uncovered()
        self._restack()

    def replace(self, page: Page, successor: Page) -> None:
        self.close(page)
        self.open(successor)

    def go_home(self) -> None:
        if len(self.pages) > 1:
            self.close(self.pages[1])

    def ask(self, title: Words, text: Words, *answers: Answer) -> None:
        """With no answers, there is just OK."""
        self.open(Dialog(self, title, text, *answers))

    def toast(self, text: Phrase) -> None:
        """Say something for a few seconds, in nobody's way."""
        self._toast.show(text)

    def work(self, page: Page, job: Callable[[], Result], done: Callable[[Result], object]) -> None:
        """Run `job` off the UI thread, then `done` on it if the page is still open."""
        self._jobs.append((self._worker.submit(job), page, done))

    def act(self, source: Drawn, action: Callable[[], object]) -> None:
        # A second finger may be lifted after the first has opened another page.
        if self.page in (source, source.within(Page)):
            with self._telling_faults():
                action()
            self._touched_at.clear()
            self.frame()

    def press(self, name: str) -> None:
        """A GPIO button, or its key."""
        self.dimmer.wake()
        if name == SHUT_DOWN:
            self.shut_down()
        elif self.device.at_play:
            self.device.press(name)
        else:
            self.toast(say("The buttons work only while a game is on the screen."))

    def shut_down(self) -> None:
        """Everything is saved already. Off the Pi this only closes the window."""
        with self._telling_faults():
            power_off()
            self._quit()

    def frame(self) -> None:
        news = self.device.pump()
        if any(
            isinstance(item, Asked) and not item.refusal and item.request not in _REPEATED for item in news
        ):
            self._deaf_until = self.clock() + DOUBLE_TAP
        if self.page.keeps_awake or any(isinstance(item, Moved) or _needs_eyes(item) for item in news):
            self.dimmer.wake()
        self.dimmer.tick(self.device.settings.dim_minutes)
        self._toast.tick()
        self._finish_jobs()
        self._follow_language()
        if self.device.notices.showing and (self.page.shows_game or len(self.pages) == 1):
            self.open(NoticeSheet(self))
        for page in list(self.pages):
            page.hear(news)
        self._update_pages()

    def stop(self) -> None:
        self.go_home()
        self.dimmer.wake()
        self._worker.shutdown(cancel_futures=True)
        self.device.close()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.dimmer.wake() and not touch.is_mouse_scrolling and self.clock() >= self._deaf_until:
            self._touched_at[touch.uid] = self.clock()
            self.offer("on_touch_down", touch, self.page)
        return True

    def on_touch_move(self, touch: MotionEvent) -> bool:
        return True  # The widget that took the touch hears of it directly.

    def on_touch_up(self, touch: MotionEvent) -> bool:
        self._touched_at.pop(touch.uid, None)
        return True

    def key_down(self, _window: object, key: int, *_: object) -> None:
        if key == _BACKSPACE:
            self.text_typed(_window, "\b")
        elif key == _ESCAPE and not self.dimmer.wake():
            self.act(self.page, self.page.back)

    def text_typed(self, _window: object, text: str) -> None:
        self.dimmer.wake()
        if not self.page.keyed(text) and text.casefold() in KEYS:
            self.device.on_press(KEYS[text.casefold()])
        self.frame()

    def _follow_language(self) -> None:
        if lettering.reader.language != self.device.settings.language:
            lettering.reader.language = self.device.settings.language
            for page in self.pages:
                page.refresh()
            for widget in self.descendants():
                widget.redraw()

    def _update_pages(self) -> None:
        for page in self.visible:
            with self._telling_faults():
                page.tick()
        # A button that was built afresh under a finger would never hear that finger lift.
        if all(self.clock() - since > _LONGEST_PRESS for since in self._touched_at.values()):
            for page in self.visible:
                page.follow()

    def _restack(self) -> None:
        self.hold(*self.visible, self._toast, self.dimmer)
        self.device.at_play = any(page.shows_game for page in self.pages) and not any(
            page.needs_table for page in self.pages
        )

    def _finish_jobs(self) -> None:
        while self._jobs and self._jobs[0][0].done():
            future, page, done = self._jobs.pop(0)
            error = future.exception()
            if error and not isinstance(error, _FAULTS):
                # Not worth a restart, which might meet the same kit or the same position again.
                _log.error("Work in the background failed", exc_info=error)
                self.ask(say("That did not work"), say("Something went wrong inside me. Your game is safe."))
            elif page in self.pages:
                with self._telling_faults():
                    done(future.result())

    @contextmanager
    def _telling_faults(self) -> Iterator[None]:
        try:
            yield
        except _FAULTS as error:
            _log.info("Refused: %s", error)
            self.ask(say("That did not work"), phrase_of(error))


def _needs_eyes(news: object) -> bool:
    return isinstance(news, Judged) and bool(news.verdict.choices)
