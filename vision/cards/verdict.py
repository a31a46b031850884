"""When a card is what it seems, and why not if it is not."""

import numpy as np

from vision.cards.comparison import CLIPPED
from vision.cards.templates import Fit
from vision.pictures import Picture
from vision.readings import Cause

LEAST_LIKENESS = 0.5
MOST_BLOT = 4.0
MOST_MISSING = 0.55
MOST_HUE = 0.45
MOST_TINT = 0.4
# A card this like its face, with a fault in one place, is that card with something on it.
RECOGNISABLE = 0.68
WASHED_OUT = 0.6
OUT_OF_FOCUS = -1.0
DARKEST = 28
MOST_CLIPPED = 0.3


def fault_of(fit: Fit) -> Cause | None:
    """Why a card cannot be the face that it is most like, however unlike the others it is."""
    seen = fit.comparison
    marked = seen.blot > MOST_BLOT or seen.missing > MOST_MISSING or seen.tint > MOST_TINT
    if not marked and fit.likeness > LEAST_LIKENESS and seen.hue < MOST_HUE:
        return None
    if cause := poor_view_of(seen.patch):
        return cause
    if fit.likeness > RECOGNISABLE and seen.contrast < WASHED_OUT:
        return Cause.GLARE
    if seen.sharpness < OUT_OF_FOCUS:
        return Cause.BLURRED
    return Cause.HIDDEN if marked and fit.likeness > RECOGNISABLE else Cause.UNTAUGHT


def poor_view_of(patch: Picture) -> Cause | None:
    """Whether the light alone would explain that nothing can be made out."""
    if np.percentile(patch.max(axis=2), 95) < DARKEST:
        return Cause.DARK
    return Cause.GLARE if (patch.min(axis=2) >= CLIPPED).mean() > MOST_CLIPPED else None
