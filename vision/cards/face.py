"""One taught card: its label, and its picture cut upright from a lesson."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.cards.geometry import Pose, Quad, pose_of, size_of
from vision.cards.params import LESSON
from vision.cards.pyramid import Pyramid
from vision.pictures import Picture

OTHER_WAY = {">": "<", "<": ">"}


@dataclass(frozen=True, eq=False)
class Face:
    """A card cut upright from a lesson, with `margin` pixels of table all round.

    `span` is its width as a share of that picture's diagonal, and `lesson` numbers the picture.
    """

    label: str
    crop: Picture
    margin: int
    span: float
    lesson: int

    @classmethod
    def cut(cls, label: str, pyramid: Pyramid, corners: Quad, lesson: int = 0) -> "Face":
        pose = pose_of(corners)
        width, height = size_of(pose)
        scale = min(1.0, LESSON.longest_side / max(width, height))
        card = max(1, round(width * scale)), max(1, round(height * scale))
        margin = round(LESSON.margin * max(card))
        crop = pyramid.cut(pose, card, (card[0] + 2 * margin, card[1] + 2 * margin))
        return cls(label, crop, margin, width / float(np.hypot(pyramid.width, pyramid.height)), lesson)

    @property
    def picture(self) -> Picture:
        rows, columns = self.crop.shape[:2]
        return self.crop[self.margin : rows - self.margin, self.margin : columns - self.margin].copy()

    def meaning(self, turns: int) -> str:
        """The label when it lies so many quarter turns round: upside down, an arrow points the other way."""
        if turns % 4 == 2 and has_arrow(self.label):
            return self.label[:-1] + OTHER_WAY[self.label[-1]]
        return self.label

    @cached_property
    def pyramid(self) -> Pyramid:
        return Pyramid(self.crop)

    @cached_property
    def pose(self) -> Pose:
        """Where the card lies in its crop."""
        rows, columns = self.crop.shape[:2]
        width, height = columns - 2 * self.margin, rows - 2 * self.margin
        return np.array([[width, 0, (columns - 1) / 2], [0, height, (rows - 1) / 2], [0, 0, 1]])

    @cached_property
    def aspect(self) -> float:
        return float(self.pose[0, 0] / self.pose[1, 1])


def has_arrow(label: str) -> bool:
    return label[-1:] in OTHER_WAY
