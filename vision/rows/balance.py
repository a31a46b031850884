"""White-balance a picture by the cards that are already named in it (von Kries: a gain for each channel).

The matcher takes a cast for an offset in log colour. That fails near black, where a warm light makes the
print yellower but not the ground, so that a black card looks like a blue one.
"""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.cards.geometry import Pose
from vision.cards.params import DESCRIPTOR
from vision.cards.pyramid import Pyramid
from vision.imaging.arrays import Floats, floats, uint8s
from vision.pictures import Picture
from vision.rows.edition import Edition, FoundCard


class BalancedPyramid(Pyramid):
    """The same picture as `plain`, but the patches that are cut from it have the lesson's white balance."""

    def __init__(self, pyramid: Pyramid, edition: Edition, cards: Sequence[FoundCard]) -> None:
        super().__init__(pyramid.picture)
        self._levels, self.plain, self._faces = pyramid._levels, pyramid, edition.templates.faces
        self._matches = [card.match for card in cards if card.is_recognised]

    def cut(self, pose: Pose, card: tuple[float, float], size: tuple[int, int]) -> Picture:
        return uint8s(cv2.transform(super().cut(pose, card, size), self._gains))

    @cached_property
    def _gains(self) -> Floats:
        """A diagonal matrix: the median over the cards of their taught colour over their seen one."""
        ratios = [
            _mean_colour(face.pyramid, face.pose) / _mean_colour(self.plain, match.pose)
            for match in self._matches
            for face in [self._faces[match.face]]
        ]
        gains = np.median([ratio / ratio.mean() for ratio in ratios] or [np.ones(3)], axis=0)
        return floats(np.diag(gains))


def _mean_colour(pyramid: Pyramid, pose: Pose) -> Floats:
    return floats(cv2.mean(pyramid.square(pose, DESCRIPTOR.coarse, -1))[:3]) + 1
