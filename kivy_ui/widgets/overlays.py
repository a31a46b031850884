"""Marks to draw over a picture. Their points are in the picture's own pixels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from kivy_ui.widgets import paint
from kivy_ui.widgets.box import Box
from kivy_ui.widgets.language import Words
from kivy_ui.widgets.theme import SMALLEST, SUN, Colour, ink_on
from vision.readings import Point


class Overlay(Protocol):
    def paint(self, to_screen: Callable[[Point], Point]) -> None: ...


@dataclass(frozen=True, slots=True)
class Outline:
    """A closed shape, labelled in its middle."""

    points: Sequence[Point]
    colour: Colour = SUN
    label: Words | None = None

    def paint(self, to_screen: Callable[[Point], Point]) -> None:
        corners = [to_screen(point) for point in self.points]
        if corners:
            paint.line(corners, self.colour, 2.4, closed=True)
            if self.label is not None:
                x, y = np.mean(corners, axis=0)
                paint.tag(self.label, (float(x), float(y)), self.colour, SMALLEST + 1)


@dataclass(frozen=True, slots=True)
class Trail:
    points: Sequence[Point]
    colour: Colour = SUN
    width: float = 4

    def paint(self, to_screen: Callable[[Point], Point]) -> None:
        paint.line([to_screen(point) for point in self.points], self.colour, self.width)


@dataclass(frozen=True, slots=True)
class Spot:
    """A disc with a short label or an icon on it. Its radius is on the screen, whatever the zoom."""

    at: Point
    colour: Colour = SUN
    label: Words | None = None
    icon: str | None = None
    radius: float = 10

    def paint(self, to_screen: Callable[[Point], Point]) -> None:
        centre = to_screen(self.at)
        paint.disc(centre, self.radius + 2, ink_on(self.colour))
        paint.disc(centre, self.radius, self.colour)
        if self.icon:
            paint.icon(self.icon, Box.around(centre, 1.4 * self.radius), ink_on(self.colour))
        elif self.label is not None:
            box = Box.around(centre, 2.4 * self.radius)
            paint.words(self.label, box, round(1.2 * self.radius), ink_on(self.colour))
