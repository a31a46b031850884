"""Calibration from the kit: which faces could be taken for each other, and where they differ.

Each taught face is read as if it were its lookalike. That is done when a pair is first met.
"""

from functools import cached_property

import numpy as np

from vision.cards.descriptors import shifted_descriptors
from vision.cards.differences import Difference
from vision.cards.geometry import TURNS, Pose, moved
from vision.cards.params import DESCRIPTOR, LOOKALIKE
from vision.cards.templates import Fit, TemplateId, Templates

_REACH = 3  # Coarse pixels each way: print may lie so far off centre.


class Lookalike:
    """A template that could be taken for an upright face.

    `shift` is its offset in that face's frame, if it matches best when shifted. That happens when off-centre
    print is seen upside down. The icon that tells the two apart may then lie outside the face's outline.
    """

    def __init__(self, templates: Templates, face: int, other: TemplateId, shift: Pose | None = None) -> None:
        self._templates, self._face, self.other, self._shift = templates, face, other, shift

    def pose_from(self, pose: Pose) -> Pose:
        """Its own pose, if it is the card that was lined up with the face at `pose`."""
        own = self._templates.faces[self.other.face].pose
        return np.asarray(pose @ np.linalg.solve(self._roughly[0], own))

    @property
    def is_shifted(self) -> bool:
        return self._shift is not None

    def shifted_back(self) -> "Lookalike":
        """The face as a shifted lookalike of this one."""
        assert self._shift is not None
        turn = TURNS[self.other.quarter_turns]
        face = TemplateId(self._face).seen_from(self.other)
        return Lookalike(self._templates, self.other.face, face, turn.T @ np.linalg.inv(self._shift) @ turn)

    @cached_property
    def is_twin(self) -> bool:
        """Whether their descriptors are too alike to tell them apart."""
        if self._shift is not None:
            return True
        table, row_of = self._templates.descriptors(DESCRIPTOR.coarse), self._templates.row_of
        unaligned = table[row_of(TemplateId(self._face))] @ table[row_of(self.other)]
        return bool(unaligned > LOOKALIKE.shifted_ncc) and self._roughly[1] > LOOKALIKE.twin_ncc

    @cached_property
    def difference(self) -> Difference | None:
        """None if nothing within the face's outline tells the two apart."""
        mistaken = self._mistaken()
        if _is_copy(mistaken) and (self._shift is not None or _is_copy(self._reverse._mistaken())):
            return None
        # Without colour a difference of tone proves nothing, as glare makes a dark ground paler.
        is_grey = self._templates.faces[self._face].pyramid.is_grey
        if is_grey and _has_its_shapes(mistaken) and _has_its_shapes(self._reverse._mistaken()):
            return None
        return Difference(mistaken.comparison)

    def leaning(self, fit: Fit) -> float:
        """0 if a card that was fitted with the face is the face, and 1 if it is this lookalike."""
        return self.difference.leaning(fit.comparison) if self.difference else 0.5

    def looks_the_same(self) -> bool:
        """Whether each passes for the other. One test is too few: a missing icon shows only faintly."""
        return _is_copy(self._mistaken()) and _is_copy(self._reverse._mistaken())

    @property
    def _reverse(self) -> "Lookalike":
        return Lookalike(self._templates, self.other.face, TemplateId(self._face).seen_from(self.other))

    @cached_property
    def _roughly(self) -> tuple[Pose, float]:
        """Where the face lines up in the lookalike's picture, and with what ncc."""
        pyramid, pose = self._templates.as_taught(self.other)
        start = pose if self._shift is None else np.asarray(pose @ np.linalg.inv(self._shift))
        return self._templates[self._face].rough.align(pyramid, start)[:2]

    def _mistaken(self) -> Fit:
        """The fit of the face to the lookalike's taught picture."""
        return self._templates[self._face].fit(self._templates.faces[self.other.face].pyramid, *self._roughly)


class Lookalikes:
    def __init__(self, templates: Templates) -> None:
        self.templates = templates
        self._likely: dict[int, list[Lookalike]] = {}
        self._shifted: dict[int, list[Lookalike]] = {}
        self._pairs: dict[tuple[int, TemplateId], Lookalike] = {}

    def of(self, face: int) -> list[Lookalike]:
        """The templates with another label that look most like an upright face, in line or out of it."""
        if face not in self._likely:
            templates = self.templates
            rows, shifted, table = self._rows_for(face), self._out_of_line(face), templates.descriptors()
            ncc = (table @ table[templates.row_of(TemplateId(face))])[rows]
            best = [n for n in np.argsort(-ncc)[: 2 * LOOKALIKE.most] if ncc[n] > LOOKALIKE.least_ncc]
            likely = [self.pair(face, templates.ids[rows[n]]) for n in best]
            mutual = self._shifted_towards(face, {each.other.face for each in likely})
            self._likely[face] = list({each.other: each for each in likely + shifted + mutual}.values())
        return self._likely[face]

    def twins_of(self, face: int) -> list[Lookalike]:
        return [lookalike for lookalike in self.of(face) if lookalike.is_twin]

    def pair(self, face: int, other: TemplateId) -> Lookalike:
        if (face, other) not in self._pairs:
            self._pairs[face, other] = Lookalike(self.templates, face, other)
        return self._pairs[face, other]

    def _rows_for(self, face: int) -> list[int]:
        """The templates of a face's shape that have another label."""
        templates, own = self.templates, self.templates.faces[face]
        shaped = templates.shaped_like(own.aspect).tolist()
        return [row for row in shaped if templates.label(templates.ids[row]) != own.label]

    def _shifted_towards(self, face: int, others: set[int]) -> list[Lookalike]:
        """The other faces that this one passes for at a shift, as they can then pass for it too."""
        theirs = (each for other in sorted(others) for each in self._out_of_line(other))
        found = [each.shifted_back() for each in theirs if each.other.face == face and each.is_shifted]
        self._pairs.update({(face, each.other): each for each in found})
        return found

    def _out_of_line(self, face: int) -> list[Lookalike]:
        """The best few at any shift. The shift is kept if they match much better there."""
        if face in self._shifted:
            return self._shifted[face]
        templates, side, rows = self.templates, DESCRIPTOR.coarse, self._rows_for(face)
        around = shifted_descriptors(*templates.as_taught(TemplateId(face)), side, _REACH)
        ncc = templates.descriptors(side)[rows] @ around.T
        best, in_line = ncc.max(axis=1), ncc[:, len(around) // 2]
        found = self._shifted[face] = []
        ranked = [n for n in np.argsort(-best) if best[n] > LOOKALIKE.shifted_ncc]
        shifted = [n for n in ranked if best[n] > in_line[n] + LOOKALIKE.shifted_gain]
        # Faces that match in line would crowd out the shifted ones, which nothing else would test.
        for n in dict.fromkeys(ranked[:4] + shifted[:2]):
            down, across = (np.array(divmod(ncc[n].argmax(), 2 * _REACH + 1)) - _REACH) / side
            other, shift = templates.ids[rows[n]], moved(TURNS[0], across, down) if n in shifted else None
            found.append(Lookalike(templates, face, other, shift))
            self._pairs[face, other] = found[-1]
        return found


def _is_copy(fit: Fit) -> bool:
    seen = fit.comparison
    return (
        fit.ncc > LOOKALIKE.copy_ncc
        and seen.peak < LOOKALIKE.copy_peak
        and seen.hue_error < LOOKALIKE.copy_error
    )


def _has_its_shapes(fit: Fit) -> bool:
    return fit.ncc > LOOKALIKE.copy_ncc and fit.comparison.missing < LOOKALIKE.copy_error
