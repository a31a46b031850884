"""What the taught faces say about the two lines: which cards belong in each, and their sizes."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import numpy as np

from vision.cards.face import Face, has_arrow
from vision.cards.faces import Faces
from vision.cards.keypoints import Landmarks
from vision.cards.matcher import Match
from vision.cards.templates import Templates
from vision.cards.sweep import Sweep

SAME_SHAPE = 0.17


@dataclass(frozen=True, eq=False)
class Suit:
    """The cards that may lie in one place. `aspect` is their width over their height, as they lie there."""

    labels: frozenset[str]
    aspect: float
    sweep: Sweep

    def __contains__(self, match: Match) -> bool:
        return match.face.label in self.labels


class Edition:
    def __init__(self, faces: Faces, row_labels: Collection[str], back: str) -> None:
        self.templates = faces.templates
        self.back = back
        row = [face for face in faces.each if face.label in row_labels and face.label != back]
        programme = [face for face in faces.each if face not in row]
        arrows = [face for face in row if has_arrow(face.label)]
        self.row = _suit(self.templates, row, arrows or row)
        self.programme = _suit(self.templates, programme, programme)
        self.deck = _suit(self.templates, [face for face in programme if face.label == back], programme)
        self._row_faces = [faces.each.index(face) for face in row]
        self._scale = _relative_size(row, programme)

    @cached_property
    def landmarks(self) -> Landmarks:
        return Landmarks(self.templates, self._row_faces)

    @property
    def programme_size(self) -> tuple[float, float]:
        """A programme card's width and height, in those of a row card."""
        stretch = math.sqrt(self.programme.aspect / self.row.aspect) if self.row and self.programme else 1.0
        return self._scale * stretch, self._scale / stretch


def _suit(templates: Templates, faces: list[Face], models: list[Face]) -> Suit | None:
    if not faces:
        return None
    aspect = median(face.aspect for face in models)
    views = []
    for face in faces:
        first = 4 * templates.faces.index(face)
        misfit = np.abs(templates.shapes[first : first + 4] - math.log(aspect))
        # A face is sought sideways only if it was taught so: when a square one lies so, it is found by its border.
        views += [first + 1, first + 3] if misfit[1] < misfit[0] - SAME_SHAPE else [first, first + 2]
    return Suit(frozenset(face.label for face in faces), aspect, Sweep(templates, np.array(views)))


def _relative_size(row: list[Face], programme: list[Face]) -> float:
    """Cards shown in one picture are compared if there are any, as the camera may have moved between lessons."""
    pairs = [(small, large) for small in programme for large in row]
    together = [pair for pair in pairs if pair[0].lesson == pair[1].lesson]
    ratios = [(a.span / b.span) * math.sqrt(b.aspect / a.aspect) for a, b in together or pairs]
    return median(ratios) if ratios else 1.0
