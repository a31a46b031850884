"""A shower of paper, for a win."""

import random
from collections.abc import Callable

from kivy_ui.toolkit import Box, Live, paint
from kivy_ui.toolkit.theme import BLUE, GREEN, ORANGE, PLUM, RED, SUN

SECONDS = 4.0
_PIECES = 50


class Confetti(Live):
    """Falls once, from the moment that `won` becomes true."""

    def __init__(self, won: Callable[[], bool], clock: Callable[[], float]) -> None:
        super().__init__(lambda: None, lambda: None)
        self._won, self._clock = won, clock
        self._since = clock() - SECONDS if won() else None
        self._age = SECONDS

    def follow(self) -> None:
        if not self._won():
            self._since = None
        elif self._since is None:
            self._since = self._clock()
        age = SECONDS if self._since is None else min(SECONDS, self._clock() - self._since)
        if age != self._age:
            self._age = age
            self.redraw()

    def paint(self, box: Box) -> None:
        scatter = random.Random(0)
        for _ in range(_PIECES if self._age < SECONDS else 0):
            across, start, speed = scatter.random(), scatter.uniform(1, 1.8), scatter.uniform(1.9, 2.8)
            centre = box.at(across, start - speed * self._age / SECONDS)
            with paint.turned(centre, scatter.uniform(-300, 300) * self._age):
                paint.fill(Box.around(centre, 14, 8), scatter.choice((RED, BLUE, GREEN, SUN, ORANGE, PLUM)))
