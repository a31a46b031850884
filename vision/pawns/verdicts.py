"""Decides which of the placed pawns the reader is sure of, and says why not of the others."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from vision.pawns.cover import Cover
from vision.pawns.evidence import disc_mean
from vision.pawns.images import Floats, floats, peak_of
from vision.pawns.pips import has_pips
from vision.pawns.placing import Placing, Spot, beside, place, spots_of
from vision.pawns.plan import PITCH, Plan
from vision.pawns.survey import Survey
from vision.readings import Cause, Doubt, Outline, Pawn

# Margins are differences of score, of which a clear pawn has about 0.35 over being off the board.
_SURE_MARGIN = 0.07
_SURE_MARGIN_IF_ABSENT = 0.12
_SURE_MARGIN_IF_HIDING = 0.15
_MARGIN_FOR_CAMOUFLAGE = 0.1
_DOUBLE = 0.17
_PLAUSIBLE = 0.3
_GLIMPSE = 0.12
_GLIMPSED_WITHIN = 0.56 * PITCH
_STRONG_GLARE = 0.2
_MOSTLY_CLIPPED = 0.7
_DARK_GAIN = 0.04
_CIRCLE = floats([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 12, endpoint=False)])

_Trouble = tuple[Cause, Floats]


class Verdicts:
    def __init__(self, plan: Plan, survey: Survey) -> None:
        self._plan, self._looks, self._survey = plan, survey.looks, survey
        looks = survey.looks
        options = [spots_of(plan, scores) for scores in survey.scores]

        # A first placing tells what belongs to a hand, a die or another pawn. The second leaves that out.
        self._placings = place(plan, options, looks.radius)
        best = [placing.spot for placing in self._placings]
        self._cover = self._cover_around(best)
        self._covered = [
            [spot for spot in spots if self._is_something_else(pawn, spot)]
            for pawn, spots in enumerate(options)
        ]
        left = []
        for pawn, (spots, covered) in enumerate(zip(options, self._covered, strict=True)):
            others = best[:pawn] + best[pawn + 1 :]
            left.append([beside(plan, spot, others, looks.size) for spot in spots if spot not in covered])
        if left != options:
            self._placings = place(plan, left, looks.radius)
            final = [placing.spot for placing in self._placings]
            if any(math.dist(one.at, other.at) for one, other in zip(best, final, strict=True)):
                self._cover = self._cover_around(final)

    def all(self) -> tuple[dict[str, Pawn], tuple[Doubt, ...]]:
        pawns, doubts = {}, []
        for pawn, name in enumerate(self._looks.names):
            spot, rivals = self._placings[pawn].spot, self._rivals(self._placings[pawn])
            if spot.space is None:
                trouble = self._why_not_absent(pawn, rivals)
                pawns[name] = Pawn(None, sure=trouble is None)
            else:
                trouble = self._why_not_there(pawn, spot, rivals)
                ids = tuple(self._plan.ids[each.space] for each in (spot, *rivals) if each.space is not None)
                outline = self._in_picture(spot.at + self._looks.radius * _CIRCLE)
                # A pawn that may be hidden, or off the board, may be anywhere.
                listed = trouble and trouble[0] is Cause.CLOSE_CALL and len(ids) > len(rivals)
                pawns[name] = Pawn(ids[0], trouble is None, ids if listed else (), outline)
            if trouble:
                cause, at = trouble
                doubts.append(Doubt(self._bad_view(at) or cause, name, at=self._in_picture(at[None])[0]))
        return pawns, tuple(doubts)

    def _is_something_else(self, pawn: int, spot: Spot) -> bool:
        if spot.space is None:
            return False
        may_be_a_die = spot.score > _PLAUSIBLE and not self._looks.spotted[pawn]
        return self._cover.touches(spot.at) or (may_be_a_die and has_pips(self._survey.levels, spot.at))

    def _cover_around(self, spots: Sequence[Spot]) -> Cover:
        pawns = [spot.at for spot in spots if spot.space is not None]
        return Cover(self._plan, self._survey, pawns)

    def _rivals(self, placing: Placing) -> list[Spot]:
        """The spots that cannot be ruled out."""
        best = placing.spot
        needed = _SURE_MARGIN_IF_ABSENT if best.space is None else _SURE_MARGIN
        needed += _MARGIN_FOR_CAMOUFLAGE * best.camouflaged
        over_absence = next((margin for rival, margin in placing.rivals if rival.space is None), 0)
        rivals = []
        for rival, margin in placing.rivals:
            if rival.space is None:
                weak = margin - best.camouflaged / 2 < _SURE_MARGIN_IF_HIDING
                open_question = weak and self._hiding_place is not None
            else:
                # If two places would each do, one of them holds a die or the like.
                apart = math.dist(rival.at, best.at) > 2 * self._looks.radius
                open_question = apart and over_absence - margin - rival.camouflaged / 2 > _DOUBLE
            if open_question or margin < needed:
                rivals.append(rival)
        return rivals

    def _why_not_there(self, pawn: int, spot: Spot, rivals: Sequence[Spot]) -> _Trouble | None:
        for covered in self._covered[pawn]:
            if covered.score - covered.camouflaged > max(spot.score - spot.camouflaged, _PLAUSIBLE):
                return Cause.HIDDEN, covered.at
        return (Cause.CLOSE_CALL, spot.at) if rivals else None

    def _why_not_absent(self, pawn: int, rivals: Sequence[Spot]) -> _Trouble | None:
        """Off the board needs the whole road to be explained, and no glimpse of the pawn's colour."""
        if self._hiding_place is not None:
            return Cause.HIDDEN, self._hiding_place
        if rivals:
            return Cause.CLOSE_CALL, rivals[0].at
        if (blending := self._cover.blending_place(pawn)) is not None:
            return Cause.CLOSE_CALL, blending
        own = disc_mean(self._survey.marks.own[pawn], self._looks.radius)
        at, glimpse = peak_of(own * (self._plan.to_nearest_space_at_half_size < _GLIMPSED_WITHIN))
        return (Cause.HIDDEN, at) if glimpse > _GLIMPSE else None

    @cached_property
    def _hiding_place(self) -> Floats | None:
        return self._cover.hiding_place()

    def _bad_view(self, at: Floats) -> Cause | None:
        """The frame and the light are blamed first, since the owner can mend those."""
        left, top = np.maximum((at - PITCH / 2) / 2, 0).astype(int)
        around = np.s_[top : top + PITCH // 2, left : left + PITCH // 2]
        survey = self._survey
        if not survey.in_frame[around].all():
            return Cause.OUT_OF_FRAME
        if survey.glare[around].mean() > _STRONG_GLARE or survey.clipped[around].mean() > _MOSTLY_CLIPPED:
            return Cause.GLARE
        return Cause.DARK if survey.gain[around].mean() < _DARK_GAIN else None

    def _in_picture(self, points: Floats) -> Outline:
        return self._survey.pose.outline(points)
