"""Which taught face a card shows, and whether that is certain."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.cards.comparison import Comparison, close_up, glance, unchanged
from vision.cards.face import Face
from vision.cards.geometry import Pose, Quad, corners_of, flattened, moved, turned
from vision.cards.scene import Scene
from vision.cards.sketch import sketch
from vision.cards.templates import ROUGH, Fit, Templates
from vision.cards.verdict import fault_of
from vision.readings import Cause

LEAST_ROUGH = 0.4
LEAST_FINE = 0.45
SAME_ALIGNMENT = 0.85
# An outline may follow a printed frame, or a shadow, in place of the card's border.
FRAMINGS = ((1.0, 1.0), (1.12, 1.08), (0.93, 0.93))
# A card that leans this far towards a lookalike is compared with it in full.
LEANING = 0.27
# Short of half way, the lookalike is dismissed if it then fits this much worse.
WORSE_FIT = 1.25
MOST_FITS = 7


@dataclass(frozen=True, eq=False)
class Sighting:
    """A guess that a card lies about here and shows about this view."""

    score: float
    pose: Pose
    view: int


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
        return self.face.meaning(self.turns)

    @property
    def candidates(self) -> tuple[str, ...]:
        """In a close call, what it could be, best first."""
        views = ((self.face, 0), *self.lookalikes) if self.cause is Cause.CLOSE_CALL else ()
        return tuple(dict.fromkeys(face.meaning(self.turns + turns) for face, turns in views))

    @cached_property
    def corners(self) -> Quad:
        return corners_of(self.pose)

    @cached_property
    def flat(self) -> Pose:
        return flattened(self.pose)

    def is_same_card(self, other: "Match") -> bool:
        return self.comparison is other.comparison

    def facing(self, frame: Pose) -> "Match":
        """The same card, with its pose turned by quarters to point the way that a frame does."""
        axes = self.flat[:2, :2]
        across, down = flattened(frame)[:2, 0] @ axes / np.hypot(*axes)
        quarters = round(math.atan2(down, across) / (math.pi / 2)) % 4
        return (
            replace(self, turns=(self.turns - quarters) % 4, pose=turned(self.pose, quarters))
            if quarters
            else self
        )

    def still_lies_in(self, scene: Scene) -> bool:
        return unchanged(self.comparison.patch, close_up(scene, turned(self.pose, self.turns)))


def guess(templates: Templates, scene: Scene, outline: Pose) -> Sighting | None:
    """What an outline looks like at first sight."""
    views = templates.shaped_like(outline)
    if not len(views):
        return None
    poses = [moved(outline, 0, 0, *framing) for framing in FRAMINGS]
    scores = (templates.sketches(ROUGH) @ np.array([sketch(scene, pose, ROUGH) for pose in poses]).T)[views]
    view, framing = np.unravel_index(scores.argmax(), scores.shape)
    return Sighting(float(scores.max()), poses[framing], int(views[view]))


def identify(templates: Templates, scene: Scene, sighting: Sighting, care: int = 0) -> Match | None:
    """Lines a card up and names it. None if it is like no face at all.

    With `care`, that many of the likeliest views by each quick measure are compared in full.
    """
    pose, view = sighting.pose, sighting.view
    views = templates.shaped_like(pose)
    if not len(views):
        return None
    sketches = templates.sketches(ROUGH)
    for _ in range(2):
        pose = templates.roughly_aligned(scene, pose, view)
        scores = (sketches @ sketch(scene, pose, ROUGH))[views]
        if scores.max() < LEAST_ROUGH:
            return None
        tried, view = view, int(views[scores.argmax()])
        if sketches[tried] @ sketches[view] > SAME_ALIGNMENT:
            break
    likely = [view]
    if care:
        for measure in (scores, (templates.glances @ glance(scene, pose))[views]):
            likely += views[np.argsort(-measure)[:care]].tolist()
    fits = {each: templates.fit(scene, pose, each) for each in dict.fromkeys(likely)}
    return _settled(templates, scene, fits) if max(fit.likeness for fit in fits.values()) > LEAST_FINE else None


def _settled(templates: Templates, scene: Scene, fits: dict[int, Fit]) -> Match:
    """Goes on to a lookalike for as long as the pixels where the two differ lean its way."""
    best = min(fits.values(), key=lambda fit: fit.comparison.misfit)
    visited, most_fits = {best.view}, len(fits) + MOST_FITS
    while True:
        others = {*templates.rivals(best.view), *fits}
        leanings = {
            v: templates.leaning(best, v)
            for v in others
            if templates.meaning(v) != templates.meaning(best.view)
        }
        close = sorted(
            (view for view in leanings if leanings[view] > LEANING), key=lambda view: -leanings[view]
        )
        better = None
        for view in list(close):
            if view not in fits and len(fits) >= most_fits:
                break
            rival = fits[view] = fits.get(view) or templates.fit(scene, best.pose, view)
            if view not in visited and templates.leaning(rival, best.view) < leanings[view]:
                better = rival
                break
            if leanings[view] < 0.5 and rival.comparison.misfit > WORSE_FIT * best.comparison.misfit:
                close.remove(view)
        if better is None:
            break
        best = better
        visited.add(best.view)
    index, turns = divmod(best.view, 4)
    cause = fault_of(best) or (Cause.CLOSE_CALL if close else None)
    lookalikes = tuple((templates.faces[view // 4], view - turns) for view in close)
    return Match(
        templates.faces[index],
        turns,
        best.pose,
        best.likeness,
        cause,
        lookalikes,
        best.comparison,
        max(leanings.values(), default=0.0),
    )
