"""The tuned parameters for finding, aligning and comparing drawn cards."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class DrawnCardParams:
    long_side: int = 280
    """Pixels. A larger card is compared at this size."""
    least_inliers: int = 6
    """Keypoint matches that must agree on a pose."""
    shortlist: int = 6
    """How many of the known cards are aligned exactly and compared."""
    same_layout_above: float = 0.5
    """The correlation at which a known card's pose is believed."""
    letter: float = 0.03
    """The window over which a difference is averaged, as a share of the long side: about one letter."""
    margin: float = 0.06
    """The rim that is not compared, as a share of the short side."""
    same_below: float = 0.3
    """The largest local difference, as a share of the print's contrast, at which it is the same card."""
    new_above: float = 0.45
    """The same measure, above which it is another card. In between is a doubt."""
    lead: float = 1.3
    """The runner-up must differ this many times more than the best."""
    least_fill: float = 0.93
    """The share of its quadrilateral that a contour's hull must fill."""
    least_edge: float = 0.7
    """The share of each side that must lie on an edge."""
    most_aspect: float = 1.9
    """A card's long side over its short one. Banknotes are longer."""


DRAWN_CARDS = DrawnCardParams()
