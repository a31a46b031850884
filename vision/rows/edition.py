"""What the taught faces say about the two lines: which cards belong in each, and their sizes."""

import math
from collections.abc import Collection, Sequence
from functools import cached_property
from statistics import median

import numpy as np

from vision.cards.face import Face, has_arrow
from vision.cards.keypoints import Landmarks
from vision.cards.lookalikes import Lookalikes
from vision.cards.matcher import Match
from vision.cards.sweep import Sweep
from vision.cards.templates import Templates

SAME_SHAPE = 0.17


class Suit:
    """The cards that may lie in one place. `aspect` is the width over the height of its `models`."""

    def __init__(self, templates: Templates, faces: Sequence[Face], models: Sequence[Face]) -> None:
        self.labels = frozenset(face.label for face in faces)
        self.aspect = median(face.aspect for face in models) if models else 1.0
        self.indices = [templates.faces.index(face) for face in faces]
        upright = [4 * index + self.was_taught_sideways(templates.faces[index]) for index in self.indices]
        self.sweep = Sweep(templates, np.array([view + half for view in upright for half in (0, 2)], np.intp))

    def __contains__(self, match: Match) -> bool:
        return match.face.label in self.labels

    def was_taught_sideways(self, face: Face) -> bool:
        return (
            abs(math.log(face.aspect * self.aspect)) < abs(math.log(face.aspect / self.aspect)) - SAME_SHAPE
        )


class Edition:
    """`programme_size` is a programme card's width and height in those of a row card."""

    def __init__(self, lookalikes: Lookalikes, row_labels: Collection[str], back: str) -> None:
        self.lookalikes = lookalikes
        self.templates = templates = lookalikes.templates
        row = [face for face in templates.faces if face.label in row_labels and face.label != back]
        programme = [face for face in templates.faces if face not in row]
        self.row = Suit(templates, row, [face for face in row if has_arrow(face.label)] or row)
        self.programme = Suit(templates, programme, programme)
        self.deck = Suit(templates, [face for face in programme if face.label == back], programme)
        scale, stretch = _relative_size(row, programme), math.sqrt(self.programme.aspect / self.row.aspect)
        self.programme_size = scale * stretch, scale / stretch

    def suit_of(self, view: int) -> Suit:
        return self.row if view // 4 in self.row.indices else self.programme

    @cached_property
    def landmarks(self) -> Landmarks:
        return Landmarks(self.templates, self.row.indices)


def _relative_size(row: list[Face], programme: list[Face]) -> float:
    """From cards shown in one picture if there are any, as the camera may have moved between lessons."""
    pairs = [(one, other) for one in programme for other in row]
    together = [(one, other) for one, other in pairs if one.lesson == other.lesson]
    ratios = [
        one.span / other.span * math.sqrt(other.aspect / one.aspect) for one, other in together or pairs
    ]
    return median(ratios) if ratios else 1.0
