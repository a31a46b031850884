"""Tell whether the whole table is at rest, by the time since the last motion between frames.

It is for taking a picture of the table. Following a game does not wait for it.
"""

import numpy as np

from vision.tracking.change import Cells, grown
from vision.tracking.objects import margin_of
from vision.tracking.params import PARAMS


class Stillness:
    """Any motion breaks the rest, except in a part of the margin where somebody keeps fidgeting."""

    def __init__(self, shape: tuple[int, int], now: float) -> None:
        self._in_margin = margin_of(shape)
        self._unrest_began = np.full(shape, -np.inf)
        self._unrest_ended = np.full(shape, -np.inf)
        self.moved_at = now

    def update(self, motion: Cells, now: float) -> bool:
        """Whether the table is at rest, given the cells that differ from the last frame."""
        if motion.any():
            near = grown(motion, PARAMS.fidget_reach)
            self._unrest_began[near & (now - self._unrest_ended > PARAMS.lull_seconds)] = now
            self._unrest_ended[near] = now
            restless = self._in_margin & (now - self._unrest_began >= PARAMS.restless_seconds)
            if (motion & ~restless).any():
                self.moved_at = now
        return now - self.moved_at >= PARAMS.still_seconds
