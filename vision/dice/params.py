"""The dice finder's tuned parameters: sizes in pixels, and thresholds on the network's probabilities."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class DiceParams:
    least_side: float = 15.0
    """Pixels. The pips of a smaller die run together."""
    most_pixels: int = 2_500_000
    """A larger picture is searched at this size."""
    pyramid_step: float = 1.5
    """The ratio of one level's scale to the next. The network knows sides over a ratio of nearly 2."""
    propose_above: float = 0.5
    """The probability of a die at which a window gets a closer look."""
    most_proposals: int = 120
    keep_above: float = 0.99
    """The probability of a die, after the closer look, at which it is reported."""
    faint_above: float = 0.6
    """The same, for a die that a game gives other reasons to expect."""
    sure_above: float = 0.9
    """The probability of one value, given that it is a die, at which it gets that value."""
    apart: float = 0.8
    """In sides. Faces nearer than this to each other belong to one die."""
    size_spread: float = 1.2
    """The ratio by which the measured sides of like dice may differ."""
    same_colour: float = 25.0
    """The distance in CIE Lab within which a die keeps its colour, wherever it lies."""
    search_reach: float = 1.2
    """In sides. How far round a changed place dice are searched for."""


DICE = DiceParams()
