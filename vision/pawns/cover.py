"""What lies over the board besides the pawns that were placed: a hand, a die, or a pawn that went unrecognised."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.pawns.evidence import Evidence, disc_mean
from vision.pawns.finder import Sighting
from vision.pawns.images import Floats, Mask, averaged, floats, shrunk
from vision.pawns.plan import PITCH, Plan

# In base radii from a pawn's centre.
_BASE = 1.2
_NEXT_BASE = 1.7
_FIGURE = 2.1
_TOUCHING = 3.0

_SHARING = 0.4 * PITCH
_PRINT_GONE = 0.3
_HIDES_BESIDE_PAWN = 0.6
_HIDES = 0.3
_LARGE = 0.6 * PITCH**2


class Cover:
    """Its maps are at half size."""

    def __init__(
        self, plan: Plan, sighting: Sighting, evidence: Evidence, pawns: Sequence[Floats], radius: float
    ) -> None:
        self._radius = radius
        self._to_space = shrunk(plan.to_nearest_space, 2)
        inside = plan.inside[::2, ::2]
        unseen = (sighting.likeness < _PRINT_GONE) | ~sighting.in_frame[::2, ::2]
        self._strange = floats(np.maximum(evidence.foreign_map, unseen) * inside)
        self._to_pawn = np.full(inside.shape, np.inf, np.float32)
        for at in pawns:
            self._to_pawn = np.minimum(self._to_pawn, self._radii_from(at))

        solid = averaged(self._strange, 3) > 0.6
        self._blobs = cv2.connectedComponents(solid.astype(np.uint8))[1]
        stray = (solid & (self._to_pawn > _FIGURE)).astype(np.uint8)
        _, parts, stats, _ = cv2.connectedComponentsWithStats(stray)
        self._large: Mask = (stray > 0) & (4 * stats[:, cv2.CC_STAT_AREA] > _LARGE)[parts]

    def touches(self, at: Floats) -> bool:
        """Whether a pawn is joined to something large, of which it may be only a fingertip or a cuff."""
        distance = self._radii_from(at)
        joined = self._blobs[self._large & (distance < _TOUCHING)]
        return bool(np.isin(joined, self._blobs[distance < 1]).any())

    def hiding_place(self) -> Floats | None:
        """The point of the road where a pawn could most easily be hidden, if there is any."""
        beside = disc_mean(self._strange * (self._to_pawn > _BASE), self._radius) / _HIDES_BESIDE_PAWN
        clear = disc_mean(self._strange * (self._to_pawn > _FIGURE), self._radius) / _HIDES
        hiding = np.maximum(beside, clear) * ((self._to_space < _SHARING) & (self._to_pawn > _NEXT_BASE))
        self.h = float(hiding.max())
        row, column = np.unravel_index(hiding.argmax(), hiding.shape)
        return floats([column, row]) * 2 + 0.5 if hiding.max() > 1 else None

    def _radii_from(self, at: Floats) -> Floats:
        down, across = (np.arange(side, dtype=np.float32) * 2 + 0.5 for side in self._to_space.shape)
        return floats(np.sqrt((down[:, None] - at[1]) ** 2 + (across - at[0]) ** 2) / self._radius)
