"""When a card is what it seems, and why not if it is not."""

from vision.cards.templates import Fit
from vision.readings import Cause


def fault_of(fit: Fit) -> Cause | None:
    comparison = fit.comparison
    if fit.likeness < 0.5 or comparison.blot > 4 or comparison.missing > 0.55:
        return Cause.HIDDEN
    if comparison.hue > 0.45:
        return Cause.UNTAUGHT
    return None


def look_the_same(fit: Fit) -> bool:
    return fit.likeness > 0.85 and fit.comparison.blot < 0.8 and fit.comparison.hue < 0.15
