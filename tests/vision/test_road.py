import numpy as np
import pytest

from tests.support import strokes
from tests.support.card_box import DATA
from tests.support.editions.hazzard import HazzardEdition
from vision.pictures import load_picture
from vision.road import spaces_along
from vision.tints import odd_tints

pytestmark = pytest.mark.slow

TINTS = {"question": "red", "yellow": "yellow", "blue": "blue", "plain": None}


def board_of(name):
    if isinstance(name, int):
        edition = HazzardEdition(name)
        return edition.empty_board.picture, edition.board_file
    return load_picture(DATA / name / "board.jpg"), strokes.read_board(DATA / name)


@pytest.mark.parametrize("name", ["hazzard-a", "hazzard-b", 11, 12])
def test_a_wobbly_stroke_proposes_the_road_and_its_loops(name):
    picture, board = board_of(name)
    road, loops = strokes.ways(board)
    found = []
    for way in map(strokes.middles, (road, *loops)):
        proposed = spaces_along(picture, strokes.wobbly(way, seed=5), found)
        allowed = max(0.1 * len(way), 1)
        assert strokes.in_place_and_order(proposed, way) >= len(way) - allowed
        assert len(proposed) <= len(way) + allowed
        found = found or proposed


@pytest.mark.parametrize("light", [(1, 1, 1), (0.55, 0.8, 1), (0.4, 0.4, 0.4)], ids=["day", "lamp", "dim"])
@pytest.mark.parametrize("name", ["hazzard-a", "hazzard-b"])
def test_special_spaces_are_told_by_their_colours(name, light):
    picture, board = board_of(name)
    road = strokes.ways(board)[0][1:-1]
    places = strokes.middles(road)
    among = ("red", "yellow", "blue", "green", "black", "pale")
    tints = odd_tints(np.uint8(picture * light), places, 0.55 * strokes.pitch(places), among)
    assert tints == [TINTS[space["kind"]] for space in road]


@pytest.mark.parametrize(
    "stroke", [[], [(5, 5)], [(5, 5)] * 9, [(-90, -90), (-10, 5000)], [(20, 20), (380, 280)]]
)
def test_a_stroke_over_nothing_proposes_nothing(stroke):
    assert spaces_along(np.full((300, 400, 3), 128, np.uint8), stroke) == []
