"""Decides which of the placed pawns the reader is sure of, and says why not of the others."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from vision.pawns.board import Scene
from vision.pawns.cover import Cover
from vision.pawns.evidence import Evidence
from vision.pawns.images import Floats, floats
from vision.pawns.learning import Looks
from vision.pawns.placing import Placing, Spot, beside, place, spots_of
from vision.pawns.plan import PITCH, Plan
from vision.readings import Cause, Doubt, Outline, Pawn

_SURE_MARGIN = 0.08
_SURE_MARGIN_IF_HIDING = 0.15
_DOUBLE = 0.17
_STRONG_GLARE = 0.2
_DARK_GAIN = 0.04
_CIRCLE = floats([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 12, endpoint=False)])


class Verdicts:
    def __init__(self, plan: Plan, looks: Looks, scene: Scene) -> None:
        self._plan, self._looks, self._scene = plan, looks, scene
        self._evidence = Evidence.of(scene.changes, looks.tables)
        options = [spots_of(plan, scores) for scores in self._evidence.scores(looks.radius)]
        # A first placing tells what belongs to a hand or to another pawn, and the second leaves that out.
        first, self._cover = self._placed(options)
        best = [placing.spot for placing in first]
        options = [
            [
                beside(plan, spot, best[:i] + best[i + 1 :], looks.size)
                for spot in spots
                if not self._is_covered(spot)
            ]
            for i, spots in enumerate(options)
        ]
        self._placings, self._cover = self._placed(options)

    def _placed(self, options: Sequence[Sequence[Spot]]) -> tuple[list[Placing], Cover]:
        placings = place(self._plan, options, self._looks.radius)
        pawns = [placing.spot.at for placing in placings if placing.spot.space is not None]
        return placings, Cover(self._plan, self._scene.sighting, self._evidence, pawns, self._looks)

    def _is_covered(self, spot: Spot) -> bool:
        return spot.space is not None and self._cover.touches(spot.at)

    def _rivals(self, placing: Placing) -> list[Spot]:
        """The spots that are nearly as good as the best, and those elsewhere that would do by themselves."""
        over_absence = next((margin for rival, margin in placing.rivals if rival.space is None), 0)
        rivals = []
        for rival, margin in placing.rivals:
            if rival.space is None:
                close = margin < (_SURE_MARGIN_IF_HIDING if self._hiding_place is not None else _SURE_MARGIN)
            else:
                apart = np.linalg.norm(rival.at - placing.spot.at) > 2 * self._looks.radius
                double = apart and over_absence - margin - rival.camouflaged / 2 > _DOUBLE
                close = margin < _SURE_MARGIN or bool(double)
            if close:
                rivals.append(rival)
        return rivals

    def all(self) -> tuple[dict[str, Pawn], tuple[Doubt, ...]]:
        pawns, doubts = {}, []
        for name, placing in zip(self._looks.names, self._placings, strict=True):
            pawns[name], trouble = self._judged(placing)
            if trouble:
                cause, at = trouble
                doubts.append(Doubt(cause, name, at=self._in_picture(at[None])[0]))
        return pawns, tuple(doubts)

    def _judged(self, placing: Placing) -> tuple[Pawn, tuple[Cause, Floats] | None]:
        spot = placing.spot
        rivals = self._rivals(placing)
        candidates = tuple(self._plan.ids[each.space] for each in (spot, *rivals) if each.space is not None)
        if spot.space is None:
            if self._hiding_place is not None:
                return Pawn(None, sure=False), self._trouble(self._hiding_place, Cause.HIDDEN)
            if rivals:
                return Pawn(None, sure=False), self._trouble(rivals[0].at, Cause.CLOSE_CALL)
            return Pawn(None), None

        outline = self._in_picture(spot.at + self._looks.radius * _CIRCLE)
        if self._cover.touches(spot.at):
            return Pawn(None, sure=False), self._trouble(spot.at, Cause.HIDDEN)
        if rivals:
            return Pawn(candidates[0], False, candidates, outline), self._trouble(spot.at, Cause.CLOSE_CALL)
        return Pawn(candidates[0], outline=outline), None

    @cached_property
    def _hiding_place(self) -> Floats | None:
        return self._cover.hiding_place()

    def _trouble(self, at: Floats, otherwise: Cause) -> tuple[Cause, Floats]:
        """Blame the frame or the light where they are at fault, since the owner can mend those."""
        left, top = np.maximum(at - PITCH / 2, 0).astype(int)
        around = np.s_[top : top + PITCH, left : left + PITCH]
        relit = self._scene.relit
        if not self._scene.sighting.in_frame[around].all():
            return Cause.OUT_OF_FRAME, at
        if relit.glare[around].mean() > _STRONG_GLARE or relit.clipped[around].mean() > 0.7:
            return Cause.GLARE, at
        if relit.gain[around].mean() < _DARK_GAIN:
            return Cause.DARK, at
        return otherwise, at

    def _in_picture(self, points: Floats) -> Outline:
        return self._scene.sighting.pose.outline(points)
