"""Widgets that show the players: whose turn it is, and each one's car, money, place and points."""

from typing import Any

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.gridlayout import GridLayout

from companion.core.phrases import Phrase, say, say_n
from companion.hazzard.prompts import race_name
from companion.hazzard.setup import dollars
from companion.hazzard.state import Contest
from kivy_ui.hazzard.symbols import PENALTY_ICONS, paint_badge, paint_card, paint_medal
from kivy_ui.widgets import Box, PanelButton, RoundedPanel, Sketch, Words, load_kv, paint
from kivy_ui.widgets.layouts import Themed
from kivy_ui.widgets.theme import INK, PLUM, Colour, mix, piece_style


def points_words(points: int) -> Phrase:
    return say_n("{n} point", "{n} points", points)


class CarFigure(Sketch):
    """Given a `state`, it also shows the car's place, what it waits for, and any kept card."""

    colour = ObjectProperty(None, allownone=True)
    state = ObjectProperty(None, allownone=True)

    def draw(self, box: Box) -> None:
        if self.colour is None:
            paint.figure("flag", box)
            return
        car = Box.around(box.centre, min(box.width, box.height * 1.3))
        paint.car(self.colour, car)
        if self.state:
            self._draw_badges(self.state, car, max(22, car.width * 0.3))

    def _draw_badges(self, state: Contest, car: Box, side: float) -> None:
        driver, corner = state.driver(self.colour), Box.around(car.at(0.14, 0.7), side)
        if self.colour in state.finished:
            paint_medal(state.finished.index(self.colour) + 1, corner)
        elif driver.misses or driver.queuing or state.setup.player(self.colour).device:
            paint_badge("hourglass" if driver.misses else "bank" if driver.queuing else "robot", PLUM, corner)
        for place, penalty in enumerate(driver.kept[:2]):
            paint_card(PENALTY_ICONS[penalty], Box.around(car.at(0.86 - 0.25 * place, 0.72), side * 1.1))


class TurnPanel(RoundedPanel):
    """The car and the name of the `colour` that is to act, and which race it is."""

    state = ObjectProperty(None, rebind=True)
    colour = ObjectProperty(None, allownone=True)

    def heading(self, state: Contest | None, colour: str | None) -> Words:
        return (
            state.setup.player(colour).name if state and colour in state.setup.colours else say("Finished!")
        )

    def race(self, state: Contest | None) -> Phrase | None:
        return race_name(state) if state and max(state.race, state.setup.races) > 1 else None


class DriverButton(PanelButton):
    colour = StringProperty()
    contest = ObjectProperty(None, rebind=True)
    """The game's state. A button's own `state` says whether it is pressed."""
    balance = NumericProperty(0)
    has_turn = BooleanProperty(False)
    tall = BooleanProperty(False)

    def money(self, balance: int) -> Phrase:
        return dollars(balance)

    def points(self, contest: Contest) -> Phrase | None:
        return points_words(points) if (points := contest.driver(self.colour).points) else None

    def outline(self) -> Colour:
        return mix(piece_style(self.colour).paint, INK, 0.12)


class DriverGrid(Themed, GridLayout):
    """A button for each player. `on_driver` gives the colour of the one that was tapped."""

    state = ObjectProperty(None)
    balances = ObjectProperty({})
    """The money to show, by colour."""
    turn = ObjectProperty(None, allownone=True)
    tall = BooleanProperty(False)
    __events__ = ("on_driver",)

    def on_kv_post(self, _root: Any) -> None:
        for colour in self.state.setup.colours:
            button = DriverButton(colour=colour, contest=self.state, tall=self.tall)
            button.bind(on_release=lambda button: self.dispatch("on_driver", button.colour))
            self.add_widget(button)
        self.bind(state=self._update, balances=self._update, turn=self._update)
        self._update()

    def on_driver(self, colour: str) -> None:
        """Does nothing by itself."""

    def _update(self, *_: object) -> None:
        for button in self.children:
            button.contest, button.has_turn = self.state, button.colour == self.turn
            button.balance = self.balances.get(button.colour, 0)


load_kv(__file__)
