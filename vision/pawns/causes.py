"""Explain why a pawn is unsure, so that the owner can mend it: framing, fading, dark, glare, a fold or blur.

Each is a threshold on the score maps around the doubtful point, tried in that order. Points are in pixels of
the reference board, which has `PITCH` of them to a space. The maps are at half that size.
"""

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, uint8s
from vision.pawns import params
from vision.pawns.params import PITCH
from vision.pawns.score_maps import ScoreMaps
from vision.pawns.texture import texture_of
from vision.pawns.window import value_at
from vision.readings import Cause


def cause_in_view(maps: ScoreMaps, at: Floats, otherwise: Cause) -> Cause:
    """What is wrong with the view of the space around a point of the reference, or else `otherwise`."""
    left, top = np.maximum((at - PITCH / 2) / 2, 0).astype(int)
    around = np.s_[top : top + PITCH // 2, left : left + PITCH // 2]
    if not maps.in_frame[around].all():
        return Cause.OUT_OF_FRAME
    if maps.conditions.saturation < params.FADED:
        return Cause.FADED
    if maps.gain[around].mean() < params.DARK_PLACE:
        return Cause.DARK
    if maps.glare[around].mean() > params.STRONG_GLARE or maps.clipped[around].mean() > params.MOSTLY_CLIPPED:
        return Cause.GLARE
    if is_washed_out(maps, at, PITCH, params.PRINT_SEEN):
        return Cause.GLARE
    if _is_displaced(maps, at):
        return Cause.NOT_FLAT
    is_soft = maps.conditions.blur > params.MAX_BLUR_TO_TEACH
    return Cause.BLURRED if is_soft and otherwise is Cause.CLOSE_CALL else otherwise


def is_washed_out(maps: ScoreMaps, at: Floats, side: int, least_ncc: float) -> bool:
    """Whether a square shows its print, but at a fraction of the contrast. That is glare, and no pawn."""
    if value_at(maps.ncc, at) < least_ncc:
        return False
    seen, printed = (_patch(picture, at, side) for picture in (maps.grey, maps.reference.grey))
    seen_contrast, contrast = (each.std() / (each.mean() + 1) for each in (seen, printed))
    return bool(contrast > params.CLEAR_PRINT and seen_contrast < params.WASHED_OUT * contrast)


def _is_displaced(maps: ScoreMaps, at: Floats) -> bool:
    """Whether template matching finds a space's print a little way from where the warp puts it."""
    template = texture_of(_patch(maps.reference.grey, at, PITCH))
    if template.std() < params.SOME_PRINT:
        return False
    around = texture_of(_patch(maps.grey, at, 2 * PITCH))
    _, ncc, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(around, template, cv2.TM_CCOEFF_NORMED))
    return bool(ncc > params.PRINT_DISPLACED and np.hypot(x - PITCH / 2, y - PITCH / 2) > params.DISPLACED)


def _patch(picture: Bytes, at: Floats, side: int) -> Bytes:
    return uint8s(cv2.getRectSubPix(picture, (side, side), (np.rint(at) - 0.5).tolist()))
