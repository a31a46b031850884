"""How blurred a picture is, by the gradient ratio method (Zhuo and Sim, 2011).

A little more blur takes much off the slope of a sharp edge, and little off one that is soft already.
The slope of a step edge under a Gaussian blur is inversely proportional to its sigma.
"""

import math

import numpy as np

from vision.imaging.arrays import Floats
from vision.imaging.filters import blurred, gradient_magnitude

_LEAST_RATIO = 1.0005


def blur_from_ratio(ratio: float, fine: float, broad: float) -> float:
    """An edge's own sigma, if it is `ratio` times as steep after a `fine` blur as after a `broad` one.

    All three sigmas are in pixels.
    """
    squared = max(ratio, _LEAST_RATIO) ** 2
    return math.sqrt(max((broad**2 - squared * fine**2) / (squared - 1), 0))


def edge_slope(plane: Floats, sigma: float, percentile: float) -> float:
    """A percentile of a grey image's gradient, in levels a pixel, after a blur of `sigma` (0 for none)."""
    slopes = gradient_magnitude(blurred(plane, sigma) if sigma else plane)
    return float(np.percentile(slopes[::2, ::2], percentile))
