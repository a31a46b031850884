"""Decides which of the placed pawns the reader is sure of, and says why not of the others."""

from functools import cached_property

import numpy as np

from vision.pawns.board import Scene
from vision.pawns.cover import Cover
from vision.pawns.evidence import Evidence
from vision.pawns.images import Floats, floats
from vision.pawns.learning import Looks
from vision.pawns.placing import Placing, place
from vision.pawns.plan import PITCH, Plan
from vision.readings import Cause, Doubt, Outline, Pawn, PawnsReading

_SURE_MARGIN = 0.09
_STRONG_GLARE = 0.2
_DARK_GAIN = 0.04
_CIRCLE = floats([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 12, endpoint=False)])


class Verdicts:
    def __init__(self, plan: Plan, looks: Looks, scene: Scene) -> None:
        self._plan, self._looks, self._scene = plan, looks, scene
        evidence = Evidence.of(scene.changes, looks.tables)
        self._placings = place(plan, evidence.scores(looks.radius), looks.radius)
        placed = [placing.spot.at for placing in self._placings if placing.spot.space is not None]
        self._cover = Cover(plan, scene.sighting, evidence, placed, looks.radius)

    def reading(self) -> PawnsReading:
        pawns, doubts = {}, []
        for name, placing in zip(self._looks.names, self._placings, strict=True):
            pawns[name], trouble = self._judged(placing)
            if trouble:
                cause, at = trouble
                doubts.append(Doubt(cause, name, at=self._in_picture(at[None])[0]))
        return PawnsReading(pawns, self._in_picture(self._plan.corners), tuple(doubts))

    def _judged(self, placing: Placing) -> tuple[Pawn, tuple[Cause, Floats] | None]:
        spot = placing.spot
        rivals = [rival for rival, margin in placing.rivals if margin < _SURE_MARGIN]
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
