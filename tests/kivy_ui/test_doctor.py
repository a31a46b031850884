import numpy as np
import pytest

from companion.doctor import data
from companion.doctor.findings import Grade, Part
from hardware import sysfs
from hardware.cameras import MockCamera
from kivy_ui.screens.doctor import DoctorPage
from tests.support.hardware.rig import Breadboard
from tests.support.sample_games import race
from tests.support.screen.harness import running

pytestmark = pytest.mark.slow


@pytest.fixture
def board():
    return Breadboard()


@pytest.fixture
def camera():
    return MockCamera(np.full((720, 1280, 3), 128, np.uint8))


@pytest.fixture
def screen(tmp_path, monkeypatch, board, camera):
    monkeypatch.setattr(sysfs, "ROOT", tmp_path)
    monkeypatch.setattr(data, "SLOW_READING", 600)  # However busy this machine is.
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    with running(tmp_path, camera=camera.open, pin_factory=board.factory, button_clock=board.clock) as screen:
        screen.until(lambda: screen.device.frame)
        screen.open(DoctorPage())
        screen.finish_work()
        yield screen


def test_a_new_fault_comes_first_and_a_tap_shows_its_remedy(screen, camera):
    assert [finding.part for finding in screen.page.found] == list(Part)
    assert screen.says("Nothing needs mending")
    camera.unplug()
    screen.until(lambda: screen.device.camera_fault)
    screen.tap("again")
    screen.finish_work()
    assert screen.says("1 fault")
    screen.tap("camera")
    assert screen.says("push the camera's cable well in")


def test_the_wiring_check_has_the_panel_to_itself_and_gives_it_back(screen, board):
    screen.device.new_game(race().record.as_json())
    played = screen.device.view.played
    screen.tap("wiring")
    for button in "roll", "flip", "undo":
        assert screen.says(f"Press the {button} button")
        board.tap(button)
        screen.frame()
    for lit in "fine", "cannot_see", "mistake":
        assert board.lit() == {lit}
        screen.tap("no" if lit == "mistake" else "yes")
    for faces in [(face, 0) for face in (1, 2, 4, 6)] + [(0, face) for face in (1, 2, 4, 6)]:
        assert board.dice() == faces
        assert screen.says(f"die show {max(faces)}")
        screen.tap("yes")
    screen.tap("again", "yes")
    assert screen.says("The red light does not work")
    assert screen.device.view.played == played
    assert (screen.device.on_press, screen.device.testing_panel) == (screen.app.press, False)


def test_leaving_the_wiring_check_half_way_leaves_no_light_on(screen, board):
    screen.tap("wiring", "no", "no", "no")
    assert board.lit() == {"fine"}
    screen.tap("back")
    assert board.lit() == set()


def test_a_camera_that_was_turned_off_is_no_fault(tmp_path):
    with running(tmp_path, camera="none") as screen:
        screen.open(DoctorPage())
        [camera] = screen.until(lambda: [found for found in screen.page.found if found.part is Part.CAMERA])
    assert camera.grade is Grade.NOTE
