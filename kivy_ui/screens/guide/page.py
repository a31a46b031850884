"""The page that holds a guide: a title bar with the progress, over the view of the present step."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from kivy.properties import NumericProperty, ObjectProperty

from companion.core.phrases import say
from companion.teaching.guide import AIM, TRIAL, Guide
from kivy_ui.games import SCREENS
from kivy_ui.screens.guide.aim import AimStepView
from kivy_ui.screens.guide.busy import wait_for
from kivy_ui.screens.guide.step import StepView
from kivy_ui.screens.guide.trial import TrialView
from kivy_ui.shell import AppPage
from kivy_ui.widgets import load_kv

StepViews = Mapping[str, type[StepView]]  # by `GuideStep.does`
_SHARED_VIEWS: StepViews = {AIM.does: AimStepView, TRIAL.does: TrialView}


class GuidePage(AppPage):
    """Shows the `StepView` for the guide's present step, and replaces it when the step changes."""

    keeps_awake = True
    needs_table = True
    step_view = ObjectProperty(None, allownone=True, rebind=True)
    progress = NumericProperty(0)

    def __init__(self, game: str, guide: Guide[Any]) -> None:
        own = SCREENS[game].guide
        self._views: StepViews = {**_SHARED_VIEWS, **(resolve_name(own) if own else {})}
        self.guide, self._step = guide, guide.step
        super().__init__()
        self.refresh()

    def refresh(self, *_: object) -> None:
        step, steps = self.guide.step, self.guide.steps
        view = self.step_view
        if view is None or step != self._step:
            view = self._views[step.does](self, self.guide)
            view.bind(on_change=self.refresh)
        view.refresh()
        self._step, self.step_view, self.progress = step, view, (steps.index(step) + 1) / len(steps)

    def take_state(self) -> None:
        super().take_state()
        # Under a `BusySheet` the guide is being changed on another thread.
        if self.app.page is self:
            self.step_view.see(self.frame)

    def back(self) -> None:
        if self._step == self.guide.steps[0]:
            self.close()
        else:
            wait_for(self.guide.back, self.refresh)

    def leave(self) -> None:
        self.close()
        if self.guide.draft.exists:
            self.app.toast(say("Your work is kept. Carry on under Set-up whenever you like."))


load_kv(__file__)
