"""A card's colour, held against the light that the whole table shows."""

import math
from dataclasses import replace

import cv2
import pytest

from tests.support.card_samples import SET, photo, rendered_faces, row_labels
from vision.cards.descriptors import mean_chroma
from vision.cards.pyramid import Pyramid
from vision.rows.balance import BalancedPyramid
from vision.rows.colours import checked
from vision.rows.edition import Edition
from vision.rows.table import searched

pytestmark = pytest.mark.slow


def test_a_black_card_that_was_matched_as_blue_is_named_again_as_black():
    faces = rendered_faces()
    edition = Edition(faces.lookalikes, row_labels(faces), "back")
    labels = [face.label for face in edition.templates.faces]
    case = next(case for case in SET["cases"] if any(each.startswith("black") for each in case["programme"]))
    black = next(each for each in case["programme"] if each.startswith("black"))
    pyramid = Pyramid(photo(case))
    cards = searched(edition, pyramid)[0].cards
    card = next(card for card in cards if labels[card.match.face] == black)
    as_blue = replace(card, match=replace(card.match, face=labels.index(black.replace("black", "blue"))))
    *_, judged = checked(
        edition, pyramid, [*(each for each in cards if each is not card), as_blue], [as_blue]
    )
    assert judged.match.labels(edition.templates) == (black,)


def test_a_warm_light_is_taken_out_of_the_patches_by_the_cards_that_are_named():
    faces = rendered_faces()
    edition = Edition(faces.lookalikes, row_labels(faces), "back")
    picture = photo(SET["cases"][0])
    cards = searched(edition, Pyramid(picture))[0].cards
    warm = Pyramid(cv2.multiply(picture, (0.6, 0.85, 1, 0)))
    plain, balanced = (BalancedPyramid(each, edition, cards) for each in (Pyramid(picture), warm))
    for card in cards:
        due, pose = mean_chroma(plain, card.match.pose), card.match.pose
        assert math.dist(mean_chroma(balanced, pose), due) < math.dist(mean_chroma(warm, pose), due) / 4
