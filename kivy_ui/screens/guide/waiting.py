"""Work that must end before the next touch."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from companion.core.phrases import Fault, say
from kivy_ui.toolkit import Box, Drawn, Page, Sketch, paint
from kivy_ui.toolkit.theme import CREAM, INK, LARGE, SUN, faded
from vision.errors import VisionError

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

Result = TypeVar("Result")
_UNNOTICED = 0.3  # seconds


class Waiting(Page):
    """Takes every touch, and shows itself only if the wait is long enough to notice."""

    covers = False
    keeps_awake = True

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._since = shell.clock()
        self._sketch = Sketch(self._paint_badge)

    def compose(self) -> Drawn:
        return self._sketch

    def tick(self) -> None:
        self._sketch.redraw()

    def back(self) -> None:
        """The work cannot be stopped halfway."""

    def _paint_badge(self, box: Box) -> None:
        waited = self.shell.clock() - self._since
        if waited < _UNNOTICED:
            return
        badge = Box.around(box.centre, 340, 110)
        paint.fill(box, faded(INK, 0.45))
        paint.rounded(badge, CREAM, 26)
        paint.disc(centre := badge.at(0.18, 0.5), 34, SUN)
        with paint.turned(centre, -180 * waited):
            paint.icon("hourglass", Box.around(centre, 42))
        paint.words(say("One moment…"), badge.part(0.32, 0.1, 0.64, 0.8), LARGE)


def wait_for(shell: "Shell", job: Callable[[], Result], then: Callable[[Result], object]) -> None:
    """Run the job off the UI thread, after any other that has been begun."""
    waiting = Waiting(shell)

    def attempt() -> tuple[Any, Exception | None]:
        try:
            return job(), None
        except (Fault, VisionError) as error:
            return None, error

    def done(outcome: tuple[Any, Exception | None]) -> None:
        waiting.close()
        if outcome[1]:
            raise outcome[1]
        then(outcome[0])

    shell.open(waiting)
    shell.work(waiting, attempt, done)
