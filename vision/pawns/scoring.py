"""Scores each place on the board as each pawn's base.

Bayes' rule classes each changed pixel as board, one pawn's paint or something else. Each class earns
points, which a disc filter the size of a base sums. The maps here are at half size.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from vision.imaging.arrays import Floats, floats
from vision.imaging.filters import averaged, blurred, disc
from vision.imaging.geometry import enlarged, shrunk
from vision.pawns import params
from vision.pawns.changed_pixels import ChangedPixels
from vision.pawns.colours import anything_table, bins, skin_table
from vision.pawns.window import Window


class PawnScores(NamedTuple):
    """One pawn's score at each place, and the part that any card over print of its colour would earn."""

    total: Floats
    camouflaged: Floats


@dataclass(frozen=True, eq=False)
class PixelClasses:
    """What each changed pixel is, as probabilities. `fits` is (pawns, n), and the others are (n,).

    `foreign` is not the board, `shaded` is the board in shadow, and `skin` is a hand. `fits` is of this
    pawn's colour rather than any other thing's, which says nothing of whether it is the board.
    """

    changes: ChangedPixels
    foreign: Floats
    shaded: Floats
    skin: Floats
    fits: Floats

    @classmethod
    def of(cls, changes: ChangedPixels, tables: Floats) -> "PixelClasses":
        as_pawn = changes.likelihood(tables)
        as_thing = as_pawn.sum(axis=0) + changes.likelihood(anything_table())
        fits = as_pawn / as_thing
        kept_nearby = blurred(changes.half_size([changes.kept])[0], 0.8).take(changes.cells)
        odds = params.ODDS_OF_BOARD * np.exp(params.ODDS_OF_KEPT_PRINT * kept_nearby)
        total = as_thing + odds * (changes.as_lit + changes.as_shaded)

        printed = bins(changes.printed)
        print_as_pawn = tables.take(printed, axis=-1)
        camouflage = (fits * print_as_pawn / (print_as_pawn + anything_table().take(printed))).sum(axis=0)
        foreign = as_thing / total * (1 - params.CAMOUFLAGE * camouflage)
        skin = changes.likelihood(skin_table()) / total
        return cls(changes, foreign, odds * changes.as_shaded / total, skin, fits)

    @classmethod
    def without_pawns(cls, changes: ChangedPixels) -> "PixelClasses":
        return cls.of(changes, np.zeros((0, len(anything_table())), np.float32))

    @cached_property
    def evidence(self) -> "EvidenceMaps":
        return EvidenceMaps.of(self)


@dataclass(frozen=True, eq=False)
class EvidenceMaps:
    """The pixel classes as one stack of maps: `foreign`, `strange`, `skin`, and four more for each pawn.

    Those are `own`, `like_print`, each pixel's points, and where print is lost under the pawn's colour.
    """

    maps: Floats

    @classmethod
    def of(cls, classes: PixelClasses) -> "EvidenceMaps":
        changes, foreign, shaded, fits = classes.changes, classes.foreign, classes.shaded, classes.fits
        any_pawn, own = fits.sum(axis=0), fits * foreign
        strange = np.maximum(foreign, changes.lost + changes.added) - changes.kept
        # Points are counted above those of bare board, which is what all the unchanged pixels are.
        points = foreign * (
            any_pawn * params.SCORE_RIVAL + (1 - any_pawn) * params.SCORE_UNKNOWN - params.SCORE_BARE_BOARD
        )
        points += params.SCORE_PRINT_KEPT * changes.kept + params.SCORE_PRINT_LOST * changes.lost
        points = points + shaded * (params.SCORE_SHADED_BOARD - params.SCORE_BARE_BOARD) * (1 - fits)
        points += own * (1 - params.SCORE_RIVAL - params.SCORE_OWN_IN_RING / (params.RING**2 - 1))
        painted_over = fits * changes.lost - changes.kept
        return cls(
            changes.half_size([foreign, strange, classes.skin, *own, *(fits - own), *points, *painted_over])
        )

    @property
    def foreign(self) -> Floats:
        return floats(self.maps[0])

    @property
    def strange(self) -> Floats:
        """Every sign that something stands there, whatever its colour, less the signs that nothing does."""
        return floats(self.maps[1])

    @property
    def skin(self) -> Floats:
        return floats(self.maps[2])

    @property
    def own(self) -> Floats:
        """For each pawn, what is of its colour and is not the board."""
        return self._by_kind[0]

    @property
    def like_print(self) -> Floats:
        """For each pawn, what is of its colour and may be the board."""
        return self._by_kind[1]

    def within(self, window: Window) -> "EvidenceMaps":
        return EvidenceMaps(np.ascontiguousarray(self.maps[:, *window.slices(2)]))

    def scores(self, radius: float) -> list[PawnScores]:
        """For each pawn, how well a base of this radius fits at each place: about 0.6 for a clear one.

        A red base on a red space is mostly `alike`, as the empty space is. So that counts only as far
        as something foreign stands in the middle of it, or print has gone missing there.
        """
        presence = np.clip(
            (blurred(self.strange, radius / 4) - params.STRAY_FOREIGN) / params.ENOUGH_FOREIGN, 0, 1
        )
        for_alike = presence * (params.SCORE_ALIKE - params.SCORE_BARE_BOARD)
        scores = []
        for own, like_print, points, painted_over in zip(*self._by_kind, strict=True):
            if 4 * (own.sum() + np.vdot(like_print, presence)) < params.LEAST_COLOUR * np.pi * radius**2:
                scores.append(PawnScores(np.full_like(own, params.SCORE_BARE_BOARD), np.zeros_like(own)))
                continue
            alike = disc_mean(like_print, radius)
            # The ring is the wider disc less the base, whose share the points make up for.
            ring = _wide_disc_mean(own, params.RING * radius) * (
                params.SCORE_OWN_IN_RING * params.RING**2 / (params.RING**2 - 1)
            )
            print_gone = (_square_mean(painted_over, radius) / params.ENOUGH_LOST).clip(0, 1)
            camouflaged = alike * for_alike
            # However strange a thing is, it is not this pawn unless some of it has the pawn's colour.
            most = params.MOST_PER_COLOUR * (alike + _square_mean(own, radius))
            total = np.minimum(disc_mean(points, radius) + ring + camouflaged + params.SCORE_BARE_BOARD, most)
            scores.append(PawnScores(floats(total), camouflaged * (1 - print_gone)))
        return scores

    @property
    def _by_kind(self) -> Sequence[Floats]:
        return list(self.maps[3:].reshape(4, (len(self.maps) - 3) // 4, *self.maps.shape[1:]))


def disc_mean(half_size: Floats, radius: float) -> Floats:
    """The mean around each place, for a `radius` in pixels of the reference."""
    first, second = (
        floats(cv2.sepFilter2D(half_size, -1, across, down, borderType=cv2.BORDER_CONSTANT))
        for across, down in _separable_disc(radius / 2)
    )
    return first + second


def _wide_disc_mean(half_size: Floats, radius: float) -> Floats:
    return enlarged(disc_mean(shrunk(half_size, 2), radius / 2), 2)


def _square_mean(half_size: Floats, radius: float) -> Floats:
    """Quicker still, where the shape does not matter."""
    return averaged(half_size, round(radius * 0.85))


@lru_cache(maxsize=64)
def _separable_disc(radius: float) -> list[tuple[Floats, Floats]]:
    """Two separable filters add up to nearly a disc, and are several times as quick."""
    columns, strengths, rows = np.linalg.svd(disc(radius))
    total = sum(strengths[i] * columns[:, i].sum() * rows[i].sum() for i in range(2))
    return [(floats(rows[i]), floats(columns[:, i] * strengths[i] / total)) for i in range(2)]
