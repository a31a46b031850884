"""Place the pawns, and decide whether each is sure, by its score's margin over every other placement.

The candidates are decoded twice: the second time without those that belong to a hand or to another pawn. A
pawn that is not sure gets a `Doubt` with a cause.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vision.imaging.arrays import Floats, Mask
from vision.pawns import params
from vision.pawns.candidates import CIRCLE, OFF_BOARD, PawnCandidate
from vision.pawns.causes import cause_in_view, is_washed_out
from vision.pawns.decoding import decode, without_borrowed_score
from vision.pawns.occlusion import OcclusionMap
from vision.pawns.pips import is_die
from vision.pawns.score_maps import ScoreMaps
from vision.pawns.window import value_at
from vision.readings import Cause, Doubt, Pawn

_LocatedCause = tuple[Cause, Floats]
"""A doubt's cause, and its place on the reference."""


class EarlierPlace(NamedTuple):
    """Where a pawn was last seen surely, or else first seen at all.

    `clutter` is a half-size mask of the other things that lay on the road then.
    """

    at: Floats
    sure: bool
    clutter: Mask


class ConfidenceCheck:
    """`moving` is a half-size mask of the places that something moves over, which keep what they showed.

    `earlier` and `known_lookalikes` are by a pawn's index, from the earlier readings of the same game.
    """

    def __init__(
        self,
        maps: ScoreMaps,
        moving: Mask | None,
        earlier: Mapping[int, EarlierPlace],
        known_lookalikes: Mapping[int, Sequence[Floats]],
    ) -> None:
        self._earlier, self._known_lookalikes = earlier, known_lookalikes
        self._maps, self._models, self._moving = maps, maps.models, moving
        options = [self._plausible(pawn) for pawn in range(len(maps.candidates))]

        # A first decoding tells what belongs to a hand or to another pawn. The second leaves that out.
        first = self._decoded(options)
        self._occlusion = self._occlusion_around(first)
        self._set_aside = []
        for pawn, found in enumerate(maps.candidates):
            kept = [
                each for each in options[pawn] if not self._occlusion.belongs_to_large_thing(pawn, each.at)
            ]
            self._set_aside.append([each for each in found if each not in kept])
            others, size = first[:pawn] + first[pawn + 1 :], self._models.size
            kept = [without_borrowed_score(maps.reference, each, others, size) for each in kept]
            options[pawn] = self._without_vacated(pawn, kept)
        final = self._decoded(options)
        if any(one.at is not other.at for one, other in zip(first, final, strict=True)):
            self._occlusion = self._occlusion_around(final)

    def verdicts(self) -> tuple[dict[str, Pawn], tuple[Doubt, ...]]:
        rivals = [self._open_rivals(pawn) for pawn in range(len(self._placements))]
        troubles = [self._doubt_about(pawn, own) for pawn, own in enumerate(rivals)]
        bests = [placement.best for placement in self._placements]
        is_one_missing = any(best is OFF_BOARD and each for best, each in zip(bests, troubles, strict=True))
        # In faded colours, a pawn that is not found may have been taken for any of the others.
        may_be_mixed_up = is_one_missing and self._maps.conditions.saturation < params.FADED

        pawns, doubts = {}, []
        for pawn, (name, best, found) in enumerate(zip(self._models.names, bests, troubles, strict=True)):
            trouble = found or ((Cause.FADED, best.at) if may_be_mixed_up and best is not OFF_BOARD else None)
            pawns[name] = (
                Pawn(None, not trouble)
                if best is OFF_BOARD
                else self._placed(pawn, rivals[pawn], not trouble)
            )
            if trouble:
                cause, at = trouble
                cause = cause if cause is Cause.ON_LINE else cause_in_view(self._maps, at, cause)
                doubts.append(Doubt(cause, name, at=self._maps.warp.outline(at[None])[0]))
        return pawns, tuple(doubts)

    def place_of(self, pawn: int, *, sure: bool) -> EarlierPlace:
        """What to remember of a pawn that is on the board."""
        return EarlierPlace(self._placements[pawn].best.at, sure, self._occlusion.clutter)

    def lookalikes_in_view(self) -> dict[int, list[Floats]]:
        """For each pawn that is on the board and uncovered, where the other things like it lie."""
        return {
            pawn: [each.at for each in self._lookalikes(pawn)]
            for pawn, placement in enumerate(self._placements)
            if placement.best is not OFF_BOARD
            and not (self._moving is not None and value_at(self._moving, placement.best.at))
        }

    def _plausible(self, pawn: int) -> list[PawnCandidate]:
        """A pawn's best candidates, less those that are glare, and those with pips."""
        maps, weakest = self._maps, params.OFF_BOARD_SCORE - params.SURE_IF_ABSENT
        side = round(1.4 * self._models.radius)  # of the square inside a base
        found = sorted(maps.candidates[pawn], key=lambda each: -each.score)[: params.PEAKS_KEPT]
        found = [each for each in found if each.score > weakest]
        if self._models.is_pale(pawn):
            found = [each for each in found if not is_washed_out(maps, each.at, side, params.SHOWS_THROUGH)]
        return [each for each in found if self._models.spotted[pawn] or not is_die(maps.grey, each.at)]

    def _without_vacated(self, pawn: int, options: list[PawnCandidate]) -> list[PawnCandidate]:
        """A pawn that is remembered under something moving, and has since been seen elsewhere, has moved.

        What was already in view together with the pawn is not the pawn.
        """
        moving, read_in = self._moving, self._maps.read_in
        if moving is None:
            return options
        others = self._known_lookalikes.get(pawn, ())
        plain = [
            each
            for each in options
            if each.score > params.PLAINLY_SEEN
            and all(math.dist(each.at, at) > params.STAYED for at in others)
        ]
        latest = max((value_at(read_in, each.at) for each in plain), default=0)
        return [
            each for each in options if not value_at(moving, each.at) or value_at(read_in, each.at) >= latest
        ]

    def _decoded(self, options: Sequence[Sequence[PawnCandidate]]) -> list[PawnCandidate]:
        self._placements = decode([[OFF_BOARD, *own] for own in options], self._models.radius)
        return [placement.best for placement in self._placements]

    def _occlusion_around(self, chosen: Sequence[PawnCandidate]) -> OcclusionMap:
        return OcclusionMap(self._maps, [each.at for each in chosen if each is not OFF_BOARD])

    def _placed(self, pawn: int, rivals: Sequence[PawnCandidate], sure: bool) -> Pawn:
        best, names = self._placements[pawn].best, self._maps.reference.ids
        spaces = dict.fromkeys(space for each in (best, *rivals) for space in each.spaces)
        ids = tuple(names[space] for space in spaces)
        # A pawn that may be hidden, or off the board, may be anywhere.
        listed = () if sure or OFF_BOARD in rivals else ids
        outline = self._maps.warp.outline(best.at + self._models.radius * CIRCLE)
        alike = tuple(names[space] for each in self._lookalikes(pawn) for space in each.spaces)
        return Pawn(ids[0], sure, listed, outline, lookalikes=alike)

    def _margin_over_absence(self, pawn: int) -> float:
        """How much better the table scores with this pawn at its best place than with it off the board."""
        return next((margin for rival, margin in self._placements[pawn].rivals if rival is OFF_BOARD), 0)

    def _lookalikes(self, pawn: int) -> list[PawnCandidate]:
        """The other things on the road that would be taken for this pawn if it were lifted."""
        best, rivals = self._placements[pawn].best, self._placements[pawn].rivals
        over_absence = self._margin_over_absence(pawn)
        return [
            rival
            for rival, margin in rivals
            if over_absence - margin >= _sure_margin(rival)
            and math.dist(rival.at, best.at) > 2 * self._models.radius
        ]

    def _open_rivals(self, pawn: int) -> list[PawnCandidate]:
        """The rivals that cannot be ruled out, the best supported first."""
        placement = self._placements[pawn]
        best = placement.best
        over_absence = self._margin_over_absence(pawn)
        # Each place's margin over absence, less the part that print of the pawn's colour may account for.
        support = {
            each: over_absence - margin - each.camouflaged / 2
            for each, margin in ((best, 0.0), *placement.rivals)
            if each is not OFF_BOARD
        }
        rivals = []
        for rival, margin in placement.rivals:
            if rival is OFF_BOARD:
                weak = support[best] < params.SURE_IF_HIDING and max(support.values()) <= params.WOULD_DO
                open_question = weak and self._may_be_hidden_instead(pawn)
            else:
                # If two places would each do, one of them holds something else of the pawn's colour.
                apart = math.dist(rival.at, best.at) > 2 * self._models.radius
                open_question = apart and support[rival] > params.WOULD_DO
            if open_question or margin < _sure_margin(best):
                rivals.append(rival)
        return sorted(rivals, key=lambda rival: -support.get(rival, 0))

    def _may_be_hidden_instead(self, pawn: int) -> bool:
        """Whether a faintly seen pawn could be a chance likeness, with the real one under something.

        Not if it has stayed where it was sure. Nor, once it has moved, under what has lain there all along.
        """
        earlier = self._earlier.get(pawn)
        if earlier is None:
            return self._occlusion.has_more_than_dice()
        if math.dist(earlier.at, self._placements[pawn].best.at) < params.STAYED:
            return not earlier.sure and self._occlusion.has_more_than_dice()
        return self._occlusion.has_more_than_dice(apart_from=earlier.clutter)

    def _doubt_about(self, pawn: int, rivals: Sequence[PawnCandidate]) -> _LocatedCause | None:
        best = self._placements[pawn].best
        if best is OFF_BOARD:
            return self._why_not_absent(pawn, rivals)
        if (
            OFF_BOARD in rivals
            and best.camouflaged < params.SURE_MARGIN
            and self._occlusion.lies_fallen(pawn, best.at)
        ):
            return Cause.FALLEN, best.at
        if rivals:
            return Cause.CLOSE_CALL, best.at
        return (Cause.ON_LINE, best.at) if len(best.spaces) > 1 else None

    def _why_not_absent(self, pawn: int, rivals: Sequence[PawnCandidate]) -> _LocatedCause | None:
        """The doubt, if any, about a pawn that seems off the board: it may be hidden or faint."""
        occlusion = self._occlusion
        set_aside = [each for each in self._set_aside[pawn] if each.score > params.OFF_BOARD_SCORE]
        glimpse = occlusion.glimpse(pawn)
        if glimpse is not None and not set_aside and occlusion.lies_fallen(pawn, glimpse):
            return Cause.FALLEN, glimpse
        if (hiding := occlusion.hiding_place()) is not None:
            return Cause.HIDDEN, hiding
        if rivals:
            return Cause.CLOSE_CALL, rivals[0].at
        if set_aside:
            return Cause.HIDDEN, set_aside[0].at
        if (blending := occlusion.blending_place(pawn)) is not None:
            return Cause.CLOSE_CALL, blending
        return None if glimpse is None else (Cause.HIDDEN, glimpse)


def _sure_margin(candidate: PawnCandidate) -> float:
    """By how much a candidate must beat every rival, to be sure."""
    least = params.SURE_IF_ABSENT if candidate is OFF_BOARD else params.SURE_MARGIN
    return least + params.MARGIN_FOR_CAMOUFLAGE * candidate.camouflaged
