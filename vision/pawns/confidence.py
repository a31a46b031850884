"""Decides which of the placed pawns the reader is sure of, and says why not of the others."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from vision.imaging.arrays import Floats, floats
from vision.pawns.decoding import PawnCandidate, Placement, beside, place, spots_of
from vision.pawns.occlusion import OcclusionMap
from vision.pawns.pips import has_pips
from vision.pawns.reference import PITCH, ReferenceBoard
from vision.pawns.score_maps import ScoreMaps
from vision.pawns.scoring import disc_mean
from vision.pawns.window import peak_of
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


class ConfidenceCheck:
    def __init__(self, reference: ReferenceBoard, maps: ScoreMaps) -> None:
        self._reference, self._models, self._maps = reference, maps.models, maps
        models = maps.models
        options = [spots_of(reference, scores) for scores in maps.scores]

        # A first placing tells what belongs to a hand, a die or another pawn. The second leaves that out.
        self._placings = place(reference, options, models.radius)
        best = [placing.spot for placing in self._placings]
        self._occlusion = self._cover_around(best)
        self._covered = [
            [spot for spot in spots if self._is_something_else(pawn, spot)]
            for pawn, spots in enumerate(options)
        ]
        left = []
        for pawn, (spots, covered) in enumerate(zip(options, self._covered, strict=True)):
            others = best[:pawn] + best[pawn + 1 :]
            left.append(
                [beside(reference, spot, others, models.size) for spot in spots if spot not in covered]
            )
        if left != options:
            self._placings = place(reference, left, models.radius)
            final = [placing.spot for placing in self._placings]
            if any(math.dist(one.at, other.at) for one, other in zip(best, final, strict=True)):
                self._occlusion = self._cover_around(final)

    def all(self) -> tuple[dict[str, Pawn], tuple[Doubt, ...]]:
        pawns, doubts = {}, []
        for pawn, name in enumerate(self._models.names):
            spot, rivals = self._placings[pawn].spot, self._rivals(self._placings[pawn])
            if spot.space is None:
                trouble = self._why_not_absent(pawn, rivals)
                pawns[name] = Pawn(None, sure=trouble is None)
            else:
                trouble = self._why_not_there(pawn, spot, rivals)
                ids = tuple(
                    self._reference.ids[each.space] for each in (spot, *rivals) if each.space is not None
                )
                outline = self._in_picture(spot.at + self._models.radius * _CIRCLE)
                # A pawn that may be hidden, or off the board, may be anywhere.
                listed = trouble and trouble[0] is Cause.CLOSE_CALL and len(ids) > len(rivals)
                pawns[name] = Pawn(ids[0], trouble is None, ids if listed else (), outline)
            if trouble:
                cause, at = trouble
                doubts.append(Doubt(self._bad_view(at) or cause, name, at=self._in_picture(at[None])[0]))
        return pawns, tuple(doubts)

    def _is_something_else(self, pawn: int, spot: PawnCandidate) -> bool:
        if spot.space is None:
            return False
        may_be_a_die = spot.score > _PLAUSIBLE and not self._models.spotted[pawn]
        return self._occlusion.touches(spot.at) or (may_be_a_die and has_pips(self._maps.levels, spot.at))

    def _cover_around(self, spots: Sequence[PawnCandidate]) -> OcclusionMap:
        pawns = [spot.at for spot in spots if spot.space is not None]
        return OcclusionMap(self._reference, self._maps, pawns)

    def _rivals(self, placing: Placement) -> list[PawnCandidate]:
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
                apart = math.dist(rival.at, best.at) > 2 * self._models.radius
                open_question = apart and over_absence - margin - rival.camouflaged / 2 > _DOUBLE
            if open_question or margin < needed:
                rivals.append(rival)
        return rivals

    def _why_not_there(
        self, pawn: int, spot: PawnCandidate, rivals: Sequence[PawnCandidate]
    ) -> _Trouble | None:
        for covered in self._covered[pawn]:
            if covered.score - covered.camouflaged > max(spot.score - spot.camouflaged, _PLAUSIBLE):
                return Cause.HIDDEN, covered.at
        return (Cause.CLOSE_CALL, spot.at) if rivals else None

    def _why_not_absent(self, pawn: int, rivals: Sequence[PawnCandidate]) -> _Trouble | None:
        """Off the board needs the whole road to be explained, and no glimpse of the pawn's colour."""
        if self._hiding_place is not None:
            return Cause.HIDDEN, self._hiding_place
        if rivals:
            return Cause.CLOSE_CALL, rivals[0].at
        if (blending := self._occlusion.blending_place(pawn)) is not None:
            return Cause.CLOSE_CALL, blending
        own = disc_mean(self._maps.evidence.own[pawn], self._models.radius)
        at, glimpse = peak_of(own * (self._reference.to_nearest_space_at_half_size < _GLIMPSED_WITHIN))
        return (Cause.HIDDEN, at) if glimpse > _GLIMPSE else None

    @cached_property
    def _hiding_place(self) -> Floats | None:
        return self._occlusion.hiding_place()

    def _bad_view(self, at: Floats) -> Cause | None:
        """The frame and the light are blamed first, since the owner can mend those."""
        left, top = np.maximum((at - PITCH / 2) / 2, 0).astype(int)
        around = np.s_[top : top + PITCH // 2, left : left + PITCH // 2]
        maps = self._maps
        if not maps.in_frame[around].all():
            return Cause.OUT_OF_FRAME
        if maps.glare[around].mean() > _STRONG_GLARE or maps.clipped[around].mean() > _MOSTLY_CLIPPED:
            return Cause.GLARE
        return Cause.DARK if maps.gain[around].mean() < _DARK_GAIN else None

    def _in_picture(self, points: Floats) -> Outline:
        return self._maps.warp.outline(points)
