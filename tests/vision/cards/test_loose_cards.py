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


def test_cards_that_touch_are_read_apart():
    def table(labels, pitches):
        picture = np.full((300, 900, 3), 30, np.uint8)
        for label, left in zip(labels, np.cumsum(pitches).tolist(), strict=True):
            picture[80:220, left : left + 100] = 225
            cv2.putText(picture, label, (left + 25, 175), cv2.FONT_HERSHEY_DUPLEX, 2.4, (40, 40, 200), 5)
        return cv2.GaussianBlur(picture, (0, 0), 0.8)

    faces = Faces().taught(table("AKQJ", [60, 200, 200, 200]), list("AKQJ"))
    assert labels_read(faces, table("QAJKA", [60, 160, 100, 160, 160])) == list("QAJKA")
