"""The row reader in a game, where it is told which cells of each picture have changed."""

import cv2
import numpy as np
import pytest

from tests.support.card_samples import (
    PROGRAMME,
    ROW,
    SET,
    busy_edition,
    photo,
    reader_of,
    rendered_faces,
    shot,
    shows,
)
from tests.support.editions.shots import Cover
from vision.readings import Cause
from vision.rows import background, search
from vision.rows.background import Foreground
from vision.tracking.change import Change

pytestmark = pytest.mark.slow

CELL = 12


def changed_cells(before, after):
    small = cv2.resize(
        cv2.absdiff(before, after), None, fx=1 / CELL, fy=1 / CELL, interpolation=cv2.INTER_AREA
    )
    return small.max(axis=2) > 12


class Game:
    """Stands in for the tracker."""

    def __init__(self, first, faces=None):
        self.reader, self._last = reader_of(faces or busy_edition()[1]), first
        self.first = self.reader.follow(first)

    def see(self, picture, gain=1, shift=(0, 0), moving=None):
        cells, self._last = changed_cells(self._last, picture), picture
        moving = np.zeros_like(cells) if moving is None else moving
        lit = np.clip(picture * np.array(gain), 0, 255).astype(np.uint8)
        return self.reader.follow(np.roll(lit, shift, (1, 0)), Change(CELL, cells & ~moving, moving, shift))


def everywhere(picture):
    cells = np.ones_like(changed_cells(picture, picture))
    return Change(CELL, cells, ~cells)


def test_only_the_cards_that_changed_are_named_even_in_new_light_and_after_sway(monkeypatch):
    game, named, identify = Game(shot()), [], search.identify
    monkeypatch.setattr(search, "identify", lambda *arguments: named.append(1) or identify(*arguments))
    flipped = ("green-3", *PROGRAMME[1:])
    assert shows(game.see(shot(ROW, flipped), gain=(0.6, 0.7, 0.8), shift=(3, -2)), ROW, flipped)
    assert len(named) <= 2


def test_a_change_of_one_icon_is_seen():
    case = SET["cases"][0]
    picture, star = photo(case), case["row"].index("star")
    game = Game(picture.copy(), rendered_faces())
    cards = game.first.row.cards
    blank = cv2.getPerspectiveTransform(*(np.float32(cards[index].outline) for index in (star + 1, star)))
    mask = cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.uint8), np.int32(cards[star].outline), 1)
    cv2.copyTo(cv2.warpPerspective(picture, blank, picture.shape[1::-1]), mask, picture)
    assert game.see(picture).row.labels[star] == "route"


def test_a_card_is_named_in_two_pictures_before_its_descriptor_is_trusted(monkeypatch):
    game, named, identify = Game(shot()), [], search.identify
    monkeypatch.setattr(search, "identify", lambda *arguments: named.append(1) or identify(*arguments))
    assert shows(game.reader.follow(shot(take=1), everywhere(shot())))
    assert len(named) >= len(ROW) + len(PROGRAMME)
    named.clear()
    assert shows(game.reader.follow(shot(take=2), everywhere(shot())))
    assert len(named) <= 2


def test_cards_that_are_not_in_the_foreground_are_found_where_the_picture_changed(monkeypatch):
    game = Game(shot((None, None, *ROW[2:]), ()))
    bare = lambda grid, cells, free: Foreground(grid, np.zeros_like(cells), free)  # noqa: E731
    monkeypatch.setattr(background, "Foreground", bare)
    assert shows(game.see(shot(ROW, ())), ROW, ())
    assert shows(game.see(shot(ROW, ("red-1",))), ROW, ("red-1",))


def test_a_card_is_no_arm_though_a_stripe_of_the_cloth_links_it_to_the_edge():
    cells = np.zeros((30, 40), bool)
    cells[10:16, 5:11] = cells[16:, 7] = cells[12:, 25:30] = True
    arms = Foreground(None, cells, ~cells).running_out(np.ones_like(cells))
    assert (arms[12, 7], arms[14, 27]) == (False, True)


def test_a_card_that_is_first_seen_face_down_does_not_count_as_the_last_laid():
    game = Game(shot(ROW, ()))
    for places in ((None, "blue-2"), (None, "blue-2", "red-1"), ("back", "blue-2", "red-1")):
        reading = game.see(shot(ROW, places))
    assert shows(reading, ROW, ("back", "blue-2", "red-1"))


@pytest.mark.parametrize("is_covered", [False, True])
def test_a_pile_does_not_join_a_programme_that_grows_towards_it(is_covered):
    game = Game(shot(ROW, ()))
    for count in (1, 2, 3):
        game.see(shot(ROW, PROGRAMME[:count]))
    game.see(shot(ROW, (*PROGRAMME[:3], None, None, "back")))
    grown = (*PROGRAMME[:3], "green-3", None, "back")
    if is_covered:
        game.see(shot(ROW, grown, cover=Cover("hand", ("programme", 5))))
    assert game.see(shot(ROW, grown)).programme.labels == grown[:4]


def test_a_resting_hand_hides_only_its_cards_and_they_keep_their_places():
    game = Game(shot())
    hidden = game.see(shot(cover=Cover("hand", ("row", 0))))
    assert len(hidden.row.cards) == len(ROW)
    assert (hidden.doubts[0].cause, hidden.row.cards[0].sure) in (
        (Cause.HIDDEN, False),
        (Cause.END_HIDDEN, False),
    )
    assert hidden.row.labels[3:] == ROW[3:]
    swapped = (*ROW[:2], ROW[3], ROW[2], *ROW[4:])
    assert shows(game.see(shot(swapped)), swapped)


def test_nothing_is_read_under_a_moving_hand():
    hand = shot(cover=Cover("hand", ("row", 4)))
    assert shows(Game(shot()).see(hand, moving=changed_cells(shot(), hand)))


def test_a_programme_is_followed_as_it_is_laid_turned_down_and_cleared():
    game = Game(shot(ROW, ()))
    for programme in (("red-1",), (), ("back",), PROGRAMME[:2], PROGRAMME, PROGRAMME[:3], ()):
        assert shows(game.see(shot(ROW, programme)), ROW, programme)


def test_the_order_of_laying_settles_the_programmes_order():
    game = Game(shot(ROW, ()))
    for places in ((None, None, "red-1"), (None, "blue-2", "red-1"), ("green-3", "blue-2", "red-1")):
        reading = game.see(shot(ROW, places))
    assert shows(reading, ROW, ("red-1", "blue-2", "green-3"))


def test_a_second_line_goes_on_from_the_first():
    programme = (*PROGRAMME, "green-3", "red-turn-2", "blue-1")
    game = Game(shot(ROW, programme[:5], habits=("two-lines",)))
    for count in (6, 7):
        assert shows(game.see(shot(ROW, programme[:count], habits=("two-lines",))), ROW, programme[:count])


def test_the_order_outlasts_lifting_several_cards_and_putting_them_back_last_first():
    programme = (*PROGRAMME, "green-3", "red-turn-2", "blue-1")
    game = Game(shot(ROW, programme[:5], habits=("two-lines",)))
    for lifted in ((), (0, 1, 2), (0, 1), (0,), ()):
        lying = tuple(None if place in lifted else card for place, card in enumerate(programme))
        reading = game.see(shot(ROW, lying, habits=("two-lines",)))
    assert shows(reading, ROW, programme)


def test_the_order_of_laying_outlasts_a_knock_in_which_a_card_is_lifted():
    game = Game(shot(ROW, ()))
    laid = ("red-1", "blue-2", "green-3", "black-turn")
    for count in range(1, 5):
        game.see(shot(ROW, (*[None] * (4 - count), *laid[:count][::-1])))
    knocked = game.reader.follow(shot(ROW, (None, *laid[:3][::-1]), turned=3))
    assert shows(knocked, ROW, laid[:3])


@pytest.mark.parametrize("is_knocked", [False, True])
def test_a_card_that_looks_the_same_is_kept_when_the_search_misses_it(monkeypatch, is_knocked):
    game, identify = Game(shot()), search.identify

    def missing_black(lookalikes, *arguments):
        match = identify(lookalikes, *arguments)
        return None if match and match.labels(lookalikes.templates)[0] == "black-turn" else match

    monkeypatch.setattr(search, "identify", missing_black)
    later = np.roll(shot(), 20, axis=1) if is_knocked else shot()
    assert shows(game.reader.follow(later, None if is_knocked else everywhere(later)))


def test_the_finish_outlasts_the_deck_and_a_turned_camera():
    game = Game(shot())
    assert shows(game.see(shot(deck_gap=None)))
    assert shows(game.reader.follow(shot(deck_gap=None, view=3, turned=180)))
