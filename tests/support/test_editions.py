import json
import tomllib

import numpy as np
import pytest

from tests.support.editions.hazzard import HazzardEdition
from tests.support.editions.herceg import HercegEdition
from tests.support.editions.herceg_cards import SHAPES, STYLES, Cards
from tests.support.editions.shots import Cover, write_set

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("edition", [HercegEdition, HazzardEdition])
def test_a_seed_always_gives_the_same_picture(edition):
    assert np.array_equal(edition(5).case(8).picture, edition(5).case(8).picture)


def test_ten_seeds_in_a_row_have_every_style_and_shape():
    editions = [Cards(seed, (90, 130, 170)) for seed in range(1000, 1010)]
    assert {cards.style for cards in editions} == set(STYLES)
    assert {cards.shape for cards in editions} == set(SHAPES)


@pytest.mark.parametrize("kind", ["hand", "fingertip", "die"])
def test_a_cover_lies_on_its_piece_or_on_none(kind):
    edition, row = HercegEdition(5), ["route", "prince>", "route", "cook<"]
    clear, covered, beside = (
        edition.shoot(row, cover=c) for c in (None, Cover(kind, ("row", 1)), Cover(kind))
    )

    def change(shot, piece):
        x, y = map(round, clear.places[piece])
        return np.abs(shot.picture.astype(int) - clear.picture)[y - 5 : y + 5, x - 5 : x + 5].mean()

    assert covered.truth["hidden"]
    assert change(covered, ("row", 1)) > 10
    assert "hidden" not in beside.truth
    assert not np.array_equal(beside.picture, clear.picture)
    assert all(change(beside, piece) < 6 for piece in clear.places)


def test_a_written_set_names_only_files_and_spaces_that_exist(tmp_path):
    index = json.loads(write_set(HazzardEdition(2), tmp_path, count=2).read_text())
    spaces = {space["id"] for space in tomllib.loads((tmp_path / index["board"]).read_text())["space"]}
    assert len(index["cases"]) == 2
    for entry in index["teach"] + index["cases"]:
        assert (tmp_path / entry["photo"]).is_file()
        assert set(entry["pawns"].values()) <= spaces | {None}
