"""Boards as children leave them, other cameras, and the causes of doubts."""

import math

import cv2
import numpy as np
import pytest

from tests.support.editions.hazzard_habits import HABITS
from tests.support.editions.shots import Cover
from tests.support.pawn_sets import invented, sample, sure_spaces
from vision.pawns import PawnReader, PawnSet
from vision.readings import Cause

pytestmark = pytest.mark.slow

SEED = 8
TABLE = {"red": "s7", "blue": "s20", "green": "s33", "yellow": "s45", "police": "s12"}
BLUE = (170, 90, 30)


def read(picture):
    return PawnReader(invented(SEED)[1]).read(picture)


def causes(reading):
    return {doubt.part: doubt.cause for doubt in reading.doubts}


@pytest.fixture(scope="module")
def without_blue():
    return invented(SEED)[0].shoot(TABLE | {"blue": None})


def with_blue_disc(shot, at):
    return cv2.circle(shot.picture.copy(), np.rint(at).astype(int).tolist(), 20, BLUE, -1)


@pytest.mark.parametrize("habit", [habit for habit in HABITS if habit not in ("fallen", "token")])
def test_every_pawn_is_sure_whatever_the_habit(habit):
    assert sure_spaces(read(invented(SEED)[0].shoot(TABLE, habits=(habit,)).picture)) == TABLE


def test_a_dark_metal_token_can_at_worst_be_a_second_candidate_for_the_black_pawn():
    reading = read(invented(SEED)[0].shoot(TABLE, habits=("token",)).picture)
    assert {name: pawn.space for name, pawn in reading.pawns.items()} == TABLE
    assert sure_spaces(reading).keys() >= TABLE.keys() - {"police"}


def test_a_fallen_pawn_is_read_or_named_as_fallen():
    for view in range(3):
        reading = read(invented(SEED)[0].shoot(TABLE, view=view, habits=("fallen",)).picture)
        assert sure_spaces(reading).items() <= TABLE.items()
        assert set(causes(reading).values()) <= {Cause.FALLEN}


def test_a_sliver_of_a_pawns_colour_on_a_card_that_lies_flat_is_a_fallen_pawn(without_blue):
    x, y = map(round, without_blue.places["s26"])
    picture = cv2.rectangle(
        without_blue.picture.copy(), (x - 24, y - 6), (x + 24, y + 26), (150, 190, 215), -1
    )
    cv2.rectangle(picture, (x - 20, y - 10), (x + 20, y - 6), BLUE, -1)
    assert causes(read(picture)) == {"blue": Cause.FALLEN}


def test_a_pawn_is_on_the_nearest_space_and_between_two_it_names_both(without_blue):
    one, other = (np.array(without_blue.places[space]) for space in ("s25", "s26"))
    assert sure_spaces(read(with_blue_disc(without_blue, 0.62 * one + 0.38 * other)))["blue"] == "s25"
    reading = read(with_blue_disc(without_blue, (one + other) / 2))
    assert causes(reading) == {"blue": Cause.ON_LINE}
    assert set(reading.pawns["blue"].candidates) == {"s25", "s26"}


@pytest.mark.parametrize(
    "pips", [[(0, 0)], [(x, y) for x in (-9, 9) for y in (-9, 0, 9)]], ids=["one", "six"]
)
def test_a_die_of_a_pawns_colour_is_not_that_pawn(without_blue, pips):
    x, y = map(round, without_blue.places["s26"])
    picture = cv2.rectangle(without_blue.picture.copy(), (x - 17, y - 17), (x + 17, y + 17), BLUE, -1)
    for across, down in pips:
        cv2.circle(picture, (x + across, y + down), 3, (235, 235, 235), -1)
    assert read(picture).pawns["blue"].space is None
    cv2.circle(picture, [round(pixel) for pixel in without_blue.places["s20"]], 20, BLUE, -1)
    assert sure_spaces(read(picture)) == TABLE


def test_a_pawn_that_is_held_in_the_fingers_is_not_sure():
    shot = invented(SEED)[0].shoot(TABLE | {"blue": None}, cover=Cover("hand", "s26"))
    assert not read(with_blue_disc(shot, shot.places["s26"])).pawns["blue"].sure


@pytest.mark.parametrize(("gap", "space"), [(14, "s26"), (-6, None)], ids=["beside", "joined"])
def test_paper_of_a_pawns_colour_takes_it_in_only_if_the_two_touch(without_blue, gap, space):
    x, y = map(round, without_blue.places["s26"])
    picture = with_blue_disc(without_blue, (x, y))
    cv2.rectangle(picture, (x - 60, y + 20 + gap), (x + 60, y + 120), BLUE, -1)
    assert sure_spaces(read(picture)).get("blue") == space


def test_a_token_that_outscores_a_pawn_leaves_its_space_among_the_candidates():
    edition, pawn_set = invented(9104)
    table = {"yellow": "s42", "green": "s41", "police": "garage3"}
    shot = edition.shoot(table, "tilt", view="live game 2", habits=("off-centre", "money", "token"))
    assert "garage3" in PawnReader(pawn_set).read(shot.picture).pawns["police"].candidates


def test_glare_on_an_empty_space_is_no_white_pawn_and_is_called_glare():
    edition, pawn_set = invented(SEED)
    empty = edition.empty_board
    lesson = cv2.circle(
        empty.picture.copy(), [round(pixel) for pixel in empty.places["s26"]], 20, (228,) * 3, -1
    )
    white = PawnSet(pawn_set.board_picture, pawn_set.spaces).taught(lesson, {"white": "s26"})
    y, x = np.indices(empty.picture.shape[:2], np.float32)
    veil = (
        0.9 * np.exp(-((np.hypot(x - empty.places["s7"][0], y - empty.places["s7"][1]) / 60) ** 4))[..., None]
    )
    reading = PawnReader(white).read(np.uint8(empty.picture * (1 - veil) + 228 * veil))
    assert reading.pawns["white"].space is None
    assert causes(reading) == {"white": Cause.GLARE}


def test_a_corner_that_curls_up_is_called_not_flat(without_blue):
    x, y = map(round, without_blue.places["s26"])
    picture = without_blue.picture.copy()
    picture[y - 55 : y + 55, x - 55 : x + 55] = without_blue.picture[y - 42 : y + 68, x - 42 : x + 68]
    assert causes(read(picture)) == {"blue": Cause.NOT_FLAT}


def test_faded_colours_are_named_and_not_misread():
    picture, pawns = sample().plain
    faded = cv2.transform(picture, 0.05 * np.eye(3) + 0.95 / 3)
    reading = PawnReader(sample().pawn_set).read(faded)
    assert set(causes(reading).values()) == {Cause.FADED}
    assert sure_spaces(reading).items() <= pawns.items()


def grid_board(pawn=None):
    """Ten by ten squares in pencil, a few of them shaded, and a red pawn on a (column, row)."""
    picture = np.full((720, 960, 3), 225, np.uint8)
    for column, row in np.random.default_rng(3).integers(0, 10, (12, 2)):
        picture[160 + 40 * row :, 280 + 40 * column :][:40, :40] = 150
    for line in range(11):
        cv2.line(picture, (280 + 40 * line, 160), (280 + 40 * line, 560), (70,) * 3)
        cv2.line(picture, (280, 160 + 40 * line), (680, 160 + 40 * line), (70,) * 3)
    if pawn:
        cv2.circle(picture, (300 + 40 * pawn[0], 180 + 40 * pawn[1]), 13, (40, 40, 200), -1)
    return cv2.GaussianBlur(picture, (0, 0), 0.7)


@pytest.mark.parametrize(("rows_off", "degrees"), [(1, 0), (4, 0), (0, 90), (1, 25)])
def test_a_plain_grid_is_not_matched_rows_off_or_turned(rows_off, degrees):
    spaces = {f"{x},{y}": (300 + 40 * x, 180 + 40 * y) for x in range(10) for y in range(10)}
    pawn_set = PawnSet(grid_board(), spaces).taught(grid_board((0, 0)), {"red": "0,0"})
    move = cv2.getRotationMatrix2D((480, 360), degrees, 1) + np.array([[0, 0, 0], [0, 0, -40 * rows_off]])
    picture = cv2.warpAffine(grid_board((3, 6)), move, (960, 720), borderValue=(225,) * 3)
    reading = PawnReader(pawn_set).read(picture)
    assert sure_spaces(reading) == {"red": "3,6"}
    assert math.dist(np.mean(reading.pawns["red"].outline, axis=0), move @ (420, 420, 1)) < 4
