"""Name a card: align it, fit the likeliest faces, and test the best against its lookalikes.

A card is sure if its face explains it, and beats every lookalike by a margin.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from vision.cards.causes import fault_of
from vision.cards.descriptors import gradient_descriptor, lightness_descriptor
from vision.cards.geometry import Pose, Quad, corners_of, moved, size_of, turned
from vision.cards.lookalikes import Lookalike, Lookalikes
from vision.cards.params import DESCRIPTOR, LOOKALIKE, MATCH, PROPOSAL
from vision.cards.pyramid import Pyramid
from vision.cards.templates import Candidate, Fit, TemplateId, Templates
from vision.imaging.arrays import Floats
from vision.readings import Cause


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
        self._pose, _, seen = self._templates[start.face].rough.align(pyramid, start.pose)
        self._ncc = self._templates.descriptors() @ seen
        self._rows = self._templates.shaped_like(self._templates.faces[start.face].aspect)

    def result(self) -> Match | None:
        if self._ncc[self._rows].max() < MATCH.least_ncc:
            return None
        first = self._top(self._ncc, 1)[0]
        fit = self._fit_first(first)
        if fit.ncc < MATCH.least_ncc:
            return None
        is_plain = fit.ncc > MATCH.plain_ncc and fit.comparison.peak < MATCH.plain_peak
        if self._mode is MatchMode.QUICK and not is_plain:
            return None
        if self._mode is MatchMode.STRICT:
            is_plain &= fit.comparison.peak < LOOKALIKE.copy_peak and not fault_of(fit, (), strict=True)
        if not is_plain:
            self._fit_runners_up(first)
        best, rivals, close = self._winner()
        fit = self._fits[best]
        cause = fault_of(
            fit, filter(None, (rival.difference for rival in rivals)), strict=self._mode is MatchMode.STRICT
        )
        if cause is None and close:
            others = tuple(rival.other for rival in close)
            return Match(best.face, fit.pose, fit.ncc, Cause.CLOSE_CALL, others, fit.comparison.contrast)
        return Match(best.face, fit.pose, fit.ncc, cause, (), fit.comparison.contrast)

    def _top(self, ncc: Floats, top_k: int) -> list[TemplateId]:
        return [self._templates.ids[row] for row in self._rows[np.argsort(-ncc[self._rows])[:top_k]]]

    def _fit_first(self, template: TemplateId) -> Fit:
        """The rough alignment will do, unless it was to a face that is unlike this one."""
        table, row = self._templates.descriptors(), self._templates.row_of(template)
        pose = turned(self._pose, template.quarter_turns)
        if table[row] @ table[self._templates.row_of(TemplateId(self._start.face))] < LOOKALIKE.copy_ncc:
            return self._fit(template, pose)
        self._fits[template] = self._templates[template.face].fit(
            self._pyramid, pose, float(self._ncc[row]), self._start.under
        )
        return self._fits[template]

    def _fit_runners_up(self, first: TemplateId) -> None:
        top_k = PROPOSAL.loose_top_k if self._mode is MatchMode.STRICT else 2
        grey = self._templates.lightness @ lightness_descriptor(self._pyramid, self._pose)
        upside_down = TemplateId(first.face, (first.quarter_turns + 2) % 4)
        for other in (*self._top(self._ncc, top_k), *self._top(grey, top_k), upside_down):
            if other not in self._fits:
                self._fit(other, turned(self._start.pose, other.quarter_turns))

    def _fit(self, template: TemplateId, pose: Pose) -> Fit:
        own = self._templates[template.face]
        pose, ncc, _ = own.rough.align(self._pyramid, pose)
        self._fits[template] = own.fit(self._pyramid, pose, ncc, self._start.under)
        return self._fits[template]

    def _winner(self) -> tuple[TemplateId, list[Lookalike], list[Lookalike]]:
        """Hill climbing: go on to a lookalike for as long as the pixels where the two differ lean its way.

        Gives the best template, its rivals, and those of them that could not be ruled out.
        """
        fits = self._fits
        least = max(fit.ncc for fit in fits.values()) - 2 * LOOKALIKE.ruled_out
        likely = [each for each in fits if fits[each].ncc > least]
        best = min(likely, key=lambda each: fits[each].comparison.misfit) if likely[1:] else likely[0]
        visited, most_fits = set(), len(fits) + MATCH.most_refits
        while True:
            visited.add(best)
            rivals = self._rivals(best)
            leanings = {other: rival.leaning(fits[best]) for other, rival in rivals.items()}
            close = [other for other in rivals if leanings[other] > MATCH.leaning]
            for other in sorted(close, key=lambda other: -leanings[other]):
                if other not in fits and len(fits) < most_fits:
                    self._fit(other, rivals[other].pose_from(fits[best].pose))
                if other in fits and other not in visited and self._leaning(other, best) < leanings[other]:
                    best = other
                    break
            else:
                standing = [rivals[other] for other in close if not self._loses(other, best)]
                return best, list(rivals.values()), standing

    def _rivals(self, best: TemplateId) -> dict[TemplateId, Lookalike]:
        """The lookalikes that are worth a test. A descriptor rules out only those that differ all over."""
        templates, fit = self._templates, self._fits[best]
        is_clean = len(self._fits) == 1 and fit.comparison.peak < LOOKALIKE.copy_peak
        least = self._ncc[templates.row_of(best)] - LOOKALIKE.ruled_out
        rivals = {}
        for rival in self._lookalikes.of(best.face):
            other = TemplateId(rival.other.face, (rival.other.quarter_turns + best.quarter_turns) % 4)
            if not is_clean or self._ncc[templates.row_of(other)] > least or rival.is_twin:
                rivals[other] = rival
        for other, theirs in self._fits.items():
            if theirs.ncc > fit.ncc - 2 * LOOKALIKE.ruled_out and templates.label(other) != templates.label(
                best
            ):
                rivals[other] = self._pair(best, other)
        return rivals

    def _pair(self, template: TemplateId, other: TemplateId) -> Lookalike:
        return self._lookalikes.pair(template.face, other.seen_from(template))

    def _leaning(self, template: TemplateId, towards: TemplateId) -> float:
        return self._pair(template, towards).leaning(self._fits[template])

    def _loses(self, other: TemplateId, best: TemplateId) -> bool:
        """Whether a lookalike that the card leans to is still clearly the worse, once fitted in full."""
        if other not in self._fits:
            return False
        if self._pair(best, other).difference is None:
            return self._leaning(other, best) > 1 - MATCH.leaning
        theirs, ours = self._fits[other].comparison, self._fits[best].comparison
        fits_worse = (
            theirs.misfit > MATCH.worse_misfit * ours.misfit or theirs.peak > MATCH.plain_peak * ours.peak
        )
        wrong_hue = theirs.hue_error > ours.hue_error + MATCH.worse_hue
        return (fits_worse and wrong_hue) if self._leaning(best, other) >= 0.5 else (fits_worse or wrong_hue)
