import os
import shutil
from contextlib import closing
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from companion.core.phrases import say
from companion.device.demo import Demo
from companion.device.settings import Settings
from companion.doctor import data, parts
from companion.doctor.findings import Grade
from hardware import sysfs
from hardware.errors import PinError
from tests.support.hardware.rig import Breadboard, connector, plug_in_speakers, write_program, write_tree

PI = {"firmware/devicetree/base/model": "Raspberry Pi 5 Model B Rev 1.0\0"}
TOUCH = {"class/input/input4/properties": 2}
TOUCHPAD = {"class/input/input3/properties": 5}
LAMP = {"class/backlight/10-0045/brightness": 31}


@pytest.fixture(autouse=True)
def devices(tmp_path, monkeypatch):
    monkeypatch.setattr(sysfs, "ROOT", tmp_path / "sys")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("SDL_VIDEODRIVER", "kmsdrm")
    return tmp_path / "sys"


def assert_found(findings, grade, words):
    [finding] = findings
    assert (finding.grade, words in str(finding.in_full)) == (grade, True), finding


@pytest.mark.parametrize(
    ("shape", "grey", "grade", "words"),
    [
        ((1080, 1920, 3), 120, Grade.FINE, "1920 × 1080"),
        ((1080, 1920, 3), 3, Grade.FAULT, "covers the lens"),
        ((480, 640, 3), 120, Grade.FAULT, "too small"),
    ],
)
def test_the_cameras_picture(shape, grey, grade, words):
    assert_found([parts.check_camera(np.full(shape, grey, np.uint8), None)], grade, words)


def test_a_camera_with_no_picture_gives_its_reason_and_a_remedy():
    assert_found([parts.check_camera(None, say("It fell off."))], Grade.FAULT, "It fell off. Shut down")


def test_a_stuck_button_is_named_by_its_pin():
    board = Breadboard()
    with closing(board.panel()) as panel:
        assert_found(parts.check_pins(panel, None), Grade.FINE, "no button is stuck")
        board.push("flip")
        assert_found(parts.check_pins(panel, None), Grade.FAULT, "header pin 31")


def test_having_no_pins_is_a_fault_only_on_a_pi(devices):
    trouble = PinError("They are busy.")
    assert_found(parts.check_pins(None, trouble), Grade.NOTE, "buttons on the screen")
    write_tree(devices, PI)
    assert_found(parts.check_pins(None, trouble), Grade.FAULT, "They are busy. Close any other program")


@pytest.mark.parametrize(
    ("tree", "grade", "words"),
    [
        (connector("card1-DSI-1", "720x1280") | TOUCH | LAMP, Grade.FINE, "720 × 1280 is on DSI-1"),
        (connector("card1-DSI-1", "800x480") | TOUCH, Grade.NOTE, "cannot be dimmed"),
        (connector("card1-DSI-1", "800x480") | TOUCHPAD | LAMP, Grade.FAULT, "does not sense touch"),
        (connector("card1-DSI-1") | TOUCH, Grade.FAULT, "ribbon cable"),
    ],
)
def test_the_display(devices, tree, grade, words):
    write_tree(devices, tree)
    assert_found([parts.check_display()], grade, words)


@pytest.mark.parametrize(
    ("alarm", "firmware", "heat", "grade", "words"),
    [
        (0, "throttled=0x0", 55_000, Grade.FINE, "steady"),
        (0, "Can't open device file", 55_000, Grade.FINE, "steady"),
        (1, "Can't open device file", 55_000, Grade.FAULT, "too low. Use the official"),
        (0, "throttled=0x50005", 55_000, Grade.FAULT, "too low"),
        (0, "throttled=0x50000", 55_000, Grade.FAULT, "has dipped"),
        (0, "throttled=0x80008", 84_200, Grade.FAULT, "84 °C"),
    ],
)
def test_the_power(devices, tmp_path, alarm, firmware, heat, grade, words):
    write_program(tmp_path / "bin", "vcgencmd", f'echo "{firmware}"')
    sensors = {
        "0/name": "cpu_thermal",
        "0/temp1_input": heat,
        "2/name": "rpi_volt",
        "2/in0_lcrit_alarm": alarm,
    }
    write_tree(devices, {f"class/hwmon/hwmon{name}": value for name, value in sensors.items()})
    assert_found(parts.check_power(), grade, words)


def test_what_a_laptop_lacks_is_only_a_note():
    assert_found(parts.check_power(), Grade.NOTE, "Only a Raspberry Pi")
    assert_found([parts.check_voice(Settings(), Path())], Grade.NOTE, "no speaker")


def test_a_speaker_that_the_real_player_cannot_open_is_a_fault(devices, monkeypatch):
    monkeypatch.setenv("PATH", os.defpath)
    plug_in_speakers(devices, Absent="usb1")
    assert_found([parts.check_voice(Settings(), Path())], Grade.FAULT, "The speaker cannot be used")


@pytest.mark.parametrize(
    ("free", "grade", "words"), [(9e9, Grade.FINE, "9000 MB"), (5e7, Grade.FAULT, "50 MB")]
)
def test_free_space_is_checked_and_nothing_is_left_behind(tmp_path, monkeypatch, free, grade, words):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=int(free)))
    assert_found([data.check_storage(tmp_path / "not" / "yet")], grade, words)
    assert not any(tmp_path.iterdir())


def test_a_folder_that_takes_no_file_is_a_fault(tmp_path):
    (tmp_path / "data").touch()
    assert_found([data.check_storage(tmp_path / "data")], Grade.FAULT, "Games cannot be saved")


def test_a_clash_of_pins_is_named_with_its_file(tmp_path):
    write_tree(tmp_path, {"settings.toml": "[pins]\nroll = 6"})
    assert_found(data.check_settings(tmp_path), Grade.FAULT, "settings.toml: GPIO6 is given twice")


class TestKits:
    @pytest.fixture
    def kit(self, tmp_path):
        return shutil.copytree(Demo.load("herceg").kit.folder, tmp_path / "kits" / "herceg-1")

    def test_none(self, tmp_path):
        assert_found(data.check_kits(tmp_path), Grade.NOTE, "no kit yet")

    @pytest.mark.usefixtures("kit")
    def test_a_sound_one(self, tmp_path):
        assert_found(data.check_kits(tmp_path), Grade.FINE, "is sound")

    @pytest.mark.parametrize("spoilt", ["kit.json", "learnt-*/*"])
    def test_a_damaged_one(self, tmp_path, kit, spoilt):
        for file in kit.glob(spoilt):
            file.write_bytes(b"{")
        assert_found(data.check_kits(tmp_path), Grade.FAULT, "herceg-1")


@pytest.mark.parametrize(
    ("seconds", "grade", "words"), [(0.25, Grade.FINE, "250 ms"), (5, Grade.FAULT, "slow")]
)
@pytest.mark.slow
def test_a_reading_is_timed(seconds, grade, words):
    assert_found([data.check_reading(count(step=seconds).__next__)], grade, words)
