"""Cut labelled faces out of a teaching picture (a *lesson*), and check that they can be learnt.

It is refused if the cards are too small, blurred, miscounted or cut off, or if two labels look the same.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.cards.face import Face
from vision.cards.geometry import Quad, pose_of, size_of
from vision.cards.lookalikes import Lookalikes
from vision.cards.outlines.finder import find_cards
from vision.cards.params import JOINT, LESSON, PROPOSAL
from vision.cards.pyramid import Pyramid
from vision.cards.storage import LONGEST_LABEL
from vision.errors import LessonError
from vision.imaging.colour import log_planes
from vision.imaging.sharpness import edge_slope
from vision.pictures import Picture
from vision.readings import Outline


def faces_shown(
    picture: Picture, labels: Sequence[str], outlines: Sequence[Outline] | None, lesson: int
) -> list[Face]:
    """A `Face` for each label. The cards are found in the picture, unless their `outlines` are given."""
    if not labels or not all(0 < len(label) <= LONGEST_LABEL for label in labels):
        raise LessonError("Every card needs a label of 1 to {most} letters.", most=LONGEST_LABEL)
    pyramid = Pyramid(picture)
    found = find_cards(picture, len(labels)) if outlines is None else outlines
    quads = [_checked(outline) for outline in found]
    # Blurred or tiny cards are also easily missed, and then that is the cause to name.
    if quads and np.median([min(size_of(pose_of(quad))) for quad in quads]) < LESSON.shortest_side:
        raise _too_small()
    if quads and np.median([blur_of(pyramid, quad) for quad in quads]) > LESSON.most_blur:
        raise LessonError("The picture is blurred. Focus the camera, hold it still and try again.")
    if len(quads) != len(labels):
        raise LessonError(
            "Labels: {labels}, but cards found: {cards}. Lay the cards apart, in rows, on a plain table.",
            labels=len(labels),
            cards=len(quads),
        )
    for label, quad in zip(labels, quads, strict=True):
        if min(size_of(pose_of(quad))) < LESSON.shortest_side / 2:
            raise _too_small()
        if pyramid.share_in_view(pose_of(quad)) < PROPOSAL.fills_outline:
            raise LessonError("The card {label} is partly outside the picture.", label=label)
    return [Face.cut(label, pyramid, quad, lesson) for label, quad in zip(labels, quads, strict=True)]


def check_distinct(lookalikes: Lookalikes, first_new: int) -> None:
    faces = lookalikes.templates.faces
    for index in range(first_new, len(faces)):
        label = faces[index].label
        for lookalike in lookalikes.of(index):
            other = faces[lookalike.other.face].label
            if lookalike.is_twin and lookalike.looks_the_same():
                raise LessonError("The cards {one} and {other} look the same.", one=label, other=other)


def blur_of(pyramid: Pyramid, quad: Quad) -> float:
    """The share of its slope that a card's steepest edge keeps when it is blurred once more."""
    lightness = log_planes(pyramid.square(pose_of(quad), LESSON.focus_side, JOINT.rim))[0]
    sharp, soft = (edge_slope(lightness, sigma, LESSON.steepest) for sigma in (0, LESSON.added_blur))
    return soft / (sharp + 1e-6)


def _checked(outline: Outline) -> Quad:
    quad = np.array(outline, np.float32)
    if quad.shape == (4, 2) and np.isfinite(quad).all() and cv2.isContourConvex(quad):
        sides = size_of(pose_of(quad))
        if cv2.contourArea(quad, oriented=True) > 0 and max(sides) < 4 * min(sides):
            return quad
    raise LessonError("An outline is not the shape of a card.")


def _too_small() -> LessonError:
    return LessonError("The cards are too small in the picture. Move the camera closer.")
