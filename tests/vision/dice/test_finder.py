import json
import math
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.cli.main import main
from tests.support.dice.scenes import COCKED, put, scene
from tests.support.dice.solids import any_solid, sprite
from tests.support.sample_games import DATA
from vision.dice.finder import DiceFinder
from vision.dice.following import DiceFollower
from vision.dice.params import DICE
from vision.loose_pieces import LoosePiecesReader
from vision.pictures import load_picture
from vision.readings import Cause
from vision.tracking.change import Change
from vision.tracking.tracker import Tracker

pytestmark = pytest.mark.slow
LAMP, WHITE_DIE = np.float32([0.3, 0.2, 0.93]), (np.full(3, 0.95), np.zeros(3))


def table_with(*dice, cocked=False):
    """Each die is a value and a place."""
    rng, picture = np.random.default_rng(3), np.full((540, 960, 3), (0.3, 0.45, 0.6), np.float32)
    for value, at in dice:
        put(rng, picture, sprite(rng, any_solid(rng, cocked), value, WHITE_DIE, LAMP), np.array(at), 30, LAMP)
    return np.uint8(255 * picture.clip(0, 1))


def test_the_command_reads_only_the_top_faces_and_no_artwork(capsys):
    assert main(["read", "--dice", "--json", str(DATA / "dice.jpg")]) == 0
    dice = json.loads(capsys.readouterr().out)["dice"]
    assert [die["value"] for die in dice] == [3, 5]
    assert math.dist(dice[1]["at"], (1360, 303)) < 12


def test_dice_of_20_pixels_on_a_cluttered_board_get_no_wrong_number():
    small = cv2.resize(load_picture(DATA / "dice.jpg"), None, fx=0.45, fy=0.45, interpolation=cv2.INTER_AREA)
    assert [die.value for die in DiceFinder().find(small)] == [3, 5]


def test_rendered_dice_in_poor_pictures_are_mostly_read_and_never_misread():
    rng, finder, counts = np.random.default_rng(2026), DiceFinder(), Counter()
    solids = [any_solid(rng) for _ in range(20)]
    for _ in range(6):
        picture, thrown = scene(rng, solids, 240, (22, 34), 60)
        counts["thrown"] += len(thrown)
        for die in finder.find(picture, (18, 40)):
            truth = min(thrown, key=lambda other: math.dist(die.at, (other.x, other.y)))
            assert truth.value != COCKED
            counts["unsure" if die.value is None else die.value == truth.value] += 1
    assert counts[False] == 0
    assert counts[True] > 0.6 * counts["thrown"]


def test_a_die_on_its_edge_gets_no_number():
    dice = DiceFinder().find(table_with((2, (100, 100)), (5, (200, 100)), cocked=True)[:200, :300])
    assert {(die.value, die.cause) for die in dice} == {(None, Cause.COCKED)}


def test_thrown_dice_are_followed_from_place_to_place():
    tracker, seen = Tracker(LoosePiecesReader()), []
    tables = (
        table_with(),
        table_with((4, (300, 200)), (1, (600, 400))),
        table_with((4, (300, 200)), (6, (700, 150))),
    )
    for number, table in enumerate(tables):
        for look in range(8):
            frame = tracker.look(table, 2 * number + look / 5)
        seen.append([die.value for die in frame.reading.dice])
    assert seen == [[], [4, 1], [4, 6]]


def values_after(before, after, pawns=()):
    """For a network to which every die is faint."""
    follower, everywhere = DiceFollower(replace(DICE, keep_above=1)), np.ones((20, 30), bool)
    follower.follow(table_with(*before)[:200, :300], None, (25, 35), pawns)
    dice = follower.follow(
        table_with(*after)[:200, :300], Change(10, everywhere, ~everywhere), (25, 35), pawns
    )
    return [die.value for die in dice]


def test_a_faint_die_counts_only_if_it_has_just_arrived_and_is_no_pawn():
    one, two = (1, (80, 100)), (2, (200, 100))
    assert values_after([], [one, two]) == [1, 2]
    assert values_after([one], [one, two]) == [2]
    assert values_after([], [one, two], pawns=[((190, 90), (210, 90), (210, 110), (190, 110))]) == [1]


def test_faint_finds_never_make_more_than_two_dice():
    assert len(values_after([], [(1, (50, 100)), (2, (150, 100)), (3, (250, 100))])) == 2
