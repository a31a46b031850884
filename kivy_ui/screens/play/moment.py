"""Base classes for pages that ask about the present game state, and close when that state changes."""

from typing import Any

from companion.session.session import Session
from kivy_ui.shell import AppPage, AppPageBehavior, AppSheet


class MomentBehavior(AppPageBehavior):
    """Closes the page if the game moves on, by a button or under the camera."""

    close: Any  # the page's own

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        assert self.device.session
        self.session: Session = self.device.session
        self.state = self.view.state

    def on_view(self, *_: object) -> None:
        if self.view.state is not self.state:
            self.close()

    def finish(self, action: str) -> None:
        """Take an action and close. If the rules refuse it, the page stays open."""
        self.view.game.apply(self.state, action)
        self.close()
        self.session.act(action)


class MomentPage(MomentBehavior, AppPage):
    """A whole screen about one moment."""


class MomentSheet(MomentBehavior, AppSheet):
    """A sheet about one moment."""
