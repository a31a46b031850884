"""Buttons, keys, dimming, notices, settings and the way back into a game."""

from unittest import mock

import numpy as np
import pytest

from companion.device.device import SHUT_DOWN
from companion.device.settings import load_settings
from hardware.cameras import MockCamera
from kivy_ui.widgets.toast import Toast
from tests.support.screen.harness import LARGE, running
from tests.support.screen.playing import HOSTILE, ORDER, QUIET_ROUND, begin, hazzard, herceg
from tests.support.screen.sample_table import install_kit

pytestmark = pytest.mark.slow

WAYS = {
    "pin": lambda screen, button: screen.press(button),
    "key": lambda screen, button: screen.key(button[0]),
    "touch": lambda screen, button: screen.tap(button),
}


@pytest.mark.parametrize("way", WAYS)
def test_each_gpio_button_has_a_key_and_a_button_on_the_screen(screen, way):
    begin(screen, hazzard())
    WAYS[way](screen, "roll")
    assert screen.device.view.played == 1
    WAYS[way](screen, "undo")
    assert screen.device.view.played == 0
    begin(screen, herceg("short"), *QUIET_ROUND)
    WAYS[way](screen, "flip")
    assert screen.has("round-2")


def test_undo_and_redo_give_the_same_dice(screen):
    begin(screen, hazzard(), *ORDER)
    screen.tap("roll")
    screen.wait(1)
    thrown = screen.find("dice").pips
    for again in lambda: screen.tap("redo"), lambda: screen.key("y"), lambda: screen.tap("roll"):
        screen.tap("undo")
        again()
        screen.wait(1)
        assert screen.find("dice").pips == thrown


def test_a_press_at_the_wrong_moment_says_why(screen):
    begin(screen, herceg())
    screen.press("flip")
    assert screen.says("The round is not over yet.")
    screen.tap("home")
    screen.press("roll")
    assert any(isinstance(part, Toast) for part in screen.window.children)
    screen.wait(5)
    assert not any(isinstance(part, Toast) for part in screen.window.children)


def test_the_touch_that_wakes_the_screen_does_nothing_else(screen):
    begin(screen, hazzard())
    bright = screen.shot().convert("L").resize((1, 1)).getpixel((0, 0))
    screen.wait(299)
    assert not screen.app.dimmer.dimmed
    screen.wait(2)
    assert screen.shot().convert("L").resize((1, 1)).getpixel((0, 0)) < bright / 2
    screen.tap("roll")
    assert (screen.app.dimmer.dimmed, screen.device.view.played) == (False, 0)
    screen.tap("roll")
    assert screen.device.view.played == 1


def test_a_move_keeps_the_screen_awake_and_dimming_can_be_turned_off(screen):
    begin(screen, hazzard())
    screen.wait(200)
    screen.device.session.act("throw 3")
    screen.wait(200)
    assert not screen.app.dimmer.dimmed
    screen.tap("home", "settings", "list-down", "dim_minutes-0")
    screen.wait(100_000)
    assert not screen.app.dimmer.dimmed


def test_switching_off_asks_first(screen, tmp_path, monkeypatch):
    request = tmp_path / "power-off"
    monkeypatch.setenv("TABLESIDE_POWER_OFF", str(request))
    screen.tap("power", "cancel")
    assert (request.exists(), screen.has_quit) == (False, False)
    screen.tap("power", "yes")
    assert (request.exists(), screen.has_quit) == (True, True)


def test_a_shut_down_that_fails_says_so_and_play_goes_on(screen, tmp_path, monkeypatch):
    monkeypatch.setenv("TABLESIDE_POWER_OFF", str(tmp_path / "missing" / "power-off"))
    screen.device._queue_press(SHUT_DOWN)
    screen.frame()
    assert screen.says("cannot be shut down")
    assert not screen.has_quit


def test_a_missing_camera_is_told_once(tmp_path):
    camera = MockCamera()
    camera.unplug()
    with running(tmp_path, camera=camera.open) as screen:
        screen.until(lambda: screen.says("You can play by touch."))
        screen.tap("ok")
        begin(screen, herceg())
        screen.wait(10)
        assert screen.has("suit-red")


def test_home_points_to_the_set_up_when_there_is_a_camera_but_no_kit(tmp_path):
    with running(tmp_path, camera=MockCamera(np.full((90, 160, 3), 128, np.uint8)).open) as screen:
        screen.until(lambda: screen.says("in Set-up"))
        install_kit(tmp_path, "herceg")
        screen.tap("settings", "back")
        assert not screen.says("in Set-up")


def test_the_app_starts_again_in_its_game_and_remembers_the_players(tmp_path):
    with running(tmp_path) as screen:
        begin(screen, hazzard(), *ORDER, "roll 1 2")
    with running(tmp_path) as screen:
        assert screen.has("police s17")
        screen.tap("home", "new-game", "herceg", f"player-{HOSTILE}", "start")
        screen.read_steps()
        assert screen.find("turn").text == HOSTILE
        screen.tap("home", "past-games", "game-1", "open")
        assert screen.has("police s17")
        screen.tap("home", "new-game", "same-again")
        assert (screen.state.expects, len(screen.state.drivers)) == ("throw", 4)


def test_settings_hold_at_once_and_are_saved(screen):
    screen.tap("settings", "language-hu", "voice", "volume-40", "list-down", "rotation-180")
    assert screen.find("title").text == "Beállítások"
    screen.tap("back")
    assert screen.says("Új játék")
    settings, _ = load_settings(screen.device.folder)
    assert (settings.language, settings.voice, settings.rotation) == ("hu", False, 180)


def test_a_bug_in_background_work_is_logged_and_play_goes_on(screen):
    with mock.patch("kivy_ui.shell._log.error") as logged:
        screen.app.work(screen.page, lambda: 1 / 0, print)
        screen.finish_work()
    assert isinstance(logged.call_args.kwargs["exc_info"], ZeroDivisionError)
    screen.tap("ok", "new-game")
    assert screen.has("herceg")


def test_two_players_cannot_share_a_name(screen):
    screen.tap("new-game", "herceg", "new-name", "key-a", "done", "new-name", "key-a", "done")
    assert screen.says("A is playing already")
    screen.tap("ok", "key-b", "done", "start")
    assert screen.state.setup.players == ("A", "Ab")


def test_a_finger_that_slides_off_a_button_does_nothing(screen):
    screen.touch(screen.find("new-game").center, screen.find("power").center)
    assert screen.has("new-game")


def test_an_eager_double_tap_rolls_once(screen):
    begin(screen, hazzard())
    roll = tuple(screen.find("roll").center)
    for event in "down", "up", "down", "up":
        screen.finger(event, roll)
    assert screen.device.view.played == 1


def test_a_button_under_a_finger_is_not_lost_when_the_page_changes(screen):
    begin(screen, hazzard())
    roll = tuple(screen.find("roll").center)
    screen.finger("down", roll)
    screen.device.session.mark_hinted()
    screen.frame()
    screen.finger("up", roll)
    assert screen.device.view.played == 1


@pytest.mark.parametrize("setup", [None, hazzard(), herceg()], ids=["home", "hazzard", "herceg"])
def test_an_idle_screen_draws_nothing(screen, setup):
    if setup:
        begin(screen, setup)
    for _ in range(8):  # Each part of an animation needs a frame.
        screen.wait(20)
    screen.draw()
    for _ in range(5):
        screen.wait(1)
        assert not screen.window.canvas.needs_redraw
    screen.tap("home" if setup else "settings")
    assert screen.window.canvas.needs_redraw


def test_a_window_that_is_made_larger_shows_the_same_game_larger(screen):
    begin(screen, hazzard(), *ORDER)
    screen.resize(LARGE)
    screen.tap("roll", "home")
    assert (screen.device.view.played > len(ORDER), screen.find("power").height) == (True, 84)


def test_a_second_finger_does_nothing_on_a_page_that_the_first_has_left(screen):
    new_game = screen.centre(screen.find("new-game"))
    screen.finger("down", new_game)
    screen.page.ask_to_switch_off()
    screen.finger("up", new_game)
    assert screen.says("Switch off?")


def test_the_same_page_is_drawn_the_same_after_taps_and_other_pages(screen):
    before = screen.shot()
    screen.tap("settings", "list-down")
    screen.draw()
    screen.tap("back", "power")
    screen.draw()
    screen.tap("cancel")
    assert len(before.getcolors(100_000)) > 100
    assert screen.shot().tobytes() == before.tobytes()
