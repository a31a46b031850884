"""When a match is sure, and why not if it is not."""

from vision.cards.comparison import Comparison
from vision.readings import Cause

LEANING = 0.3


def cause_of(comparison: Comparison, likeness: float, leaning: float) -> Cause | None:
    if likeness < 0.5 or comparison.blot > 5 or comparison.missing > 0.82:
        return Cause.HIDDEN
    if comparison.hue > 0.38:
        return Cause.UNTAUGHT
    return Cause.CLOSE_CALL if leaning >= LEANING else None


def look_the_same(likeness: float, comparison: Comparison) -> bool:
    return likeness > 0.85 and comparison.blot < 0.8 and comparison.hue < 0.05
