"""Lining a card up from a poor start, and on a table unlike the lesson's."""

import cv2
import numpy as np
import pytest

from vision.cards import Faces
from vision.cards.geometry import corners_of, pose_of
from vision.cards.matcher import identify
from vision.cards.pyramid import Pyramid
from vision.cards.templates import Candidate

OUTLINE = ((100, 100), (200, 100), (200, 230), (100, 230))
POSE = pose_of(OUTLINE)


def digit_card(table):
    picture = np.full((330, 300, 3), table, np.uint8)
    picture[100:230, 100:200] = (30, 30, 130)
    cv2.putText(picture, "1", (130, 185), cv2.FONT_HERSHEY_DUPLEX, 2, (220, 220, 220), 4)
    return cv2.GaussianBlur(picture, (0, 0), 1)


def landscape_card():
    picture = np.full((330, 300, 3), (70, 110, 160), np.uint8)
    picture[100:230, 100:200] = 240
    for top, colour in ((104, (230, 200, 170)), (155, (80, 160, 100)), (180, (130, 170, 190))):
        picture[top:226, 104:196] = colour
    return cv2.GaussianBlur(picture, (0, 0), 1)


def error_of(pose):
    return np.abs(corners_of(pose) - OUTLINE).max()


@pytest.mark.parametrize("table", [(10, 10, 200), (0, 0, 60)], ids=["brighter", "darker"])
def test_a_red_card_taught_on_white_keeps_its_size_on_a_red_cloth(table):
    templates = Faces().taught(digit_card((230, 230, 230)), ["1"], [OUTLINE]).templates
    pose, _, _ = templates[0].rough.align(Pyramid(digit_card(table)), POSE)
    assert error_of(pose) < 3


def test_a_plain_card_is_sure_even_from_a_start_of_the_wrong_shape():
    faces = Faces().taught(landscape_card(), ["route"], [OUTLINE])
    sheared = POSE @ [[1, 0.3, 0], [0, 1, 0], [0, 0, 1]]
    match = identify(faces.lookalikes, Pyramid(landscape_card()), Candidate(0.8, sheared, 0))
    assert match.cause is None
