import os
from contextlib import closing
from unittest.mock import create_autospec

import cv2
import numpy as np
import pytest

from hardware.cameras import ScriptedCamera, open_camera, pi, webcam
from hardware.cameras.video import Video
from hardware.errors import CameraError
from tests.support.hardware.rig import Clock

FPS = 10


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


@pytest.fixture
def film(tmp_path):
    """Two seconds, in which frame n is a grey of 10 n."""
    path = tmp_path / "film.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FPS, (64, 48))
    for number in range(2 * FPS):
        writer.write(grey(10 * number))
    writer.release()
    return path


def test_a_video_plays_in_real_time_and_its_end_stays(film):
    clock, shown = Clock(), []
    with closing(Video(film, clock)) as video:
        for clock.now in 0, 0.05, 0.55, 0.55, 1.25, 60, 61:
            shown.append(round(video.capture().mean() / 10))
    assert shown == [0, 0, 5, 5, 12, 19, 19]


@pytest.mark.parametrize("name", ["Örs és Δήμητρα.avi", "take:1 %d.avi", "-1"])
def test_a_videos_name_is_only_a_name(film, monkeypatch, name):
    monkeypatch.chdir(film.parent)
    film.rename(name)
    with closing(open_camera(name)) as video:
        assert video.capture().shape == (48, 64, 3)


def test_a_name_that_opencv_cannot_take_is_refused(film):
    with pytest.raises(CameraError, match="Rename the video"):
        open_camera(str(film.rename(film.with_name(os.fsdecode(b"\xff.avi")))))


@pytest.mark.parametrize("content", [b"", b"not a film"])
def test_what_is_no_video_is_named(tmp_path, content):
    (tmp_path / "film.mp4").write_bytes(content)
    with pytest.raises(CameraError, match=r"film\.mp4 is not a video"):
        open_camera(str(tmp_path / "film.mp4"))


@pytest.mark.parametrize("name", ["gone.mp4", "9" * 5000, ""])
def test_a_missing_video_is_named(name):
    with pytest.raises(CameraError, match="There is no video file"):
        open_camera(name)


def test_a_script_shows_each_picture_from_its_time_and_loads_it_once():
    clock, loaded, shown = Clock(), [], []

    def shot(at, level):
        return at, lambda: loaded.append(level) or grey(level)

    camera = ScriptedCamera([shot(1, 10), shot(2, 20), shot(2.1, 30), shot(4, 40)], clock)
    for clock.now in 0, 1, 1.9, 2.2, 3.9, 4, 99:
        shown.append(camera.capture().max())
    assert shown == [10, 10, 10, 30, 30, 40, 40]
    assert loaded == [10, 30, 40]


def test_an_empty_script_says_so():
    with pytest.raises(CameraError, match="no pictures"):
        ScriptedCamera([], Clock()).capture()


class TestWebcams:
    @pytest.fixture(autouse=True)
    def devices(self, tmp_path, monkeypatch):
        monkeypatch.setattr(pi, "find_spec", lambda _: None)
        monkeypatch.setattr(webcam, "DEVICES", tmp_path)
        (tmp_path / "video0").touch()  # one of the Pi's own
        return tmp_path

    @pytest.fixture
    def driver(self, devices, monkeypatch):
        (devices / "video8").touch()
        (devices / "v4l/by-id").mkdir(parents=True)
        (devices / "v4l/by-id/usb-Maker_Webcam-video-index0").symlink_to("../../video8")
        driver = create_autospec(cv2.VideoCapture)
        driver.return_value.read.return_value = True, grey(7)
        monkeypatch.setattr(cv2, "VideoCapture", driver)
        return driver

    def test_auto_finds_the_webcam_among_the_pis_own_devices(self, driver):
        with closing(open_camera(" Auto ")) as camera:
            assert camera.capture().max() == 7
        driver.assert_called_once_with(8, cv2.CAP_V4L2)
        driver.return_value.release.assert_called_once()

    def test_the_focus_is_locked_once_it_has_been_found(self, driver):
        camera = open_camera("8")
        for _ in range(2 * webcam.FOCUSING_FRAMES):
            camera.capture()
        settings = [call.args for call in driver.return_value.set.call_args_list]
        assert [value for name, value in settings if name == cv2.CAP_PROP_AUTOFOCUS] == [1, 0]

    def test_unplugging_is_a_fault(self, driver):
        camera = open_camera("8")
        driver.return_value.read.return_value = False, None
        with pytest.raises(CameraError, match="stopped sending pictures"):
            camera.capture()

    def test_a_busy_webcam_is_named(self, driver):
        driver.return_value.isOpened.return_value = False
        with pytest.raises(CameraError, match="Camera 8 cannot be opened"):
            open_camera("8")

    @pytest.mark.parametrize(
        ("choice", "named"), [("auto", "No camera was found"), ("3", "no camera number 3")]
    )
    def test_with_none_it_says_so(self, choice, named):
        with pytest.raises(CameraError, match=named):
            open_camera(choice)
