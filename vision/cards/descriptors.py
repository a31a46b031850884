"""Describe a card by its normalised colour gradients, which neither the light nor the table changes.

Each gradient is divided by its own length, so a faint edge counts nearly as much as a bold one. The dot
product of two descriptors is their normalised cross-correlation (ncc).
"""

import math
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.cards.closeup import CORE, energy, quantile
from vision.cards.geometry import Pose
from vision.cards.params import DESCRIPTOR, PHOTOMETRY
from vision.cards.pyramid import Pyramid
from vision.imaging.arrays import Floats, floats
from vision.imaging.colour import log_planes
from vision.imaging.filters import blurred
from vision.pictures import Picture

PLANES = 7
"""Three colours' gradients along one diagonal, three along the other, and the edge's strength."""
MARGIN = 2
"""Pixels of table around a card that its descriptor needs."""
_SOBEL_GAIN = 8
_FAINT = (_SOBEL_GAIN * DESCRIPTOR.faint_edge) ** 2 / 2  # The diagonal gradients have half of its energy.


def gradient_field(patch: Picture, side: int = 0) -> Floats:
    """The normalised gradients of a patch, as (PLANES, height - 2, width - 2).

    At the fine `side`, noise is measured in the flattest parts, and gradients near that level are damped.
    """
    field = np.zeros((PLANES, *patch.shape[:2]), np.float32)
    gradients, strength = field[:-1], field[-1]
    _diagonal_gradients(log_planes(patch), gradients)
    squares, floor = energy(gradients), _FAINT
    if side == DESCRIPTOR.fine:
        floor += DESCRIPTOR.noise_edge * float(
            quantile(squares[CORE].ravel(), PHOTOMETRY.quiet_share * 2 / 3)
        )
    whole = squares + floor
    gradients /= np.sqrt(whole)
    np.subtract(squares / (whole + floor), DESCRIPTOR.usual_strength, out=strength)
    return field[:, 1:-1, 1:-1]


def _diagonal_gradients(planes: Floats, out: Floats) -> None:
    """Roberts' cross of a 2x2 box filter, which is Sobel's operator turned by 45°.

    On small patches these four sums are much quicker than a filter. The planes are taken as one long row,
    so the rim of the result is meaningless.
    """
    pixels, down = planes.ravel(), planes.shape[-1]
    pairs = pixels[:-1] + pixels[1:]
    boxes = pairs[:-down] + pairs[down:]
    falling, rising = out.reshape(2, -1)[:, down + 1 : -down - 1]
    np.subtract(boxes[down + 1 :], boxes[: -down - 1], out=falling)
    np.subtract(boxes[1:-down], boxes[down:-1], out=rising)


def plane_weights(depth: Floats, side: int) -> Floats:
    """How much each plane counts at pixels that lie `depth` inside a card of `side` pixels.

    The table may be of any colour, so at the card's border only the strength of the edge counts.
    """
    colour = np.clip((depth - 1 / 4) / max(1.0, DESCRIPTOR.rim * side), 0, 1)
    strength = np.clip((depth + 1) * 3 / 2, 0, 1)
    return floats([colour] * (PLANES - 1) + [strength])


@cache
def square_weights(side: int) -> Floats:
    """The weights of a card stretched to a square, with one pixel of table all round."""
    steps = np.arange(side + 2)
    depth = np.minimum(steps, steps[::-1]) - 0.5
    return plane_weights(np.minimum.outer(depth, depth), side)


def gradient_descriptor(pyramid: Pyramid, pose: Pose, side: int) -> Floats:
    """The weighted gradients of a card resampled to `side` pixels, as a unit vector."""
    return descriptor_of(pyramid.square(pose, side, MARGIN))


def descriptor_of(patch: Picture) -> Floats:
    """The same, of a square that has been cut with its `MARGIN`."""
    side = len(patch) - 2 * MARGIN
    vector = (gradient_field(patch, side) * square_weights(side)).ravel()
    vector *= 1 / (math.sqrt(vector.dot(vector)) + 1e-6)
    return vector


def shifted_descriptors(pyramid: Pyramid, pose: Pose, side: int, reach: int) -> Floats:
    """The descriptor at every shift of up to `reach` pixels, row by row."""
    field, weights = gradient_field(pyramid.square(pose, side, MARGIN + reach)), square_weights(side)
    return unit_rows((sliding_window_view(field, weights.shape) * weights).reshape(-1, weights.size))


def lightness_descriptor(pyramid: Pyramid, pose: Pose) -> Floats:
    """A card's shapes, whatever their colour: a difference of Gaussians, as a unit vector."""
    lightness = log_planes(pyramid.square(pose, DESCRIPTOR.fine, -2))[0]
    fine, broad = (blurred(lightness, sigma) for sigma in DESCRIPTOR.shape_blurs)
    return unit_rows((fine - broad).reshape(1, -1)).ravel()


def mean_chroma(pyramid: Pyramid, pose: Pose) -> Floats:
    """A card's mean red against green and yellow against blue, in log colour."""
    return floats(log_planes(pyramid.square(pose, DESCRIPTOR.rough, -2))[1:].reshape(2, -1).mean(axis=1))


def unit_rows(vectors: Floats) -> Floats:
    return floats(vectors / (np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None] + 1e-6))
