"""Colour likelihoods: 3D histograms of how a pawn's paint, skin, or anything else may look.

Colours are compared as *tones*: the logarithm of linear light above a floor, where shade is a shift and a
camera's errors are of much the same size everywhere. A table is a density over tones, flattened. It is
made by drawing random variations of a colour, and smoothing their histogram.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from vision.imaging.arrays import Floats, Indices, floats
from vision.pawns import params

_BINS = 40
_LOWEST, _HIGHEST = np.log(params.TONE_FLOOR), np.log(2.0)
_BIN = (_HIGHEST - _LOWEST) / _BINS
_DRAWS = 12_000


def tones(colours: Floats) -> Floats:
    return floats(np.log(np.maximum(colours, 0) + params.TONE_FLOOR))


def bins(colours: Floats) -> Indices:
    """Where linear BGR colours, as (3, n), stand in a table."""
    steps = (tones(colours) - np.float32(_LOWEST)) / np.float32(_BIN)
    blue, green, red = np.minimum(steps.astype(np.int32), _BINS - 1)
    return np.asarray((blue * _BINS + green) * _BINS + red, np.intp)


def paint_table(paints: Sequence[Floats]) -> Floats:
    """A paint in shade or in the lamp's sheen, and through another white balance or tone curve."""
    gamma, shade, tint, sheen, bleed = _variations()
    colours = np.maximum(floats(paints).T[:, np.arange(_DRAWS) % len(paints)], 0) ** gamma * shade
    return _table(colours * tint + sheen + bleed * colours.max(axis=0))


@cache
def anything_table() -> Floats:
    """Card, dice and whatever else lands on a board: any colour, but most often a grey or a skin tone."""
    return floats(params.SHARE_GREY * _table(_greys()) + skin_table() + params.ANY_COLOUR)


@cache
def skin_table() -> Floats:
    """The part of `anything_table` that is skin, pale or dark."""
    depth = np.random.default_rng(1).uniform(*params.SKIN_DEPTH, _DRAWS)
    return floats(params.SHARE_SKIN * _table(_greys() * floats(params.SKIN)[:, None] ** depth))


def _greys() -> Floats:
    random = np.random.default_rng(0)
    darkest, lightest = params.GREY_RANGE
    levels = random.uniform(np.log(darkest), np.log(lightest), _DRAWS)
    return floats(np.exp(levels + random.normal(0, params.GREY_TINT, (3, _DRAWS))))


@cache
def _variations() -> tuple[Floats, ...]:
    random = np.random.default_rng(0)
    shaded = random.random(_DRAWS) < params.PAINT_IN_SHADE
    deep, slight = (
        random.uniform(*params.PAINT_SHADE_RANGE, _DRAWS),
        random.normal(0, params.PAINT_GAIN, _DRAWS),
    )
    tint = np.exp(random.normal(0, params.PAINT_TINT, (3, _DRAWS)))
    glossy = random.random(_DRAWS) < params.PAINT_GLOSSY
    sheen = random.exponential(np.where(glossy, *params.PAINT_SHEEN)) - params.PAINT_BLACK_LEVEL
    bleed = random.normal(0, params.PAINT_BLEED, (3, _DRAWS))
    bleed += random.normal(params.PAINT_BLEED / 2, params.PAINT_BLEED, _DRAWS)
    gamma = np.exp(random.normal(0, params.PAINT_GAMMA, _DRAWS))
    return gamma, np.exp(np.where(shaded, deep, slight)), tint, sheen, bleed


def _table(colours: Floats) -> Floats:
    counts = floats(np.bincount(bins(colours), minlength=_BINS**3)).reshape(_BINS, _BINS, _BINS)
    steps = np.arange(_BINS) * _BIN
    smooth = floats(np.exp(-0.5 * np.minimum(((steps[:, None] - steps) / params.TABLE_BLUR) ** 2, 40)))
    smooth /= smooth.sum(axis=1, keepdims=True)
    for _ in range(3):
        counts = np.tensordot(counts, smooth, axes=(0, 0))
    return floats(counts.ravel() / (colours.shape[1] * _BIN**3))
