import cv2
import numpy as np
import pytest

from tests.support.card_samples import centre, holds, lesson
from tests.support.editions.herceg import LESSON, HercegEdition
from vision.cards import cut_out, find_cards, group_equal
from vision.cards.outlines.finder import OutlineFinder
from vision.cards.pyramid import Pyramid

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", [1, 2, 4], ids=["busy", "dark", "busy-on-dark"])
def test_finds_borderless_cards_in_reading_order(seed):
    shot = HercegEdition(seed).spread(*LESSON[3])
    outlines = find_cards(shot.picture, len(shot.places))
    assert len(outlines) == len(shot.places)
    for index, outline in enumerate(outlines):
        assert np.hypot(*(centre(outline) - shot.places[index])) < 6


def test_finds_cards_of_the_tables_colour_by_their_print_and_invents_none():
    shot = HercegEdition(1005).spread(*LESSON[3])
    count = len(shot.places)
    finder = OutlineFinder(Pyramid(shot.picture))
    assert [holds(card, shot.places[n]) for n, card in enumerate(finder.cards(count))] == [True] * count
    assert [len(finder.cards(wrong)) for wrong in (count - 1, count + 1)] == [count, count]


def laid_out(paint, count=12, table=200, sizes=((60, 90),)):
    """Noisy rows of cards that `paint` draws on, given each one's number, and their true corners."""
    rng = np.random.default_rng(1)
    picture = np.full((380, 640, 3), table, np.float32)
    corners = []
    for number in range(count):
        x, y = np.array([70 + 85 * (number % 6), 70 + 125 * (number // 6)]) + rng.integers(-3, 4, 2)
        width, height = sizes[number % len(sizes)]
        paint(picture[y : y + height, x : x + width], number)
        corners.append(np.add([(0, 0), (width, 0), (width, height), (0, height)], (x, y)) - 0.5)
    picture = cv2.GaussianBlur(picture, (0, 0), 0.7) + rng.normal(0, 3, (*picture.shape[:2], 1))
    return np.clip(picture, 0, 255).astype(np.uint8), np.array(corners)


def panel_and_icon(card, number):
    """A ground as near to the table as the noise is, a crisp panel low down, and an icon on a few."""
    card += 3
    card[42:78, 7:53] = (40, 60, 190)
    if number % 4 == 3:
        card[7:19, 7:19] = (30, 170, 210)


def plain(card, number):
    card[:] = (220, 150 + 8 * number, 90)


def test_a_border_too_faint_for_one_card_is_found_from_all_and_not_taken_from_the_print():
    picture, corners = laid_out(panel_and_icon)
    assert np.abs(np.array(find_cards(picture, 12)) - corners).max() < 4


def test_a_card_of_another_size_keeps_it():
    picture, corners = laid_out(plain, table=60, sizes=[(60, 90)] * 11 + [(50, 75)])
    assert np.abs(np.array(find_cards(picture, 12)) - corners).max() < 3


def test_a_coin_does_not_stand_in_for_a_missing_card():
    picture, _ = laid_out(plain, count=11, table=60)
    cv2.circle(picture, (525, 240), 18, (60, 190, 220), -1)
    assert len(find_cards(picture, 12)) == 11


def test_needs_no_count_and_answers_in_the_pictures_own_pixels():
    picture, _, outlines = lesson(1)
    large = find_cards(cv2.resize(picture, None, fx=2, fy=2))
    assert np.abs(np.array(large) / 2 - outlines).max() < 4


def test_outlines_run_clockwise_from_the_top_left():
    for top_left, top_right, bottom_right, _ in lesson(0)[2]:
        assert top_left[0] < top_right[0]
        assert top_right[1] < bottom_right[1]


@pytest.mark.parametrize("expected", [11, 13])
def test_a_wrong_count_neither_drops_nor_invents_a_card(expected):
    assert len(find_cards(lesson(1)[0][300:800, 500:1450], expected)) == 12


def test_a_mat_under_the_cards_is_not_a_card():
    picture = np.full((480, 640, 3), 60, np.uint8)
    picture[40:440, 40:600] = (60, 140, 60)
    for left in range(80, 560, 120):
        picture[180:290, left : left + 80] = 235
    outlines = find_cards(picture)
    assert [holds(outline, (120 + 120 * n, 235)) for n, outline in enumerate(outlines)] == [True] * 4


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (300, 400)])
def test_a_blank_picture_has_no_cards(shape):
    assert find_cards(np.full((*shape, 3), 128, np.uint8), 4) == []


def test_groups_equal_faces_either_way_up():
    shot = HercegEdition(6).spread(["red-1", "red-1-crown", "blue-1", "red-1", "red-2", "red-1-crown"])
    outlines = find_cards(shot.picture)
    outlines[3] = outlines[3][2:] + outlines[3][:2]
    assert group_equal(shot.picture, outlines) == [[0, 3], [1, 5], [2], [4]]


def test_cuts_a_card_out_upright():
    picture = np.zeros((200, 200, 3), np.uint8)
    picture[50:110, 40:90] = 255
    card = cut_out(picture, ((40, 50), (140, 50), (140, 110), (40, 110)))
    assert card.shape == (60, 100, 3)
    assert card[5:-5, 5:45].min() == 255
    assert card[5:-5, 55:].max() == 0


@pytest.mark.parametrize(
    ("seed", "picture"), [(3002, 0), (221, 1), (226, 0)], ids=["seam-beside", "seam-between", "smaller-back"]
)
def test_clear_outlines_are_not_stretched_to_a_seam_or_to_the_size_of_the_rest(seed, picture):
    shot = HercegEdition(seed).spread(*LESSON[picture])
    outlines = find_cards(shot.picture, len(shot.places))
    assert len(outlines) == len(shot.places)
    assert max(np.hypot(*(centre(each) - shot.places[n])) for n, each in enumerate(outlines)) < 2.5


@pytest.mark.parametrize(("seed", "picture"), [(4005, 3), (7011, 2)], ids=["grain", "printed-disc"])
def test_a_card_of_the_tables_colour_is_not_cut_along_the_grain_or_round_its_print(seed, picture):
    shot = HercegEdition(seed).spread(*LESSON[picture])
    picture = cv2.imdecode(cv2.imencode(".jpg", shot.picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1], 1)
    outlines = find_cards(picture, len(shot.places))
    sides = np.sqrt([cv2.contourArea(np.float32(each)) for each in outlines])
    assert sides.min() > 0.8 * np.median(sides)
    assert max(np.hypot(*(centre(each) - shot.places[n])) for n, each in enumerate(outlines)) < 0.1 * sides[0]
