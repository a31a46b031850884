"""What each release stored opens whole."""

import shutil
from contextlib import closing

import pytest

from companion.core.game import Button
from companion.device.settings import Settings, load_settings
from companion.session.session import Session
from companion.storage.saved_games import GameStore
from hardware.pins import Pins
from tests.support.sample_games import DATA


@pytest.fixture(params=sorted(DATA.glob("stored/format-*")), ids=lambda folder: folder.name)
def folder(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "data")


def test_the_games_open_with_their_undone_dice(folder):
    with closing(GameStore(folder)) as store:
        assert (store.recovery, store.trouble) == (None, None)
        assert [(g.record.game.name, g.record.actions[-1], g.record.hinted) for g in store.games()] == [
            ("hazzard", "police s18", False),
            ("hazzard-tally", "throw 5", False),
            ("herceg", "play black-turn", True),
        ]
        session = Session(store.in_play(), die=lambda: 1)
    assert session.view.can_redo
    session.press(Button.ROLL)
    assert session.view.move.action == "roll 4 5"


def test_the_settings_open(folder):
    expected = Settings(
        language="hu",
        voice=True,
        buzzer=False,
        real_dice=True,
        record=True,
        dim_minutes=10,
        rotation=180,
        camera="0",
        camera_turn=90,
        mains_hz=60,
        pins=Pins(roll=26),
    )
    assert load_settings(folder) == (expected, [])
