from configparser import RawConfigParser

import pytest

from hardware import display, sysfs
from hardware.display import Backlight, prepare_display
from hardware.errors import HardwareError
from tests.support.hardware.rig import connector, write_tree

PI_5 = connector("card1-HDMI-A-1", "1920x1080") | connector("card1-HDMI-A-2")
LAMP = "class/backlight/10-0045"


@pytest.fixture(autouse=True)
def devices(tmp_path, monkeypatch):
    monkeypatch.setattr(sysfs, "ROOT", tmp_path)
    return tmp_path


class Config(RawConfigParser):
    """With the input providers that Kivy starts with on Linux."""

    def __init__(self, chosen):
        super().__init__()
        self.read_dict({"kivy": {}, "graphics": {}, "input": {"mouse": "mouse", "%(name)s": "probesysfs"}})
        chosen.configure(self)

    def graphics(self, *options):
        return tuple(self.get("graphics", option, fallback=None) for option in options)

    def providers(self):
        return sorted(value.split(",")[0] for value in self["input"].values())


@pytest.mark.parametrize(("mode", "shape"), [("800x480", (800, 480, 0)), ("720x1280", (720, 1280, 90))])
def test_either_touch_display_lies_on_its_side(devices, mode, shape):
    write_tree(devices, PI_5 | connector("card2-DSI-2", mode))
    environment = {}
    config = Config(prepare_display(environment=environment))
    assert (environment["SDL_VIDEODRIVER"], environment["SDL_KMSDRM_DEVICE_INDEX"]) == ("kmsdrm", "2")
    assert config.graphics("width", "height", "rotation") == shape
    assert config.graphics("fullscreen", "vsync") == ("auto", 1)
    assert config.providers() == ["mouse"]


@pytest.mark.parametrize("rotation", [0, 180, 270])
def test_the_owners_rotation_wins(devices, rotation):
    write_tree(devices, connector("card0-DSI-1", "720x1280"))
    assert prepare_display(rotation, environment={}).rotation == rotation


@pytest.mark.parametrize(
    ("ids", "index"), [({}, 1), ({"DSI-1": 30, "HDMI-A-1": 32}, 0), ({"DSI-1": 52, "HDMI-A-1": 32}, 1)]
)
def test_a_pi_4_draws_on_the_touch_display_though_a_monitor_shares_its_card(devices, ids, index):
    write_tree(devices, PI_5 | connector("card1-DSI-1", "800x480"))
    write_tree(devices, {f"class/drm/card1-{name}/connector_id": number for name, number in ids.items()})
    config = Config(prepare_display(environment={}))
    assert config.graphics("width", "left") == (800, 0x2FFF0001 if index else None)


def test_a_touch_panel_is_found_whenever_it_appears(devices, monkeypatch):
    monkeypatch.setattr(display, "INPUT_DEVICES", devices / "dev")
    write_tree(
        devices, {"class/input/input0/properties": 1, "class/input/input0/event0/dev": "", "dev/event0": ""}
    )
    assert display.touch_devices() == []
    write_tree(
        devices, {"class/input/input1/properties": 2, "class/input/input1/event4/dev": "", "dev/event4": ""}
    )
    assert display.touch_devices() == [str(devices / "dev/event4")]


def test_a_monitor_will_do(devices):
    write_tree(devices, PI_5 | connector("card0-DSI-1"))
    assert prepare_display(environment={}).screen.connector == "HDMI-A-1"


@pytest.mark.parametrize("environment", [{}, {"SDL_VIDEODRIVER": "kmsdrm", "DISPLAY": ":0"}])
def test_it_never_runs_on_unseen(devices, environment):
    write_tree(devices, connector("card0-DSI-1"))
    with pytest.raises(HardwareError, match="No display"):
        prepare_display(environment=environment)


@pytest.mark.parametrize("desktop", [{"DISPLAY": ":0"}, {"SDL_VIDEODRIVER": "offscreen"}])
def test_on_a_desktop_it_is_a_window_whose_taps_come_once(devices, desktop):
    write_tree(devices, PI_5)
    environment = dict(desktop)
    config = Config(prepare_display(window=(1280, 720), environment=environment))
    assert environment == desktop | {"KIVY_NO_ARGS": "1", "KIVY_LOG_MODE": "PYTHON"}
    assert config.graphics("width", "height", "fullscreen") == (1280, 720, None)
    assert config.providers() == ["mouse"]


@pytest.mark.parametrize(("driver", "dimmed", "woken"), [("kmsdrm", 3, 31), ("x11", 9, 9)])
def test_only_the_devices_own_backlight_is_dimmed(devices, monkeypatch, driver, dimmed, woken):
    monkeypatch.setenv("SDL_VIDEODRIVER", driver)
    write_tree(devices, {f"{LAMP}/max_brightness": 31, f"{LAMP}/brightness": 9})
    backlight = Backlight()
    backlight.dim()
    assert int((devices / LAMP / "brightness").read_text()) == dimmed
    backlight.wake()
    assert int((devices / LAMP / "brightness").read_text()) == woken


def test_a_backlight_that_cannot_be_set_stops_nothing(devices, monkeypatch, caplog):
    monkeypatch.setenv("SDL_VIDEODRIVER", "kmsdrm")
    (devices / LAMP).mkdir(parents=True)
    Backlight().dim()
    assert not Backlight().available
    assert "cannot be set" in caplog.text
