"""The whole device but its screen: real pictures, reader, referee and store, with mock pins."""

import json
import shutil
import time
from contextlib import ExitStack, closing

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.cli.main import main
from companion.core.phrases import Fault
from companion.core.verdicts import Status
from companion.device.demo import Demo
from companion.device.device import Device
from companion.device.recorder import KEPT_RECORDINGS, Recorder
from companion.kits import Kit
from companion.registry import DEMOS, SAMPLES
from companion.session.playback import follow
from companion.session.view import Judged
from companion.storage.recordings import Recording
from hardware.cameras import MockCamera
from tests.support.sample_games import HERCEG
from vision.pictures import load_picture

PATIENCE = 60
LAST_ACTIONS = {"herceg": (16, "resolve"), "hazzard": (10, "police s17")}


def frame(number):
    return load_picture(SAMPLES / "herceg" / "frames" / f"{number:05}.jpg")


def pump_until(device, done):
    news, deadline = [], time.monotonic() + PATIENCE
    while not done():
        assert time.monotonic() < deadline, device.view
        news += device.pump()
        time.sleep(0.01)
    return news


def notices(device):
    return " ".join(map(str, device.notices.showing))


@pytest.fixture
def start(tmp_path):
    with ExitStack() as devices:

        def start(**options):
            pins = MockFactory(pin_class=MockPWMPin)
            devices.callback(pins.close)
            return devices.enter_context(closing(Device(tmp_path, pin_factory=pins, **options)))

        yield start


@pytest.fixture
def watched(start, tmp_path):
    shutil.copytree(SAMPLES / "herceg" / "kit", tmp_path / "kits" / "ours")
    camera = MockCamera(frame(1))
    device = start(camera=camera.open)
    device.new_game(HERCEG)
    return device, camera


@pytest.mark.parametrize("name", DEMOS)
def test_a_demo_follows_its_game_catches_one_mistake_and_saves_nothing(name, start, tmp_path):
    device = start(demo=name, looks_a_second=200)
    news = pump_until(device, lambda: "whole sample" in notices(device))
    assert sum(isinstance(n, Judged) and n.verdict.status is Status.MISTAKE for n in news) == 1
    assert (device.view.played, device.view.move.action) == LAST_ACTIONS[name]
    assert not list(tmp_path.glob("*.sqlite"))


def test_a_game_begun_from_the_demo_is_saved(start):
    start(demo="herceg").new_game(HERCEG)
    assert start(camera="none").view.setup == HERCEG


def test_it_starts_again_in_the_game_that_it_was_in(start):
    device = start(camera="none")
    device.new_game(HERCEG)
    device.session.act("play red-2")
    assert start(camera="none").view.state == device.view.state


def test_play_goes_on_by_touch_while_the_camera_is_unplugged(watched):
    device, camera = watched
    pump_until(device, lambda: device.sight and device.sight.reading)
    camera.unplug()
    pump_until(device, lambda: "by touch" in notices(device))
    assert device.view.verdict is None
    device.session.act("play blue-1")
    camera.show(frame(3))
    camera.plug_in()
    pump_until(device, lambda: device.view.played == 3)
    assert notices(device) == ""


def test_no_picture_is_kept_unless_that_is_asked_for(watched, tmp_path):
    device, camera = watched
    camera.show(frame(2))
    pump_until(device, lambda: device.view.played == 1)
    assert not list(tmp_path.rglob("*.jpg"))


def test_a_recorded_session_replays_to_the_same_game(watched, tmp_path):
    device, camera = watched
    device.change_settings(record=True)
    pump_until(device, lambda: device.sight and device.sight.reading)
    camera.show(frame(3))
    pump_until(device, lambda: device.view.played == 3)
    # A replay looks at other instants than the camera did, so it keeps the order only of things well apart.
    later = time.monotonic() + 1
    pump_until(device, lambda: device.sight.at > later)
    device.session.act("play green-turn-1")
    device.pump()
    device.change_settings(record=False)
    (folder,) = (tmp_path / "recordings").iterdir()
    followed = follow(Recording.load(folder / "recording.json"), Kit.open(folder / "kit"))
    assert followed.journal.record == device.session.journal.record


def test_recordings_are_bounded_in_size_and_number(tmp_path):
    demo, picture = Demo.load("herceg"), frame(1)
    for _ in range(KEPT_RECORDINGS + 1):
        with closing(Recorder(tmp_path, demo.recording.record, demo.kit.folder, 0, 500_000)) as recorder:
            for second in range(8):
                recorder.add_picture(picture, second)
        assert recorder.stopped
    assert sorted(path.name for path in tmp_path.iterdir()) == ["0002", "0003", "0004"]
    assert 0 < sum(path.stat().st_size for path in tmp_path.glob("0004/frames/*")) <= 500_000


def test_a_camera_that_is_no_file_is_named(start):
    with pytest.raises(Fault, match=r"no file game\.mp5"):
        start(camera="game.mp5")


def test_follow_prints_the_actions_and_each_mistake_once(capsys):
    sample = SAMPLES / "hazzard"
    assert main(["follow", "--kit", str(sample / "kit"), str(sample / "recording.json"), "--json"]) == 0
    followed = json.loads(capsys.readouterr().out)
    assert followed["actions"][3:6] == ["throw 2", "roll 1 3", "police s15"]
    assert followed["state"]["police"] == "s17"
    (alert,) = followed["alerts"]
    assert 20 <= alert["at"] <= 22


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"timeline": [{"at": 0, "photo": "gone.jpg"}]}, "gone.jpg"),
        ({"timeline": [{"at": "soon", "input": "flip"}]}, "Entry 1"),
        ({"end": 1e12}, "'end'"),
        ({"record": None}, "needs a 'record'"),
        ({"record": {"game": "hazzard"}}, "cannot watch"),
        ({"format": 2}, "Upgrade"),
    ],
)
def test_a_faulty_recording_gets_its_cause(tmp_path, capsys, change, cause):
    (tmp_path / "game.json").write_text(json.dumps({"record": HERCEG, "timeline": [], "end": 1} | change))
    assert main(["follow", "--kit", str(SAMPLES / "herceg" / "kit"), str(tmp_path / "game.json")]) == 1
    assert cause in capsys.readouterr().err
