import cv2
import numpy as np
import pytest

from tests.support.card_samples import lesson
from vision.cards import CardReader, Faces

pytestmark = pytest.mark.slow

CROWNS = np.s_[330:760, 1100:1680]
CROWNED = [f"{colour}-{move}-crown" for colour in ("red", "blue") for move in ("1", "2", "turn", "turn-1")]


def labels_read(faces, picture):
    return [card.label for card in CardReader(faces).read(np.ascontiguousarray(picture)).cards]


def test_names_cards_upside_down_and_under_a_lamp():
    picture = cv2.multiply(lesson(2)[0][CROWNS][::-1, ::-1], (0.5, 0.7, 0.9, 0))
    assert labels_read(Faces().taught(*lesson(2)), picture) == CROWNED[::-1]


def test_an_untaught_card_does_not_take_a_lookalikes_name():
    untaught = {"red-2-crown", "blue-turn-1-crown"}
    faces = Faces().taught(*lesson(2)).without("red-2-crown").without("blue-turn-1-crown")
    assert labels_read(faces, lesson(2)[0][CROWNS]) == [
        None if each in untaught else each for each in CROWNED
    ]


def test_with_nothing_taught_every_card_is_nameless():
    assert labels_read(Faces(), lesson(2)[0][CROWNS]) == [None] * len(CROWNED)


def test_a_speck_of_a_picture_has_no_cards():
    assert labels_read(Faces().taught(*lesson(1)), np.zeros((1, 1, 3), np.uint8)) == []


def test_reads_a_grey_picture_by_a_lesson_in_colour():
    picture, labels, outlines = lesson(2)
    grey = cv2.cvtColor(cv2.cvtColor(picture[CROWNS], cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    assert labels_read(Faces().taught(picture, labels[:10], outlines[:10]), grey)[:4] == CROWNED[:4]
