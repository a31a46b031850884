"""Where a picture differs from an earlier one, so that the rest of the table need not be searched again."""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.colour import log_colour
from vision.cards.geometry import Floats, Pose, corners_of, moved
from vision.cards.scene import Scene

THUMBNAIL_SIDE = 300
# In log colour, once exposure and white balance are allowed for.
LEAST_CHANGE = 0.07
# A card's blur, its shadow, and where it lay a little differently before.
CARD_SPREAD = 1.4


class Changes:
    """With no thumbnail from `before`, everything has changed. So have the places of `lost` cards."""

    def __init__(self, scene: Scene, before: Floats | None = None, lost: Iterable[Pose] = ()) -> None:
        halvings = scene.halvings_to(THUMBNAIL_SIDE)
        self.thumbnail = log_colour(scene.halved(halvings))
        self._shrink = 2**halvings
        self._changed: NDArray[np.uint8] | None = None
        if before is not None and before.shape == self.thumbnail.shape:
            change = self.thumbnail - before
            usual = np.median(change[::6, ::6], axis=(0, 1)).astype(np.float64)
            same = cv2.inRange(change, usual - LEAST_CHANGE, usual + LEAST_CHANGE)
            # Noise in a dark corner leaves specks.
            self._changed = np.asarray(cv2.medianBlur(cv2.bitwise_not(same), 3), np.uint8)
            for card in lost:
                self._fill(self._changed, card, 1)

    def unexplained(self, area: Pose, cards: Iterable[Pose]) -> bool:
        """Whether anything has changed in an area, other than on these cards."""
        if self._changed is None:
            return True
        open_table = np.zeros_like(self._changed)
        self._fill(open_table, area, 1)
        for card in cards if (open_table & self._changed).any() else ():
            self._fill(open_table, moved(card, 0, 0, CARD_SPREAD, CARD_SPREAD), 0)
        return bool((open_table & self._changed).any())

    def _fill(self, mask: NDArray[np.uint8], area: Pose, value: int) -> None:
        cv2.fillConvexPoly(mask, np.rint(corners_of(area) / self._shrink).astype(np.int32), (value,))
