"""What is derived from the taught faces, each part when it is first needed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from vision.cards.closeup import close_up, glance
from vision.cards.comparison import Comparison, Difference, Print
from vision.cards.face import Face
from vision.cards.geometry import TURNS, Floats, Pose, size_of, turned
from vision.cards.scene import Scene
from vision.cards.sketch import Aligner, sketch, weights

COARSE, ROUGH, FINE = 10, 18, 40
ROUGH_STEPS, FINE_STEPS = 5, 4
# How far a card's shape may be from its face's, in log aspect, when it is seen at a slant.
SLANT = 0.33
RIVAL_SHAPE = 0.2
RIVAL_LIKENESS = 0.66
RIVALS_A_MEASURE = 10
TWINS_TRIED, MOST_TWINS = 40, 4
# Only a card with no blot at all has its rivals sifted by their rough sketches, which cannot show an icon.
SPOTLESS, RULED_OUT, TWINS = 1.15, 0.09, 0.9
# Two copies of one card, in good light.
SAME_LIKENESS, SAME_BLOT, SAME_HUE = 0.82, 1.3, 0.28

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


def _is_copy(fit: Fit) -> bool:
    return fit.likeness > SAME_LIKENESS and fit.comparison.blot < SAME_BLOT and fit.comparison.hue < SAME_HUE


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
        self._rivals: dict[int, list[int]] = {}
        self._twins: dict[int, list[tuple[int, Pose]]] = {}
        self._differences: dict[tuple[int, int], Difference | None] = {}

    def meaning(self, view: int) -> str:
        return self.faces[view // 4].meaning(view % 4)

    def shaped_like(self, pose: Pose) -> Views:
        width, height = size_of(pose)
        return np.flatnonzero(np.abs(self.shapes - math.log(width / height)) < SLANT)

    def sketches(self, side: int) -> Floats:
        """One row for each view."""
        if side not in self._sketches:
            sketches = [sketch(*self._lying(view), side) for view in range(len(self.shapes))]
            self._sketches[side] = np.array(sketches, np.float32).reshape(len(sketches), weights(side).size)
        return self._sketches[side]

    @cached_property
    def glances(self) -> Floats:
        return np.array([glance(*self._lying(view)) for view in range(len(self.shapes))])

    def roughly_aligned(self, scene: Scene, pose: Pose, view: int) -> Pose:
        return turned(self._each[view // 4].rough.align(scene, turned(pose, view), ROUGH_STEPS)[0], -view)

    def fit(self, scene: Scene, pose: Pose, view: int) -> Fit:
        template = self._each[view // 4]
        upright, likeness = template.fine.align(scene, turned(pose, view), FINE_STEPS)
        pose = turned(upright, -view)
        # Noise spoils the fine sketch long before it hides the card.
        seen = sketch(scene, pose, ROUGH)
        rough = float(self.sketches(ROUGH)[view] @ seen)
        return Fit(view, pose, seen, (likeness + rough) / 2, template.print.compare(close_up(scene, upright)))

    def mistaken(self, view: int, index: int) -> Fit:
        """How a taught view fares when it is taken for the upright face at `index`."""
        return self.fit(*self._lying(view), 4 * index)

    def look_the_same(self, view: int, index: int, mistaken: Fit | None = None) -> bool:
        """Each is taken for the other, as a missing icon shows less than an added one."""
        return _is_copy(mistaken or self.mistaken(view, index)) and _is_copy(
            self.mistaken(turned_view(4 * index, -view), view // 4)
        )

    def rivals(self, view: int) -> list[int]:
        """The views that mean something else and look most like this one."""
        index, turns = divmod(view, 4)
        if index not in self._rivals:
            others, alike = self._others(index), []
            for measure in (self.sketches(ROUGH), self.glances):
                likeness = (measure @ measure[4 * index])[others]
                alike += [i for i in np.argsort(-likeness)[:RIVALS_A_MEASURE] if likeness[i] > RIVAL_LIKENESS]
            self._rivals[index] = list(dict.fromkeys(others[alike].tolist()))
        return [turned_view(rival, turns) for rival in self._rivals[index]]

    def twins(self, view: int) -> list[tuple[int, Pose]]:
        """The views most like this one once they are lined up with it, and where each then lies on it."""
        index, turns = divmod(view, 4)
        if index not in self._twins:
            face, others = self.faces[index], self._others(index)
            # Blurred sketches are still alike when they are out of line.
            coarse = self.sketches(COARSE)
            nearest = others[np.argsort(-(coarse @ coarse[4 * index])[others])[:TWINS_TRIED]].tolist()
            poses = {other: self.roughly_aligned(face.scene, face.pose, other) for other in nearest}
            likeness = {o: self.sketches(ROUGH)[o] @ sketch(face.scene, p, ROUGH) for o, p in poses.items()}
            best = sorted(nearest, key=lambda other: -likeness[other])[:MOST_TWINS]
            to_face = np.asarray(np.linalg.inv(face.pose), np.float64)
            self._twins[index] = [(other, to_face @ poses[other]) for other in best]
        return [
            (turned_view(twin, turns), turned(TURNS[turns] @ shift, -turns))
            for twin, shift in self._twins[index]
        ]

    def _others(self, index: int) -> Views:
        others = np.flatnonzero(np.abs(self.shapes - self.shapes[4 * index]) < RIVAL_SHAPE)
        return others[[self.meaning(int(other)) != self.faces[index].label for other in others]]

    def close_rivals(self, fit: Fit) -> list[int]:
        """Those rivals that are worth the time of a test."""
        views = self.rivals(fit.view)
        if fit.comparison.blot > SPOTLESS:
            return views
        own, theirs = self.sketches(ROUGH)[fit.view], self.sketches(ROUGH)[views]
        close = (theirs @ fit.sketch > own @ fit.sketch - RULED_OUT) | (theirs @ own > TWINS)
        return [view for view, is_close in zip(views, close, strict=True) if is_close]

    def difference(self, view: int, rival: int) -> Difference | None:
        """None if the two cannot be told apart."""
        index, turns = divmod(view, 4)
        pair = index, turned_view(rival, -turns)
        if pair not in self._differences:
            fit = self.mistaken(pair[1], index)
            same = self.look_the_same(pair[1], index, fit)
            self._differences[pair] = None if same else self._each[index].print.difference(fit.comparison)
        return self._differences[pair]

    def leaning(self, fit: Fit, rival: int) -> float:
        """On the pixels where the two differ: 0 if the card is as its view, 1 if it is as the rival."""
        difference = self.difference(fit.view, rival)
        return difference.leaning(fit.comparison) if difference else 0.5

    def _lying(self, view: int) -> tuple[Scene, Pose]:
        face = self.faces[view // 4]
        return face.scene, turned(face.pose, -view)
