"""Following a game gives the same readings as reading each picture alone, for much less work."""

import math
import random
from functools import cache

import cv2
import numpy as np
import pytest

from tests.support.editions.shots import Cover
from tests.support.pawn_sets import invented, sure_spaces
from vision.pawns import PawnReader
from vision.readings import Cause, Doubt

SEED = 8
START = {"red": "s4", "blue": "s16", "green": "s28", "yellow": "s40", "police": "s50"}
LATER = {"red": "s10", "blue": "s22", "green": "s34", "yellow": "s45", "police": "s1"}
GRAIN = np.random.default_rng(0).integers(0, 11, (256, 256, 3), np.uint8)


@cache
def shot(hand=None, **pawns):
    return invented(SEED)[0].shoot(pawns, cover=hand and Cover("hand", hand))


def table(**moves):
    """Pawns are cut from three shots, which is much quicker than shooting every table."""
    picture, pawns = shot().picture.copy(), START | moves
    for name, space in pawns.items():
        if space:
            source = shot(**(START if space == START[name] else LATER))
            x, y = map(round, source.places[name])
            around = np.s_[max(y - 60, 0) : y + 60, max(x - 60, 0) : x + 60]
            picture[around] = source.picture[around]
    return picture, pawns


def shifted(picture, across, down=0):
    shift = np.float32([[1, 0, across], [0, 1, down]])
    return cv2.warpAffine(picture, shift, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def lit_from_the_left(picture):
    lamp = np.linspace(1.2, 0.7, picture.shape[1], dtype=np.float32)[:, None] * np.float32([0.85, 1, 1.1])
    return cv2.convertScaleAbs(picture * lamp)


class Follower:
    """Adds fresh noise to each picture, and counts those that the reader had to read whole."""

    def __init__(self, monkeypatch):
        self.pawn_set = invented(SEED)[1]
        self.reader, self.rng, self.whole = PawnReader(self.pawn_set), random.Random(0), 0
        scene = self.pawn_set.board.comparison

        def counted(*arguments):
            self.whole += 1
            return scene(*arguments)

        monkeypatch.setattr(self.pawn_set.board, "comparison", counted)
        self.follow(table()[0])
        self.whole = 0

    def follow(self, picture, exposure=1):
        height, width = picture.shape[:2]
        grain = np.roll(GRAIN, (self.rng.randrange(256), self.rng.randrange(256)), axis=(0, 1))
        grain = cv2.copyMakeBorder(grain, 0, height - 256, 0, width - 256, cv2.BORDER_WRAP)
        self.picture = cv2.addWeighted(picture, exposure, grain, 1, -5)
        return self.reader.follow(self.picture)

    def assert_as_if_alone(self, reading):
        alone = PawnReader(self.pawn_set).read(self.picture)
        self.whole -= 1
        assert sure_spaces(reading) == sure_spaces(alone)
        assert np.abs(np.subtract(reading.board, alone.board)).max() < 1
        for name, space in sure_spaces(alone).items():
            if space:
                assert math.dist(reading.pawns[name].outline[0], alone.pawns[name].outline[0]) < 8


@pytest.fixture
def follower(monkeypatch):
    return Follower(monkeypatch)


def test_a_long_game_in_drifting_exposure_is_read_in_parts_alone(follower):
    rng, pawns = random.Random(1), START
    for turn in range(30):
        name = rng.choice(list(START))
        picture, pawns = table(**pawns | {name: (LATER if pawns[name] == START[name] else START)[name]})
        reading = follower.follow(picture, exposure=1 + 0.15 * math.sin(turn / 3))
        assert sure_spaces(reading) == pawns, turn
    follower.assert_as_if_alone(reading)
    assert follower.whole == 0


def test_a_hand_that_comes_and_goes_leaves_nothing_behind(follower):
    hidden = follower.follow(shot(hand="green", **START).picture)
    assert not hidden.pawns["green"].sure
    follower.assert_as_if_alone(hidden)
    follower.whole = 0
    picture, pawns = table(green=LATER["green"])
    assert sure_spaces(follower.follow(picture)) == pawns
    assert follower.whole == 0


@pytest.mark.parametrize(
    "upset",
    [
        lit_from_the_left,
        lambda picture: picture // 2,
        lambda picture: shifted(picture, 1, 1),
        lambda picture: shifted(picture, 40, -25),
        lambda picture: cv2.rotate(picture, cv2.ROTATE_180),
        lambda picture: cv2.resize(picture, None, fx=0.7, fy=0.7),
        lambda picture: cv2.GaussianBlur(picture, (0, 0), 2.5),
    ],
    ids=["lamp", "dusk", "nudge", "bump", "turned", "another size", "out of focus"],
)
def test_an_upset_costs_one_whole_reading(follower, upset):
    for moves in ({"red": LATER["red"]}, {"red": LATER["red"], "blue": LATER["blue"]}):
        picture, pawns = table(**moves)
        reading = follower.follow(upset(picture))
        assert sure_spaces(reading) == pawns
    follower.assert_as_if_alone(reading)
    assert follower.whole == 1


def test_a_creeping_board_is_kept_up_with(follower):
    for step in range(1, 11):
        picture, pawns = table(red=(START, LATER)[step % 2]["red"])
        reading = follower.follow(shifted(picture, 0.2 * step))
        assert sure_spaces(reading) == pawns
    follower.assert_as_if_alone(reading)


def test_a_pawn_that_fades_in_too_slowly_to_be_noticed_is_found_in_the_end(follower):
    for share in np.linspace(0, 1, 16):
        red = (START, LATER)[round(share * 15) % 2]["red"]
        without, (present, pawns) = table(red=red, blue=None)[0], table(red=red)
        reading = follower.follow(cv2.addWeighted(without, 1 - share, present, share, 0))
    assert sure_spaces(reading) == pawns


def test_a_pawn_is_not_called_off_the_board_without_a_look_at_all_of_it(follower):
    picture, pawns = table(blue=None)
    assert sure_spaces(follower.follow(picture)) == pawns
    assert follower.whole == 1
    picture, pawns = table(blue=None, red=LATER["red"])
    assert sure_spaces(follower.follow(picture)) == pawns
    assert follower.whole == 1


def test_the_same_table_again_gets_a_second_opinion(follower):
    follower.follow(table()[0])
    assert follower.whole == 1


def test_a_covered_lens_is_no_reading_and_loses_nothing(follower):
    picture, pawns = table(red=LATER["red"])
    assert follower.follow(np.zeros_like(picture)).doubts == (Doubt(Cause.NOT_FOUND, "board"),)
    assert sure_spaces(follower.follow(picture)) == pawns
    assert follower.whole == 1
