"""The first screen."""

from kivy_ui.toolkit import Drawn, Page, Text


class HomePage(Page):
    def compose(self) -> Drawn:
        return Text("Tableside", align="center")

    def resume(self) -> None:
        """Open the game in play."""
