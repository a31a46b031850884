"""The kits and guide drafts that each release stored open whole."""

import shutil

import pytest

from companion.herceg.cards import DEFAULT_ROW
from companion.kits import KitStore
from companion.teaching.guide import RESUME
from companion.teaching.menu import GuideMenu
from tests.support.sample_games import DATA
from vision.pictures import load_picture

pytestmark = pytest.mark.slow


@pytest.fixture(params=sorted(DATA.glob("stored/kits-*")), ids=lambda folder: folder.name)
def folder(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "data")


def test_a_kit_of_cards_reads_its_table(folder):
    kit = KitStore(folder / "kits").chosen("herceg")
    reading = kit.reader().read(load_picture(folder / "cards.jpg"))
    assert reading.sure
    assert reading.row.labels == DEFAULT_ROW


def test_a_kit_of_pawns_reads_its_table(folder):
    kit = KitStore(folder / "kits").chosen("pawns")
    reading = kit.reader().read(load_picture(folder / "pawns.jpg"))
    assert reading.sure
    spaces = {name: pawn.space for name, pawn in reading.pawns.items()}
    assert spaces == {"red": "s1", "blue": "s4", "green": "s2", "yellow": "s3", "police": "s18"}


def test_an_exported_kit_is_imported(folder):
    kit = KitStore(folder / "kits").import_(folder / "three-cards.tableside")
    assert (kit.name, set(kit.labels)) == ("Three cards", {"route", "prince>", "back"})


def test_a_draft_of_cards_goes_on_where_it_was_left(folder):
    guide = GuideMenu(folder, KitStore(folder / "kits"), "herceg").take_up(RESUME, "")
    assert guide.work.name == "Nagyi kártyái"
    guide.back()
    assert guide.spread.labels == (*DEFAULT_ROW, "back")


def test_a_draft_of_a_board_is_finished(folder):
    guide = GuideMenu(folder, KitStore(folder / "kits"), "pawns").take_up(RESUME, "")
    assert guide.finish().setup["board"]["cards"][-1] == ["pay 5"]
