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
from vision.cards.geometry import TURNS, Floats, Pose, moved, size_of, turned
from vision.cards.scene import Scene
from vision.cards.sketch import Aligner, sketch, sketches_around, weights

ROUGH, FINE = 18, 40
ROUGH_STEPS, FINE_STEPS = 5, 4
# How far a card's shape may be from its face's, in log aspect, when it is seen at a slant.
SLANT = 0.33
RIVAL_SHAPE = 0.2
RIVAL_LIKENESS = 0.66
RIVALS_A_MEASURE = 10
# A rival may only match out of line: print that is off centre and upside down, or a card outlined askew.
# It is slid so many rough pixels each way, and must then be this like, and this much more so than in line.
REACH, SHIFTED_LIKENESS, SHIFTED_GAIN, MOST_SHIFTED = 5, 0.72, 0.12, 3
# Only a card with no blot at all has its rivals sifted by their rough sketches, which cannot show an icon.
SPOTLESS, RULED_OUT, TWINS = 1.15, 0.09, 0.9
# Two copies of one card, in good light.
SAME_LIKENESS, SAME_BLOT, SAME_HUE, SAME_PRINT = 0.82, 1.3, 0.28, 0.2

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


def _has_its_shapes(fit: Fit) -> bool:
    return fit.likeness > SAME_LIKENESS and fit.comparison.missing < SAME_PRINT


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
        self._twins: dict[tuple[int, int], bool] = {}
        self._shifted: dict[int, dict[int, Pose]] = {}
        self._differences: dict[tuple[int, int], Difference | None] = {}

    def meaning(self, view: int) -> str:
        return self.faces[view // 4].meaning(view % 4)

    def shaped_like(self, pose: Pose, view: int | None = None) -> Views:
        """The views that could fill a pose, and those of the shape of one that was sighted there."""
        width, height = size_of(pose)
        alike = np.abs(self.shapes - math.log(width / height)) < SLANT
        if view is not None:
            alike |= np.abs(self.shapes - self.shapes[view]) < RIVAL_SHAPE
        return np.flatnonzero(alike)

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
        scene, pose = self._lying(view)
        return self.fit(scene, pose @ np.linalg.inv(self.shift(4 * index, view)), 4 * index)

    def look_the_same(self, view: int, index: int, mistaken: Fit | None = None) -> bool:
        """Each is taken for the other, as a missing icon shows less than an added one."""
        return _is_copy(mistaken or self.mistaken(view, index)) and _is_copy(self._mistaken_back(view, index))

    def _mistaken_back(self, view: int, index: int) -> Fit:
        return self.mistaken(turned_view(4 * index, -view), view // 4)

    def rivals(self, view: int) -> list[int]:
        """The views that mean something else and look most like this one."""
        index, turns = divmod(view, 4)
        if index not in self._rivals:
            others, alike = self._others(index), []
            for measure in (self.sketches(ROUGH), self.glances):
                likeness = (measure @ measure[4 * index])[others]
                alike += [i for i in np.argsort(-likeness)[:RIVALS_A_MEASURE] if likeness[i] > RIVAL_LIKENESS]
            self._rivals[index] = list(dict.fromkeys([*others[alike].tolist(), *self._out_of_line(index)]))
        return [turned_view(rival, turns) for rival in self._rivals[index]]

    def shift(self, view: int, rival: int) -> Pose:
        """Where a card that is the rival lies, in the frame of the view that it is taken for."""
        index, turns = divmod(view, 4)
        shift = self._out_of_line(index).get(turned_view(rival, -turns))
        return TURNS[0] if shift is None else turned(TURNS[turns] @ shift, -turns)

    def _out_of_line(self, index: int) -> dict[int, Pose]:
        if index not in self._shifted:
            face, others = self.faces[index], self._others(index)
            likeness = self.sketches(ROUGH)[others] @ sketches_around(face.scene, face.pose, ROUGH, REACH).T
            best, in_line = likeness.max(axis=1), likeness[:, likeness.shape[1] // 2]
            down, across = (np.array(divmod(likeness.argmax(axis=1), 2 * REACH + 1)) - REACH) / ROUGH
            shifted = [
                n for n in np.argsort(-best) if best[n] > max(SHIFTED_LIKENESS, in_line[n] + SHIFTED_GAIN)
            ]
            self._shifted[index] = {
                int(others[n]): moved(TURNS[0], across[n], down[n]) for n in shifted[:MOST_SHIFTED]
            }
        return self._shifted[index]

    def _is_out_of_line(self, view: int, rival: int) -> bool:
        return turned_view(rival, -view) in self._out_of_line(view // 4)

    def _others(self, index: int) -> Views:
        others = np.flatnonzero(np.abs(self.shapes - self.shapes[4 * index]) < RIVAL_SHAPE)
        return others[[self.meaning(int(other)) != self.faces[index].label for other in others]]

    def close_rivals(self, fit: Fit) -> list[int]:
        """Those rivals that are worth the time of a test."""
        views = self.rivals(fit.view)
        if fit.comparison.blot > SPOTLESS:
            return views
        scores = self.sketches(ROUGH)[[fit.view, *views]] @ fit.sketch
        return [
            view
            for view, score in zip(views, scores[1:], strict=True)
            if score > scores[0] - RULED_OUT or self._is_twin(fit.view, view)
        ]

    def _is_twin(self, view: int, rival: int) -> bool:
        """The two are lined up first, as a lesson outlines no two cards quite alike."""
        pair = view // 4, turned_view(rival, -view)
        if pair not in self._twins:
            scene, pose = self._lying(pair[1])
            likeness = self._each[pair[0]].rough.align(scene, pose, ROUGH_STEPS)[1]
            self._twins[pair] = likeness > TWINS or self._is_out_of_line(view, rival)
        return self._twins[pair]

    def difference(self, view: int, rival: int) -> Difference | None:
        """None if nothing within the view's outline tells the two apart."""
        index, turns = divmod(view, 4)
        pair = index, turned_view(rival, -turns)
        if pair not in self._differences:
            fit = self.mistaken(pair[1], index)
            same = (
                _is_copy(fit)
                if self._is_out_of_line(view, rival)
                else self.look_the_same(pair[1], index, fit)
            )
            same = same or (self._are_grey and self._differ_only_in_tone(pair[1], index, fit))
            self._differences[pair] = None if same else self._each[index].print.difference(fit.comparison)
        return self._differences[pair]

    @cached_property
    def _are_grey(self) -> bool:
        return all(face.scene.is_grey for face in self.faces)

    def _differ_only_in_tone(self, view: int, index: int, mistaken: Fit) -> bool:
        """Without colour that proves nothing, as glare makes a dark ground paler."""
        return _has_its_shapes(mistaken) and _has_its_shapes(self._mistaken_back(view, index))

    def leaning(self, fit: Fit, rival: int) -> float:
        """On the pixels where the two differ: 0 if the card is as its view, 1 if it is as the rival."""
        difference = self.difference(fit.view, rival)
        return difference.leaning(fit.comparison) if difference else 0.5

    def _lying(self, view: int) -> tuple[Scene, Pose]:
        face = self.faces[view // 4]
        return face.scene, turned(face.pose, -view)
