"""Pages that ask about one moment of a game."""

from typing import TYPE_CHECKING

from kivy_ui.toolkit import Page

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell


class Passing(Page):
    """Closes if the game moves on, by a button or under the camera."""

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        assert shell.device.session
        self.session = shell.device.session
        self.view = self.session.view

    def tick(self) -> None:
        if self.session.view.state is not self.view.state:
            self.close()

    def finish(self, action: str) -> None:
        """If the rules refuse the action, the page stays open."""
        self.view.game.apply(self.view.state, action)
        self.close()
        self.session.act(action)
