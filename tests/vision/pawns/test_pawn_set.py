import json

import cv2
import numpy as np
import pytest

from tests.support.pawn_sets import sample, sure_spaces
from vision.errors import KitError, LessonError
from vision.pawns import PawnReader, PawnSet

pytestmark = pytest.mark.slow


def test_pawns_can_be_added_later_and_the_old_set_stays_as_it_was():
    (first, first_pawns), (second, second_pawns) = sample().lessons
    one = sample().untaught.taught(first, {"green": first_pawns["green"], "blue": None})
    every = one.taught(second, second_pawns)
    assert (sample().untaught.names, one.names) == ((), ("green",))
    picture, pawns = sample().plain
    assert sure_spaces(PawnReader(every).read(picture)) == pawns


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda _: sample("hazzard-b").board, "cannot find the board"),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 5), "blurred"),
        (
            lambda picture: cv2.resize(picture, None, fx=0.23, fy=0.23, interpolation=cv2.INTER_AREA),
            "too small",
        ),
        (lambda picture: cv2.merge([cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)] * 3), "look the same"),
    ],
    ids=["another board", "blurred", "small", "grey"],
)
def test_a_bad_picture_is_refused_with_its_cause(spoil, cause):
    picture, pawns = sample().lessons[0]
    with pytest.raises(LessonError, match=cause):
        sample().untaught.taught(spoil(picture), pawns)


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ({"red": "s99"}, "no space called s99"),
        ({"red": "s45"}, "red: I cannot see it on the space s45"),
        ({"red": "s17"}, "red: I cannot see it on the space s17"),
        ({"pink": "s2"}, "look the same: red and pink"),
        ({"pink": "s2", "mauve": "s2"}, "pink: put it on a space of its own"),
        ({str(number): "s2" for number in range(8)}, "at most 12 pawns"),
    ],
)
def test_wrong_labels_are_refused_with_their_cause(labels, cause):
    with pytest.raises(LessonError, match=cause):
        sample().pawn_set.taught(sample().lessons[0][0], labels)


def test_a_pawn_that_is_known_may_share_a_space_in_a_lesson():
    picture, pawns = sample().plain
    assert pawns["police"] == pawns["yellow"]
    assert sure_spaces(PawnReader(sample().pawn_set.taught(picture, pawns)).read(picture)) == pawns


@pytest.mark.parametrize(
    ("spaces", "cause"),
    [
        ({"a": (500, 500)}, "from 2 to 2000 spaces"),
        ({"a": (500, 500), "b": (2500, 500)}, "b lies outside"),
        ({"a": (500, 500), "b": (float("nan"), 500)}, "b lies outside"),
        ({"a": (500, 500), "b": (500, 500)}, "too small"),
    ],
)
def test_bad_spaces_are_refused(spaces, cause):
    with pytest.raises(LessonError, match=cause):
        PawnSet(sample().board, spaces)


def test_a_blank_or_blurred_board_is_refused():
    with pytest.raises(LessonError, match="too little print"):
        PawnSet(np.full_like(sample().board, 200), sample().spaces)
    with pytest.raises(LessonError, match="blurred"):
        PawnSet(cv2.GaussianBlur(sample().board, (0, 0), 6), sample().spaces)


def test_a_saved_set_reads_as_before_whatever_its_pawns_are_called(tmp_path):
    def renamed(pawns):
        return {f"../{name} Örs/Δ": space for name, space in pawns.items()}

    lesson, pawns = sample().lessons[0]
    sample().untaught.taught(lesson, renamed(pawns)).save(tmp_path)
    loaded = PawnSet.load(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {"pawns.json", "empty-board.jpg", "pawns-1.jpg"}
    assert loaded.spaces == sample().spaces
    assert loaded.board_picture.shape == sample().board.shape
    picture, pawns = sample().plain
    assert sure_spaces(PawnReader(loaded).read(picture)) == renamed(pawns)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "newer Tableside"),
        ({"format": "1"}, "pawns.json"),
        ({"spaces": {"s2": [1, "2"]}}, "pawns.json"),
        ({"spaces": {"s2": [10**400, 0]}}, "pawns.json"),
        ({"spaces": {}}, "from 2 to 2000 spaces"),
        ({"lessons": [{"pawns": {"red": ["s2"]}}]}, "pawns.json"),
        ({"lessons": [{"pawns": {"red": "nowhere"}}]}, "no space called nowhere"),
        ({"lessons": [{"pawns": {}}] * 3}, "pawns-3.jpg"),
        ({"lessons": [{"pawns": {}}] * 33}, "pawns.json"),
    ],
)
def test_a_faulty_index_is_refused(tmp_path, change, cause):
    sample().pawn_set.save(tmp_path)
    index = tmp_path / "pawns.json"
    index.write_text(json.dumps(json.loads(index.read_text()) | change))
    with pytest.raises(KitError, match=cause):
        PawnSet.load(tmp_path)


@pytest.mark.parametrize("name", ["pawns.json", "empty-board.jpg", "pawns-1.jpg"])
@pytest.mark.parametrize("damage", ["cut short", "missing", "a link"])
def test_a_damaged_file_is_refused(tmp_path, name, damage):
    sample().pawn_set.save(tmp_path / "kit")
    file = tmp_path / "kit" / name
    moved = file.rename(tmp_path / name)
    if damage == "cut short":
        file.write_bytes(moved.read_bytes()[:900])
    elif damage == "a link":
        file.symlink_to(moved)
    with pytest.raises(KitError):
        PawnSet.load(tmp_path / "kit")
