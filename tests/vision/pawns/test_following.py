"""Following a game gives the same readings as reading each picture alone, for much less work."""

import random
from functools import cache

import cv2
import numpy as np
import pytest

from tests.support.editions.shots import Cover
from tests.support.pawn_sets import invented, sure_spaces
from vision.pawns import PawnReader
from vision.readings import Cause, Doubt
from vision.tracking.change import Change

pytestmark = pytest.mark.slow

SEED = 8
START = {"red": "s4", "blue": "s16", "green": "s28", "yellow": "s40", "police": "s50"}
LATER = {"red": "s10", "blue": "s22", "green": "s34", "yellow": "s45", "police": "s1"}
CELL = 12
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


def cells(*places, radius=30):
    """A mask of the cells around some spaces, or around pawns where they start."""
    mask = np.zeros([-(-side // CELL) for side in shot().picture.shape[:2]], np.uint8)
    for place in places:
        cv2.circle(mask, [int(pixel // CELL) for pixel in shot(**START).places[place]], radius // CELL, 1, -1)
    return mask > 0


def differing(one, other):
    difference = cv2.resize(cv2.absdiff(one, other), cells().shape[::-1], interpolation=cv2.INTER_AREA)
    return difference.max(axis=2) > 12


class Follower:
    """Adds fresh noise to each picture, and counts those that the reader had to read whole."""

    def __init__(self, monkeypatch):
        board = invented(SEED)[1].board
        self.reader, self.rng, self.whole = PawnReader(invented(SEED)[1]), random.Random(0), 0
        self.first = self.reader.follow(table()[0])
        compare = board.compare

        def counted(*arguments, **options):
            self.whole += 1
            return compare(*arguments, **options)

        monkeypatch.setattr(board, "compare", counted)

    def follow(self, picture, changed, moving=None, shift=(0, 0)):
        height, width = picture.shape[:2]
        grain = np.roll(GRAIN, (self.rng.randrange(256), self.rng.randrange(256)), axis=(0, 1))
        grain = cv2.copyMakeBorder(grain, 0, height - 256, 0, width - 256, cv2.BORDER_WRAP)
        change = Change(CELL, changed, cells() if moving is None else moving, shift)
        return self.reader.follow(cv2.addWeighted(picture, 1, grain, 1, -5), change)


@pytest.fixture
def follower(monkeypatch):
    return Follower(monkeypatch)


def test_a_long_game_in_changing_light_under_a_swaying_camera_is_read_in_parts_alone(follower):
    rng, pawns, sway = random.Random(1), START, np.zeros(2)
    for turn in range(20):
        name = rng.choice(list(START))
        picture, pawns = table(**pawns | {name: (LATER if pawns[name] == START[name] else START)[name]})
        warmth, before, sway = (
            rng.uniform(-0.1, 0.1),
            sway,
            np.array([rng.uniform(-2, 2), rng.uniform(-2, 2)]),
        )
        picture = cv2.transform(picture, np.diag([1 - warmth, 1, 1 + warmth]) * rng.uniform(0.75, 1.1))
        picture = shifted(lit_from_the_left(picture) if turn % 5 == 2 else picture, *sway)
        reading = follower.follow(picture, cells(START[name], LATER[name]), shift=tuple(sway - before))
        assert sure_spaces(reading) == pawns, turn
    assert follower.whole == 0


def test_a_place_that_is_not_said_to_have_changed_is_not_read(follower):
    reading = follower.follow(np.zeros_like(table()[0]), cells(), shift=(2, -1))
    assert sure_spaces(reading) == START
    for name, pawn in reading.pawns.items():
        assert np.allclose(np.subtract(pawn.outline, follower.first.pawns[name].outline), (2, -1))


def test_a_resting_hand_hides_only_what_it_covers_and_leaves_nothing_behind(follower):
    hand = shot(hand="green", **START).picture
    covered = differing(hand, shot(**START).picture)
    hidden = follower.follow(hand, covered)
    assert (hidden.doubts[0].part, hidden.doubts[0].cause) == ("green", Cause.HIDDEN)
    assert sure_spaces(hidden) == sure_spaces(PawnReader(invented(SEED)[1]).read(hand))
    assert len(sure_spaces(hidden)) >= 3
    picture, pawns = table(green=LATER["green"], blue=None)
    assert sure_spaces(follower.follow(picture, covered | cells(LATER["green"], "blue"))) == pawns


def test_a_second_thing_of_a_pawns_colour_is_reported_with_it(follower):
    """The first place is not said to have changed, so the reader still holds red there."""
    red = follower.follow(table(red=LATER["red"])[0], cells(LATER["red"])).pawns["red"]
    assert not red.sure
    assert {red.space, *red.lookalikes} == {START["red"], LATER["red"]}


def test_a_covered_pawn_has_not_moved_to_a_thing_that_was_in_view_together_with_it(follower):
    picture, _ = table(red=LATER["red"])
    x, y = map(round, shot(**START).places["red"])
    picture[y - 60 : y + 60, x - 60 : x + 60] = table()[0][y - 60 : y + 60, x - 60 : x + 60]
    red = follower.follow(picture, cells(LATER["red"])).pawns["red"]
    own, other = red.space, *red.lookalikes
    red = follower.follow(picture, cells(other), moving=cells(own, radius=90)).pawns["red"]
    assert (red.sure, set(red.candidates)) == (False, {own, other})


def test_a_pawn_under_a_moving_hand_is_remembered_until_it_turns_up_elsewhere(follower):
    picture, _ = table(red=LATER["red"])
    reading = follower.follow(picture, cells(LATER["red"]), moving=cells("red", "green", radius=90))
    assert sure_spaces(reading) == START | {"red": LATER["red"]}
    assert follower.whole == 0


def test_a_pawn_that_is_gone_while_a_hand_moves_is_not_called_off_the_board(follower):
    reading = follower.follow(table(blue=None)[0], cells("blue"), moving=cells("s10", radius=90))
    assert [(doubt.part, doubt.cause) for doubt in reading.doubts] == [("blue", Cause.HIDDEN)]


def test_a_pawn_is_not_called_off_the_board_without_a_look_at_all_of_it(follower):
    picture, pawns = table(blue=LATER["blue"])
    assert sure_spaces(follower.follow(picture, cells("blue"))) == pawns
    picture, pawns = table(blue=None)
    assert sure_spaces(follower.follow(picture, cells(LATER["blue"]))) == pawns
    assert follower.whole == 2
    picture, pawns = table(blue=None, red=LATER["red"])
    assert sure_spaces(follower.follow(picture, cells("red", LATER["red"]))) == pawns
    assert follower.whole == 2


@pytest.mark.parametrize("push", [(3, 2), (40, -25)])
def test_a_board_that_is_pushed_is_registered_again(follower, push):
    picture, pawns = table(red=LATER["red"])
    pushed = shifted(picture, *push)
    reading = follower.follow(pushed, differing(pushed, table()[0]))
    assert sure_spaces(reading) == pawns
    assert np.abs(np.subtract(reading.board, follower.first.board) - push).max() < 1.5


def test_a_push_is_noticed_even_if_only_a_move_is_said_to_have_changed(follower):
    picture, pawns = table(red=LATER["red"])
    reading = follower.follow(shifted(picture, 4, 3), cells("red", LATER["red"]))
    assert sure_spaces(reading) == pawns
    assert np.abs(np.subtract(reading.board, follower.first.board) - (4, 3)).max() < 1.5


def test_a_covered_lens_is_no_reading_and_loses_nothing(follower):
    picture, pawns = table(red=LATER["red"])
    assert follower.follow(np.zeros_like(picture), ~cells()).doubts == (Doubt(Cause.NOT_FOUND, "board"),)
    assert sure_spaces(follower.follow(picture, cells("red"))) == pawns


def test_a_faint_pawn_that_has_moved_is_sure_although_a_banknote_lies_on_the_road():
    edition, pawn_set = invented(8003)
    before, after = (
        edition.shoot(
            {"yellow": space}, "clutter", view="live game 2", habits=("off-centre", "money")
        ).picture
        for space in ("s7", "s10")
    )
    reader = PawnReader(pawn_set)
    assert not reader.read(after).pawns["yellow"].sure
    assert sure_spaces(reader.follow(before))["yellow"] == "s7"
    assert sure_spaces(reader.follow(after))["yellow"] == "s10"
