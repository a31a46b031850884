"""Lazily built matching data for each taught face: aligners, a photometric model and descriptors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vision.cards.alignment import Aligner
from vision.cards.closeup import close_up, visible_part
from vision.cards.descriptors import gradient_descriptor, lightness_descriptor, square_weights
from vision.cards.face import Face
from vision.cards.geometry import Pose, Quad, turned
from vision.cards.params import DESCRIPTOR, LOOKALIKE
from vision.cards.photometry import FaceComparison, PhotometricModel
from vision.cards.pyramid import Pyramid
from vision.imaging.arrays import Floats, Indices, floats


class TemplateId(NamedTuple):
    """A face, by its index, whose top lies so many quarter turns clockwise of some pose's."""

    face: int
    quarter_turns: int = 0

    def seen_from(self, other: "TemplateId") -> "TemplateId":
        """The same, counting from the other's top."""
        return TemplateId(self.face, (self.quarter_turns - other.quarter_turns) % 4)


@dataclass(frozen=True, eq=False)
class Candidate:
    """A guess that a card like this face lies about here. The pose's top is the face's."""

    ncc: float
    pose: Pose
    face: int
    under: tuple[Quad, ...] = ()
    """Other cards that may lie on a part of it."""
    ruled_out: frozenset[int] = frozenset()
    """Faces that it is known not to have."""


@dataclass(frozen=True, eq=False)
class Fit:
    """A card lined up with one face and compared with it. The pose's top is the face's."""

    pose: Pose
    ncc: float
    comparison: FaceComparison


class Template:
    """One face's aligners, at two resolutions, and its photometric model."""

    def __init__(self, face: Face) -> None:
        self._face = face

    @cached_property
    def rough(self) -> Aligner:
        return Aligner(self._face.pyramid, self._face.pose, DESCRIPTOR.rough)

    @cached_property
    def fine(self) -> Aligner:
        return Aligner(self._face.pyramid, self._face.pose, DESCRIPTOR.fine)

    @cached_property
    def model(self) -> PhotometricModel:
        return PhotometricModel(close_up(self._face.pyramid, self._face.pose))

    def fit(self, pyramid: Pyramid, pose: Pose, rough_ncc: float, under: Sequence[Quad] = ()) -> Fit:
        """Finish a rough alignment. Noise spoils the fine ncc before it hides the card, so both count."""
        pose, ncc, _ = self.fine.align(pyramid, pose)
        visible = visible_part(pose, under) if under else None
        return Fit(pose, (ncc + rough_ncc) / 2, FaceComparison(self.model, close_up(pyramid, pose), visible))


class Templates:
    """The tables have a row for each of `ids`: every face at every quarter turn."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = tuple(faces)
        self.ids = [TemplateId(face, turns) for face in range(len(faces)) for turns in range(4)]
        self._aspects = np.array([math.log(faces[face].aspect) * (-1) ** turns for face, turns in self.ids])
        self._each = [Template(face) for face in faces]
        self._descriptors: dict[int, Floats] = {}

    def __getitem__(self, face: int) -> Template:
        return self._each[face]

    def row_of(self, template: TemplateId) -> int:
        return 4 * template.face + template.quarter_turns

    def label(self, template: TemplateId) -> str:
        return self.faces[template.face].meaning(template.quarter_turns)

    def shaped_like(self, aspect: float, slack: float = LOOKALIKE.slant) -> Indices:
        """The rows of the templates that have about this width over height."""
        return np.flatnonzero(np.abs(self._aspects - math.log(aspect)) < slack)

    def descriptors(self, side: int = DESCRIPTOR.rough) -> Floats:
        if side not in self._descriptors:
            each = [gradient_descriptor(*self.as_taught(template), side) for template in self.ids]
            self._descriptors[side] = floats(each).reshape(len(each), square_weights(side).size)
        return self._descriptors[side]

    @cached_property
    def lightness(self) -> Floats:
        return floats([lightness_descriptor(*self.as_taught(template)) for template in self.ids])

    def as_taught(self, template: TemplateId) -> tuple[Pyramid, Pose]:
        """The face's own picture, and the pose from which it looks like the template."""
        face = self.faces[template.face]
        return face.pyramid, turned(face.pose, -template.quarter_turns)
