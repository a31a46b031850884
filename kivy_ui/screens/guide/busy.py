"""Run a job off the UI thread while a modal sheet holds back every touch."""

from collections.abc import Callable
from typing import TypeVar

from kivy.animation import Animation
from kivy.clock import Clock

from kivy_ui.shell import AppSheet, running_app
from kivy_ui.widgets import load_kv

Result = TypeVar("Result")
_UNNOTICED = 0.3  # seconds


class BusySheet(AppSheet):
    """Invisible at first, so that a short wait does not flicker."""

    keeps_awake = True

    def on_show(self) -> None:
        (Animation(duration=_UNNOTICED) + Animation(opacity=1, duration=0.15)).start(self)

    def on_close(self) -> None:
        Animation.cancel_all(self)

    def back(self) -> None:
        """The job cannot be stopped halfway."""


def wait_for(job: Callable[[], Result], then: Callable[[Result], object]) -> None:
    """Jobs run one after another, so `job` never overlaps another change to the same guide."""
    app, sheet = running_app(), BusySheet()

    def attempt() -> Result:
        try:
            return job()
        except Exception:
            Clock.schedule_once(lambda _: sheet.close())  # The app then shows the error.
            raise

    def finish(result: Result) -> None:
        sheet.close()
        then(result)

    app.work(app.page, attempt, finish)
    app.open(sheet)


load_kv(__file__)
