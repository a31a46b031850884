"""Games played before, with their results and standings."""

from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import Fault, listing, say, say_as, say_n
from companion.storage.saved_games import SavedGame
from kivy_ui.games import SCREENS
from kivy_ui.screens.new_game import SAME_AGAIN
from kivy_ui.toolkit import (
    Button,
    Column,
    Drawn,
    Entry,
    Figure,
    Icon,
    Look,
    Page,
    PagedList,
    Prose,
    Row,
    Sheet,
    Sketch,
    Text,
)
from kivy_ui.toolkit.theme import LARGE, PLUM, SMALL, SOFT_INK, WHITE

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

PAST_GAMES = say("Past games")


class PastGamesPage(Page):
    title = PAST_GAMES

    def build(self) -> Drawn:
        numbers = self.shell.device.store.ids()
        if not numbers:
            nothing = Text(
                say("Your games will be kept here."), LARGE, colour=SOFT_INK, align="center", height=60
            )
            return Column(Figure("trophy", height=150), nothing)
        return PagedList(numbers, self._entry, row_height=88)

    def _entry(self, number: int) -> Drawn:
        try:
            saved = self.shell.device.store.describe(number)
        except Fault as fault:
            return Row(Icon("warning"), Text(fault.phrase, SMALL), fill=WHITE, padding=8)
        standing = saved.standing
        scores = [
            say("{name}: {points}", name=name, points=points) for name, points in standing.points if points
        ]
        when = Column(
            Text(f"{saved.started:%Y-%m-%d}", 14, colour=SOFT_INK, align="center"),
            Row(
                None if saved.is_over else Icon("pause", 22, SOFT_INK),
                Icon("hint", 22, PLUM, name="hinted") if saved.record.hinted else None,
            ),
            gap=0,
            width=92,
        )
        return Entry(
            standing.headline,
            listing(scores or standing.players).as_phrase(),
            lambda: self.shell.open(SavedGameSheet(self.shell, saved)),
            lead=Sketch(SCREENS[saved.record.game.name].cover, width=92),
            end=when,
            name=f"game-{number}",
        )


class SavedGameSheet(Sheet):
    extent = (700, 440)

    def __init__(self, shell: "Shell", saved: SavedGame) -> None:
        super().__init__(shell)
        self._saved = saved
        self.title = saved.record.game.title

    def build(self) -> Drawn:
        saved = self._saved
        hinted = (
            Text(say("Played with hints."), SMALL, bold=True, colour=PLUM) if saved.record.hinted else None
        )
        lines = [
            Row(
                Text(name, bold=True),
                Text(say_n("{n} point", "{n} points", points), align="right", width=130),
            )
            for name, points in saved.standing.points
        ] or [Row(Text(name, bold=True)) for name in saved.standing.players]
        label = say("Look at the end") if saved.is_over else say_as("button", "Continue")
        again = partial(self.shell.app.start_game, saved.record.setup)
        return Column(
            Prose(Text(saved.standing.headline, LARGE), hinted, height=84),
            Row(
                Sketch(SCREENS[saved.record.game.name].cover, width=230),
                Column(*lines, fill=WHITE, padding=12, gap=0),
            ),
            Row(
                Button(SAME_AGAIN, again, icon="again", name="same-again"),
                Button(label, self._open, icon="play", look=Look.MAIN, name="open"),
                height=64,
            ),
        )

    def _open(self) -> None:
        self.shell.device.open_game(self._saved.id)
        self.shell.app.show_game()
