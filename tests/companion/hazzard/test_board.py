import pytest

from companion.hazzard import HAZZARD
from companion.hazzard.board_file import MOST_SPACES, BoardFault, read_board
from companion.hazzard.instructions import parse, spell
from companion.hazzard.names import instruction_words, patrol_name, way_name
from companion.hazzard.places import destination_name, space_name
from companion.hazzard.sample import sample_board
from companion.i18n.language import words
from tests.support.hazzard.boards import play, race, road

LOOPED = road(s7=("garage", 4, "s10"), s12="goto garage2")


def changed(name, **keys):
    board = road()
    next(space for space in board["space"] if space["id"] == name).update(keys)
    return board


@pytest.mark.parametrize(
    ("board", "space", "words"),
    [
        (changed("s5", next="s55"), "s5", "'next' names 's55', but there is no such space"),
        (changed("s9", next="s6"), "s9", "never reaches the finish"),
        (changed("s9", next=None), "s9", "never reaches the finish"),
        (road() | {"space": [*road()["space"], {"id": "s3", "next": "s4"}]}, "s3", "used twice"),
        (changed("s5", kind="blue"), "s5", "needs a 'detour'"),
        (changed("s5", detour="s9"), "s5", "Only a blue space"),
        (changed("s5", kind="yellow"), "s5", "needs an instruction"),
        (changed("s5", kind="yellow", do=["goto moon"]), "s5", "no space called 'moon'"),
        (changed("s5", kind="green"), "s5", "'green' is not a kind"),
        (changed("s5", at=[1, float("nan")]), "s5", "two numbers"),
        (changed("finish", next="s1"), "finish", "cannot have a 'next'"),
        (LOOPED | {"bank": "garage1"}, "garage1", "main road"),
        (road() | {"grid": ["s1", "s1"]}, "s1", "one space"),
        (road() | {"police": None}, None, "which space is 'police'"),
        (road() | {"cards": [["pay 5"], ["pay"]]}, None, "card number 2"),
        (road() | {"format": 2}, None, "Upgrade Tableside"),
        (road(MOST_SPACES - 1), None, "at most 2000 spaces"),
    ],
)
def test_a_fault_names_its_place(board, space, words):
    with pytest.raises(BoardFault) as fault:
        read_board(board)
    assert fault.value.space == space
    assert words in str(fault.value.phrase)
    assert (space or "") in str(fault.value.phrase)


def test_a_board_of_the_largest_size_is_read():
    assert len(read_board(road(MOST_SPACES - 2)).main_road) == MOST_SPACES


def test_letter_case_and_stray_spaces_give_the_clean_board():
    untidy = {f" {key.upper()} ": value for key, value in LOOPED.items()} | {" BANK ": " S20 "}
    untidy[" SPACE "] = [
        {f"{key.title()} ": f" {value} " if key == "id" else value for key, value in space.items()}
        for space in LOOPED["space"]
    ]
    untidy[" SPACE "][12] |= {"Kind ": " Yellow", "Do ": ["  GOTO   Garage2 "], "Next ": "S13 "}
    assert read_board(untidy) == read_board(LOOPED)


def test_ids_may_be_hungarian_or_greek_and_hold_spaces():
    board = road(s6="?", s7=("Őrszoba ", 2, "s8"), s9=("Φυλακή ", 2, "s10"))
    state = play(race(board, at={"police": "s7"}), "roll 2 1")
    move = HAZZARD.apply(state, "card goto  ΦΥΛΑΚΉ 2")
    assert move.action == "card goto Φυλακή 2"
    assert play(move.state, "police O\N{COMBINING DOUBLE ACUTE ACCENT}rszoba 1").police == "Őrszoba 1"


def test_a_loop_that_lies_behind_itself_ends_at_start():
    board = road()
    ring = [{"id": "a", "next": "s5", "kind": "blue", "detour": "b"}, {"id": "b", "next": "a"}]
    assert read_board(board | {"space": board["space"] + ring}).back_to_free("a", {"a", "b"})[-1] == "start"


def test_the_sample_board_is_called_a_sample_and_draws_without_overlap():
    board = read_board(sample_board())
    points = [complex(*space.at) for space in board.spaces]
    assert "Sample" in board.name
    assert len(board.loops) == 3
    assert all(18 <= point.real <= 462 and 18 <= point.imag <= 312 for point in points)
    assert min(abs(a - b) for i, a in enumerate(points) for b in points[:i]) >= 34


def test_spaces_and_ways_are_named_without_ids():
    board = read_board(LOOPED)
    names = {space: str(space_name(board, space)) for space in ("start", "s7", "garage2", "s9", "s17", "s20")}
    assert names == {
        "start": "START",
        "s7": "the garage",
        "garage2": "2 spaces into the garage",
        "s9": "2 spaces past the garage",
        "s17": "3 spaces before the bank",
        "s20": "the bank",
    }
    assert str(way_name(board, "s17", "s15")) == "2 spaces back"
    assert str(way_name(board, "s6", "garage1")) == "2 spaces forward, by the loop"
    assert str(way_name(board, "s1", "s29")) == "to 2 spaces before the finish"
    assert str(patrol_name(board, "s7", "s10", 5)) == "5 spaces forward, by the loop"


def test_an_instruction_is_spelt_and_worded():
    instruction = parse(["PAY $5", "miss 2, goto s3"])
    assert spell(instruction) == "pay 5, miss 2, goto s3"
    assert (
        str(instruction_words(instruction, read_board(road())))
        == "Pay $5. Miss 2 turns. Go to 3 spaces past START."
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Prison", ["to the prison", "a börtönhöz", "στη φυλακή"]),
        ("Boar's Nest", ["to “Boar's Nest”", "ide: „Boar's Nest”", "στο «Boar's Nest»"]),
        (None, ["to the garage", "a szervizhez", "στο συνεργείο"]),
    ],
)
def test_a_loop_is_called_by_its_name_or_else_by_its_ids(name, expected):
    spaces = [space | {"name": name} if space["id"] == "s7" else space for space in LOOPED["space"]]
    phrase = destination_name(read_board(LOOPED | {"space": spaces}), "s7")
    assert [words(phrase, language) for language in ("en", "hu", "el")] == expected
