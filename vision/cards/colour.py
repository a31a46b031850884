"""Colour as lightness and two opponent hues, on a log scale, where a change of light is a plain sum."""

import cv2
import numpy as np

from vision.cards.geometry import Floats
from vision.pictures import Picture

# Keeps the noise in near-black pixels from counting as contrast.
DARK_FLOOR = 28
LOG = np.log(np.arange(256) + DARK_FLOOR).astype(np.float32)
OPPONENT = np.array([[0.25, 0.45, 0.3], [0.0, -0.8, 0.8], [-0.7, 0.35, 0.35]], np.float32)


def log_colour(picture: Picture) -> Floats:
    """Lightness, red against green, and yellow against blue, as a picture."""
    return np.asarray(cv2.transform(cv2.LUT(picture, LOG), OPPONENT), np.float32)


def log_planes(picture: Picture) -> Floats:
    """The same, with the channel first."""
    planes = OPPONENT @ np.asarray(cv2.LUT(picture, LOG), np.float32).reshape(-1, 3).T
    return planes.reshape(3, *picture.shape[:2])


def shade_of(colour: Floats) -> Floats:
    """How a shadow moves an ink, for each step of lightness: the floor makes a strong colour paler too."""
    change = OPPONENT @ ((colour + 1) / (colour + DARK_FLOOR))
    return np.asarray(change / change[0], np.float32)
