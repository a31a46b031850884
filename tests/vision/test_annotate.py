import numpy as np

from vision.annotate import SURE, UNSURE, annotated
from vision.readings import Card, CardsReading, Cause, Doubt, Line, Pawn, PawnsReading, RowReading

TABLE = np.full((400, 1200, 3), 100, np.uint8)


def square(left, top=100):
    return (left, top), (left + 80, top), (left + 80, top + 80), (left, top + 80)


def test_sure_and_doubtful_cards_are_outlined_apart_and_the_picture_is_left_alone():
    row = Line((Card("prince>", square(100)), Card("route", square(300), sure=False), Card(None, sure=False)))
    drawn = annotated(TABLE, RowReading(row, Line(), deck=square(500)))
    assert tuple(drawn[100, 140]) == SURE
    assert tuple(drawn[100, 340]) == UNSURE
    assert tuple(drawn[100, 540]) not in (SURE, UNSURE, (100, 100, 100))
    assert (TABLE == 100).all()


def test_greek_and_hungarian_letters_each_have_their_own_shape():
    drawings = {annotated(TABLE, CardsReading((Card(letter, square(100)),))).tobytes() for letter in "őűλώ?"}
    assert len(drawings) == 5


def test_names_of_pawns_on_one_space_do_not_cover_each_other():
    def named_rows(*names):
        drawn = annotated(TABLE, PawnsReading({name: Pawn("s1", outline=square(100)) for name in names}))
        return (drawn[182:] == SURE).all(axis=2).any(axis=1).sum()

    assert named_rows("red", "police") >= 2 * named_rows("red") - 2


def test_a_doubt_with_no_place_is_still_shown():
    reading = PawnsReading({"red": Pawn(None, sure=False)}, doubts=(Doubt(Cause.NOT_FOUND, "board"),))
    assert (annotated(TABLE, reading) == UNSURE).all(axis=2).any()
