"""Which taught face a card shows, and whether that is certain."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from vision.cards.comparison import Comparison, Print, close_up, unchanged
from vision.cards.face import Face, upside_down
from vision.cards.geometry import Floats, Pose, Quad, corners_of, flattened, moved, size_of, turned
from vision.cards.scene import Scene
from vision.cards.sketch import Aligner, sketch
from vision.cards.verdict import LEANING, cause_of
from vision.readings import Cause

ROUGH, FINE = 18, 40
SHORTLIST = 8
LEAST_ROUGH = 0.42
LEAST_FINE = 0.35
# An outline may follow a printed frame, or a shadow, in place of the card's border.
FRAMINGS = ((1.0, 1.0), (1.12, 1.08), (0.93, 0.93))
SLANT = 0.33
RIVAL_LIKENESS = 0.66
RIVAL_SHAPE = 0.2
MOST_RIVALS = 12
MOST_CHANGES = 3

Views = NDArray[np.intp]
"""A view is a face lying some quarter turns clockwise, numbered `4 * face + turns`."""


@dataclass(frozen=True, eq=False)
class Match:
    """A card that looks like `face`, lying `turns` quarters round from `pose`. It is sure if it has no `cause`."""

    face: Face
    turns: int
    pose: Pose
    likeness: float
    cause: Cause | None
    lookalikes: tuple[tuple[Face, int], ...]
    comparison: Comparison
    leaning: float

    @property
    def label(self) -> str:
        """With its arrow as seen from `pose`."""
        return _meaning(self.face, self.turns)

    @property
    def candidates(self) -> tuple[str, ...]:
        """In a close call, what it could be, best first."""
        views = ((self.face, 0), *self.lookalikes) if self.cause is Cause.CLOSE_CALL else ()
        return tuple(dict.fromkeys(_meaning(face, (self.turns + turns) % 4) for face, turns in views))

    @cached_property
    def corners(self) -> Quad:
        return corners_of(self.pose)

    def facing(self, frame: Pose) -> "Match":
        """The same card, with its pose turned by quarters to point the way that a frame does."""
        across, down = flattened(frame)[:2, 0] @ (axes := flattened(self.pose)[:2, :2]) / np.hypot(*axes)
        quarters = round(math.atan2(down, across) / (math.pi / 2)) % 4
        if not quarters:
            return self
        return replace(self, turns=(self.turns - quarters) % 4, pose=turned(self.pose, quarters))

    def still_lies_in(self, scene: Scene) -> bool:
        return unchanged(self.comparison.patch, close_up(scene, turned(self.pose, self.turns)))


class Template:
    """All that is derived from one face, made when it is first needed."""

    def __init__(self, face: Face) -> None:
        self.face = face

    @cached_property
    def rough(self) -> Aligner:
        return Aligner(self.face.scene, self.face.pose, ROUGH)

    @cached_property
    def fine(self) -> Aligner:
        return Aligner(self.face.scene, self.face.pose, FINE)

    @cached_property
    def print(self) -> Print:
        return Print(close_up(self.face.scene, self.face.pose))

    def compare(self, scene: Scene, upright: Pose, steps: int) -> tuple[Pose, float, Comparison]:
        upright, seen = self.fine.align(scene, upright, steps)
        return upright, self.fine.likeness(seen), self.print.compare(close_up(scene, upright))


@dataclass(frozen=True, eq=False)
class Rivals:
    """Lookalikes of an upright face. A row of `tests` gives 0 for the face itself and 1 for that view."""

    views: list[int]
    tests: Floats


class Matcher:
    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = tuple(faces)
        self.templates = [Template(face) for face in faces]
        self.shapes = np.array([math.log(face.aspect) * sign for face in faces for sign in (1, -1, 1, -1)])
        self._sketches: dict[int, Floats] = {}
        self._rivals: dict[int, Rivals] = {}

    def sketches(self, side: int) -> Floats:
        """One row for each view."""
        if side not in self._sketches:
            poses = [(face.scene, turned(face.pose, -turns)) for face in self.faces for turns in range(4)]
            self._sketches[side] = np.array([sketch(scene, pose, side) for scene, pose in poses])
        return self._sketches[side]

    def shaped_like(self, pose: Pose) -> Views:
        width, height = size_of(pose)
        return np.flatnonzero(np.abs(self.shapes - math.log(width / height)) < SLANT)

    def guess(self, scene: Scene, pose: Pose) -> tuple[float, Pose, int] | None:
        """At a glance: how much an outline looks like a card, its likely pose, and its view."""
        views = self.shaped_like(pose)
        if not len(views):
            return None
        poses = [moved(pose, 0, 0, *framing) for framing in FRAMINGS]
        scores = (np.array([sketch(scene, each, ROUGH) for each in poses]) @ self.sketches(ROUGH).T)[:, views]
        framing, view = np.unravel_index(scores.argmax(), scores.shape)
        return float(scores.max()), poses[framing], int(views[view])

    def identify(self, scene: Scene, pose: Pose, view: int, views: Views | None = None) -> Match | None:
        """Lines a card up, starting from a guess, and names it. None if it is like no face at all."""
        views = self.shaped_like(pose) if views is None else views
        for _ in range(2):
            upright, _ = self.templates[view // 4].rough.align(scene, turned(pose, view), 5)
            pose = turned(upright, -view)
            scores = (self.sketches(ROUGH) @ sketch(scene, pose, ROUGH))[views]
            if not len(views) or scores.max() < LEAST_ROUGH:
                return None
            tried, view = view, int(views[scores.argmax()])
            if self.sketches(ROUGH)[tried] @ self.sketches(ROUGH)[view] > 0.85:
                break
        match = self._settle(scene, pose, view)
        return match if match.likeness > LEAST_FINE else None

    def _settle(self, scene: Scene, pose: Pose, view: int) -> Match:
        """Goes on to a lookalike for as long as the pixels where the two differ lean its way."""
        tried: dict[int, Match] = {}
        while view not in tried and len(tried) <= MOST_CHANGES:
            tried[view], rival = self._judge(scene, pose, view)
            if tried[view].leaning < LEANING:
                break
            pose, view = tried[view].pose, rival
        return min(tried.values(), key=lambda match: match.leaning)

    def _judge(self, scene: Scene, pose: Pose, view: int) -> tuple[Match, int]:
        index, turns = divmod(view, 4)
        upright, likeness, comparison = self.templates[index].compare(scene, turned(pose, turns), 4)
        rivals = self.rivals(index)
        leanings = rivals.tests @ comparison.left.ravel()
        order = np.argsort(-leanings)
        close = [rivals.views[rival] for rival in order if leanings[rival] >= LEANING]
        leaning = float(leanings.max(initial=0.0))
        cause = cause_of(comparison, likeness, leaning)
        lookalikes = tuple((self.faces[each // 4], each % 4) for each in close)
        pose = turned(upright, -turns)
        match = Match(self.faces[index], turns, pose, likeness, cause, lookalikes, comparison, leaning)
        return match, _turned_view(close[0], turns) if close else view

    def lookalikes(self, index: int) -> list[int]:
        """The views that mean something else and look most like this face."""
        sketches = self.sketches(ROUGH)
        likeness = sketches @ sketches[4 * index]
        likeness[np.abs(self.shapes - self.shapes[4 * index]) > RIVAL_SHAPE] = 0
        views = [int(view) for view in np.argsort(-likeness) if likeness[view] > RIVAL_LIKENESS]
        label = self.faces[index].label
        return [view for view in views if _meaning(self.faces[view // 4], view % 4) != label][:MOST_RIVALS]

    def as_seen(self, index: int, view: int) -> tuple[float, Comparison]:
        """How a taught view fares when it is mistaken for the face at `index`."""
        other = self.faces[view // 4]
        return self.templates[index].compare(other.scene, turned(other.pose, -view), 2)[1:]

    def rivals(self, index: int) -> Rivals:
        if index not in self._rivals:
            views = self.lookalikes(index)
            tests = [self.templates[index].print.test_for(self.as_seen(index, view)[1]) for view in views]
            self._rivals[index] = Rivals(views, np.array(tests, np.float32).reshape(len(views), Print.LENGTH))
        return self._rivals[index]


def _meaning(face: Face, turns: int) -> str:
    return upside_down(face.label) if turns == 2 else face.label


def _turned_view(view: int, turns: int) -> int:
    return view - view % 4 + (view + turns) % 4
