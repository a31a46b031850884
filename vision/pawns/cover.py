"""What lies on the board besides the placed pawns: a hand, a die, or a pawn that went unrecognised."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.pawns.changes import VERGE
from vision.pawns.evidence import Evidence, disc_mean
from vision.pawns.finder import Sighting
from vision.pawns.images import Floats, Mask, averaged, floats, peak_of
from vision.pawns.learning import Looks
from vision.pawns.plan import PITCH, Plan

# Distances from a pawn's centre, in units of `Looks.size`.
_BASE = 1.2
_NEXT_BASE = 1.7
_FIGURE = 2.1
_TOUCHING = 3.0

_SHARING = 0.4 * PITCH
_PRINT_GONE = 0.3
_HIDES_BESIDE_PAWN = 0.75
HIDES = 0.3
_SOLID = 0.6
_OTHER_CLOTH = 0.12
_ON_BOARD = 0.1 * PITCH**2
_LARGE = 0.6 * PITCH**2


class Cover:
    """Its maps are at half size."""

    def __init__(
        self, plan: Plan, sighting: Sighting, evidence: Evidence, pawns: Sequence[Floats], looks: Looks
    ) -> None:
        self._radius, self._size = looks.radius, looks.size
        self._to_space = plan.to_nearest_space_at_half_size
        self._to_pawn = np.full(self._to_space.shape, np.inf, np.float32)
        for at in pawns:
            window, radii = self._around(at)
            self._to_pawn[window] = np.minimum(self._to_pawn[window], radii)

        inside = plan.inside[::2, ::2]
        unseen = ((sighting.likeness < _PRINT_GONE) | ~sighting.in_frame[::2, ::2]) & inside
        self._strange = floats(np.maximum(evidence.strange_map, unseen).clip(0) * inside)
        solid = averaged(floats(np.maximum(evidence.foreign_map, unseen)), 3) > _SOLID
        self._blobs = cv2.connectedComponents(solid.astype(np.uint8))[1]
        self._large = self._large_things(solid & (self._to_pawn > _FIGURE), inside)

    def touches(self, at: Floats) -> bool:
        """Whether a pawn is joined to something large, of which it may be only a fingertip or a cuff."""
        window, radii = self._around(at)
        if not self._large[window].any():
            return False
        blobs = self._blobs[window]
        return bool(np.isin(blobs[self._large[window] & (radii < _TOUCHING)], blobs[radii < 1]).any())

    def hiding_place(self) -> Floats | None:
        """The point of the road where a pawn could most easily be hidden, if there is any."""
        # Beside a pawn, much of what is strange is its own figure.
        clear = np.clip((self._to_pawn - _FIGURE) / (_TOUCHING - _FIGURE), 0, 1)
        enough = _HIDES_BESIDE_PAWN + clear * (HIDES - _HIDES_BESIDE_PAWN)
        hiding = disc_mean(floats(self._strange * (self._to_pawn > _BASE) / enough), self._radius)
        hiding *= (self._to_space < _SHARING) & (self._to_pawn > _NEXT_BASE)
        at, most = peak_of(hiding)
        return at if most > 1 else None

    def _large_things(self, stray: Mask, inside: Mask) -> Mask:
        count, labels = cv2.connectedComponents(stray.astype(np.uint8))
        parts = np.asarray(labels, np.intp)
        areas = 4 * np.bincount(parts[stray], minlength=count)
        # Nothing is looked at beyond the verge, so what reaches it may be of any length.
        cut_off = np.bincount(parts[stray & (self._to_space > VERGE - 4)], minlength=count) > 0
        large = areas > np.where(cut_off, _LARGE / 3, _LARGE)
        verge = ~inside & (self._to_space < VERGE)
        if stray[verge].sum() > _OTHER_CLOTH * verge.sum():
            # A new tablecloth is large and strange too, but stays outside.
            large &= 4 * np.bincount(parts[stray & inside], minlength=count) > _ON_BOARD
        return np.asarray(large[parts], bool)

    def _around(self, at: Floats) -> tuple[tuple[slice, slice], Floats]:
        """A window on the maps, and how many radii each of its pixels is from a point of the plan."""
        reach = _TOUCHING * self._size
        left, top = np.maximum((at - reach) / 2, 0).astype(int)
        right, bottom = np.minimum((at + reach) / 2 + 1, self._to_space.shape[::-1]).astype(int)
        down, across = np.arange(top, bottom) * 2 + 0.5 - at[1], np.arange(left, right) * 2 + 0.5 - at[0]
        return (slice(top, bottom), slice(left, right)), floats(np.hypot(down[:, None], across) / self._size)
