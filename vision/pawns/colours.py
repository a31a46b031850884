"""How likely a colour is, if it belongs to a pawn of known paint or to anything else.

Colours are compared as *tones*: the logarithm of linear light above a floor, where shade is a shift
and a camera's errors are of much the same size everywhere. Likelihoods are densities over tones.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from vision.imaging.arrays import Floats, Indices, floats

FLOOR = 0.03
_BINS = 40
_LOWEST, _HIGHEST = np.log(FLOOR), np.log(2.0)
_BIN = (_HIGHEST - _LOWEST) / _BINS
_DRAWS = 12_000
_SMOOTHING = 0.08
_SKIN = floats([0.33, 0.5, 1.0])


def tones(colours: Floats) -> Floats:
    return floats(np.log(np.maximum(colours, 0) + FLOOR))


def bins(colours: Floats) -> Indices:
    """Where colours, given as three rows, stand in the tables below."""
    steps = (tones(colours) - np.float32(_LOWEST)) / np.float32(_BIN)
    blue, green, red = np.minimum(steps.astype(np.int32), _BINS - 1)
    return np.asarray((blue * _BINS + green) * _BINS + red, np.intp)


def paint_table(paints: Sequence[Floats]) -> Floats:
    """A paint as it may turn up: in shade or in the lamp's sheen, and through another white balance."""
    shade, gamma, tint, sheen, bleed = _variations()
    colours = floats(paints).T[:, np.arange(_DRAWS) % len(paints)]
    colours = np.maximum(colours, 0) ** gamma * shade
    return _table(colours * tint + sheen + bleed * colours.max(axis=0))


@cache
def anything_table() -> Floats:
    """Card, dice and whatever else lands on a board: any colour, but most often a grey or a skin tone."""
    return floats(0.45 * _table(_greys()) + skin_table() + 0.04)


@cache
def skin_table() -> Floats:
    """The part of `anything_table` that is skin, pale or dark."""
    return floats(
        0.35 * _table(_greys() * _SKIN[:, None] ** np.random.default_rng(1).uniform(0.6, 1.4, _DRAWS))
    )


def _greys() -> Floats:
    random = np.random.default_rng(0)
    return np.exp(random.uniform(np.log(0.03), np.log(1.5), _DRAWS) + random.normal(0, 0.17, (3, _DRAWS)))


@cache
def _variations() -> tuple[Floats, ...]:
    random = np.random.default_rng(0)
    shaded = random.random(_DRAWS) < 0.45
    shade = np.exp(np.where(shaded, random.uniform(-1.7, 1.0, _DRAWS), random.normal(0, 0.35, _DRAWS)))
    tint = np.exp(random.normal(0, 0.08, (3, _DRAWS)))
    sheen = random.exponential(np.where(random.random(_DRAWS) < 0.3, 0.04, 0.012)) - 0.007
    bleed = random.normal(0, 0.022, (3, _DRAWS)) + random.normal(0.01, 0.02, _DRAWS)
    return shade, np.exp(random.normal(0, 0.2, _DRAWS)), tint, sheen, bleed


def _table(colours: Floats) -> Floats:
    counts = floats(np.bincount(bins(colours), minlength=_BINS**3)).reshape(_BINS, _BINS, _BINS)
    steps = np.arange(_BINS) * _BIN
    smooth = floats(np.exp(-0.5 * np.minimum(((steps[:, None] - steps) / _SMOOTHING) ** 2, 40)))
    smooth /= smooth.sum(axis=1, keepdims=True)
    for _ in range(3):
        counts = np.tensordot(counts, smooth, axes=(0, 0))
    return floats(counts.ravel() / (colours.shape[1] * _BIN**3))
