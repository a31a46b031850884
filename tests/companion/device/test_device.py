"""The whole device but its screen: real pictures, reader, referee and store, with mock pins."""

import json
import shutil
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.cli.main import main
from companion.core.phrases import Fault
from companion.core.verdicts import Status
from companion.device import supervised_tracker
from companion.device.camera_worker import CameraWorker
from companion.device.demo import Demo
from companion.device.device import Device
from companion.device.recorder import Recorder
from companion.kits import Kit
from companion.registry import DEMOS, SAMPLES
from companion.session.playback import follow
from companion.session.view import Judged
from companion.storage.recordings import Recording
from hardware.cameras import MockCamera
from tests.support.editions.hazzard import HazzardEdition
from tests.support.sample_games import HERCEG, TALLY
from vision.pictures import load_picture
from vision.rows import RowReader
from vision.tracking.tracker import Frame

pytestmark = pytest.mark.slow

PATIENCE = 60
LAST_ACTIONS = {"herceg": (16, "resolve"), "hazzard": (17, "police s10")}


def frame(number):
    return load_picture(SAMPLES / "herceg" / "frames" / f"{number:05}.jpg")


def pump_until(device, done):
    events, deadline = [], time.monotonic() + PATIENCE
    while not done():
        assert time.monotonic() < deadline, device.view
        events += device.pump()
        time.sleep(0.01)
    return events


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
    events = pump_until(device, lambda: "whole sample" in notices(device))
    assert sum(isinstance(n, Judged) and n.verdict.status is Status.MISTAKE for n in events) == 1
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


def test_a_first_game_still_waits_for_taps_when_it_is_resumed_and_the_next_game_does_not(start):
    device = start(camera="none")
    device.new_game(HERCEG, learning=True)
    device.session.act("play red-2")
    while device.view.steps.waiting:
        device.session.steps.skip()
    device = start(camera="none")
    assert device.view.steps.needs_tap(None)
    device.new_game(HERCEG)
    assert not device.view.steps.needs_tap(None)
    device.open_game(1)
    assert device.view.steps.needs_tap(None)


def test_play_goes_on_by_touch_while_the_camera_is_unplugged(watched):
    device, camera = watched
    pump_until(device, lambda: device.frame and device.frame.reading)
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
    pump_until(device, lambda: device.frame and device.frame.reading)
    camera.show(frame(3))
    pump_until(device, lambda: device.view.played == 3)
    # A replay looks at other instants than the camera did, so it keeps the order only of things well apart.
    later = time.monotonic() + 1
    pump_until(device, lambda: device.frame.at > later)
    device.session.act("play green-turn-1")
    device.session.amend(range(4, 5), ["play red-turn"])
    device.pump()
    device.change_settings(record=False)
    (folder,) = (tmp_path / "recordings").iterdir()
    followed = follow(Recording.load(folder / "recording.json"), Kit.open(folder / "kit"))
    assert followed.journal.record == device.session.journal.record


def record(folder, frames, max_bytes=10_000_000):
    demo = Demo.load("herceg")
    with closing(Recorder(folder, demo.kit.folder, max_bytes)) as recorder:
        for each in frames:
            recorder.add_frame(each, demo.recording.record)
    return [Recording.load(path) for path in sorted(folder.glob("*/recording.json"))]


def test_a_full_recording_is_followed_by_another_and_the_newest_are_kept(tmp_path):
    picture = frame(1)
    recordings = record(tmp_path, (Frame(picture, second, still=True) for second in range(9)), max_bytes=1)
    assert [recording.shots[0].photo.parts[-3] for recording in recordings] == ["0007", "0008", "0009"]


def test_every_eventful_frame_is_recorded_and_replayed_at_its_own_time(tmp_path):
    picture, eventful = frame(1)[:90, :160], [0, 0.21, 0.44, 0.66, 0.89]
    frames = [Frame(picture, at, still=False, eventful=True) for at in eventful]
    frames += [Frame(picture, 0.9 + look / 5, still=True) for look in range(1, 8)]
    (recording,) = record(tmp_path, frames)
    assert [shot.at for shot in recording.shots] == [*eventful, 1.9]
    assert recording.look_times()[:6] == [*eventful, 1.09]


def test_a_reader_that_fails_gives_one_notice_and_the_watching_starts_again(watched, monkeypatch):
    device, camera = watched
    monkeypatch.setattr(supervised_tracker, "RESTART_SECONDS", 0.3)
    pump_until(device, lambda: device.frame and device.frame.reading)
    with monkeypatch.context() as broken:
        broken.setattr(RowReader, "follow", lambda *_: 1 / 0)
        camera.show(frame(2))
        pump_until(device, lambda: "by touch" in notices(device))
        assert len(device.notices.showing) == 1
        assert device.view.verdict is None
        device.session.act("play blue-1")
        assert device.view.played == 1
    camera.show(frame(3))
    pump_until(device, lambda: device.view.played == 3)


@pytest.mark.parametrize(("files", "name"), [("kit.json", "ours"), ("learnt-*/*", "Sample")])
def test_a_damaged_kit_is_named_in_the_game(start, tmp_path, files, name):
    kit = shutil.copytree(SAMPLES / "herceg" / "kit", tmp_path / "kits" / "ours")
    for file in filter(Path.is_file, kit.glob(files)):
        file.write_bytes(b"torn")
    device = start(camera=MockCamera(frame(1)).open)
    device.new_game(HERCEG)
    pump_until(device, lambda: f"The kit '{name}' cannot be used" in notices(device))
    assert device.view.verdict is None


def test_the_tally_is_watched_for_its_dice_only_when_they_are_real(start):
    shot = HazzardEdition(2).shoot({}, dice=(3, 5))
    device = start(camera=MockCamera(shot.picture).open)
    device.new_game(TALLY)
    pump_until(device, lambda: device.frame and device.frame.still)
    assert device.frame.reading is None
    device.change_settings(real_dice=True)
    pump_until(device, lambda: device.frame.reading)
    assert sorted(die.value for die in device.frame.reading.dice) == [3, 5]
    assert device.view.verdict is not None


def test_a_race_with_no_kit_takes_the_dice_that_are_thrown(start):
    edition = HazzardEdition(2)
    camera = MockCamera(edition.shoot({}).picture)
    device = start(camera=camera.open)
    device.change_settings(real_dice=True)
    device.new_game({**TALLY, "game": "hazzard", "board": edition.board_file, "actions": []})
    pump_until(device, lambda: device.frame and device.frame.reading)
    camera.show(edition.shoot({}, dice=(5,)).picture)
    pump_until(device, lambda: device.view.played)
    assert device.view.move.action == "throw 5"


def test_frames_that_the_screen_had_no_time_for_are_dropped():
    camera = MockCamera(frame(1)[:90, :160])
    with closing(CameraWorker(camera.open, rate=500)) as worker:
        looks = threading.Semaphore(0)
        worker.on_frame = looks.release
        worker.start()
        assert all(looks.acquire(timeout=PATIENCE) for _ in range(5))
        assert len(worker.take_frames()) == 1


def test_a_camera_that_is_no_file_is_named(start):
    with pytest.raises(Fault, match=r"no file game\.mp5"):
        start(camera="game.mp5")


def test_follow_prints_the_actions_and_each_mistake_once(capsys):
    sample = SAMPLES / "hazzard"
    assert main(["follow", "--kit", str(sample / "kit"), str(sample / "recording.json"), "--json"]) == 0
    followed = json.loads(capsys.readouterr().out)
    assert followed["actions"][3:6] == ["throw 2", "roll 1 3", "police s15"]
    assert followed["state"]["police"] == "s10"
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
