"""Before a first game: its goal, then setting up, one thing at a time. The camera ticks what it can see."""

from kivy.clock import Clock
from kivy.properties import NumericProperty, ObjectProperty

from companion.core.phrases import Phrase, say
from companion.core.steps import TableStep, Tutorial
from kivy_ui.games import SCREENS
from kivy_ui.shell import AppPage
from kivy_ui.widgets import Box, Sketch, load_kv, paint
from kivy_ui.widgets.theme import BODY, GREEN, INK, SAND, SUN, WHITE

TICK_SECONDS = 1.5  # for which the camera's tick is shown before the next thing to do
_GOAL, _SETTING_UP = say("The goal"), say("Setting up")


class Checklist(Sketch):
    """A numbered disc for each thing to set up, and a tick on those that are done."""

    count = NumericProperty(0)
    current = NumericProperty(-1)
    done = ObjectProperty(frozenset())

    def draw(self, box: Box) -> None:
        side = min(52, box.width / max(1, self.count))
        for place in range(self.count):
            disc = Box.around((box.x + (place + 0.5) * side, box.centre[1]), side - 8)
            if place in self.done:
                paint.disc(disc.centre, disc.width / 2, GREEN)
                paint.icon("check", disc.inset(8), WHITE)
            else:
                paint.disc(disc.centre, disc.width / 2, SUN if place == self.current else SAND)
                paint.words(str(place + 1), disc, BODY, INK)


class TutorialPage(AppPage):
    """It lies over the game's screen. A `note`, such as that the board is a stand-in, follows the goal."""

    needs_table = keeps_awake = True

    item = NumericProperty(0)
    """An index of the checklist. The pages before the checklist count up to it from below 0."""
    done = ObjectProperty(frozenset())
    checklist = ObjectProperty(())
    words = ObjectProperty("")
    picture = ObjectProperty(None, allownone=True)

    def __init__(self, tutorial: Tutorial, note: Phrase | None = None) -> None:
        self._opening = (*tutorial.goal, *([TableStep(note, title=say("Good to know"))] if note else ()))
        self._next_soon = Clock.create_trigger(lambda _: self.advance(), TICK_SECONDS)
        super().__init__(checklist=tutorial.checklist)
        self._show(-len(self._opening))

    def advance(self) -> None:
        if self.item >= 0:
            self.done |= {self.item}
        if self.item + 1 < len(self.checklist):
            self._show(self.item + 1)
        else:
            self.close()

    def back(self) -> None:
        if self.item > -len(self._opening):
            self._show(self.item - 1)
        else:
            self.close()

    def on_frame(self, *_: object) -> None:
        reading = self.frame and self.frame.reading
        is_done = self.checklist[self.item].is_done if self.item >= 0 else None
        if reading and is_done and self.item not in self.done and is_done(reading):
            self.done |= {self.item}
            self._next_soon()

    def on_close(self) -> None:
        self._next_soon.cancel()

    def _show(self, item: int) -> None:
        self._next_soon.cancel()
        step = self._opening[item] if item < 0 else self.checklist[item]
        illustrate = SCREENS[self.view.game.name].illustrate
        self.item, self.words = item, step.text
        self.title = step.title or (_GOAL if item < 0 else _SETTING_UP)
        self.picture = None if step.task is None else illustrate(step.task, self.view.state)
        self.app.speak(step.text)


load_kv(__file__)
