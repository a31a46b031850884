"""A card's colour, held against the light that the whole table shows."""

from dataclasses import replace

import pytest

from tests.support.card_samples import SET, photo, rendered_faces, row_labels
from vision.cards.pyramid import Pyramid
from vision.rows.colours import checked
from vision.rows.edition import Edition
from vision.rows.table import searched

pytestmark = pytest.mark.slow


def test_a_black_card_that_was_matched_as_blue_is_not_sure_and_black_is_offered_first():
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
    assert judged.match.cause
    assert judged.match.labels(edition.templates)[0] == black
