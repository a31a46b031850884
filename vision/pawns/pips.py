"""Tells a die by its pips, since it may have a pawn's colour and size.

A pip is a spot that is lighter, or darker, than the whole of a small ring around it (a top-hat filter
with a ring). Highlights on a pawn are such spots too, so the fewer there are, the more even the face
around them must be.
"""

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, floats
from vision.imaging.colour import LOG
from vision.imaging.filters import square
from vision.pawns import params

_REACH = 17
_FROM_CENTRE = np.hypot(*np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1])
_TIGHT, _AROUND, _FACE = (
    ((inner < _FROM_CENTRE) & (outer > _FROM_CENTRE)).astype(np.uint8)[
        _REACH - 6 : _REACH + 7, _REACH - 6 : _REACH + 7
    ]
    for inner, outer in params.PIP_RINGS
)


def is_die(grey: Bytes, at: Floats) -> bool:
    """Whether a rectified grey picture shows a die at this point."""
    levels = floats(cv2.LUT(cv2.getRectSubPix(grey, _FROM_CENTRE.shape, np.rint(at).tolist()), LOG))
    return _has_light_pips(levels) or _has_light_pips(-levels / params.DARK_PIP_FACTOR)


def _has_light_pips(levels: Floats) -> bool:
    tight, around = (floats(cv2.dilate(levels, ring)) for ring in (_TIGHT, _AROUND))
    contrast = (levels - np.minimum(tight, around)) * (_FROM_CENTRE < params.PIPS_WITHIN)
    if contrast.max() <= params.PIP_CONTRAST:
        return False
    pips = (contrast > params.PIP_CONTRAST) & (contrast >= cv2.dilate(contrast, square(5)))
    if np.count_nonzero(pips) >= 3:
        return True
    clean = levels - around - (around - cv2.erode(levels, _AROUND))
    if np.count_nonzero(pips & (cv2.dilate(clean, square(3)) > params.CLEAN_PIP_CONTRAST)) == 2:
        return True
    face = floats(cv2.dilate(levels, _FACE))
    alone = levels - face - 2 * (face - cv2.erode(levels, _FACE))
    return bool(alone[_FROM_CENTRE < params.PIPS_WITHIN].max() > params.LONE_PIP_CONTRAST)
