"""The `tableside` command, as a process of its own."""

import os
import subprocess
import sys
import time

import pytest

from companion.session.journal import Journal
from companion.storage.locks import only_screen
from companion.storage.records import Record
from companion.storage.saved_games import GameStore
from kivy_ui.main import main
from tests.support.screen import xvfb
from tests.support.screen.playing import hazzard
from tests.support.screen.process import COMMAND, launched

pytestmark = pytest.mark.slow

ROLL_BUTTON = 645, 430  # at 800x480


def without_display(*options, **environment):
    names = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in names} | environment
    return subprocess.run([*COMMAND, *options], env=environment, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(("rotation", "size"), [(0, (800, 480)), (90, (480, 800))])
def test_it_feeds_the_watchdog_takes_a_real_click_and_stops_cleanly(tmp_path, rotation, size):
    store = GameStore(tmp_path)
    store.save(Journal(Record.from_json(hazzard())))
    (tmp_path / "settings.toml").write_text(f"rotation = {rotation}")
    width, height = size
    x, y = (ROLL_BUTTON[1], 800 - ROLL_BUTTON[0]) if rotation else ROLL_BUTTON
    with launched("--camera", "none", "--data", tmp_path, "--window", f"{width}x{height}") as (
        process,
        manager,
    ):
        assert [manager.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        click = f"mousemove {x + (xvfb.SIDE - width) // 2} {y + (xvfb.SIDE - height) // 2} sleep 0.2 click 1"
        subprocess.run(["xdotool", *click.split()], env=os.environ | {"DISPLAY": xvfb.display()}, check=True)
        deadline = time.monotonic() + 60
        while not store.in_play().played and time.monotonic() < deadline:
            time.sleep(0.05)
        assert store.in_play().played == 1
        process.terminate()
        assert (process.wait(60), process.stderr.read()) == (0, "")
        while (message := manager.recv(99)) == b"WATCHDOG=1":
            pass
        assert message == b"STOPPING=1"
    store.close()


@pytest.mark.parametrize("environment", [{}, {"SDL_VIDEODRIVER": "dummy"}])
def test_without_a_display_it_says_so(environment):
    ended = without_display("--camera", "none", **environment)
    assert ended.returncode == 1
    (line,) = ended.stderr.splitlines()
    assert "tablesidectl needs no display" in line


def test_a_window_that_cannot_open_gives_sdls_reason_and_blames_no_cable():
    ended = without_display("--camera", "none", SDL_VIDEODRIVER="imaginary")
    assert "could not be opened: imaginary not available" in ended.stderr
    assert "connected" not in ended.stderr


def test_a_second_screen_on_one_data_folder_is_refused(tmp_path, capsys):
    with only_screen(tmp_path):
        assert main(["--data", str(tmp_path)]) == 1
    assert "already running" in capsys.readouterr().err


def test_a_camera_file_that_is_not_there_is_named(tmp_path):
    with launched("--camera", tmp_path / "nowhere.json") as (process, _):
        assert process.wait(120) == 1
        (line,) = process.stderr.read().splitlines()
        assert "nowhere.json" in line


@pytest.mark.parametrize(
    "options", ["--window 800", "--window 1x1", "--demo chess", "--demo herceg --camera 0"]
)
def test_a_wrong_call_exits_with_2(options, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(options.split())
    assert "usage: tableside" in capsys.readouterr().err


def test_importing_the_screens_opens_no_window_and_loads_no_opencv():
    check = "import sys, kivy_ui.window; assert not {'kivy.core.window', 'cv2'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
