import random
from dataclasses import replace

import pytest

from companion.core.phrases import Fault
from companion.hazzard.board import Kind
from companion.hazzard.board_file import read_board
from companion.hazzard.kit import board_data
from companion.teaching.hazzard import checks
from companion.teaching.hazzard.road_map import RoadMap
from tests.support.card_box import DATA
from tests.support.strokes import read_board as read_board_file


@pytest.fixture
def straight():
    """Twelve spaces, s1 to s12, 50 pixels apart."""
    return RoadMap(grid=("s5", "s4", "s3", "s2"), police="s7", bank="s9").extended(
        ((50 * n, 0), Kind.PLAIN) for n in range(12)
    )


def looped(mapped, *, backwards=False):
    way = [(250, 0), (250, 50), (300, 60), (350, 50), (350, 0)][:: -1 if backwards else 1]
    return mapped.changed("s6", kind=Kind.BLUE).with_loop([(at, Kind.PLAIN) for at in way], (way[0], way[-1]))


def places(way):
    return [space.at for space in way]


def all_flaws(mapped):
    flaws = [
        *checks.road_flaws(mapped),
        *checks.loop_flaws(mapped),
        *checks.landmark_flaws(mapped),
        *checks.instruction_flaws(mapped),
    ]
    return [flaw for flaw in flaws if not flaw.only_odd]


def test_a_board_file_survives_being_mapped():
    board = replace(read_board(read_board_file(DATA / "hazzard-a")), name="")
    assert board_data(read_board(RoadMap.of(board).as_board())) == board_data(board)


@pytest.mark.parametrize("backwards", [False, True])
def test_a_loop_leaves_its_blue_space_whichever_way_it_was_drawn(straight, backwards):
    board = read_board(looped(straight, backwards=backwards).as_board())
    assert [board[name].at for name in board.forward("s6", 4)] == [(250, 50), (300, 60), (350, 50), (350, 0)]
    assert board.grid == ("s5", "s4", "s3", "s2")


def test_a_gap_is_marked_and_a_new_space_fills_it(straight):
    gapped = straight.without("s4")
    (flaw,) = checks.road_flaws(gapped)
    assert (flaw.space.id, flaw.only_odd) == ("s5", True)
    assert places(gapped.with_space((150, 0), Kind.PLAIN).road) == places(straight.road)


def stroke(*points):
    return [(point, Kind.PLAIN) for point in points]


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("drawn", [range(3, 6), range(1, 9), range(12)])
def test_a_stroke_across_a_gap_fills_it(straight, drawn, way):
    filled = straight.without("s4", "s5", "s6").with_stroke(stroke(*((50 * n, 0) for n in drawn))[::way])
    assert places(filled.road) == places(straight.road)


def test_a_stroke_lengthens_either_end_and_one_that_strays_changes_nothing(straight):
    longer = straight.with_stroke(stroke((0, 0), (-50, 0), (-100, 0))).with_stroke(stroke((650, 0), (600, 0)))
    assert places(longer.road) == [(50 * n, 0) for n in range(-2, 14)]
    assert straight.with_stroke(stroke((100, 0), (150, 40), (200, 0))) == straight


def test_a_stroke_across_a_gap_in_a_loop_fills_it(straight):
    whole = looped(straight)
    filled = whole.without("s14").with_gap_filled(stroke((250, 50), (300, 60), (350, 50)))
    assert places(filled.loops[0].spaces) == places(whole.loops[0].spaces)


@pytest.mark.parametrize(
    "tangle",
    [
        [(600, 0), (560, 15), (510, 30)],  # doubles back
        [(590, 30), (570, 60), (525, 30), (525, -20), (480, -30), (470, 20)],  # crosses twice
        [(560, 50), (130, -40), (80, -40)],  # jumps across itself
    ],
)
def test_a_tangled_road_is_never_accepted(straight, tangle):
    assert all_flaws(straight.extended(stroke(*tangle)))


def test_a_hairpin_bend_and_a_bridge_are_accepted(straight):
    assert not all_flaws(straight.extended(stroke((550, 50), (500, 50), (450, 50))))
    assert not all_flaws(straight.extended(stroke((590, 30), (570, 60), (525, 30), (525, -20), (525, -70))))


def test_the_grid_is_asked_for_by_its_printed_numbers(straight):
    asked = [str(next(checks.landmark_flaws(replace(straight, grid=grid))).phrase) for grid in ((), ("s5",))]
    assert asked == ["Tap the starting space printed 1.", "Tap the starting space printed 2."]


def test_a_new_space_can_lengthen_either_end_or_a_loop(straight):
    longer = looped(straight).with_space((-50, 0), Kind.PLAIN).with_space((600, 0), Kind.PLAIN)
    assert (longer.road[0].at, longer.road[-1].at) == ((-50, 0), (600, 0))
    assert places(longer.with_space((270, 85), Kind.PLAIN).loops[0].spaces)[1] == (270, 85)
    assert longer.with_space((52, 3), Kind.PLAIN) == longer


def test_deleting_a_space_shows_what_depended_on_it(straight):
    mapped = looped(straight).changed("s3", kind=Kind.YELLOW, do=("goto s9",))
    assert all_flaws(mapped) == []
    assert mapped.without("s8").loops[0].rejoins == "s9"
    assert mapped.without("s6").loops == ()
    broken = mapped.without("s9").with_space((400, 0), Kind.PLAIN)
    assert list(checks.missing_landmarks(broken)) == ["bank"]
    assert [flaw.space.id for flaw in checks.instruction_flaws(broken)] == ["s3"]


def test_naming_an_end_trims_the_road_or_turns_it_round(straight):
    assert straight.with_end("s3", start=True).road[0].id == "s3"
    assert straight.with_end("s10", start=False).road[-1].id == "s10"
    assert straight.with_end("s12", start=True).road == straight.road[::-1]
    with pytest.raises(Fault, match="not on the main road"):
        looped(straight).with_end("s13", start=True)


def test_any_map_without_flaws_is_a_board_that_the_rules_accept(straight):
    rng, accepted = random.Random(7), 0
    for _ in range(300):
        mapped = looped(straight)
        for _ in range(rng.randrange(1, 5)):
            name, at = rng.choice(mapped.spaces).id, (rng.uniform(0, 600), rng.uniform(-90, 90))
            edits = [
                mapped.without(name),
                mapped.with_space(at, rng.choice(list(Kind))),
                mapped.changed(name, kind=rng.choice(list(Kind)), do=("pay 5",)),
                replace(mapped, bank=name),
                mapped.with_end(rng.choice(mapped.road).id, start=rng.random() < 0.5),
            ]
            mapped = rng.choice([edit for edit in edits if len(edit.road) > 1])
        if not all_flaws(mapped):
            assert len(read_board(mapped.as_board()).spaces) == len(mapped.spaces)
            accepted += 1
    assert accepted > 50


def test_a_loops_name_and_a_place_for_the_police_reach_the_kit_and_come_back(straight):
    mapped = (
        looped(straight).changed("s6", name="garage").changed("s3", kind=Kind.YELLOW, do=("police-goto s9",))
    )
    assert RoadMap.of(read_board(board_data(read_board(mapped.as_board())))).ways[1] == mapped.ways[1]
    assert mapped.can_do(["police-goto s9"])
    assert not mapped.without("s9").can_do(["police-goto s9"])
