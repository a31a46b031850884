"""What is derived from the taught faces, each part when it is first needed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from vision.cards.closeup import close_up, glance
from vision.cards.comparison import Comparison, Print
from vision.cards.face import Face
from vision.cards.geometry import Floats, Pose, size_of, turned
from vision.cards.scene import Scene
from vision.cards.sketch import Aligner, sketch, weights

ROUGH, FINE = 18, 40
ROUGH_STEPS, FINE_STEPS = 5, 4
# How far a card's shape may be from its face's, in log aspect, when it is seen at a slant.
SLANT = 0.33
SAME_SHAPE = 0.2

Views = NDArray[np.intp]
"""A view is a face lying some quarter turns clockwise, numbered `4 * face + turns`."""


def turned_view(view: int, turns: int) -> int:
    return view - view % 4 + (view + turns) % 4


@dataclass(frozen=True, eq=False)
class Fit:
    """A card lined up with one view and compared with it."""

    view: int
    pose: Pose
    sketch: Floats
    likeness: float
    comparison: Comparison


class Template:
    def __init__(self, face: Face) -> None:
        self._face = face

    @cached_property
    def rough(self) -> Aligner:
        return Aligner(self._face.scene, self._face.pose, ROUGH)

    @cached_property
    def fine(self) -> Aligner:
        return Aligner(self._face.scene, self._face.pose, FINE)

    @cached_property
    def print(self) -> Print:
        return Print(close_up(self._face.scene, self._face.pose))


class Templates:
    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = tuple(faces)
        self.shapes = np.array([math.log(face.aspect) * sign for face in faces for sign in (1, -1, 1, -1)])
        self._each = [Template(face) for face in faces]
        self._sketches: dict[int, Floats] = {}

    def meaning(self, view: int) -> str:
        return self.faces[view // 4].meaning(view % 4)

    def shaped_like(self, pose: Pose, view: int | None = None) -> Views:
        """The views that could fill a pose, and those of the shape of one that was sighted there."""
        width, height = size_of(pose)
        alike = np.abs(self.shapes - math.log(width / height)) < SLANT
        if view is not None:
            alike |= np.abs(self.shapes - self.shapes[view]) < SAME_SHAPE
        return np.flatnonzero(alike)

    def sketches(self, side: int) -> Floats:
        """One row for each view."""
        if side not in self._sketches:
            sketches = [sketch(*self.lying(view), side) for view in range(len(self.shapes))]
            self._sketches[side] = np.array(sketches, np.float32).reshape(len(sketches), weights(side).size)
        return self._sketches[side]

    @cached_property
    def glances(self) -> Floats:
        return np.array([glance(*self.lying(view)) for view in range(len(self.shapes))])

    def rough_fit(self, scene: Scene, pose: Pose, view: int) -> tuple[Pose, float]:
        """The pose roughly lined up with a view, and how like it the card then is."""
        upright, likeness = self._each[view // 4].rough.align(scene, turned(pose, view), ROUGH_STEPS)
        return turned(upright, -view), likeness

    def fit(self, scene: Scene, pose: Pose, view: int) -> Fit:
        template = self._each[view // 4]
        upright, likeness = template.fine.align(scene, turned(pose, view), FINE_STEPS)
        pose = turned(upright, -view)
        # Noise spoils the fine sketch long before it hides the card.
        seen = sketch(scene, pose, ROUGH)
        rough = float(self.sketches(ROUGH)[view] @ seen)
        return Fit(view, pose, seen, (likeness + rough) / 2, template.print.compare(close_up(scene, upright)))

    def print(self, index: int) -> Print:
        return self._each[index].print

    def lying(self, view: int) -> tuple[Scene, Pose]:
        """A view as a card in its own lesson."""
        face = self.faces[view // 4]
        return face.scene, turned(face.pose, -view)
