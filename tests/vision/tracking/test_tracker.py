"""What the tracker hands to a reader, and what it makes of the answers, as a room and hands disturb it."""

from itertools import count
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.teaching.auto_capture import AutoCapture
from tests.support.editions.hazzard import HazzardEdition
from tests.support.editions.herceg import HercegEdition
from tests.support.live.rooms import DISTURBANCES, Room
from vision.pictures import load_picture
from vision.readings import Card, Cause, Doubt, Line, Pawn, PawnsReading, RowReading
from vision.tracking.tracker import Tracker

FULL_SIZE = load_picture(Path(__file__).parents[2] / "data/herceg-a/teach/1.jpg")
CARDS = cv2.resize(FULL_SIZE, (640, 360), interpolation=cv2.INTER_AREA)
SKIN = (130, 160, 210)


def box(x, y, side=24):
    return (x, y), (x + side, y), (x + side, y + side), (x, y + side)


PAWNS = PawnsReading(
    {"red": Pawn("s1", outline=box(200, 130)), "blue": Pawn("s9", outline=box(420, 130))}, box(150, 20, 320)
)
ROW = RowReading(
    Line(tuple(Card(label, box(200 + 50 * n, 120, 40)) for n, label in enumerate("abcd"))), Line()
)


class Watcher:
    """Films pictures five times a second for a tracker, and stands in for its reader."""

    def __init__(self, first=CARDS, disturbances=(), reading=PAWNS, seed=1, noise=2):
        self.reading, self.changes = reading, []
        self._tracker, self._room, self._looks = Tracker(self), Room(seed, disturbances, noise), count()
        self.see(first, first)
        assert self.changes == [None]
        self.changes.clear()
        if isinstance(reading, RowReading) and reading.row.cards:
            self.see(first)  # A fresh reading's cards are checked in a second picture.
            assert all(self.was_asked_for(card.outline) for card in reading.row.cards)
            self.changes.clear()

    def follow(self, picture, change=None):
        self.changes.append(change)
        return self.reading

    def see(self, *pictures):
        times = (next(self._looks) / 5 for _ in pictures)
        return [
            self._tracker.look(self._room.film(each, at), at)
            for each, at in zip(pictures, times, strict=True)
        ]

    def was_asked_for(self, outline):
        return any(change is None or change.is_changed(outline) for change in self.changes)


def with_patch(picture, outline, colour=SKIN):
    return cv2.fillConvexPoly(picture.copy(), np.int32(outline), colour)


def with_arm(picture, tip, root=None):
    return cv2.line(picture.copy(), root or (tip[0], 400), tip, SKIN, 40, cv2.LINE_AA)


@pytest.mark.parametrize("seed", range(4))
def test_light_sway_and_noise_are_no_change(seed):
    watcher = Watcher(disturbances=DISTURBANCES, seed=seed)
    frames = watcher.see(*[CARDS] * 13)
    assert watcher.changes == []
    assert all(frame.reading is PAWNS and frame.still for frame in frames)


def test_the_bands_of_a_camera_that_is_mounted_sideways_are_no_change():
    tracker, stripes = Tracker(), np.arange(640)[None, :, None] / 4
    pictures = ((CARDS * (0.9 + 0.08 * np.sin(stripes + 2 * n))).astype(np.uint8) for n in range(5))
    assert not any([tracker.look(picture, n / 5).eventful for n, picture in enumerate(pictures)][1:])


def test_narrow_bands_are_no_change_on_a_bright_board_that_lies_on_a_dark_cloth():
    tracker, stripes = Tracker(), np.arange(len(CARDS))[:, None, None] / 2.5
    table = CARDS * 0.25
    table[:, 220:420] = np.minimum(CARDS[:, 220:420] * 1.4, 255)
    pictures = ((table * (0.9 + 0.09 * np.sin(stripes + 2 * n))).astype(np.uint8) for n in range(5))
    assert not any([tracker.look(picture, n / 5).eventful for n, picture in enumerate(pictures)][1:])


def test_a_change_is_read_once_at_its_second_look_and_nothing_else_is():
    watcher, changed = Watcher(disturbances=DISTURBANCES), with_patch(CARDS, box(300, 240), (200, 40, 40))
    watcher.see(changed)
    assert watcher.changes == []
    watcher.see(*[changed] * 6)
    (change,) = watcher.changes
    ((left, top, right, bottom),) = change.boxes()
    assert (left, top, right, bottom) == pytest.approx((294, 234, 330, 270), abs=8)


def test_a_card_that_a_hand_has_left_is_checked_though_it_looks_the_same():
    watcher = Watcher(reading=ROW)
    watcher.see(*(with_arm(CARDS, (220, y)) for y in (200, 125, 190)), CARDS, CARDS)
    assert watcher.was_asked_for(ROW.row.cards[0].outline)
    assert not watcher.was_asked_for(ROW.row.cards[3].outline)


@pytest.mark.slow
@pytest.mark.parametrize(("brightness", "noise"), [(1, 3), (0.45, 7)])
def test_one_corner_icon_is_a_change(brightness, noise):
    starless = FULL_SIZE.copy()
    starless[368:400, 1390:1420] = FULL_SIZE[371:403, 1250:1280]
    before, after = (cv2.convertScaleAbs(picture, alpha=brightness) for picture in (starless, FULL_SIZE))
    watcher = Watcher(before, noise=noise)
    watcher.see(after, after)
    assert watcher.was_asked_for(box(1390, 368, 30))


@pytest.mark.slow
def test_a_dark_card_turned_over_and_a_pawn_moved_one_space_are_changes_in_dim_light():
    cards = [HercegEdition(2).shoot(["route"], [card], "dim") for card in ("black-1", "back")]
    pawns = [HazzardEdition(4).shoot({"green": space}, "dim") for space in ("s8", "s9")]
    for (before, after), piece in (cards, ("programme", 0)), (pawns, "green"):
        watcher = Watcher(before.picture)
        watcher.see(after.picture, after.picture)
        assert watcher.was_asked_for(box(*np.subtract(after.places[piece], 15), 30))


@pytest.mark.parametrize(("ground", "pips"), [(235, 1), (235, 6), (60, 1)])
def test_a_small_white_die_is_a_change_even_on_white(ground, pips):
    table = FULL_SIZE.copy()
    table[700:1000, 800:1200] = ground
    thrown = with_patch(table, box(990, 840, 20), (238, 238, 238))
    spots = [(10, 10)] if pips == 1 else [(x, y) for x in (5, 15) for y in (4, 10, 16)]
    for x, y in spots:
        cv2.circle(thrown, (990 + x, 840 + y), 2, (20, 20, 20), cv2.FILLED)
    thrown[842:863, 1011:1015] = thrown[861:865, 992:1015] = 0.75 * ground  # Its shadow.
    watcher = Watcher(table)
    watcher.see(thrown, thrown)
    assert watcher.was_asked_for(box(990, 840, 20))


def test_a_piece_that_creeps_is_read_near_where_it_stops():
    watcher = Watcher(with_patch(CARDS, box(300, 260), (200, 40, 40)))
    watcher.see(*(with_patch(CARDS, box(min(x, 312), 260), (200, 40, 40)) for x in range(300, 316)))
    assert watcher.was_asked_for(box(333, 270, 2))


def test_a_passing_hand_hides_only_what_it_covers_and_costs_no_reading():
    watcher = Watcher(disturbances=DISTURBANCES)
    *_, covered, clear = watcher.see(*(with_arm(CARDS, (x, 110)) for x in (200, 212, 224)), CARDS)
    red, blue = covered.reading.pawns.values()
    assert (red.space, red.sure, red.age) == ("s1", False, pytest.approx(0.6))
    assert blue.sure
    assert covered.reading.busy
    assert [(doubt.cause, doubt.part) for doubt in covered.reading.doubts] == [(Cause.HIDDEN, "red")]
    assert clear.reading is PAWNS
    assert watcher.changes == []


def test_a_glimpse_counts_while_a_hand_moves_elsewhere():
    watcher, changed = Watcher(), with_patch(CARDS, box(420, 240), (200, 40, 40))
    watcher.see(*(with_arm(changed, (x, 110)) for x in (200, 230)))
    (change,) = watcher.changes
    assert change.is_changed(box(420, 240))
    assert not change.is_changed(box(220, 200))
    assert change.is_moving(box(220, 130))


def test_a_piece_that_touches_a_fidgeting_arm_is_read_within_a_second_and_a_half():
    watcher, changed = Watcher(), with_patch(CARDS, box(85, 300), (200, 40, 40))
    watcher.see(*(with_arm(changed, (54 + 4 * (n % 2), 300), root=(-20, 380)) for n in range(7)))
    assert watcher.was_asked_for(box(100, 305, 5))


def test_a_change_beside_a_moving_hand_is_offered_again_when_the_hand_has_gone():
    watcher, changed = Watcher(), with_patch(CARDS, box(290, 240), (200, 40, 40))
    watcher.see(*(with_arm(changed, (x, 110)) for x in (236, 242, 236, 242)))
    assert watcher.was_asked_for(box(290, 240))
    watcher.changes.clear()
    watcher.see(changed)
    assert watcher.was_asked_for(box(290, 240))


def test_a_covered_card_keeps_its_label_and_a_covered_end_makes_the_line_incomplete():
    watcher = Watcher(reading=ROW)
    over_card, over_end = (
        frame.reading for frame in watcher.see(*(with_arm(CARDS, (x, 110)) for x in (270, 420)))
    )
    assert [(card.label, card.sure) for card in over_card.row.cards] == list(
        zip("abcd", (1, 0, 1, 1), strict=True)
    )
    assert over_card.row.cards[1].age == pytest.approx(0.2)
    assert over_card.row.whole
    assert over_card.row.busy
    assert not over_end.row.whole
    assert Cause.END_HIDDEN in {doubt.cause for doubt in over_end.doubts}


def test_a_pawn_under_a_resting_hand_is_where_it_was_last_seen():
    watcher = Watcher()
    hidden = {**PAWNS.pawns, "red": Pawn(None, sure=False)}
    watcher.reading = PawnsReading(hidden, PAWNS.board, (Doubt(Cause.HIDDEN, "red"),))
    red = watcher.see(*[with_arm(CARDS, (212, 110))] * 10)[-1].reading.pawns["red"]
    assert watcher.was_asked_for(box(200, 130))
    assert (red.space, red.sure, red.age) == ("s1", False, pytest.approx(2))
    watcher.reading = PAWNS
    assert watcher.see(CARDS, CARDS)[-1].reading.pawns["red"].sure


def test_a_hand_that_pauses_for_a_second_is_not_read():
    watcher = Watcher()
    watcher.see(*[with_arm(CARDS, (212, 110))] * 5, CARDS, CARDS)
    assert watcher.changes == []


@pytest.mark.parametrize(
    "knocked",
    [
        np.roll(CARDS, 9, axis=1),
        cv2.warpAffine(CARDS, cv2.getRotationMatrix2D((320, 180), 2, 1), (640, 360)),
        CARDS[:240, :320],
    ],
    ids=["shifted", "turned", "another size"],
)
def test_after_a_knock_the_whole_picture_is_read(knocked):
    watcher = Watcher()
    watcher.see(*[knocked] * 4)
    assert watcher.changes == [None]


def test_the_reader_is_told_how_far_the_table_has_slid():
    watcher, slid = Watcher(), np.roll(with_patch(CARDS, box(300, 240)), 2, axis=1)
    watcher.see(slid, slid)
    assert watcher.changes[-1].shift == pytest.approx((2, 0), abs=0.2)


def test_a_doubt_is_retried_ever_more_slowly():
    doubt = Doubt(Cause.GLARE, "red", at=(600, 340))
    watcher = Watcher(reading=PawnsReading(PAWNS.pawns, PAWNS.board, (doubt,)))
    watcher.see(*[CARDS] * 45)
    retries = [change for change in watcher.changes if change.is_changed([doubt.at])]
    assert len(retries) == 3  # After 1, 3 and 7 seconds.


def test_a_line_whose_end_stays_lost_is_searched_for_in_the_whole_picture():
    doubt = Doubt(Cause.END_HIDDEN, "row", at=(420, 140))
    watcher = Watcher(reading=RowReading(ROW.row, ROW.programme, doubts=(doubt,)))
    watcher.see(*[CARDS] * 18)
    assert watcher.changes[0].is_changed([doubt.at])
    assert watcher.changes.count(None) == 1


def test_a_flicker_over_a_piece_is_read_now_and_then():
    watcher = Watcher()
    watcher.see(*(with_patch(CARDS, box(200, 130), (n % 2 * 255,) * 3) for n in range(22)))
    assert watcher.was_asked_for(box(205, 135, 10))


def test_a_guide_takes_its_picture_while_arms_fidget_at_the_edge_but_not_under_a_hand():
    def fidgeting(picture, n):
        return with_arm(picture, (30 + 7 * (n % 5), 320), root=(-20, 380))

    reaching = [with_arm(CARDS, (300 + 9 * (n % 3), 150)) for n in range(15)]
    frames = Watcher(disturbances=DISTURBANCES).see(*map(fidgeting, reaching + [CARDS] * 15, count()))
    capture = AutoCapture(rest=1)
    assert [n for n, frame in enumerate(frames) if capture.is_due(frame)] in ([22], [23])
