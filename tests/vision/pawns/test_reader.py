import math

import cv2
import numpy as np
import pytest

from tests.support.editions.shots import Cover
from tests.support.pawn_sets import invented, sample, sure_spaces, taught
from vision.pawns import PawnReader, PawnSet
from vision.readings import Cause, Doubt

pytestmark = pytest.mark.slow

TABLE = {"red": "s7", "blue": "s20", "green": "s33", "yellow": "s45", "police": "s12"}
STANDEES, PEGS, TOY_CARS = 8, 9, 5
WHITE_POLICE_CAR = 1003


def read(picture):
    return PawnReader(sample().pawn_set).read(picture)


def read_invented(pawns, seed=STANDEES, **shooting):
    edition, pawn_set = invented(seed)
    shot = edition.shoot(pawns, **shooting)
    return PawnReader(pawn_set).read(shot.picture), shot


def centre(outline):
    return np.mean(outline, axis=0)


@pytest.mark.parametrize("name", ["hazzard-a", "hazzard-b"])
def test_reads_the_samples_in_every_condition(name):
    reader = PawnReader(sample(name).pawn_set)
    for case in sample(name).cases:
        reading = reader.read(sample(name).picture(case))
        assert sure_spaces(reading).items() <= case["pawns"].items(), case["photo"]
        assert reading.sure == (not case.get("hidden")), case["photo"]


@pytest.mark.parametrize(("seed", "skipped"), [(STANDEES, 0), (PEGS, 1), (TOY_CARS, 2)])
def test_reads_other_editions(seed, skipped):
    """Each of the nine conditions without a hand is met in two editions."""
    edition, pawn_set = invented(seed)
    for number in (number for number in range(1, 10) if number % 3 != skipped):
        shot = edition.case(number)
        assert sure_spaces(PawnReader(pawn_set).read(shot.picture)) == shot.truth["pawns"], number


def test_pawns_share_a_space():
    pawns = TABLE | {"police": "s7", "green": "s20"}
    assert sure_spaces(read_invented(pawns)[0]) == pawns


def test_pawns_stand_on_print_of_their_own_colour():
    spaces = invented(STANDEES)[0].board.spaces
    first = {space["kind"]: name for name, space in reversed(spaces.items())}
    pawns = {"red": first["question"], "blue": first["blue"], "yellow": first["yellow"]}
    pawns |= {"green": "start", "police": first["finish"]}
    assert sure_spaces(read_invented(pawns)[0]) == pawns


def test_an_empty_board_has_every_pawn_off_it():
    assert sure_spaces(read(sample().board)) == dict.fromkeys(TABLE)


@pytest.mark.parametrize("kind", ["hand", "fingertip", "die"])
@pytest.mark.parametrize("name", ["red", "yellow", "police"])
def test_a_covered_pawn_is_in_doubt(kind, name):
    reading, _ = read_invented(TABLE, cover=Cover(kind, name))
    assert not reading.pawns[name].sure
    assert name in {doubt.part for doubt in reading.doubts}
    assert sure_spaces(reading).items() <= TABLE.items()


def test_a_doubt_says_where_and_why_and_spares_the_other_pawns():
    reading, shot = read_invented(TABLE, cover=Cover("fingertip", "red"))
    (doubt,) = reading.doubts
    assert (doubt.part, doubt.cause) == ("red", Cause.HIDDEN)
    assert math.dist(doubt.at, shot.places["red"]) < math.dist(shot.places["s20"], shot.places["s22"])
    assert sure_spaces(reading).keys() == TABLE.keys() - {"red"}


@pytest.mark.parametrize("cover", [Cover("hand"), Cover("hand", "s2"), Cover("fingertip", "s26")])
def test_a_hand_that_hides_no_pawn_raises_no_doubt(cover):
    reading, _ = read_invented(TABLE | {"red": "s40", "police": "s50"}, cover=cover)
    assert reading.sure


def test_a_hand_on_the_road_leaves_only_the_absent_colours_in_doubt():
    pawns = {"blue": "s20", "green": "s33", "police": "s45"}
    reading, _ = read_invented(pawns, cover=Cover("hand", "s2"))
    assert sure_spaces(reading) == pawns
    assert {doubt.part for doubt in reading.doubts} == {"red", "yellow"}


def test_a_grey_thing_on_the_road_is_not_taken_for_the_absent_pawn():
    edition, pawn_set = invented(STANDEES)
    shot = edition.shoot(TABLE | {"blue": None})
    picture = cv2.circle(shot.picture.copy(), tuple(map(round, shot.places["s26"])), 22, (120, 160, 170), -1)
    assert [doubt.part for doubt in PawnReader(pawn_set).read(picture).doubts] == ["blue"]


def with_two_pips(picture, at, ground, pip):
    x, y = map(round, at)
    picture = cv2.rectangle(picture.copy(), (x - 16, y - 16), (x + 16, y + 16), ground, -1)
    for step in (-8, 8):
        cv2.circle(picture, (x + step, y + step), 3, pip, -1)
    return picture


@pytest.mark.parametrize("pips", [(235, 235, 235), (10, 10, 10)])
def test_a_die_of_an_absent_pawns_colour_is_not_taken_for_it(pips):
    edition, pawn_set = invented(STANDEES)
    shot = edition.shoot(TABLE | {"blue": None})
    blue, reader = (170, 90, 30), PawnReader(pawn_set)
    assert (
        reader.read(with_two_pips(shot.picture, shot.places["s26"], blue, blue)).pawns["blue"].space == "s26"
    )
    assert not reader.read(with_two_pips(shot.picture, shot.places["s26"], blue, pips)).pawns["blue"].sure


def test_a_pawn_that_was_taught_with_dots_is_not_taken_for_a_die():
    edition, pawn_set = invented(STANDEES)
    empty = edition.empty_board
    lesson, picture = (
        with_two_pips(empty.picture, empty.places[space], (160, 40, 150), (235, 235, 235))
        for space in ("s26", "s20")
    )
    untaught = PawnSet(pawn_set.board_picture, pawn_set.spaces)
    assert sure_spaces(PawnReader(untaught.taught(lesson, {"dotty": "s26"})).read(picture)) == {
        "dotty": "s20"
    }


def test_a_white_pawn_on_a_blank_white_space_is_not_called_off_the_board():
    edition, pawn_set = invented(WHITE_POLICE_CAR)
    shot = edition.case(44)
    assert sure_spaces(PawnReader(pawn_set).read(shot.picture)).items() <= shot.truth["pawns"].items()


def test_a_pawn_seen_twice_is_a_close_call_between_both_spaces():
    edition, pawn_set = invented(STANDEES)
    first, second = edition.shoot(TABLE), edition.shoot(TABLE | {"blue": "s26"})
    x, y = map(round, second.places["blue"])
    around = np.s_[y - 50 : y + 50, x - 50 : x + 50]
    picture = first.picture.copy()
    picture[around] = second.picture[around]
    reading = PawnReader(pawn_set).read(picture)
    assert set(reading.pawns["blue"].candidates) == {"s20", "s26"}
    assert [(doubt.part, doubt.cause) for doubt in reading.doubts] == [("blue", Cause.CLOSE_CALL)]


def test_a_pawn_beyond_the_frame_is_not_called_off_the_board():
    edition, pawn_set = invented(STANDEES)
    last = max(edition.board.spaces, key=lambda space: edition.board.at(space)[0])
    shot = edition.shoot({"red": last})
    reading = PawnReader(pawn_set).read(shot.picture[:, : round(shot.places["red"][0]) - 60])
    assert {(doubt.part, doubt.cause) for doubt in reading.doubts} >= {("red", Cause.OUT_OF_FRAME)}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (np.zeros_like, Cause.NOT_FOUND),
        (lambda picture: picture[:1, :1], Cause.NOT_FOUND),
        (lambda picture: picture[:, ::-1], Cause.MIRRORED),
        (lambda _: sample("hazzard-b").board, Cause.NOT_FOUND),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 6.5), Cause.BLURRED),
        (lambda picture: picture // 10, Cause.DARK),
    ],
    ids=["black", "one pixel", "mirrored", "another board", "blurred", "dark"],
)
def test_an_unreadable_picture_says_why(spoil, cause):
    reading = read(spoil(sample().plain[0]))
    assert reading.doubts == (Doubt(cause, "board"),)
    assert sure_spaces(reading) == {}


def test_a_grey_picture_is_not_misread():
    picture, pawns = sample().plain
    grey = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    reading = read(grey)
    assert not reading.sure
    assert sure_spaces(reading).items() <= pawns.items()


def test_a_soft_picture_is_read():
    picture, pawns = sample().plain
    assert sure_spaces(read(cv2.GaussianBlur(picture, (0, 0), 3))) == pawns


@pytest.mark.parametrize("scale", [0.4, 1, 2.7])
def test_outlines_are_in_the_pixels_of_the_picture(scale):
    edition, pawn_set = invented(STANDEES)
    shot = edition.shoot(TABLE, turned=90)
    reading = PawnReader(pawn_set).read(cv2.resize(shot.picture, None, fx=scale, fy=scale))
    assert sure_spaces(reading) == TABLE
    for name, pawn in reading.pawns.items():
        assert math.dist(centre(pawn.outline) / scale, shot.places[name]) < 12
        assert cv2.pointPolygonTest(np.float32(reading.board), tuple(centre(pawn.outline)), False) > 0


def test_the_board_may_be_taught_from_a_large_slanting_photo():
    frame = np.float32([(0, 0), (1920, 0), (1920, 1080), (0, 1080)])
    slant = cv2.getPerspectiveTransform(frame, np.float32([(2300, 0), (2600, 4000), (300, 3900), (400, 200)]))
    photo = cv2.warpPerspective(sample().board, slant, (3000, 4000))
    points = cv2.perspectiveTransform(np.float32([list(sample().spaces.values())]), slant)[0]
    pawn_set = taught(PawnSet(photo, dict(zip(sample().spaces, points, strict=True))), sample().lessons)
    picture, pawns = sample().plain
    assert sure_spaces(PawnReader(pawn_set).read(picture)) == pawns


def test_the_board_is_found_before_any_pawn_is_taught():
    reading = PawnReader(sample().untaught).read(sample().plain[0])
    assert reading.pawns == {}
    assert len(reading.board) == 4
