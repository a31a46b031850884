import shutil

import numpy as np
import pytest

from companion.core.phrases import Fault
from companion.kits import KitStore
from companion.kits.drawn_cards import DrawnCards
from tests.support.sample_games import DATA

GREY = np.full((60, 90, 3), 128, np.uint8)


def test_cards_are_added_corrected_and_removed(tmp_path):
    cards = DrawnCards(tmp_path)
    first, second = cards.add(GREY, "pay 5"), cards.add(GREY, "again")
    known = cards.known()
    assert cards.known() is known
    DrawnCards(tmp_path).correct(first, "pay 10")
    DrawnCards(tmp_path).remove(second)
    assert [(label, picture.shape) for label, picture in cards.known()] == [("pay 10", GREY.shape)]
    assert cards.add(GREY, "again") not in (first, second)


@pytest.mark.parametrize(("index", "cause"), [("{", "damaged"), ('{"format": 2}', "newer Tableside")])
def test_a_faulty_index_is_named_and_not_written_over(tmp_path, index, cause):
    DrawnCards(tmp_path).add(GREY, "pay 5")
    (tmp_path / "drawn/index.json").write_text(index)
    with pytest.raises(Fault, match=cause):
        DrawnCards(tmp_path).add(GREY, "again")
    assert (tmp_path / "drawn/index.json").read_text() == index


@pytest.mark.slow
def test_the_cards_go_with_an_exported_kit(tmp_path):
    store = KitStore(shutil.copytree(DATA / "stored/kits-1/kits", tmp_path / "kits"))
    kit = store.chosen("pawns")
    number = DrawnCards(kit.folder).add(GREY, "pay 5")
    copy = DrawnCards(store.import_(store.export(kit, tmp_path)).folder)
    assert (copy.meanings(), copy.picture(number).shape) == ({number: "pay 5"}, GREY.shape)
