"""When a card is what it seems, and why not if it is not."""

import math
from dataclasses import dataclass

import numpy as np

from vision.cards.closeup import CLIPPED
from vision.cards.comparison import Difference
from vision.cards.templates import Fit
from vision.pictures import Picture
from vision.readings import Cause


@dataclass(frozen=True)
class Limits:
    blot: float
    stain: float
    missing: float
    hue: float
    unlike: float


# Every face in a row is expected to be taught, and the fine shapes of a plain route drown in noise.
USUAL = Limits(blot=5.5, stain=3.4, missing=0.5, hue=0.7, unlike=math.inf)
STRICT = Limits(blot=2.6, stain=2.6, missing=0.36, hue=0.45, unlike=0.55)
LEAST_LIKENESS = 0.48
MOST_TINT = 0.4
PLAIN_LIKENESS, PLAIN_BLOT = 0.76, 2.3
# Where a lookalike has its icon, far less is needed to hide the answer.
MOST_SMUDGE, RIM_WORTH = 0.085, 0.05
# Shadow and glare fade a faint print, so a recognisable card with no stain may lack more of it.
MOSTLY_MISSING, FAINT_STAIN = 0.8, 1.8
# A thin shadow, or the corner of one, stains a card whose print is all there by this much more.
SHADED_STAIN, WHOLE_PRINT = 1.3, 0.3
# A card this like its face, with a fault in one place, is that card with something on it.
RECOGNISABLE = 0.68
WASHED_OUT = 0.6
OUT_OF_FOCUS = -1.0
DARKEST = 28
MOST_CLIPPED = 0.3


def fault_of(fit: Fit, *, strict: bool) -> Cause | None:
    """Why a card cannot be the face that it is most like, however unlike the others it is."""
    seen, most = fit.comparison, STRICT if strict else USUAL
    only_faded = not strict and fit.likeness > RECOGNISABLE and seen.stain < FAINT_STAIN
    missing = seen.missing > (MOSTLY_MISSING if only_faded else most.missing)
    forgiven = SHADED_STAIN if not strict and seen.missing < WHOLE_PRINT and seen.is_shaded else 1
    marked = missing or seen.blot > most.blot or seen.stain > forgiven * most.stain or seen.tint > MOST_TINT
    if not marked and fit.likeness > LEAST_LIKENESS and seen.hue < most.hue and seen.unlike < most.unlike:
        return None
    if cause := poor_view_of(seen.patch):
        return cause
    if fit.likeness > RECOGNISABLE and seen.contrast < WASHED_OUT:
        return Cause.GLARE
    if seen.sharpness < OUT_OF_FOCUS:
        return Cause.BLURRED
    return Cause.HIDDEN if marked and fit.likeness > RECOGNISABLE else Cause.UNTAUGHT


def hides_icon(fit: Fit, difference: Difference) -> bool:
    seen = fit.comparison
    return difference.smudge(seen) + RIM_WORTH * max(difference.rim(seen) - 1, 0) > MOST_SMUDGE


def is_plain(fit: Fit) -> bool:
    """Whether a fit is so good that only a lookalike could be better."""
    return fit.likeness > PLAIN_LIKENESS and fit.comparison.blot < PLAIN_BLOT


def poor_view_of(patch: Picture) -> Cause | None:
    """Whether the light alone would explain that nothing can be made out."""
    if np.percentile(patch.max(axis=2), 95) < DARKEST:
        return Cause.DARK
    return Cause.GLARE if (patch.min(axis=2) >= CLIPPED).mean() > MOST_CLIPPED else None
