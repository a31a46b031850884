import threading
import time
from contextlib import closing, contextmanager
from itertools import pairwise

import numpy as np
import pytest

from hardware.cameras import Feed, MockCamera, feed
from tests.support.hardware.rig import eventually

FIRST, SECOND = np.zeros((2, 2, 3), np.uint8), np.ones((2, 2, 3), np.uint8)


def threads():
    return [thread for thread in threading.enumerate() if thread.name in ("feed", "camera")]


@pytest.fixture(autouse=True)
def camera(monkeypatch):
    monkeypatch.setattr(feed, "FIRST_RETRY", 0.002)
    monkeypatch.setattr(feed, "SLOWEST_RETRY", 0.02)
    camera = MockCamera(FIRST)
    yield camera
    camera.plug_in()
    eventually(lambda: not threads())


@pytest.fixture
def impatient(monkeypatch):
    for timeout in "OPEN_TIMEOUT", "CAPTURE_TIMEOUT", "CLOSE_TIMEOUT":
        monkeypatch.setattr(feed, timeout, 0.05)


@contextmanager
def running(opener, on_frame, rate=200):
    with closing(Feed(opener, on_frame, rate)) as flow:
        flow.start()
        yield flow


def test_frames_come_on_another_thread_and_closing_closes_the_camera(camera):
    callers = set()
    with running(camera.open, lambda _: callers.add(threading.current_thread())) as flow:
        eventually(lambda: callers)
    eventually(lambda: not camera.is_open)
    assert threading.current_thread() not in callers
    assert flow.fault is None


def test_frames_come_no_faster_than_the_rate(camera):
    frames, began = [], time.monotonic()
    with running(camera.open, frames.append, rate=20):
        eventually(lambda: len(frames) >= 4)
    assert time.monotonic() - began >= 3 / 20


def test_a_camera_that_is_missing_at_first_is_found_later(camera):
    frames = []
    camera.unplug()
    with running(camera.open, frames.append) as flow:
        assert str(eventually(lambda: flow.fault)) == "No camera was found."
        camera.plug_in()
        eventually(lambda: frames and flow.fault is None)


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize("mishap", [MockCamera.unplug, MockCamera.hang])
def test_it_reports_a_mishap_and_reconnects(camera, mishap):
    frames = []
    with running(camera.open, frames.append) as flow:
        eventually(lambda: frames)
        mishap(camera)
        eventually(lambda: flow.fault)
        camera.show(SECOND)
        camera.plug_in()
        eventually(lambda: frames[-1] is SECOND and flow.fault is None)


@pytest.mark.usefixtures("impatient")
def test_a_new_connection_takes_over_from_one_that_stays_stuck(camera):
    frames, cameras = [], iter([camera])
    camera.hang()
    with running(lambda: next(cameras, MockCamera(SECOND)), frames.append):
        assert eventually(lambda: frames)[0] is SECOND


@pytest.mark.usefixtures("impatient")
def test_an_opener_that_hangs_costs_few_threads_and_does_not_hold_up_closing(camera):
    camera.hang()
    with running(lambda: (camera.capture(), camera.open())[1], print) as flow:
        eventually(lambda: len(threads()) == 1 + feed.MOST_CONNECTIONS)
        time.sleep(0.3)
        assert len(threads()) == 1 + feed.MOST_CONNECTIONS
        assert "stopped sending pictures" in str(flow.fault)
    eventually(lambda: len(threads()) == feed.MOST_CONNECTIONS)


def test_it_tries_ever_more_slowly_and_logs_the_fault_once(caplog):
    caplog.set_level("INFO")
    attempts = []

    def opener():
        attempts.append(time.monotonic())
        raise OSError("no {such} driver")

    with running(opener, print) as flow:
        eventually(lambda: len(attempts) > 6)
    pauses = [later - earlier for earlier, later in pairwise(attempts)]
    assert sum(pauses[3:6]) > 0.016 + 0.02
    assert caplog.messages == [str(flow.fault)] == ["The camera does not work: no {such} driver."]


def test_an_error_in_the_listener_does_not_end_the_feed(camera):
    frames = []
    with running(camera.open, lambda frame: (frames.append(frame), 1 / 0)) as flow:
        eventually(lambda: len(frames) > 2)
    assert flow.fault is None
