"""Which taught face a card shows, and whether that is certain."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vision.cards.closeup import glance, imprint, unchanged
from vision.cards.comparison import Comparison
from vision.cards.face import Face
from vision.cards.geometry import Floats, Pose, Quad, corners_of, flattened, moved, turned
from vision.cards.lookalikes import Lookalikes
from vision.cards.scene import Scene
from vision.cards.sketch import sketch
from vision.cards.templates import ROUGH, Fit, Templates, turned_view
from vision.cards.verdict import fault_of, hides_icon, is_plain
from vision.readings import Cause

LEAST_ROUGH = 0.4
LEAST_FINE = 0.42
SAME_ALIGNMENT = 0.85
# An outline may follow a printed frame, or a shadow, in place of the card's border.
FRAMINGS = ((1.0, 1.0), (1.12, 1.08), (0.93, 0.93))
# A card that leans this far towards a lookalike is compared with it in full.
LEANING = 0.27
# It is dismissed if it then fits this much worse, all over or in one place, or is this much further off
# in hue. Past half way, both.
WORSE_FIT, WORSE_BLOT, WORSE_HUE = 1.25, 2.3, 0.2
# A card that needs light of another hue than the rest to be its face is a twin in an untaught colour.
# A lookalike that needs light this much further off than the face does is ruled out.
MOST_CAST, WORSE_CAST = 0.27, 0.16
CONTENDER = 0.15
MOST_FITS = 7


@dataclass(frozen=True, eq=False)
class Sighting:
    """A guess that a card lies about here and shows about this view."""

    score: float
    pose: Pose
    view: int


@dataclass(frozen=True, eq=False)
class Match:
    """A card like `face`, lying `turns` quarters round from `pose`. It is sure if it has no `cause`."""

    face: Face
    turns: int
    pose: Pose
    likeness: float
    cause: Cause | None
    lookalikes: tuple[tuple[Face, int], ...]
    comparison: Comparison
    imprint: Floats
    other_casts: tuple[Floats | None, ...]
    """The hue that the light would have if the card were each lookalike, where that was worked out."""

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

    def in_light(self, cast: Floats) -> "Match":
        """Judged again, knowing the hue of the light from the cards around it."""
        own = math.dist(self.comparison.cast, cast)
        if self.cause is None and own > MOST_CAST:
            return replace(self, cause=Cause.UNTAUGHT)
        unlikely = (
            other is not None and math.dist(other, cast) > own + WORSE_CAST for other in self.other_casts
        )
        if self.cause is Cause.CLOSE_CALL and own < MOST_CAST / 2 and all(unlikely):
            return replace(self, cause=None)
        return self

    def still_lies_in(self, scene: Scene) -> bool:
        return unchanged(self.imprint, imprint(scene, turned(self.pose, self.turns)))


def guess(templates: Templates, scene: Scene, outline: Pose) -> Sighting | None:
    """What an outline looks like at first sight."""
    views = templates.shaped_like(outline)
    if not len(views):
        return None
    poses = [moved(outline, 0, 0, *framing) for framing in FRAMINGS]
    scores = (templates.sketches(ROUGH) @ np.array([sketch(scene, pose, ROUGH) for pose in poses]).T)[views]
    view, framing = np.unravel_index(scores.argmax(), scores.shape)
    return Sighting(float(scores.max()), poses[framing], int(views[view]))


def identify(lookalikes: Lookalikes, scene: Scene, sighting: Sighting, care: int = 0) -> Match | None:
    """Lines a card up and names it. None if it is like no face at all.

    With `care`, that many of the likeliest views by each quick measure are compared in full, and less
    is forgiven: among loose cards, untaught lookalikes are to be expected.
    """
    templates, pose, view = lookalikes.templates, sighting.pose, sighting.view
    views = templates.shaped_like(pose, view)
    sketches = templates.sketches(ROUGH)
    for _ in range(2):
        pose, _ = templates.rough_fit(scene, pose, view)
        scores = (sketches @ sketch(scene, pose, ROUGH))[views]
        if scores.max() < LEAST_ROUGH:
            return None
        tried, view = view, int(views[scores.argmax()])
        if sketches[tried] @ sketches[view] > SAME_ALIGNMENT:
            break
    fits = {view: templates.fit(scene, pose, view)}
    if fits[view].likeness < LEAST_FINE:
        return None
    if care or not is_plain(fits[view]):
        measures = scores, (templates.glances @ glance(scene, pose))[views]
        likely = [int(each) for measure in measures for each in views[np.argsort(-measure)[: care or 2]]]
        for other in {*likely, turned_view(view, 2)} - {view}:
            fits[other] = templates.fit(scene, templates.rough_fit(scene, sighting.pose, other)[0], other)
    best, rivals, close = _settled(lookalikes, scene, fits)
    cause = _cause(lookalikes, best, rivals, strict=care > 0) or (Cause.CLOSE_CALL if close else None)
    return _match(templates, scene, best, cause, {view: fits.get(view) for view in close})


def _settled(lookalikes: Lookalikes, scene: Scene, fits: dict[int, Fit]) -> tuple[Fit, list[int], list[int]]:
    """Goes on to a lookalike for as long as the pixels where the two differ lean its way.

    Gives the best fit, its rivals, and those of them that could not be ruled out.
    """
    best = min(fits.values(), key=lambda fit: fit.comparison.misfit)
    visited, most_fits = set(), len(fits) + MOST_FITS
    while True:
        visited.add(best.view)
        rivals = _rivals(lookalikes, best, fits)
        leanings = {view: lookalikes.leaning(best, view) for view in rivals}
        close = sorted(
            (view for view in rivals if leanings[view] > LEANING), key=lambda view: -leanings[view]
        )
        for view in close:
            if view not in fits and len(fits) < most_fits:
                pose = best.pose @ lookalikes.shift(best.view, view)
                fits[view] = lookalikes.templates.fit(scene, pose, view)
            if (
                view in fits
                and view not in visited
                and lookalikes.leaning(fits[view], best.view) < leanings[view]
            ):
                best = fits[view]
                break
        else:
            dismissed = {view for view in close if view in fits and _is_worse(lookalikes, fits[view], best)}
            return best, rivals, [view for view in close if view not in dismissed]


def _is_worse(lookalikes: Lookalikes, rival: Fit, best: Fit) -> bool:
    if lookalikes.difference(best.view, rival.view) is None:
        # What tells the two apart may lie outside the one's outline, and inside the other's.
        return lookalikes.leaning(rival, best.view) > 1 - LEANING
    theirs, ours = rival.comparison, best.comparison
    fits_worse = theirs.misfit > WORSE_FIT * ours.misfit or theirs.blot > WORSE_BLOT * ours.blot
    wrong_hue = theirs.hue > ours.hue + WORSE_HUE
    past_half_way = lookalikes.leaning(best, rival.view) >= 0.5
    return (fits_worse and wrong_hue) if past_half_way else (fits_worse or wrong_hue)


def _rivals(lookalikes: Lookalikes, best: Fit, fits: dict[int, Fit]) -> list[int]:
    taught = lookalikes.close_rivals(best) if len(fits) == 1 else lookalikes.rivals(best.view)
    tried = (view for view, fit in fits.items() if fit.likeness > best.likeness - CONTENDER)
    meaning = lookalikes.templates.meaning
    return [view for view in dict.fromkeys((*taught, *tried)) if meaning(view) != meaning(best.view)]


def _cause(lookalikes: Lookalikes, fit: Fit, rivals: list[int], *, strict: bool) -> Cause | None:
    if (cause := fault_of(fit, strict=strict)) or strict:
        return cause
    differences = filter(None, (lookalikes.difference(fit.view, rival) for rival in rivals))
    return Cause.HIDDEN if any(hides_icon(fit, difference) for difference in differences) else None


def _match(
    templates: Templates, scene: Scene, fit: Fit, cause: Cause | None, close: dict[int, Fit | None]
) -> Match:
    index, turns = divmod(fit.view, 4)
    return Match(
        face=templates.faces[index],
        turns=turns,
        pose=fit.pose,
        likeness=fit.likeness,
        cause=cause,
        lookalikes=tuple((templates.faces[view // 4], view - turns) for view in close),
        comparison=fit.comparison,
        imprint=imprint(scene, turned(fit.pose, turns)),
        other_casts=tuple(other.comparison.cast if other else None for other in close.values()),
    )
