"""Colour spaces in which a change of light is simple.

In linear light, shade multiplies and glare adds. In log opponent colour, shade and white balance add.
"""

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, floats, uint8s

DARK_FLOOR = 28
"""Levels of 255 added before the logarithm, so that the noise in near-black pixels is not contrast."""
LOG = floats(np.log(np.arange(256) + DARK_FLOOR))
OPPONENT = floats([[0.25, 0.45, 0.3], [0.0, -0.8, 0.8], [-0.7, 0.35, 0.35]])
"""From blue, green and red to lightness, red against green, and yellow against blue."""

_LEVELS = np.arange(256, dtype=np.float32) / 255
SRGB_TO_LINEAR = floats(np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4))
_THIRDS = np.full((1, 3), 1 / 3)


def grey(picture: Bytes) -> Bytes:
    """A picture's luma, as (height, width). A grey picture is returned as it is."""
    return picture if picture.ndim == 2 else uint8s(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))


def linear(picture: Bytes) -> Floats:
    """Undo the sRGB gamma. White is 1."""
    return floats(cv2.LUT(picture, SRGB_TO_LINEAR))


def brightness(image: Floats) -> Floats:
    """The mean of the three channels, as (height, width)."""
    return floats(cv2.transform(image, _THIRDS))


def log_colour(picture: Bytes) -> Floats:
    """Log opponent colour, as (height, width, 3)."""
    return floats(cv2.transform(cv2.LUT(picture, LOG), OPPONENT))


def log_planes(picture: Bytes) -> Floats:
    """Log opponent colour, as (3, height, width)."""
    planes = OPPONENT @ floats(cv2.LUT(picture, LOG)).reshape(-1, 3).T
    return planes.reshape(3, *picture.shape[:2])


def shade_of(colour: Floats) -> Floats:
    """How shade moves a BGR colour (0 to 255) in log opponent colour, for each unit of lightness.

    Because of `DARK_FLOOR`, a strong colour grows paler as well as darker.
    """
    change = OPPONENT @ ((colour + 1) / (colour + DARK_FLOOR))
    return floats(change / change[0])
