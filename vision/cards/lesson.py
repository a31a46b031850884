"""Cutting the cards out of a lesson, and refusing one from which nothing reliable can be learnt."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.cards.face import Face
from vision.cards.finder import find_cards
from vision.cards.geometry import Quad, pose_of, size_of
from vision.cards.lookalikes import Lookalikes
from vision.cards.pyramid import Pyramid
from vision.cards.storage import LONGEST_LABEL
from vision.errors import LessonError
from vision.imaging.colour import log_planes
from vision.pictures import Picture
from vision.readings import Outline

SHORTEST_SIDE = 36
LONGEST_SHAPE = 4
LEAST_IN_VIEW = 0.9
FOCUS_SIDE = 64
# The share of its slope that a card's steepest edge keeps when it is blurred once more.
MOST_BLUR = 0.8
ALIKE_CHECKED = 4


def faces_shown(
    picture: Picture, labels: Sequence[str], outlines: Sequence[Outline] | None, lesson: int
) -> list[Face]:
    if not labels or not all(0 < len(label) <= LONGEST_LABEL for label in labels):
        raise LessonError("Every card needs a label of 1 to {most} letters.", most=LONGEST_LABEL)
    pyramid = Pyramid(picture)
    found = find_cards(picture, len(labels)) if outlines is None else outlines
    quads = [_checked(outline) for outline in found]
    # Blurred or tiny cards are also easily missed, and then that is the cause to name.
    if quads and np.median([min(size_of(pose_of(quad))) for quad in quads]) < SHORTEST_SIDE:
        raise _too_small()
    if quads and np.median([blur_of(pyramid, quad) for quad in quads]) > MOST_BLUR:
        raise LessonError("The picture is blurred. Focus the camera, hold it still and try again.")
    if len(quads) != len(labels):
        raise LessonError(
            "Labels: {labels}, but cards found: {cards}. Lay the cards apart, in rows, on a plain table.",
            labels=len(labels),
            cards=len(quads),
        )
    for label, quad in zip(labels, quads, strict=True):
        if min(size_of(pose_of(quad))) < SHORTEST_SIDE / 2:
            raise _too_small()
        if pyramid.share_in_view(pose_of(quad)) < LEAST_IN_VIEW:
            raise LessonError("The card {label} is partly outside the picture.", label=label)
    return [Face.cut(label, pyramid, quad, lesson) for label, quad in zip(labels, quads, strict=True)]


def check_distinct(lookalikes: Lookalikes, first_new: int) -> None:
    faces = lookalikes.templates.faces
    for index in range(first_new, len(faces)):
        label = faces[index].label
        for lookalike in lookalikes.of(index)[:ALIKE_CHECKED]:
            other = faces[lookalike.other.face].label
            if other != label and lookalike.looks_the_same():
                raise LessonError("The cards {one} and {other} look the same.", one=label, other=other)


def blur_of(pyramid: Pyramid, quad: Quad) -> float:
    lightness = log_planes(pyramid.square(pose_of(quad), FOCUS_SIDE, FOCUS_SIDE // 12))[0]
    sharp, soft = (
        np.percentile(np.hypot(cv2.Sobel(plane, -1, 1, 0), cv2.Sobel(plane, -1, 0, 1)), 98)
        for plane in (lightness, cv2.GaussianBlur(lightness, (0, 0), 1.2))
    )
    return float(soft / (sharp + 1e-6))


def _checked(outline: Outline) -> Quad:
    quad = np.array(outline, np.float32)
    if quad.shape == (4, 2) and np.isfinite(quad).all() and cv2.isContourConvex(quad):
        sides = size_of(pose_of(quad))
        if cv2.contourArea(quad, oriented=True) > 0 and max(sides) < LONGEST_SHAPE * min(sides):
            return quad
    raise LessonError("An outline is not the shape of a card.")


def _too_small() -> LessonError:
    return LessonError("The cards are too small in the picture. Move the camera closer.")
