"""Name a card: align it, fit the likeliest faces, and test the best against its lookalikes.

A card is sure if its face explains it, and beats every lookalike by a margin.

A card's *leaning* is a matched filter's output, from 0 (as the face) to 1 (as the lookalike). A face's *lead*
is its margin over another.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import islice

import numpy as np

from vision.cards.causes import fault_of
from vision.cards.descriptors import gradient_descriptor, lightness_descriptor
from vision.cards.geometry import Pose, Quad, corners_of, moved, size_of, turned
from vision.cards.lookalikes import Lookalike, Lookalikes
from vision.cards.params import ALIGNMENT, DESCRIPTOR, LOOKALIKE, MATCH, PROPOSAL
from vision.cards.pyramid import Pyramid
from vision.cards.templates import Candidate, Fit, TemplateId, Templates
from vision.imaging.arrays import Floats
from vision.readings import Cause

# The margin that makes a face sure: what `_lead` gives for a card that leans `MATCH.leaning` towards a rival.
_SURE_LEAD = 1 - 2 * MATCH.leaning


class MatchMode(Enum):
    """How much work is spent on a card, and how strictly it is judged."""

    QUICK = auto()
    """Give up on a card that is not plain at once, as beside a hand."""
    USUAL = auto()
    STRICT = auto()
    """Fit more faces and forgive less, as untaught lookalikes are expected."""


@dataclass(frozen=True, eq=False)
class Match:
    """A card like a taught face, whose top is the pose's. It is sure if it has no `cause` for doubt."""

    face: int
    pose: Pose
    ncc: float
    cause: Cause | None
    rivals: tuple[TemplateId, ...] = ()
    """In a close call, what else it could be."""
    contrast: float = 1.0

    @cached_property
    def corners(self) -> Quad:
        return corners_of(self.pose)

    def labels(self, templates: Templates, quarter_turns: int = 0) -> tuple[str, ...]:
        """What it could be, best first, to someone who sees it turned so far clockwise."""
        each = (TemplateId(self.face), *self.rivals)
        return tuple(
            dict.fromkeys(templates.label(TemplateId(f, turns + quarter_turns)) for f, turns in each)
        )


def guess(templates: Templates, pyramid: Pyramid, outline: Pose) -> Candidate | None:
    """The template that an outline is most like, before any alignment."""
    width, height = size_of(outline)
    rows = templates.shaped_like(width / height)
    if not len(rows):
        return None
    poses = [moved(outline, 0, 0, scale, scale) for scale in (1, PROPOSAL.framing, 1 / PROPOSAL.framing)]
    seen = np.array([gradient_descriptor(pyramid, pose, DESCRIPTOR.coarse) for pose in poses])
    ncc = (templates.descriptors(DESCRIPTOR.coarse) @ seen.T)[rows]
    row, framing = np.unravel_index(ncc.argmax(), ncc.shape)
    face, turns = templates.ids[rows[row]]
    return Candidate(float(ncc.max()), turned(poses[framing], turns), face)


def identify(
    lookalikes: Lookalikes, pyramid: Pyramid, start: Candidate, mode: MatchMode = MatchMode.USUAL
) -> Match | None:
    """None if the card is like no face at all."""
    return _FaceRanking(lookalikes, pyramid, start, mode).result()


class _FaceRanking:
    """The faces that were fitted to one card. Their quarter turns count from the candidate's top."""

    def __init__(self, lookalikes: Lookalikes, pyramid: Pyramid, start: Candidate, mode: MatchMode) -> None:
        self._lookalikes, self._templates = lookalikes, lookalikes.templates
        self._pyramid, self._start, self._mode = pyramid, start, mode
        self._fits: dict[TemplateId, Fit] = {}
        self._rows = self._templates.shaped_like(self._templates.faces[start.face].aspect)
        if start.ruled_out:
            self._rows = self._rows[
                [self._templates.ids[row].face not in start.ruled_out for row in self._rows]
            ]
        self._pose, _, seen = self._templates[start.face].rough.align(pyramid, start.pose)
        self._ncc = self._templates.descriptors() @ seen

    def result(self) -> Match | None:
        if self._ncc[self._rows].max() < MATCH.least_ncc:
            return None
        first = self._top(self._ncc, 1)[0]
        fit = self._fit_first(first)
        is_strict = self._mode is MatchMode.STRICT
        if fit.ncc < (MATCH.likely_ncc if is_strict else MATCH.least_ncc):
            return None
        if self._mode is MatchMode.QUICK and not (self._is_plain(fit) and fit.ncc > MATCH.plain_ncc):
            return None
        if not self._is_plain(fit) and not self._is_plain(self._fit_closer(first)):
            self._fit_runners_up(first)
        likeliest, fit = max(self._fits.items(), key=lambda each: each[1].ncc)
        if fit.ncc < MATCH.likely_ncc and (cause := fault_of(fit, (), strict=is_strict)):
            # This is most often a hand or clutter, which no lookalike would fit any better.
            return Match(likeliest.face, fit.pose, fit.ncc, cause, (), fit.comparison.contrast)
        best, rivals, close = self._winner()
        fit = self._fits[best]
        cause = fault_of(fit, filter(None, (rival.difference for rival in rivals)), strict=is_strict)
        if cause is None and close:
            others = tuple(rival.other for rival in close)
            return Match(best.face, fit.pose, fit.ncc, Cause.CLOSE_CALL, others, fit.comparison.contrast)
        return Match(best.face, fit.pose, fit.ncc, cause, (), fit.comparison.contrast)

    def _is_plain(self, fit: Fit) -> bool:
        """Whether a face explains the card so well that only its lookalikes need be tried."""
        is_strict = self._mode is MatchMode.STRICT
        is_close = fit.comparison.peak < (LOOKALIKE.copy_peak if is_strict else MATCH.plain_peak)
        return is_close and fit.ncc > MATCH.likely_ncc and not fault_of(fit, (), strict=is_strict)

    def _top(self, ncc: Floats, top_k: int) -> list[TemplateId]:
        """The best template of each of the best few labels."""
        best: dict[str, TemplateId] = {}
        for row in self._rows[(-ncc[self._rows]).argsort()].tolist():
            template = self._templates.ids[row]
            best.setdefault(self._templates.label(template), template)
            if len(best) == top_k:
                break
        return list(best.values())

    def _fit_first(self, template: TemplateId) -> Fit:
        """The rough alignment will do, unless it was to a face that is unlike this one."""
        table, row = self._templates.descriptors(), self._templates.row_of(template)
        pose, ncc = turned(self._pose, template.quarter_turns), float(self._ncc[row])
        if table[row] @ table[self._templates.row_of(TemplateId(self._start.face))] < LOOKALIKE.copy_ncc:
            pose, ncc, _ = self._templates[template.face].rough.align(self._pyramid, pose)
        return self._fit(template, pose, ncc)

    def _fit_closer(self, template: TemplateId) -> Fit:
        """Alignment keeps near the shape it starts from. Under a tilted camera it may need several starts."""
        fit, own = self._fits[template], self._templates[template.face]
        while fit.ncc > MATCH.recognisable_ncc and not self._is_plain(fit):
            again = own.fit(self._pyramid, *self._aligned(template, fit.pose), self._start.under)
            if again.ncc < fit.ncc + ALIGNMENT.least_gain:
                break
            self._fits[template] = fit = again
        return fit

    def _fit_runners_up(self, first: TemplateId) -> None:
        """Align the next best faces roughly, and fit in full those that are then still in the running."""
        grey = self._templates.lightness @ lightness_descriptor(self._pyramid, self._pose)
        ranked = (self._templates.ids[row] for row in self._rows[np.argsort(-self._ncc[self._rows])])
        turned_round = islice((each for each in ranked if each.face == first.face), 2)
        others = dict.fromkeys((*self._top(self._ncc, 2), *self._top(grey, 3), *turned_round))
        aligned = {
            other: self._aligned(other, turned(self._start.pose, other.quarter_turns))
            for other in others
            if other != first
        }
        best = max(self._ncc[self._templates.row_of(first)], *(ncc for _, ncc in aligned.values()))
        for other, (pose, ncc) in aligned.items():
            if ncc > max(best - 2 * LOOKALIKE.ruled_out, MATCH.least_ncc):
                self._fit(other, pose, ncc)

    def _aligned(self, template: TemplateId, pose: Pose) -> tuple[Pose, float]:
        return self._templates[template.face].rough.align(self._pyramid, pose)[:2]

    def _fit(self, template: TemplateId, pose: Pose, rough_ncc: float) -> Fit:
        own = self._templates[template.face]
        self._fits[template] = own.fit(self._pyramid, pose, rough_ncc, self._start.under)
        return self._fits[template]

    def _winner(self) -> tuple[TemplateId, list[Lookalike], list[Lookalike]]:
        """Hill climbing: go on to a lookalike for as long as the pixels where the two differ lean its way.

        Gives the best template, its rivals, and those of them that could not be ruled out.
        """
        fits = self._fits
        least = max(fit.ncc for fit in fits.values()) - 2 * LOOKALIKE.ruled_out
        likely = [each for each in fits if fits[each].ncc > least]
        best = min(likely, key=lambda each: fits[each].comparison.misfit) if likely[1:] else likely[0]
        visited, most_fits = set(), len(fits) + LOOKALIKE.most
        while True:
            visited.add(best)
            rivals = self._rivals(best)
            leanings = {other: rival.leaning(fits[best]) for other, rival in rivals.items()}
            close = [
                other
                for other in rivals
                if leanings[other] > MATCH.leaning
                or (other in fits and self._lead_all_over(best, other) < _SURE_LEAD / 2)
            ]
            for other in sorted(close, key=lambda other: -leanings[other]):
                if other not in fits and len(fits) < most_fits:
                    self._fit(other, *self._aligned(other, rivals[other].pose_from(fits[best].pose)))
                if other in fits and other not in visited and self._lead(best, other) < 0:
                    best = other
                    break
            else:
                standing = [each for each in close if each not in fits or self._lead(best, each) < _SURE_LEAD]
                return best, list(rivals.values()), [rivals[each] for each in standing]

    def _rivals(self, best: TemplateId) -> dict[TemplateId, Lookalike]:
        """The lookalikes that are worth a test: every twin, and each other label whose ncc is near.

        If the hues are wrong, so are the other colours of the same design.
        """
        templates, fit = self._templates, self._fits[best]
        ncc, margin = self._ncc, LOOKALIKE.ruled_out
        if len(self._fits) > 1 or fit.comparison.peak > LOOKALIKE.copy_peak:
            # The first alignment may have been to another face, and something may be spoiling the ncc.
            pose = turned(fit.pose, -best.quarter_turns)
            ncc = templates.descriptors() @ gradient_descriptor(self._pyramid, pose, DESCRIPTOR.rough)
            margin *= 2
        rivals = {
            TemplateId(twin.other.face, (twin.other.quarter_turns + best.quarter_turns) % 4): twin
            for twin in self._lookalikes.twins_of(best.face)
            if twin.other.face not in self._start.ruled_out
        }
        least = ncc[templates.row_of(best)] - margin
        near = [each for each in self._top(ncc, LOOKALIKE.most) if ncc[templates.row_of(each)] > least]
        if fit.comparison.hue_error > MATCH.strict.hue_error:
            in_grey = templates.lightness @ templates.lightness[templates.row_of(best)]
            near += self._top(in_grey, MATCH.most_recoloured)
        near += [each for each in self._fits if self._fits[each].ncc > fit.ncc - 2 * LOOKALIKE.ruled_out]
        others = (each for each in near if templates.label(each) != templates.label(best))
        return {other: self._pair(best, other) for other in others} | rivals

    def _pair(self, template: TemplateId, other: TemplateId) -> Lookalike:
        return self._lookalikes.pair(template.face, other.seen_from(template))

    def _leaning(self, template: TemplateId, towards: TemplateId) -> float:
        return self._pair(template, towards).leaning(self._fits[template])

    def _lead(self, template: TemplateId, other: TemplateId) -> float:
        """How much better one fitted face is than another: where the two differ, and over the whole card."""
        ours, theirs = self._leaning(template, other), self._leaning(other, template)
        difference = self._pair(template, other).difference
        if difference and difference.is_hidden(self._fits[template].comparison):
            return 0.0  # What shows is common to both, so a better fit there is chance.
        if difference and self._pair(other, template).difference:
            return theirs - ours + self._lead_all_over(template, other)
        # The two match at a shift, with one's icon outside the other's outline, so only one filter exists.
        return 2 * (theirs - ours)

    def _lead_all_over(self, template: TemplateId, other: TemplateId) -> float:
        ours, theirs = (self._fits[each].comparison for each in (template, other))
        ratios = np.log([theirs.misfit / ours.misfit, theirs.peak / ours.peak])
        return float(np.dot(MATCH.lead_weights, [*ratios, theirs.hue_error - ours.hue_error]))
