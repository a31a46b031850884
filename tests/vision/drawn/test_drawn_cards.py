import cv2
import numpy as np
import pytest

from tests.support.decks import RenderedDeck, draws
from vision.drawn.outline import photograph, rectangles
from vision.drawn.reader import DrawnCardReader

pytestmark = pytest.mark.slow


def shown(deck, number):
    picture, box = deck.draw(number)
    return photograph(picture, DrawnCardReader([]).read(picture, box, 80).outline)


def test_each_card_is_new_once_and_is_then_recognised_on_the_table_or_on_a_pile():
    assert draws(seed=10, count=6, rounds=1) == {"first: new": 6, "recognised": 6}


def test_a_card_that_is_known_under_two_meanings_is_a_doubt_between_them():
    deck = RenderedDeck(5, count=1)
    face = shown(deck, 0)
    card = DrawnCardReader([("pay 5", face), ("pay 10", face)]).read(*deck.draw(0), 80)
    assert (card.label, card.sure, set(card.candidates)) == (None, False, {"pay 5", "pay 10"})


def test_two_pictures_with_one_meaning_are_no_doubt():
    deck = RenderedDeck(5, count=1)
    card = DrawnCardReader([("pay 5", shown(deck, 0)), ("pay 5", shown(deck, 0))]).read(*deck.draw(0), 80)
    assert (card.label, card.sure) == ("pay 5", True)


def test_one_other_digit_beside_a_bold_picture_is_not_the_same_card():
    deck = RenderedDeck(103)
    twos, threes = (
        [n for n, each in enumerate(deck.meanings) if each == f"forward {pips}"] for pips in (2, 3)
    )
    reader = DrawnCardReader([("forward 2", shown(deck, number)) for number in twos])
    assert [reader.read(*deck.draw(number), 80).label for number in threes] == [None, None]


def test_a_bare_table_holds_no_card():
    table = np.random.default_rng(0).integers(90, 110, (400, 400, 3), np.uint8)
    reader = DrawnCardReader([("pay 5", shown(RenderedDeck(5, count=1), 0))])
    assert reader.read(table, (100, 100, 300, 300), 80) is None


@pytest.mark.parametrize(("top", "is_card"), [(0, False), (2, False), (30, False), (110, True)])
def test_a_wedge_is_no_card(top, is_card):
    picture = np.full((240, 240, 3), 60, np.uint8)
    cv2.fillConvexPoly(picture, np.int32([(60, 40), (60 + top, 40), (180, 190), (60, 190)]), (220, 220, 220))
    assert bool(list(rectangles(picture, least_side=40))) == is_card
