"""Marks to draw over a picture. Their points are in the picture's own pixels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from kivy_ui.widgets import paint
from kivy_ui.widgets.language import Words
from kivy_ui.widgets.theme import SMALLEST, SUN, Colour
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
