"""Find what covers the board besides the placed pawns (a hand, money, a die), and what it could hide.

Foreground evidence away from the placed pawns is averaged over a base-sized disc, and thresholded. Connected
patches too large for a pawn are taken for hands or paper.

*Foreign* and *strange* are the evidence maps of `scoring`. The *verge* is the strip along the road that is
examined.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.imaging.arrays import Floats, Mask, floats
from vision.imaging.filters import averaged, square
from vision.pawns import params
from vision.pawns.pips import is_die
from vision.pawns.score_maps import ScoreMaps
from vision.pawns.scoring import disc_mean
from vision.pawns.window import peak_of

_MOST_DICE = 6


class OcclusionMap:
    """`pawns` are the centres of the placed bases. Maps are at half size; distances from a pawn are in
    units of `PawnModels.size`."""

    def __init__(self, maps: ScoreMaps, pawns: Sequence[Floats]) -> None:
        self._maps, self._evidence, self._radius = maps, maps.evidence, maps.models.radius
        self._pawns = pawns
        self._to_space = maps.reference.to_nearest_space_at_half_size
        self._inside = maps.reference.inside_at_half_size
        self._unseen = ((maps.ncc < params.PRINT_GONE) | ~maps.in_frame) & self._inside
        self._to_pawn = np.full(self._to_space.shape, np.inf, np.float32)
        for at in pawns:
            window, distances = self._around(at)
            self._to_pawn[window] = np.minimum(self._to_pawn[window], distances)

    def belongs_to_large_thing(self, pawn: int, at: Floats) -> bool:
        """Whether a patch of a pawn's colour runs on into a large thing, as a fingertip or a cuff does, or is
        mostly enclosed by one, as a figure on a banknote is. A pawn that is held in fingers counts too.
        """
        if self._large is None:
            return False
        window, distances = self._around(at)
        ring = (distances > params.FIGURE_REACH) & (distances < params.NEIGHBOURHOOD)
        large, colour = self._large[window] & ring, self._evidence.own[pawn][window]
        enough = params.COLOUR_RUNS_ON * np.count_nonzero(distances < 1)
        runs_on = colour[large].sum() > enough and colour[large & self._joined_to(at)].sum() > enough
        skin = self._evidence.skin[window]
        against_base = skin[(distances > 1) & (distances < params.CONTACT)].mean()
        held = min(against_base, skin[large].sum() / ring.sum()) > params.HELD
        return bool(runs_on or held or large.sum() > params.ENCLOSED * ring.sum())

    def is_near_large_thing(self, at: Floats) -> bool:
        window, distances = self._around(at)
        return self._large is not None and bool(self._large[window][distances < params.NEIGHBOURHOOD].any())

    def lies_fallen(self, pawn: int, at: Floats) -> bool:
        """Whether a point shows only a sliver of a pawn's colour, on a small thing that lies by itself.

        Seen from overhead, that is a pawn on its side. From a slant, its own card may hide its base.
        """
        camera, reach = self._maps.camera, params.NEIGHBOURHOOD * self._maps.models.size
        if math.dist(at, camera[:2]) > params.OVERHEAD * camera[2]:
            return False
        if any(other is not at and math.dist(at, other) < reach for other in self._pawns):
            return False
        window, distances = self._around(at)
        near = distances < params.FIGURE_REACH
        own, foreign = self._evidence.own[pawn][window][near], self._evidence.foreign[window][near]
        # A standing pawn whose colour fits poorly has as little of it, but spread thinly.
        is_sliver = own @ own > params.SURE_COLOUR * own.sum() and own.sum() < params.SLIVER * foreign.sum()
        return bool(is_sliver) and not self.is_near_large_thing(at) and not is_die(self._maps.grey, at)

    def hiding_place(self) -> Floats | None:
        """The point of the road where a pawn could most easily be hidden, if any."""
        at, most = peak_of(self._hiding)
        return at if most > 1 else None

    @cached_property
    def clutter(self) -> Mask:
        """Where something that could hide a pawn lies on the road, with a margin for noise."""
        return np.asarray(cv2.dilate(self._hiding, square(params.CHANGE_SPREAD + 1)) > 1)

    def has_more_than_dice(self, apart_from: Mask | None = None) -> bool:
        """Whether anything that could hide a pawn is left, once the dice on the road are accounted for."""
        hiding = self._hiding.copy() if apart_from is None else floats(self._hiding * ~apart_from)
        for _ in range(_MOST_DICE):
            at, most = peak_of(hiding)
            if most <= 1 or self.is_near_large_thing(at) or not is_die(self._maps.grey, at):
                break
            window, distances = self._around(at)
            hiding[window] *= distances > params.FIGURE_REACH
        return most > 1

    @cached_property
    def _hiding(self) -> Floats:
        """Above 1 where a base could be hidden."""
        # Beside a pawn, much of what is strange is its own figure.
        beside = np.clip(
            (params.NEIGHBOURHOOD - self._to_pawn) / (params.NEIGHBOURHOOD - params.FIGURE_REACH), 0, 1
        )
        enough = params.HIDES + beside * (params.HIDES_BESIDE_PAWN - params.HIDES)
        strange = np.maximum(self._evidence.strange, self._unseen) * self._inside
        hiding = disc_mean(floats(strange * (self._to_pawn > params.BASE_REACH) / enough), self._radius)
        hiding *= (self._to_space < params.HIDDEN_WITHIN) & (self._to_pawn > params.NEXT_BASE)
        return hiding

    def blending_place(self, pawn: int) -> Floats | None:
        """Where the print has this pawn's colour and shows edges that it should not, if anywhere."""
        free = self._to_pawn > params.BASE_REACH
        colour = disc_mean((self._evidence.own[pawn] + self._evidence.like_print[pawn]) * free, self._radius)
        blends = (
            (colour > params.BLENDS) & (self._to_space < params.CENTRED) & (self._to_pawn > params.NEXT_BASE)
        )
        if not blends.any():
            return None
        at, most = peak_of(
            disc_mean(self._evidence.strange * free, params.BASE_REACH * self._radius) * blends
        )
        return at if most > params.FAINT_OUTLINE else None

    def glimpse(self, pawn: int) -> Floats | None:
        """Where some of this pawn's colour shows on the road, if anywhere."""
        colour = disc_mean(self._evidence.own[pawn], self._radius) * (self._to_space < params.GLIMPSED_WITHIN)
        at, most = peak_of(colour)
        return at if most > params.GLIMPSE else None

    @cached_property
    def _large(self) -> Mask | None:
        """Connected patches of what is not the board that reach further than any pawn's figure could."""
        solid = averaged(floats(np.maximum(self._evidence.foreign, self._unseen)), 3) > params.SOLID
        stray = solid & (self._to_pawn > params.FIGURE_REACH)
        at = np.flatnonzero(stray)
        if 4 * len(at) <= params.LARGE_IF_CUT_OFF:
            return None
        count, labels = cv2.connectedComponents(stray.view(np.uint8))
        parts = np.asarray(labels.take(at), np.intp)

        def areas(where: Mask) -> Floats:
            return floats(4 * np.bincount(parts[where], minlength=count))

        # Nothing is looked at beyond the verge, so what reaches it may be of any length.
        cut_off = areas(self._to_space.take(at) > params.VERGE - 4) > 0
        least = np.where(cut_off, params.LARGE_IF_CUT_OFF, params.LARGE)
        large = areas(self._to_pawn.take(at) > params.NEIGHBOURHOOD) > least
        verge = ~self._inside & (self._to_space < params.VERGE)
        if np.count_nonzero(verge.take(at)) > params.OTHER_CLOTH * np.count_nonzero(verge):
            # A new tablecloth is large and strange too, but stays outside.
            large &= areas(self._inside.take(at)) > params.LARGE_ON_BOARD
        if not large.any():
            return None
        things = np.zeros_like(stray)
        things.put(at, large[parts])
        return things

    def _joined_to(self, at: Floats) -> Mask:
        """In the window around a base, what no bare board parts from it."""
        window, distances = self._around(at)
        covered = np.maximum(self._evidence.foreign[window], self._evidence.strange[window]) > params.HIDES
        _, labels = cv2.connectedComponents((covered | (distances < 1)).view(np.uint8))
        return np.asarray(labels == labels.take(distances.argmin()))

    def _around(self, at: Floats) -> tuple[tuple[slice, slice], Floats]:
        """A window on the maps, and how far each of its pixels is from a point of the reference."""
        size, (x, y), (height, width) = self._maps.models.size, at.tolist(), self._to_space.shape
        reach = math.ceil(params.NEIGHBOURHOOD * size)
        left, right = max(int((x - reach) / 2), 0), min(int((x + reach) / 2 + 1), width)
        top, bottom = max(int((y - reach) / 2), 0), min(int((y + reach) / 2 + 1), height)
        down, across = np.arange(top, bottom) * 2 + (0.5 - y), np.arange(left, right) * 2 + (0.5 - x)
        distances = np.sqrt(floats(down**2)[:, None] + floats(across**2)) / size
        return (slice(top, bottom), slice(left, right)), floats(distances)
