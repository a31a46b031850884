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
    sure_above: float = 0.9
    """The probability of one value at which the die is given that value."""
    apart: float = 0.8
    """In sides. Faces nearer than this to each other belong to one die."""


DICE = DiceParams()
