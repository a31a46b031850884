"""Joining cards into lines."""

import cmath
import math

from vision.rows.chains import chains
from vision.rows.plane import PlacedCard


def card(x, y, degrees=0):
    return PlacedCard(complex(x, y), cmath.rect(1, math.radians(degrees)), 60, 40, None)


def lengths(cards):
    return sorted(map(len, chains(cards, lambda *_: True, direction=1)))


def test_a_row_goes_on_past_two_neighbours_that_lie_askew_the_same_way():
    assert lengths([card(0, 0), card(66, 0, -16), card(142, 18, -16), card(208, 18)]) == [4]


def test_a_card_beside_the_rows_end_is_not_part_of_it():
    assert lengths([card(0, 0), card(66, 0), card(132, 0), card(198, 50)]) == [1, 3]
