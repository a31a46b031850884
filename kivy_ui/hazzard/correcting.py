"""Putting a piece where it really stands."""

from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import say, say_as
from companion.hazzard.places import space_name
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race
from kivy_ui.hazzard.board import BoardView, Scene
from kivy_ui.screens.play.passing import Passing
from kivy_ui.toolkit import Button, Car, Column, Drawn, Grid, Look, Prose, Row, Text
from kivy_ui.toolkit.textures import Pixels
from kivy_ui.toolkit.theme import SMALL, SOFT_INK

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

CORRECT_CARS = say("Correct the cars")


class CorrectionPage(Passing):
    """Spaces are smaller than a fingertip, so two keys nudge the piece after a tap."""

    title = CORRECT_CARS

    def __init__(self, shell: "Shell", photograph: Pixels | None) -> None:
        super().__init__(shell)
        self._race: Race = self.view.state
        self._photograph = photograph
        self._before = self._race.cars | {POLICE: self._race.police}
        self.pieces, self.chosen = self._before, self._race.turn or POLICE

    def tools(self) -> tuple[Drawn]:
        changes = [
            f"police {space}" if piece == POLICE else f"car {piece} {space}"
            for piece, space in self.pieces.items()
            if space != self._before[piece]
        ]
        done, label = partial(self.finish, f"correct {', '.join(changes)}"), say_as("button", "Done")
        return (
            Button(label, done, icon="check", look=Look.MAIN, enabled=bool(changes), name="done", width=170),
        )

    def build(self) -> Drawn:
        board, here = self._race.board, self.pieces[self.chosen]
        ahead = board[here].next
        nudges = Row(
            Button(
                None,
                partial(self._put, board.behind(here)),
                icon="minus",
                enabled=here != board.start,
                name="behind",
            ),
            Button(None, partial(self._put, ahead or here), icon="plus", enabled=bool(ahead), name="ahead"),
            height=64,
        )
        words = Prose(
            Text(say("Pick a car, then tap where it stands."), SMALL, colour=SOFT_INK, align="center"),
            Text(space_name(board, here), bold=True, align="center", name="space"),
            gap=8,
        )
        cars = Grid(map(self._car, self.pieces), 3, row_height=64, height=136)
        view = BoardView(board, self._photograph, Scene(self.pieces, on_turn=self.chosen), self._put)
        return Row(view, Column(cars, words, nudges, width=220))

    def _car(self, piece: str) -> Drawn:
        look = Look.CHOSEN if piece == self.chosen else Look.PLAIN
        return Button(
            None, lambda: self.change(chosen=piece), look=look, content=Car(piece), name=f"piece-{piece}"
        )

    def _put(self, space: str) -> None:
        self.change(pieces=self.pieces | {self.chosen: space})
