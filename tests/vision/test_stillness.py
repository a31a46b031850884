from itertools import count
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.support.editions.hazzard import HazzardEdition
from tests.support.editions.herceg import HercegEdition
from vision.pictures import load_picture
from vision.stillness import Motion, Stillness

MOVING, SETTLED, UNCHANGED = Motion
CARDS = load_picture(Path(__file__).parents[1] / "data/herceg-a/teach/1.jpg")
GRAIN = np.random.default_rng(0).normal(128, 16, (1120, 1960, 3)).clip(0, 255).astype(np.uint8)


class Watcher:
    """Shows pictures five times a second, each time with fresh noise."""

    def __init__(self, first, noise=3):
        self.stillness, self.looks, self.noise = Stillness(), count(), noise
        self.rng = np.random.default_rng(1)
        assert self.see(first, 4) == [MOVING, MOVING, SETTLED, UNCHANGED]

    def look(self, picture):
        top, left = self.rng.integers(40, size=2)
        grain = GRAIN[top : top + picture.shape[0], left : left + picture.shape[1]]
        noisy = cv2.addWeighted(picture, 1, grain, self.noise / 16, -8 * self.noise)
        return self.stillness.look(noisy, next(self.looks) / 5)

    def see(self, picture, times):
        return [self.look(picture) for _ in range(times)]


def with_patch(picture, left, top, side, colour):
    patched = picture.copy()
    patched[top : top + side, left : left + side] = colour
    return patched


@pytest.mark.parametrize("noise", [0, 3, 10])
def test_noise_and_drifting_exposure_are_no_change(noise):
    watcher = Watcher(CARDS, noise)
    gains = [*np.linspace(1, 0.7, 15), *np.linspace(0.7, 1.1, 15)]
    assert {watcher.look(cv2.convertScaleAbs(CARDS, alpha=gain)) for gain in gains} == {UNCHANGED}


def test_a_trembling_camera_is_no_change():
    trembled = cv2.warpAffine(
        CARDS, np.float32([[1, 0, 0.3], [0, 1, 0.2]]), (1920, 1080), borderMode=cv2.BORDER_REFLECT
    )
    assert Watcher(CARDS).see(trembled, 3) == [UNCHANGED] * 3


@pytest.mark.parametrize(("brightness", "noise"), [(1, 3), (0.45, 7)])
def test_one_corner_icon_is_a_change(brightness, noise):
    starless = CARDS.copy()
    starless[368:400, 1390:1420] = CARDS[371:403, 1250:1280]
    before, after = (cv2.convertScaleAbs(picture, alpha=brightness) for picture in (starless, CARDS))
    assert Watcher(before, noise).see(after, 4) == [MOVING, MOVING, SETTLED, UNCHANGED]


def test_a_dark_card_turned_over_in_dim_light_is_a_change():
    edition = HercegEdition(2)
    before, after = (edition.shoot(["route"], [card], "dim").picture for card in ("black-1", "back"))
    assert SETTLED in Watcher(before).see(after, 3)


def test_one_pawn_moved_one_space_is_a_change():
    edition = HazzardEdition(4)
    before, after = (edition.shoot({"green": space}, "dim").picture for space in ("s8", "s9"))
    assert SETTLED in Watcher(before).see(after, 3)


def test_a_hand_that_comes_and_goes_leaves_the_old_reading():
    watcher = Watcher(CARDS)
    passing = [watcher.look(with_patch(CARDS, left, 300, 200, (130, 160, 210))) for left in (500, 600, 700)]
    assert passing + watcher.see(CARDS, 3) == [MOVING] * 5 + [UNCHANGED]


def test_a_piece_that_creeps_is_read_where_it_stops():
    def at(left):
        shift = np.float32([[1, 0, left], [0, 1, 800]])
        piece = np.full((40, 40, 3), (60, 110, 60), np.uint8)
        return cv2.warpAffine(piece, shift, (1920, 1080), CARDS.copy(), borderMode=cv2.BORDER_TRANSPARENT)

    watcher = Watcher(at(900))
    lefts = [*np.arange(900, 930, 0.5), *[930] * 4]
    read_at = [left for left in lefts if watcher.look(at(left)) is SETTLED]
    assert read_at[-1] >= 927


def test_a_flicker_at_the_edge_stops_blocking_and_moves_are_still_seen():
    watcher = Watcher(CARDS)

    def flickering(picture, times):
        return [watcher.look(with_patch(picture, 0, 300, 230, n % 2 * 255)) for n in range(times)]

    assert MOVING not in flickering(CARDS, 30)[18:]
    assert flickering(with_patch(CARDS, 900, 700, 40, 0), 4)[:3] == [MOVING, MOVING, SETTLED]


def test_something_that_wanders_along_the_edge_stops_blocking():
    watcher = Watcher(CARDS)
    motions = [watcher.look(with_patch(CARDS, 40 * n, 1000, 80, 0)) for n in range(40)]
    assert MOVING not in motions[20:]


def test_a_flicker_over_the_pieces_is_read_now_and_then():
    watcher = Watcher(CARDS)
    motions = [watcher.look(with_patch(CARDS, 900, 500, 100, n % 2 * 255)) for n in range(70)]
    assert set(motions[:35]) == {MOVING}
    assert 2 <= motions[35:].count(SETTLED) <= 4


def test_a_camera_that_comes_back_with_another_size_is_read():
    assert Watcher(CARDS).see(CARDS[:480, :640], 3) == [MOVING, MOVING, SETTLED]
