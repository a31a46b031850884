"""The guides take their pictures in a room that never stands still, and the kit then reads the table."""

from dataclasses import replace
from itertools import count

import pytest

from companion.teaching.auto_capture import AutoCapture
from tests.support.editions.hazzard import HazzardEdition
from tests.support.editions.herceg import HercegEdition
from tests.support.live.following import kit_for
from tests.support.live.rooms import Room
from vision.tracking.tracker import Tracker

pytestmark = pytest.mark.slow


def captured(picture, room, within=4):
    tracker, capture = Tracker(), AutoCapture()
    frames = (tracker.look(room.film(picture, look / 5), look / 5) for look in count())
    frame = next(frame for frame in frames if capture.is_due(frame) or frame.at > within)
    assert frame.at <= within
    return frame.picture


def taught_in_a_room(edition, folder):
    lesson = [
        replace(shot, picture=captured(shot.picture, Room(n))) for n, shot in enumerate(edition.lesson())
    ]
    edition.lesson = lambda: lesson
    return kit_for(edition, folder).reader()


def test_cards_are_taught_under_shadows_sway_bands_and_a_hunting_camera(tmp_path):
    edition = HercegEdition(5)
    shot = edition.case(1)
    reading = taught_in_a_room(edition, tmp_path).read(shot.picture)
    assert reading.sure
    assert list(reading.row.labels) == shot.truth["row"]
    assert list(reading.programme.labels) == shot.truth["programme"]


def test_a_board_and_its_pawns_are_taught_in_the_same_room(tmp_path):
    edition = HazzardEdition(2)
    shot = edition.case(1)
    reading = taught_in_a_room(edition, tmp_path).read(shot.picture)
    assert reading.sure
    assert {name: pawn.space for name, pawn in reading.pawns.items()} == shot.truth["pawns"]
