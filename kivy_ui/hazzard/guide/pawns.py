"""Choosing the cars, and showing them on the board."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import say
from companion.hazzard.setup import COLOURS, colour_name
from companion.teaching.hazzard.guide import CAR_PICTURES, BoardGuide
from kivy_ui.hazzard.guide.mapping import show_board
from kivy_ui.hazzard.guide.roads import CarsOverlay
from kivy_ui.screens.guide.bench import Bench, Drag, carried, nearest
from kivy_ui.screens.guide.step import CameraStep, StepPage, advice, beside
from kivy_ui.toolkit import Button, Car, Column, Drawn, Grid, Icon, Look, Picture, Row, Space, Text
from kivy_ui.toolkit.theme import SMALL, ink_on
from vision.readings import Point

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell


class CarsPage(StepPage[BoardGuide]):
    title = say("Your cars")

    def build(self) -> Drawn:
        words = self.guide.obstacle or say("Which colours are the cars in your box, besides the police car?")
        return Column(
            Grid(map(self._car, dict.fromkeys((*COLOURS, *self.guide.work.colours))), 4), self.footer(words)
        )

    def _car(self, colour: str) -> Button:
        chosen = colour in self.guide.work.colours
        look = Look.CHOSEN if chosen else Look.PLAIN
        ink = ink_on(look.value[0])
        name = Row(
            Icon("ok", 24, ink) if chosen else Space(width=24),
            Text(colour_name(colour), SMALL + 2, bold=True, colour=ink, align="center"),
            Space(width=24),
            gap=0,
            height=28,
        )
        choose = partial(self.guide.choose_car, colour, not chosen)
        return Button(None, choose, content=Column(Car(colour), name, gap=0), look=look, name=f"car-{colour}")


class PawnsPage(CameraStep[BoardGuide]):
    """The board, with each car drawn where the real one should stand."""

    def __init__(self, shell: "Shell", guide: BoardGuide) -> None:
        super().__init__(shell, guide)
        self.title = say("Show me the cars") if self.step == CAR_PICTURES[0] else say("And once more")
        self._bench = Bench(grip=self._grip, name="board")
        show_board(self._bench, guide)

    def tools(self) -> Sequence[Drawn]:
        return [self.again_button()] if self.guide.has_picture else self._bench.zoom_buttons()

    def build(self) -> Drawn:
        if picture := self.guide.car_picture.picture:
            seen = Picture(self.guide.draft.picture(picture), region=self._bench.region)
            return beside(seen, advice(say("I can see all the cars.")), self.next_button())
        self._bench.mark([CarsOverlay(self._places(), self.guide.map.pitch)])
        stand = say("Stand each car where it is drawn, or drag its drawing to where it stands.")
        return beside(
            self._bench,
            Column(self.view, padding=3, height=124),
            self.status(stand, SMALL + 2),
            self.shutter_button(say("They are there")),
        )

    def _places(self) -> dict[str, Point]:
        spaces = {pawn: self.guide.map.find(name) for pawn, name in self.guide.car_picture.places}
        return {pawn: space.at for pawn, space in spaces.items() if space}

    def _grip(self, point: Point) -> Drag | None:
        places = self._places()
        index = nearest(list(places.values()), point, self._bench.reach)
        return None if index is None else partial(self._drag, list(places)[index])

    def _drag(self, pawn: str, stroke: list[Point], done: bool) -> None:
        places = self._places()
        at = carried(places[pawn], stroke)
        self._bench.mark([CarsOverlay(places | {pawn: at}, self.guide.map.pitch, pawn)])
        if done:
            if space := self.guide.map.nearest(at, self.guide.map.pitch):
                self.guide.stand(pawn, space.id)
            self.refresh()
