"""The app as its pages know it: the device's state in Kivy properties, navigation and background work.

It imports no page, so that every page can import it. `kivy_ui.app` adds the first page and the input.
"""

import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from operator import is_
from typing import Any, TypeVar

from kivy.app import App
from kivy.clock import Clock
from kivy.properties import ObjectProperty

from companion.core.game import Json
from companion.core.phrases import Fault, Phrase, say
from companion.device.device import Device
from companion.session.view import SessionEvent
from companion.storage.saved_games import SavedGame
from hardware.service import power_off
from kivy_ui.games import SCREENS
from kivy_ui.widgets import Action, Dialog, Words
from kivy_ui.widgets.language import language
from kivy_ui.widgets.pages import Navigator, Page, Sheet
from kivy_ui.widgets.toast import Toast
from vision.errors import TemplateError

Result = TypeVar("Result")
FAULTS = Fault, TemplateError
"""A handler may raise these. The app shows them in a dialog, and goes on."""
DID_NOT_WORK = say("That did not work")
_SHARED = "settings", "view", "frame"
_log = logging.getLogger(__name__)


class Shell(App):
    """The base class of the Kivy app: the page stack, dialogs and background jobs, for any page to use."""

    settings = ObjectProperty(None)
    view = ObjectProperty(None, allownone=True, comparator=is_)
    """The session's view, if there is a game."""
    frame = ObjectProperty(None, allownone=True, comparator=is_)
    """The camera's latest frame."""

    def __init__(self, device: Device) -> None:
        super().__init__()
        self.device = device
        self.navigator = Navigator()
        self.jobs = 0
        """How many that `work` was given have not finished."""
        self.may_work = threading.Event()
        """Clear it before the first job to hold all jobs back, until it is set again."""
        self.may_work.set()
        self._toast = Toast()
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="work", initializer=self.may_work.wait)
        self.navigator.bind(pages=self._share_table)

    @property
    def pages(self) -> list[Any]:
        """The lowest first."""
        return list(self.navigator.pages)

    @property
    def page(self) -> Any:
        return self.navigator.pages[-1]

    def open(self, page: Page | Sheet) -> None:
        self.navigator.open(page)

    def replace(self, page: Page | Sheet, successor: Page | Sheet) -> None:
        self.navigator.close(page, successor)

    def go_home(self) -> None:
        if len(self.pages) > 1:
            self.pages[1].close()

    def show_game(self) -> None:
        """Open the device's game, straight above the home page."""
        self.go_home()
        self.publish()
        self.open(SCREENS[self.view.game.name].play())

    def start_game(self, setup: Json, *, learning: bool = False) -> None:
        self.device.new_game(setup, learning=learning)
        self.show_game()

    def ask(self, title: Words, words: Words, *answers: Action) -> None:
        """With no answers, there is just OK."""
        self.open(Dialog(title, words, *answers))

    def toast(self, words: Phrase) -> None:
        """Say something for a few seconds, in nobody's way."""
        self._toast.show(words, self.root_window)

    def speak(self, words: Phrase) -> None:
        """Break off whatever is being said, and say this, if the voice is on."""
        self.device.outputs.announce(words, self.device.settings)

    def work(self, page: Page | Sheet, job: Callable[[], Result], done: Callable[[Result], object]) -> None:
        """Run `job` off the UI thread, then `done` on it if the page is still open."""
        self.jobs += 1
        future = self._worker.submit(job)
        future.add_done_callback(lambda _: Clock.schedule_once(partial(self._finish, future, page, done)))

    def with_results(self, page: Page | Sheet, done: Callable[[list[SavedGame]], object]) -> None:
        """Give `done` every saved game, newest first. They are replayed off the UI thread."""
        self.work(page, partial(self.device.results.games, self.device.store.rows()), done)

    def publish(self) -> None:
        """Copy the device's state to the app's properties and the open pages'."""
        self.settings, self.view, self.frame = self.device.settings, self.device.view, self.device.frame
        language.switch(self.settings.language)
        for page in self.pages:
            if isinstance(page, AppPageBehavior):
                page.take_state()

    def shut_down(self) -> None:
        """Everything is saved already. Off the Pi this only closes the window."""
        power_off()
        self.stop()

    def close(self) -> None:
        self.go_home()
        self._toast.hide()
        self.may_work.set()
        self._worker.shutdown(cancel_futures=True)
        self.device.close()

    def _share_table(self, _navigator: Navigator, pages: list[Any]) -> None:
        ours = [page for page in pages if isinstance(page, AppPageBehavior)]
        self.device.at_play = any(each.shows_game for each in ours) and not any(
            each.needs_table for each in ours
        )
        self.device.steps_covered = not any(page in ours and page.shows_game for page in pages[-1:])

    def _finish(
        self, future: Future[Any], page: Page, done: Callable[[Any], object], _elapsed: float
    ) -> None:
        self.jobs -= 1
        error = None if future.cancelled() else future.exception()
        if error and not isinstance(error, FAULTS):
            # Not worth a restart, which might meet the same kit or the same position again.
            _log.error("Work in the background failed", exc_info=error)
            self.ask(DID_NOT_WORK, say("Something went wrong inside me. Your game is safe."))
        elif page.navigator and not future.cancelled():
            done(future.result())


def running_app() -> Shell:
    app: Shell = App.get_running_app()
    return app


class AppPageBehavior:
    """Gives a page the app, and its own copies of the app's properties, which follow them while it is open.

    Bind to these rather than to the app's: a closed page lives on until the garbage is collected.
    They are set before the kv rules are applied, so `on_view` and its like hear only of later changes.
    """

    settings = ObjectProperty(None, rebind=True)
    view = ObjectProperty(None, allownone=True, rebind=True, comparator=is_)
    frame = ObjectProperty(None, allownone=True, rebind=True, comparator=is_)

    keeps_awake = False  # the screen does not dim over it
    shows_game = False  # the referee watches while this page is open,
    needs_table = False  # unless one like this is open too

    def __init__(self, **properties: Any) -> None:
        self.app = running_app()
        self.device = self.app.device
        self.take_state()
        super().__init__(**properties)

    def take_state(self) -> None:
        for name in _SHARED:
            setattr(self, name, getattr(self.app, name))

    def pressed(self, button: str) -> bool:
        """A GPIO button, or its key. True if the page has used it, so that the game does not get it."""
        return False

    def hear(self, events: Sequence[SessionEvent]) -> None:
        """What has just happened in the game. The view is up to date by then."""


class AppPage(AppPageBehavior, Page):
    """A whole screen of the app."""


class AppSheet(AppPageBehavior, Sheet):
    """A sheet of the app."""
