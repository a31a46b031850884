"""The pixels that differ from the empty board, as sparse arrays. Most of a picture is not among them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from vision.imaging.arrays import Floats, Indices, floats
from vision.pawns import params
from vision.pawns.colours import bins


@dataclass(frozen=True, eq=False)
class ChangedPixels:
    """n pixels of an image of the given `shape`, at `x` and `y`. Colours are linear BGR, as (3, n).

    The pixels come in cells of 2 by 2: first every cell's top left, then every top right, and so on.
    Glare lies on the board but only sometimes on a pawn, so each pixel has its `colours` with the glare
    left in, and its `matt` colours without.
    """

    shape: tuple[int, int]
    x: Indices
    y: Indices
    colours: Floats
    matt: Floats
    printed: Floats
    """The empty board's colours."""
    as_lit: Floats
    """The likelihood of the pixel as bare board, in the light that was found around it."""
    as_shaded: Floats
    """The same, in some depth of shadow."""
    kept: Floats
    """Near 1 where an edge of the print is still seen."""
    lost: Floats
    """Near 1 where an edge of the print has gone."""
    added: Floats
    """Near 1 on an edge that is not in the print, and is too sharp for a shadow's."""

    def likelihood(self, table: Floats) -> Floats:
        """Each pixel's likelihood under one table of `colours.py`, as (n,), or under several, as (k, n)."""
        glossy, matt, odds_of_matt = self._bins
        return floats(np.maximum(table.take(glossy, axis=-1), table.take(matt, axis=-1) * odds_of_matt))

    def half_size(self, rows: Sequence[Floats]) -> Floats:
        """Rows of n values, each laid out as a half-size image that is 0 elsewhere."""
        images = np.zeros((len(rows), self.shape[0] // 2, self.shape[1] // 2), np.float32)
        cells, quarters = self.cells[: len(self.x) // 4], floats([0.25] * 4)
        for image, values in zip(images, rows, strict=True):
            image.put(cells, quarters @ values.reshape(4, -1))
        return images

    def within(self, left: int, top: int, side: int) -> "ChangedPixels":
        """Those in a square, counted from its corner. All three numbers must be even."""
        x, y = self.x - left, self.y - top
        near = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < side)
        rest = (getattr(self, field.name)[..., near] for field in fields(self)[3:])
        return ChangedPixels((side, side), x[near], y[near], *rest)

    @cached_property
    def cells(self) -> Indices:
        """Each pixel's flat index in an image of half the size."""
        return np.asarray((self.y >> 1) * (self.shape[1] // 2) + (self.x >> 1), np.intp)

    @cached_property
    def _bins(self) -> tuple[Indices, Indices, Floats]:
        # A pixel that is darker than the glare cannot have had it, and must not pass for black.
        possible = np.clip(1 + self.matt.min(axis=0) / params.TONE_FLOOR, 0, 1) ** 2
        return bins(self.colours), bins(self.matt), floats(params.ODDS_OF_GLARE_ON_PAWN * possible)
