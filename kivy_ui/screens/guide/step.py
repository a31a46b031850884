"""The base classes for the views of a set-up guide's steps, and the panels that hold their prompts.

A guide (`companion.teaching.guide`) is a wizard that teaches Tableside the owner's pieces, and has no Kivy in
it. After each change to it, `refresh` copies what the step shows into Kivy properties.
"""

from collections.abc import Callable
from functools import partial
from operator import is_
from typing import Any

from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, ObjectProperty

from companion.core.phrases import Phrase, say, say_as
from companion.teaching.camera_step import CameraStep
from companion.teaching.guide import Guide
from kivy_ui.screens.guide import picture  # noqa: F401 (the steps' kv files use its widgets)
from kivy_ui.screens.guide.busy import wait_for
from kivy_ui.shell import AppPage, running_app
from kivy_ui.widgets import Action, Column, Look, RoundedPanel, Row, load_kv
from kivy_ui.widgets.theme import WHITE
from vision.tracking.tracker import Frame

NEXT, DONE, REMOVE = say_as("button", "Next"), say_as("button", "Done"), say_as("button", "Remove")


class PromptPanel(RoundedPanel):
    """The one thing to do now, with a `painter` to draw beside it."""

    words = ObjectProperty("")
    painter = ObjectProperty(None, allownone=True)
    quiet = BooleanProperty(False)
    """It is only a remark, and the thing to do stands elsewhere."""


class PromptBehavior:
    prompt = ObjectProperty("")
    actions = ObjectProperty(())
    fill = ColorProperty(WHITE)


class StepFooter(PromptBehavior, Row):
    """Goes under a wide picture: the prompt, then the buttons."""

    painter = ObjectProperty(None, allownone=True)
    quiet = BooleanProperty(False)


class StepSide(PromptBehavior, Column):
    """Goes beside a tall picture: the prompt, a grid of `keys`, then the buttons."""

    keys = ObjectProperty(())
    key_columns = NumericProperty(3)


class StepView(Column):
    """One step, without the title bar. It dispatches `on_change` when it has changed the guide."""

    title = ObjectProperty("")
    prompt = ObjectProperty("")
    actions = ObjectProperty(())
    """The buttons by the prompt."""
    tools = ObjectProperty(())
    """The icons in the title bar."""
    __events__ = ("on_change",)

    def __init__(self, page: AppPage, guide: Any) -> None:
        self.page, self.app, self.guide = page, page.app, guide
        super().__init__()

    def refresh(self) -> None:
        """Show the guide as it is now."""

    def see(self, frame: Frame | None) -> None:
        """Take in the camera's latest frame."""

    def on_change(self) -> None:
        """Does nothing by itself."""

    def edit(self, change: Callable[..., object], *args: object) -> None:
        """Make a quick change to the guide."""
        try:
            change(*args)
        finally:
            self.dispatch("on_change")

    def edit_slowly(self, change: Callable[..., object], *args: object) -> None:
        """Make a change that looks at pictures, or that leads to another step."""
        wait_for(partial(change, *args), lambda _: self.dispatch("on_change"))

    def next_action(self) -> Action:
        forward = partial(self.edit_slowly, self.guide.forward)
        return Action(NEXT, forward, "next", look=Look.MAIN, enabled=not self.guide.obstacle)

    def undo_tool(self) -> Action:
        return Action(None, partial(self.edit_slowly, self.guide.undo), "undo", enabled=self.guide.can_undo)


class CameraStepView(StepView):
    """Shows the camera's view until the guide has taken this step's picture."""

    automatic = False  # whether the picture takes itself
    taken = BooleanProperty(False)
    live = ObjectProperty(None, allownone=True, comparator=is_)
    """The camera's picture."""
    status = ObjectProperty(None, allownone=True)
    """Why the picture has not been taken, if there is more to say than the prompt."""

    def __init__(self, page: AppPage, guide: Guide[Any]) -> None:
        self._camera = CameraStep(guide, automatic=self.automatic)
        super().__init__(page, guide)

    def refresh(self) -> None:
        self.taken = self.guide.has_picture

    def see(self, frame: Frame | None) -> None:
        if self.guide.has_picture:
            return
        if self._camera.is_due(frame) and frame:
            look = partial(self._camera.look, frame.picture)
            self.app.work(self.page, look, lambda _: self.dispatch("on_change"))
        self.live = frame.picture if frame else None
        self.status = self._camera.status if frame else no_camera_words()

    def take_action(self, words: Phrase) -> Action:
        return Action(
            words, self._camera.press, "camera", "take", Look.PLAIN if self.automatic else Look.MAIN
        )

    def retake_tool(self) -> Action:
        return Action(None, partial(self.edit, self._camera.retake), "camera", "again")


def no_camera_words() -> Phrase:
    return running_app().device.camera_fault or say("Waiting for the camera…")


load_kv(__file__)
