import io
import json
import sys

import pytest
from gpiozero import Device

from companion.cli import doctor
from companion.cli.main import main
from companion.doctor import data
from companion.doctor.findings import Part
from companion.registry import SAMPLES
from hardware import sysfs
from tests.support.hardware.rig import Breadboard, write_program, write_tree

pytestmark = pytest.mark.slow

RECORDING = str(SAMPLES / "herceg" / "recording.json")


@pytest.fixture(autouse=True)
def board(tmp_path, monkeypatch):
    board = Breadboard()
    monkeypatch.setattr(Device, "pin_factory", board.factory)
    monkeypatch.setattr(sysfs, "ROOT", tmp_path)
    monkeypatch.setattr(data, "SLOW_READING", 600)  # However busy this machine is.
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    return board


@pytest.fixture
def examine(tmp_path, capsys):
    def examine(camera):
        status = main(["doctor", "--json", "--data", str(tmp_path), "--camera", camera])
        return status, {line["check"]: line for line in map(json.loads, capsys.readouterr().out.splitlines())}

    return examine


def test_a_sound_device_passes_every_check(examine):
    status, found = examine(RECORDING)
    assert list(found) == list(Part)
    assert [found[part]["grade"] for part in ("camera", "pins", "storage", "reading")] == ["fine"] * 4
    assert status == 0


def test_every_fault_has_a_remedy_and_the_rest_is_still_checked(examine, tmp_path):
    write_tree(tmp_path, {"settings.toml": "[pins]\nroll = 2", "film.mp4": "no film"})
    status, found = examine(str(tmp_path / "film.mp4"))
    faults = {part: line for part, line in found.items() if line["grade"] == "fault"}
    assert (status, list(faults), list(found)) == (1, ["settings", "camera", "pins"], list(Part))
    assert all(line["error"]["message"] == f"{line['message']} {line['remedy']}" for line in faults.values())


def test_the_running_service_keeps_its_camera_and_pins(examine, tmp_path, board):
    write_program(tmp_path / "bin", "systemctl", '[ "$*" = "is-active --quiet tableside.service" ]')
    status, found = examine("auto")
    assert all("systemctl stop tableside" in found[part]["remedy"] for part in ("camera", "pins"))
    assert (status, board.factory.pins) == (0, {})


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("typed", "options", "status", "said"),
    [
        ("y\n\nwhat?\n N \n", [], 1, "The red light does not work. It belongs on GPIO21, header pin 40."),
        ("y\ny\ny\n", [], 0, "Every button and light works."),
        ("y\n", [], 0, "Reading speed"),
        ("n\nn\nn\n", ["--quick"], 0, "no button is stuck"),
    ],
)
def test_at_a_terminal_it_goes_through_the_lights(
    tmp_path, monkeypatch, capsys, typed, options, status, said
):
    left_out = "\n".join(
        f'{part} = "none"' for part in ["roll", "flip", "undo", "first_die", "second_die", "buzzer"]
    )
    write_tree(tmp_path, {"settings.toml": f'camera = "none"\n[pins]\n{left_out}'})
    monkeypatch.setattr(sys, "stdin", Terminal(typed))
    assert main(["doctor", "--data", str(tmp_path), *options]) == status
    assert said in " ".join(capsys.readouterr().out.split())


def test_it_waits_a_while_for_each_button(board, monkeypatch, capsys):
    def owner(ask, **_):
        if "Press the roll button" in ask:
            board.tap("roll")

    monkeypatch.setattr(doctor, "PRESS_PATIENCE", 0.01)
    monkeypatch.setattr(doctor, "print", owner, raising=False)
    monkeypatch.setattr(sys, "stdin", Terminal("y\n" * 20))
    assert main(["doctor", "--camera", "none"]) == 1
    said = capsys.readouterr().out
    assert [f"The {name} button does not" in said for name in ("roll", "flip", "undo")] == [False, True, True]
