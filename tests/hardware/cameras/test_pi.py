import os
from contextlib import closing

import pytest

from hardware.cameras import Feed, open_camera, pi, webcam
from hardware.errors import CameraError
from tests.support.hardware.ribbon import MODULE_2, MODULE_3, RELEASES, ribbon_for
from tests.support.hardware.rig import PATIENCE, Clock, eventually

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setDaemon")]


@pytest.fixture(params=RELEASES or [None], ids=lambda release: release and release.name)
def ribbon(request, monkeypatch, tmp_path):
    if request.param is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("./check installs picamera2 for this test")
    monkeypatch.setattr(webcam, "DEVICES", tmp_path)
    monkeypatch.setattr(pi, "TIMEOUT", PATIENCE)
    with ribbon_for(request.param) as ribbon:
        yield ribbon


@pytest.mark.parametrize(
    ("module", "mode", "shape"),
    [(MODULE_2, (3280, 2464), (1442, 1920, 3)), (MODULE_3, (2304, 1296), (1080, 1920, 3))],
)
def test_it_sees_the_whole_view_and_gives_every_buffer_back(ribbon, module, mode, shape):
    ribbon.attach(module)
    with closing(open_camera("auto")) as camera:
        assert camera.capture().shape == shape
        configuration = ribbon.opened[0].camera_configuration()
    assert configuration["sensor"] == {"output_size": mode, "bit_depth": 10}
    assert configuration["main"]["format"] == "RGB888"
    assert ribbon.held_requests == 0
    assert not ribbon.opened[0].is_open


@pytest.mark.parametrize(("mains_hz", "period"), [(50, 10_000), (60, 8333)])
def test_exposure_is_automatic_and_in_step_with_the_mains(ribbon, mains_hz, period):
    ribbon.attach(MODULE_2)
    with closing(open_camera("auto", mains_hz=mains_hz)):
        controls = ribbon.opened[0].controls.make_dict()
    assert (controls["AeFlickerMode"], controls["AeFlickerPeriod"]) == (1, period)
    assert controls.keys() == set(MODULE_2.controls)


def test_the_lens_moves_again_only_after_a_lasting_blur_or_a_failure(ribbon):
    ribbon.attach(MODULE_3)
    clock = Clock()

    def sweeps_after(seconds, state, sharpness):
        ribbon.metadata = {"AfState": state, "FocusFoM": sharpness}
        for _ in range(seconds):
            clock.now += 1
            camera.capture()
        return sum("AfTrigger" in controls for controls in ribbon.opened[0].controls_set)

    focused, failed = 2, 3
    with closing(pi.open_pi_camera(50, clock)) as camera:
        assert ribbon.opened[0].controls.AfMode == pi.AF_MODE_AUTO
        assert sweeps_after(20, focused, 900) == 1
        assert sweeps_after(5, focused, 200) == 1, "a hand"
        assert sweeps_after(5, focused, 800) == 1
        assert sweeps_after(8, focused, 200) == 2, "the camera was moved"
        assert sweeps_after(8, failed, 50) == 3, "too dark to focus"
        assert sweeps_after(20, focused, 300) == 3


def test_with_no_camera_it_says_so(ribbon):
    with pytest.raises(CameraError, match="No camera was found"):
        open_camera("auto")


def test_a_webcam_is_left_to_opencv(ribbon):
    ribbon.attach(MODULE_2, "/base/axi/pcie@120000/rp1/usb@200000-1:1.0-046d:0825")
    with pytest.raises(CameraError, match="No camera was found"):
        pi.open_pi_camera(50)


def test_a_camera_that_another_program_holds_says_so(ribbon):
    ribbon.attach(MODULE_3)
    ribbon.libcamera.CameraManager.singleton().cameras[0].acquire.side_effect = RuntimeError("Device busy")
    with pytest.raises(CameraError, match=r"does not work: .*Device busy"):
        open_camera("auto")


def test_a_cable_that_is_loose_from_the_start_times_out_and_frees_the_camera(ribbon, monkeypatch):
    monkeypatch.setattr(pi, "TIMEOUT", 0.05)
    ribbon.attach(MODULE_3)
    ribbon.cable_in = False
    with pytest.raises(CameraError, match="Check its cable"):
        open_camera("auto")
    assert not ribbon.opened[0].is_open
    assert ribbon.opened[0]._job_list == []


def test_unplugging_is_reported_and_a_new_device_takes_over(ribbon, monkeypatch):
    ribbon.attach(MODULE_3)
    shapes = []
    with closing(Feed(lambda: open_camera("auto"), lambda frame: shapes.append(frame.shape), 50)) as feed:
        feed.start()
        eventually(lambda: shapes)
        monkeypatch.setattr(pi, "TIMEOUT", 0.3)
        seen = len(shapes)
        eventually(lambda: len(shapes) > seen + 1)  # The capture that had the long timeout is over.
        ribbon.cable_in = False
        assert "Check its cable" in str(eventually(lambda: feed.fault))
        eventually(lambda: not ribbon.opened[0].is_open)
        ribbon.cable_in = True
        eventually(lambda: feed.fault is None)
    eventually(lambda: not any(device.is_open for device in ribbon.opened))
    assert len(ribbon.opened) > 1
