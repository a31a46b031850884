"""What lies on the board besides the placed pawns: a hand, a die, or a pawn that went unrecognised."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.imaging.arrays import Floats, Indices, Mask, floats
from vision.imaging.filters import averaged
from vision.pawns.background import VERGE
from vision.pawns.reference import PITCH, ReferenceBoard
from vision.pawns.score_maps import ScoreMaps
from vision.pawns.scoring import disc_mean
from vision.pawns.window import peak_of

# Distances from a pawn's centre, in units of `PawnModels.size`.
_BASE = 1.2
_NEXT_BASE = 1.7
_FIGURE = 2.1
_TOUCHING = 3.0

_SHARING = 0.4 * PITCH
_CENTRED = 0.25 * PITCH
_BLENDS = 0.65
_FAINT_OUTLINE = 0.05
_PRINT_GONE = 0.3
_HIDES_BESIDE_PAWN = 0.75
HIDES = 0.3
_SOLID = 0.6
_OTHER_CLOTH = 0.12
_ON_BOARD = 0.1 * PITCH**2
_LARGE = 0.6 * PITCH**2
_LARGE_IF_CUT_OFF = _LARGE / 3


class OcclusionMap:
    """Its maps are at half size."""

    def __init__(self, reference: ReferenceBoard, maps: ScoreMaps, pawns: Sequence[Floats]) -> None:
        self._radius, self._size = maps.models.radius, maps.models.size
        self._to_space = reference.to_nearest_space_at_half_size
        self._to_pawn = np.full(self._to_space.shape, np.inf, np.float32)
        for at in pawns:
            window, radii = self._around(at)
            self._to_pawn[window] = np.minimum(self._to_pawn[window], radii)

        self._inside, self._evidence = np.ascontiguousarray(reference.inside[::2, ::2]), maps.evidence
        self._unseen = ((maps.ncc < _PRINT_GONE) | ~maps.in_frame) & self._inside
        self._solid = averaged(floats(np.maximum(maps.evidence.foreign, self._unseen)), 3) > _SOLID
        self._large = self._large_things(self._solid & (self._to_pawn > _FIGURE))

    def touches(self, at: Floats) -> bool:
        """Whether a pawn is joined to something large, of which it may be only a fingertip or a cuff."""
        if self._large is None:
            return False
        window, radii = self._around(at)
        blobs = self._blobs[window]
        return bool(np.isin(blobs[self._large[window] & (radii < _TOUCHING)], blobs[radii < 1]).any())

    def hiding_place(self) -> Floats | None:
        """The point of the road where a pawn could most easily be hidden, if there is any."""
        # Beside a pawn, much of what is strange is its own figure.
        clear = np.clip((self._to_pawn - _FIGURE) / (_TOUCHING - _FIGURE), 0, 1)
        enough = _HIDES_BESIDE_PAWN + clear * (HIDES - _HIDES_BESIDE_PAWN)
        strange = np.maximum(self._evidence.strange, self._unseen) * self._inside
        hiding = disc_mean(floats(strange * (self._to_pawn > _BASE) / enough), self._radius)
        hiding *= (self._to_space < _SHARING) & (self._to_pawn > _NEXT_BASE)
        at, most = peak_of(hiding)
        return at if most > 1 else None

    def blending_place(self, pawn: int) -> Floats | None:
        """Where the print has this pawn's colour and shows edges that it should not, if anywhere."""
        free = self._to_pawn > _BASE
        colour = disc_mean((self._evidence.own[pawn] + self._evidence.like_print[pawn]) * free, self._radius)
        blends = (colour > _BLENDS) & (self._to_space < _CENTRED) & (self._to_pawn > _NEXT_BASE)
        if not blends.any():
            return None
        at, most = peak_of(disc_mean(self._evidence.strange * free, _BASE * self._radius) * blends)
        return at if most > _FAINT_OUTLINE else None

    @cached_property
    def _blobs(self) -> Indices:
        return np.asarray(cv2.connectedComponents(self._solid.view(np.uint8))[1], np.intp)

    def _large_things(self, stray: Mask) -> Mask | None:
        at = np.flatnonzero(stray)
        if 4 * len(at) <= _LARGE_IF_CUT_OFF:
            return None
        count, labels = cv2.connectedComponents(stray.view(np.uint8))
        parts = np.asarray(labels.take(at), np.intp)
        areas = 4 * np.bincount(parts, minlength=count)
        # Nothing is looked at beyond the verge, so what reaches it may be of any length.
        cut_off = np.bincount(parts[self._to_space.take(at) > VERGE - 4], minlength=count) > 0
        large = areas > np.where(cut_off, _LARGE_IF_CUT_OFF, _LARGE)
        verge = ~self._inside & (self._to_space < VERGE)
        if np.count_nonzero(verge.take(at)) > _OTHER_CLOTH * np.count_nonzero(verge):
            # A new tablecloth is large and strange too, but stays outside.
            large &= 4 * np.bincount(parts[self._inside.take(at)], minlength=count) > _ON_BOARD
        if not large.any():
            return None
        things = np.zeros_like(stray)
        things.put(at, large[parts])
        return things

    def _around(self, at: Floats) -> tuple[tuple[slice, slice], Floats]:
        """A window on the maps, and how many radii each of its pixels is from a point of the plan."""
        reach, (x, y), (height, width) = _TOUCHING * self._size, at.tolist(), self._to_space.shape
        left, right = max(int((x - reach) / 2), 0), min(int((x + reach) / 2 + 1), width)
        top, bottom = max(int((y - reach) / 2), 0), min(int((y + reach) / 2 + 1), height)
        down, across = np.arange(top, bottom) * 2 + (0.5 - y), np.arange(left, right) * 2 + (0.5 - x)
        radii = np.sqrt(floats(down**2)[:, None] + floats(across**2)) / self._size
        return (slice(top, bottom), slice(left, right)), floats(radii)
