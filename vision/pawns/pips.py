"""Tells a die by its pips, since it may have a pawn's colour and size."""

import math
from itertools import combinations

import cv2
import numpy as np

from vision.imaging.arrays import Floats, floats
from vision.pawns.background import ChangedPixels
from vision.pawns.reference import PITCH

_BLACK = 0.01
_CONTRAST = 0.33
_FURTHEST = 0.36 * PITCH
_OFF_CENTRE = 0.14 * PITCH
_LEAST_APART, _MOST_APART = 0.22 * PITCH, 0.53 * PITCH
_REACH = PITCH // 2
_FROM_CENTRE = np.hypot(*np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1])
_AROUND_PIP = (np.abs(_FROM_CENTRE - 3) < 0.3).astype(np.uint8)[
    _REACH - 3 : _REACH + 4, _REACH - 3 : _REACH + 4
]
_ONE_PIP = np.ones((5, 5), np.uint8)


def levels_of(changes: ChangedPixels) -> Floats:
    """The changed pixels' brightness, in logs, as an image that is 0 elsewhere."""
    levels = np.zeros(changes.shape, np.float32)
    levels[changes.y, changes.x] = np.log(np.maximum(changes.colours.mean(axis=0), 0) + _BLACK)
    return levels


def has_pips(levels: Floats, at: Floats) -> bool:
    """Whether two dots on an even ground face each other across a point. One alone may be a highlight."""
    face = floats(cv2.getRectSubPix(levels, _FROM_CENTRE.shape, np.rint(at).tolist()))
    lightest, darkest = floats(cv2.dilate(face, _AROUND_PIP)), floats(cv2.erode(face, _AROUND_PIP))
    unevenness = lightest - darkest
    return any(_has_pair(contrast - unevenness) for contrast in (face - lightest, darkest - face))


def _has_pair(contrast: Floats) -> bool:
    clear = (contrast > _CONTRAST) & (_FROM_CENTRE < _FURTHEST)
    if np.count_nonzero(clear) < 2:
        return False
    dots = np.argwhere(clear & (contrast >= cv2.dilate(contrast, _ONE_PIP))) - _REACH
    return any(
        math.hypot(*(one + other)) / 2 < _OFF_CENTRE and _LEAST_APART < math.dist(one, other) < _MOST_APART
        for one, other in combinations(dots, 2)
    )
