"""First guesses at where a card lies, the cheapest first. One recognised card leads to all the others."""

from collections.abc import Iterator

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.cards.colour import log_colour
from vision.cards.contours import level_masks, quads_in
from vision.cards.geometry import Pose, area_of, pose_of
from vision.cards.scene import Scene

WORKING_SIDE = 1000
LEVELS = ((0.7, 0.5, 0.85, 0.3), (0.25, 0.75, 0.5), (0.25, 0.75, 0.5))
# A row of at least this many cards must fit in the picture.
FEWEST_ACROSS = 5
MOST_A_MASK = 25


def outlined(scene: Scene) -> Iterator[list[Pose]]:
    """Batches of four-sided shapes."""
    halvings = scene.halvings_to(WORKING_SIDE)
    small = scene.halved(halvings)
    largest = (max(small.shape) / FEWEST_ACROSS) ** 2
    for mask in _masks(small):
        quads = sorted(
            (quad for quad in quads_in(mask) if area_of(quad) < largest), key=area_of, reverse=True
        )
        yield [pose_of(quad * 2**halvings) for quad in quads[:MOST_A_MASK]]


def _masks(small: MatLike) -> Iterator[MatLike]:
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    yield from level_masks(grey, LEVELS[0][:1])
    yield cv2.dilate(cv2.Canny(grey, 40, 100), np.ones((2, 2), np.uint8))
    yield from level_masks(grey, LEVELS[0][1:])
    for plane, levels in zip(cv2.split(log_colour(small))[1:], LEVELS[1:], strict=True):
        yield from level_masks(plane, levels)
