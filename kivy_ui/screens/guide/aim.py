"""The viewfinder for aiming the camera: the live picture, with a checklist of light, framing and focus.

It is shown on a page of its own, or as a guide's first step.
"""

from functools import partial

from kivy.properties import ObjectProperty

from companion.core.phrases import Phrase, say
from companion.teaching.aiming import ADVICE, CHECKS, Aiming
from kivy_ui.screens.guide.step import DONE, StepView, no_camera_words
from kivy_ui.shell import AppPage
from kivy_ui.widgets import Action, Look, Row, load_kv
from vision.tracking.tracker import Frame

_TITLE = say("Aim the camera")


class AimCheck(Row):
    """One line of the checklist. `passed` is None until there is something to judge."""

    words = ObjectProperty("")
    passed = ObjectProperty(None, allownone=True)


class Viewfinder(Row):
    """The camera's view, what is wrong with it, and a button that turns it."""

    prompt = ObjectProperty("")
    way_on = ObjectProperty(())
    """The action that leaves it."""

    def on_kv_post(self, _root: object) -> None:
        self.aiming = Aiming()
        self._checks = {fault: AimCheck(words=words) for fault, words in CHECKS.items()}
        for check in self._checks.values():
            self.ids.checks.add_widget(check)

    def see(self, page: AppPage, frame: Frame | None, lay_out: Phrase) -> None:
        """`lay_out` says what to put under the camera."""
        self.ids.camera.image = frame.picture if frame else None
        if frame and self.aiming.is_due(frame):
            page.app.work(page, partial(self.aiming.judge, frame.picture), lambda _: None)
        faults = self.aiming.faults if frame else None
        for fault, check in self._checks.items():
            check.passed = None if faults is None else fault not in faults
        if faults is None:
            self.prompt = lay_out if frame else no_camera_words()
        else:
            self.prompt = (
                ADVICE[faults[0]] if faults else say("A good view! Turn it to look as from your seat.")
            )


class AimPage(AppPage):
    keeps_awake = True
    needs_table = True

    def __init__(self) -> None:
        super().__init__(title=_TITLE)
        self.ids.finder.way_on = [Action(DONE, self.close, "check", "done", Look.MAIN)]

    def take_state(self) -> None:
        super().take_state()
        if self.navigator:
            self.ids.finder.see(
                self, self.frame, say("Lay the board, or a whole row of cards, under the camera.")
            )


class AimStepView(StepView):
    def refresh(self) -> None:
        self.title, self.ids.finder.way_on = _TITLE, [self.next_action()]

    def see(self, frame: Frame | None) -> None:
        self.ids.finder.see(self.page, frame, self.guide.aim_advice)


load_kv(__file__)
