"""The players, with their money, places and points."""

from collections.abc import Callable
from functools import partial
from typing import Unpack

from companion.core.phrases import Phrase, say, say_n
from companion.hazzard.setup import dollars
from companion.hazzard.state import Contest, Driver
from kivy_ui.toolkit import (
    Box,
    Button,
    Car,
    Column,
    Drawn,
    Figure,
    Layers,
    Placing,
    Row,
    Sketch,
    Space,
    Text,
    paint,
)
from kivy_ui.toolkit.theme import (
    GREEN,
    INK,
    LARGE,
    PLUM,
    RED,
    SAND,
    SKY,
    SMALL,
    SOFT_INK,
    SUN,
    TITLE,
    WHITE,
    colour,
    livery,
    mix,
)

_CHANGE = 40
_MEDALS = (SUN, colour("#cfd6e2"), colour("#e5a46b"), SAND)


class DriverCard(Button):
    """Small, with the car beside the money, or `tall`, with the car on top."""

    def __init__(
        self,
        state: Contest,
        driver: Driver,
        on_turn: bool,
        on_tap: Callable[[], object],
        *,
        tall: bool = False,
    ) -> None:
        self._outline = mix(livery(driver.colour).paint, INK, 0.12) if on_turn else None
        align = "center" if tall else "left"
        name = Text(state.setup.player(driver.colour).name, LARGE if tall else SMALL, bold=True, align=align)
        money = Text(
            dollars(driver.money),
            34 if tall else LARGE,
            bold=True,
            align=align,
            name=f"money-{driver.colour}",
        )
        car = Sketch(partial(_paint_car, state, driver), width=None if tall else 42)
        if tall:
            points = Text(_points(driver), SMALL, colour=SOFT_INK, align=align, height=22)
            purse = Row(
                Space(width=_CHANGE if driver.change else 1), money, _change(driver), gap=0, height=44
            )
            content: Drawn = Column(car, Row(name, height=36), purse, points, gap=0, padding=4)
        else:
            star = Sketch(partial(_paint_points, driver.points), width=30) if driver.points else None
            content = Column(
                Space(height=2), Row(name, height=21), Row(car, money, _change(driver), star, gap=2), gap=0
            )
        super().__init__(None, on_tap, content=content, name=f"driver-{driver.colour}")

    def paint(self, box: Box) -> None:
        super().paint(box)
        if self._outline:
            paint.frame(box, self._outline, width=4)


class Podium(Row):
    """The places in the race just run, and everyone's points."""

    def __init__(self, state: Contest, **placing: Unpack[Placing]) -> None:
        ranked = sorted(state.drivers, key=lambda driver: state.finished.index(driver.colour))
        if state.expects is None:
            ranked.sort(key=lambda driver: -driver.points)
        placing.setdefault("name", "podium")
        super().__init__(*(_step(state, driver) for driver in ranked), fill=SKY, padding=10, **placing)


def _step(state: Contest, driver: Driver) -> Drawn:
    if state.expects is None:
        place = sum(other.points > driver.points for other in state.drivers)
    else:
        place = state.finished.index(driver.colour)
    block = Column(
        Text(str(place + 1), TITLE, bold=True, align="center", height=36),
        Text(_points(driver), SMALL, bold=True, align="center", height=24),
        Space(),
        fill=_MEDALS[place],
        gap=0,
        height=104 - 14 * place,
    )
    return Column(
        Layers(Figure("trophy") if place == 0 else None),
        Text(state.setup.player(driver.colour).name, 18, bold=True, align="center", height=40),
        Car(driver.colour, height=48),
        block,
        gap=0,
    )


def _points(driver: Driver) -> Phrase:
    return say_n("{n} point", "{n} points", driver.points)


def _change(driver: Driver) -> Drawn | None:
    if not driver.change:
        return None
    amount = abs(driver.change)
    words = say("+${amount}", amount=amount) if driver.change > 0 else say("−${amount}", amount=amount)
    shade = GREEN if driver.change > 0 else RED
    return Text(
        words, SMALL, bold=True, colour=shade, align="right", name=f"change-{driver.colour}", width=_CHANGE
    )


def _paint_points(points: int, box: Box) -> None:
    paint.figure("star", Box.around(box.at(0.55, 0.8), 18))
    paint.words(str(points), Box.around(box.at(0.55, 0.3), box.width, 20), SMALL)


def _paint_car(state: Contest, driver: Driver, box: Box) -> None:
    car = Box.around(box.centre, min(box.width, box.height * 1.3))
    paint.car(driver.colour, car)
    corner, radius = car.at(0.1, 0.68), max(10, car.width * 0.15)
    if driver.colour in state.finished:
        place = state.finished.index(driver.colour)
        paint.disc(corner, radius + 1.5, INK)
        paint.disc(corner, radius, _MEDALS[place])
        paint.words(str(place + 1), Box.around(corner, 2 * radius), round(radius * 1.4))
    elif icon := _condition(state, driver):
        paint.disc(corner, radius, PLUM)
        paint.icon(icon, Box.around(corner, radius * 1.4), WHITE)


def _condition(state: Contest, driver: Driver) -> str | None:
    if driver.misses:
        return "hourglass"
    if driver.queuing:
        return "bank"
    return "robot" if state.setup.player(driver.colour).device else None
