"""A new device, the samples, the players' pictures, and standings that count the games of a release."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from companion.device.family import Avatar, Family
from companion.device.results import league_table
from hardware.cameras import MockCamera
from tests.support.screen.harness import running
from tests.support.screen.playing import ORDER, act_until, begin, hazzard

pytestmark = pytest.mark.slow
STORED = Path(__file__).parents[1] / "data" / "stored"


def test_a_new_device_asks_the_language_once_and_leads_on(tmp_path):
    with running(tmp_path, language=None) as screen:
        screen.tap("language-hu")
        assert screen.says("Csak játsszunk!")
        screen.tap("just-play", "hazzard")
        assert "minta" in screen.find("note").text.casefold()
    with running(tmp_path, language=None) as screen:
        assert screen.says("Új játék")


def test_a_sample_borrows_the_screen_and_gives_back_the_camera_and_the_game(tmp_path):
    camera = MockCamera(np.full((90, 160, 3), 128, np.uint8))
    with running(tmp_path, camera=camera.open) as screen:
        begin(screen, hazzard(), *ORDER)
        before = screen.state
        screen.tap("home", "sample", "herceg")
        screen.until(lambda: screen.device.frame)
        assert screen.device.view.game.name == "herceg"
        screen.tap("home", "continue")
        assert (screen.state, screen.device.store.ids()) == (before, [1])
        assert screen.until(lambda: screen.device.frame).picture.shape == (90, 160, 3)


def test_a_player_keeps_the_picture_and_colour_that_were_chosen(screen):
    screen.tap("new-game", "herceg", "new-name", "key-a", "done", "avatar-0", "dragon", "pink", "done")
    assert Family(screen.device.folder).avatar("A") == Avatar("dragon", "pink")


def test_the_family_file_of_format_1_opens_whole():
    family = Family(STORED / "family-1")
    assert (family.trouble, family.avatar("Éva")) == (None, Avatar("cook", "green"))


def test_a_game_saved_by_the_first_release_counts_in_the_standings(tmp_path):
    shutil.copy(STORED / "format-1" / "games.sqlite", tmp_path)
    with running(tmp_path) as screen:
        device = screen.device
        for saved in device.results.games(device.store.rows()):
            if saved.record.game.name == "hazzard":
                device.open_game(saved.id)
                screen.app.show_game()
                act_until(screen, saved.record.game.is_over)
        winner = device.view.game.standing(screen.state).winners[0]
        best = league_table(device.results.games(device.store.rows()))[0]
        assert (best.name, best.stars, best.points >= 9) == (winner, 1, True)
        screen.tap("home", "past-games", "standings")
        screen.finish_work()
        assert screen.find(f"stars-{winner}").text == "1"
