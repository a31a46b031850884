"""Falling confetti for a win: seeded random rectangles, moved by one animated property."""

import random

from kivy.animation import Animation
from kivy.properties import NumericProperty

from kivy_ui.widgets import paint
from kivy_ui.widgets.box import Box
from kivy_ui.widgets.drawing import Sketch
from kivy_ui.widgets.theme import BLUE, GREEN, ORANGE, PLUM, RED, SUN

SECONDS = 4.0
_PIECES = 50


class Confetti(Sketch):
    progress = NumericProperty(1)

    def fall(self) -> None:
        Animation.cancel_all(self)
        self.progress = 0
        Animation(progress=1, duration=SECONDS).start(self)

    def draw(self, box: Box) -> None:
        scatter = random.Random(0)
        for _ in range(_PIECES if self.progress < 1 else 0):
            across, start, speed = scatter.random(), scatter.uniform(1, 1.8), scatter.uniform(1.9, 2.8)
            centre = box.at(across, start - speed * self.progress)
            with paint.turned(centre, scatter.uniform(-1200, 1200) * self.progress):
                paint.fill(Box.around(centre, 14, 8), scatter.choice((RED, BLUE, GREEN, SUN, ORANGE, PLUM)))
