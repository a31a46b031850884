"""Looks for the cause of a doubt in the view itself, since that is what the owner can mend."""

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, floats, uint8s
from vision.pawns import params
from vision.pawns.params import PITCH
from vision.pawns.score_maps import ScoreMaps
from vision.pawns.texture import texture_of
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
    if cause := _spoilt_print(_patch(maps.grey, at, 2 * PITCH), _patch(maps.reference.grey, at, PITCH)):
        return cause
    return (
        Cause.BLURRED
        if maps.conditions.blur > params.MAX_BLUR_TO_TEACH and otherwise is Cause.CLOSE_CALL
        else otherwise
    )


def _spoilt_print(seen: Bytes, printed: Bytes) -> Cause | None:
    """If a space's print is there after all, by template matching: whether it is displaced or washed out.

    `seen` reaches half a space further on each side than `printed`.
    """
    template = texture_of(printed)
    if template.std() < params.SOME_PRINT:
        return None
    _, ncc, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(texture_of(seen), template, cv2.TM_CCOEFF_NORMED))
    if np.hypot(x - PITCH / 2, y - PITCH / 2) > params.DISPLACED:
        return Cause.NOT_FLAT if ncc > params.PRINT_DISPLACED else None
    there = floats(seen[y : y + PITCH, x : x + PITCH])
    contrast = there.std() / there.mean() / (printed.std() / printed.mean())
    return Cause.GLARE if ncc > params.PRINT_SEEN and contrast < params.WASHED_OUT else None


def _patch(picture: Bytes, at: Floats, side: int) -> Bytes:
    return uint8s(cv2.getRectSubPix(picture, (side, side), (np.rint(at) - 0.5).tolist()))
