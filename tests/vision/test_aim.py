from pathlib import Path

import cv2
import numpy as np
import pytest

from vision.aim import AimFault, check_aim, find_game
from vision.pictures import load_picture

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture(params=["herceg-a", "hazzard-a", "hazzard-b"])
def table(request):
    return load_picture(DATA / request.param / "photos/001.jpg")


@pytest.mark.parametrize(
    "path",
    [path for path in sorted(DATA.glob("*/photos/*.jpg")) if path.stem not in ("005", "010")],
    ids=lambda path: f"{path.parts[-3]}-{path.stem}",
)
def test_a_readable_table_without_glare_or_hands_draws_no_complaint(path):
    assert check_aim(load_picture(path)) == ()


def test_the_camera_may_be_any_way_round(table):
    assert check_aim(cv2.rotate(table, cv2.ROTATE_90_CLOCKWISE)) == ()


def test_darkness_is_the_only_complaint_in_the_dark(table):
    assert check_aim(cv2.blur(table // 5, (15, 15))) == (AimFault.TOO_DARK,)


def test_blur(table):
    assert check_aim(cv2.GaussianBlur(table, (0, 0), 4)) == (AimFault.BLURRED,)


def test_a_game_that_runs_out_of_the_picture(table):
    assert check_aim(table[:, 750:]) == (AimFault.OUT_OF_FRAME,)


def test_a_game_that_is_far_away(table):
    small = cv2.resize(table, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA)
    assert check_aim(cv2.copyMakeBorder(small, 360, 360, 640, 640, cv2.BORDER_REPLICATE)) == (
        AimFault.TOO_FAR,
    )


def test_glare(table):
    y, x = np.ogrid[:1080, :1920]
    lamp = 0.5 * np.exp(-((x - 900) ** 2 + (y - 420) ** 2) / 220**2)
    glaring = 255 * np.sqrt(np.minimum((table / 255) ** 2 + lamp[..., None], 1))
    assert check_aim(glaring.astype(np.uint8)) == (AimFault.GLARE,)


def test_a_fault_at_its_limit_does_not_come_and_go():
    dusk = np.full((480, 640, 3), 79, np.uint8)
    assert check_aim(dusk) == ()
    assert check_aim(dusk, previous=(AimFault.TOO_DARK,)) == (AimFault.TOO_DARK,)


@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 4000, 3), (720, 1280, 3)])
def test_a_covered_lens_of_any_size_is_too_dark(shape):
    assert check_aim(np.zeros(shape, np.uint8)) == (AimFault.TOO_DARK,)


def test_the_board_is_found_and_a_bare_table_holds_no_game():
    picture = load_picture(DATA / "hazzard-b/teach/1.jpg")
    assert find_game(picture) == pytest.approx((338, 100, 1280, 880), abs=25)
    assert find_game(load_picture(DATA / "herceg-a/teach/2.jpg")[:300]) is None
