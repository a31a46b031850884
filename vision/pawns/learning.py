"""Learns each pawn's paint and the size of a base, from close-ups of pawns on known spaces.

The commonest colours in a close-up are tried as the paint, by the reader's own score. The best is then
refined in turns: fit the base's disc given the paint, and take the paint from inside that disc.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from vision.imaging.arrays import Bytes, Floats, floats, weighted_quantile
from vision.imaging.colour import grey
from vision.pawns import params
from vision.pawns.board_model import BoardComparison
from vision.pawns.changed_pixels import ChangedPixels
from vision.pawns.colours import bins, paint_table, tones
from vision.pawns.params import PITCH
from vision.pawns.pips import is_die
from vision.pawns.scoring import PixelClasses, disc_mean
from vision.pawns.window import peak_of

REACH = PITCH
"""A close-up shows this far around the centre of its space."""

_RADII = tuple(np.geomspace(*params.BASE_RADII, 9).tolist())
_TRIAL_RADII = _RADII[1::2]
_FROM_CENTRE = np.hypot(*np.meshgrid(*[np.arange(REACH) * 2 + 0.5 - REACH] * 2))
_NEAR_CENTRE = _FROM_CENTRE < params.BASE_WITHIN


@dataclass(frozen=True, eq=False)
class CloseUp:
    """The square around a space in a lesson: its changed pixels, and its rectified grey picture."""

    changes: ChangedPixels
    grey: Bytes

    @classmethod
    def of(cls, comparison: BoardComparison, centre: Floats) -> "CloseUp":
        left, top = (2 * np.rint(centre / 2).astype(int) - REACH).tolist()
        picture = comparison.view.picture[top : top + 2 * REACH, left : left + 2 * REACH]
        return cls(comparison.changes.within(left, top, 2 * REACH), grey(picture))


@dataclass(frozen=True, eq=False)
class PawnModels:
    """`tables` has a row for each name. `radius` is a base's, in pixels of the reference.

    `spotted` says of each pawn whether it has dots of its own, like a die.
    """

    names: tuple[str, ...]
    tables: Floats
    radius: float
    spotted: tuple[bool, ...]

    @property
    def size(self) -> float:
        """The unit for how far a pawn reaches: its base's radius, with a floor for small bases."""
        return max(self.radius, params.LEAST_SIZE)

    def is_pale(self, pawn: int) -> bool:
        """Whether a pawn's colour could be taken for that of glare."""
        return bool(self.tables[pawn, bins(np.full((3, 1), params.WHITE / 2))].item() > params.ANY_COLOUR)

    def shows(self, name: str, close_up: CloseUp) -> bool:
        """Whether a close-up could be of this pawn, rather than of one that was given its name by mistake."""
        scores = PixelClasses.of(close_up.changes, self.tables).evidence.scores(self.radius)
        best = [score.total[_NEAR_CENTRE].max() for score in scores]
        return bool(best[self.names.index(name)] > max(best) - params.MISTAKEN)


def learn(close_ups: Mapping[str, Sequence[CloseUp]]) -> PawnModels:
    """Each close-up must have something on its space: see `is_occupied`."""
    tables, every_base, spotted = [], [], []
    for name, shown in close_ups.items():
        own = [close_up.changes for close_up in shown]
        others = [views[0].changes for other, views in close_ups.items() if other != name]
        trials = (paint_table([paint])[None] for paint in _common_colours(own))
        table = max(trials, key=partial(_merit, own=own, others=others))
        for _ in range(2):
            bases = [_BaseFit.best(PixelClasses.of(view, table), _RADII) for view in own]
            table = paint_table([paint for base in bases for paint in base.paints])[None]
        tables.append(table[0])
        every_base += bases
        seen = zip(shown, bases, strict=True)
        spotted.append(any(is_die(each.grey, base.centre) for each, base in seen))
    radii, clarity = floats([(base.radius, base.clarity) for base in every_base]).T
    return PawnModels(
        tuple(close_ups), floats(tables), weighted_quantile(radii, clarity**2, 0.5), tuple(spotted)
    )


def is_occupied(close_up: CloseUp) -> bool:
    strange = PixelClasses.without_pawns(close_up.changes).evidence.strange
    return bool(disc_mean(strange, _RADII[3])[_NEAR_CENTRE].max() > params.OCCUPIED)


@dataclass(frozen=True, eq=False)
class _BaseFit:
    """The disc in a close-up that holds most of one paint."""

    classes: PixelClasses
    centre: Floats
    radius: float
    score: float

    @classmethod
    def best(cls, classes: PixelClasses, radii: Sequence[float]) -> "_BaseFit":
        bases = []
        for radius in radii:
            centre, score = peak_of(np.where(_NEAR_CENTRE, classes.evidence.scores(radius)[0].total, -1))
            bases.append(cls(classes, centre, radius, score))
        return max(bases, key=lambda base: base.merit)

    @property
    def merit(self) -> float:
        """The fit's score, weighted by size, since a small disc fits into anything."""
        return self.score * self.radius

    @property
    def clarity(self) -> float:
        """The share of the disc that differs from the board. Only that gives a rim to measure."""
        column, row = (self.centre / 2).astype(int)
        return float(disc_mean(self.classes.evidence.own[0], self.radius)[row, column])

    @property
    def paints(self) -> list[Floats]:
        """Its colour as seen. Under a lamp it may stand in its own card's shadow, so also that colour lit."""
        changes = self.classes.changes
        inside = np.hypot(changes.x - self.centre[0], changes.y - self.centre[1]) < self.radius
        light = changes.colours.sum(axis=0)
        weights = self.classes.fits[0] * (self.classes.foreign + 0.2) * inside * (light + 0.2)
        paint = floats([weighted_quantile(channel, weights, 0.5) for channel in changes.colours])
        if paint.max() < params.VIVID * paint.min() + params.DARK:
            return [paint, paint]
        shade = weighted_quantile(light / (changes.printed.sum(axis=0) + 1e-3), self.classes.shaded, 0.25)
        return [paint, paint * max(1, min(1 / max(shade, 0.2), params.LIT_VIVID / float(paint.max())))]


def _merit(table: Floats, own: Sequence[ChangedPixels], others: Sequence[ChangedPixels]) -> float:
    """How well a table serves as a pawn's paint.

    The card that stands in a base can be larger than it, but is much the same on every pawn. So a colour
    loses merit if the `others` show it too.
    """
    seen = [PixelClasses.of(view, table) for view in own]
    merit = float(np.mean([_BaseFit.best(classes, _TRIAL_RADII).merit for classes in seen]))
    if not others or merit <= 0:
        return merit
    here = np.mean([classes.evidence.own[0].sum() for classes in seen])
    elsewhere = np.median([PixelClasses.of(view, table).evidence.own[0].sum() for view in others])
    return merit * (1 - params.IF_ON_EVERY_PAWN * min(1.0, float(elsewhere / (here + 1))))


def _common_colours(close_ups: Sequence[ChangedPixels]) -> list[Floats]:
    """The few colours that fill most of the middle of the close-ups."""
    middles = [
        view.colours[:, np.hypot(view.x - REACH, view.y - REACH) < params.PAINT_WITHIN] for view in close_ups
    ]
    colours = np.hstack(middles).T
    colours = colours[:: len(colours) // 400 + 1]
    toned = tones(colours)
    alike = np.linalg.norm(toned[:, None] - toned, axis=2) < params.SAME_TONE
    found: list[Floats] = []
    while len(found) < params.PAINTS_TRIED and alike.any():
        members = alike[alike.sum(axis=1).argmax()].copy()
        found.append(floats(np.median(colours[members], axis=0)))
        alike[:, np.linalg.norm(toned - tones(found[-1]), axis=1) < 1.7 * params.SAME_TONE] = False
    return found
