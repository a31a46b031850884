"""A camera on the Pi's ribbon cable, through picamera2.

It uses the sensor's whole view, avoids mains flicker, and focuses again only after lasting blur.
"""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from typing import Any

from hardware.cameras.camera import Frame, camera_failed, no_camera, no_pictures

WIDTH = 1920
# Long frames let the exposure lengthen as the light goes, in place of the noise of more gain.
FRAME_MICROSECONDS = (66_666, 100_000)
BUFFERS = 3
TIMEOUT = 2.0  # Without one, a loose cable blocks a capture for ever.
SETTLING_FRAMES = 8  # Exposure and white balance begin from a guess.
WHOLE_VIEW = 0.98  # A binned mode may lose a few rows of the sensor.
BLURRED = 0.5  # of the sharpness at the last focusing
REFOCUS_AFTER = 8.0  # seconds of blur: longer than a hand stays in the picture

# libcamera's enumerations, which cannot be imported where it is not installed.
FLICKER_MANUAL = 1
AF_MODE_AUTO = 1
AF_TRIGGER_START = 0
AF_STATE_SCANNING = 1
AF_STATE_FOCUSED = 2

_log = logging.getLogger(__name__)


def open_pi_camera(mains_hz: int, clock: Callable[[], float] = time.monotonic) -> "PiCamera":
    if find_spec("picamera2") is None:
        raise no_camera()
    try:
        from picamera2 import Picamera2

        # libcamera lists webcams too, but cannot choose their view or focus.
        ribbon = [n for n, info in enumerate(Picamera2.global_camera_info()) if "/usb" not in info["Id"]]
        device = Picamera2(ribbon[0]) if ribbon else None
    except Exception as error:  # Even the import can fail, with a ValueError, beside the wrong numpy.
        raise camera_failed(error) from error
    if device is None:
        raise no_camera()
    return PiCamera(device, mains_hz, clock)


class PiCamera:
    """Sees the sensor's whole view. Exposure and white balance stay automatic, to follow the light."""

    def __init__(self, device: Any, mains_hz: int, clock: Callable[[], float]) -> None:
        self._device = device
        try:
            device.configure(_configuration(device))
            self._focus = _Focus(clock) if "AfMode" in device.camera_controls else None
            device.set_controls(_controls(device.camera_controls, mains_hz))
            device.start()
            for _ in range(SETTLING_FRAMES):
                device.capture_metadata(wait=TIMEOUT)
        except Exception as error:
            self.close()
            raise _fault(error) from error

    def capture(self) -> Frame:
        try:
            arrays, metadata = self._device.capture_arrays(["main"], wait=TIMEOUT)
            if self._focus and self._focus.is_due(metadata):
                self._device.set_controls({"AfTrigger": AF_TRIGGER_START})
        except Exception as error:
            raise _fault(error) from error
        frame: Frame = arrays[0]
        return frame

    def close(self) -> None:
        try:
            # A capture that timed out is still queued, and stopping would wait behind it.
            self._device.cancel_all_and_flush()
            self._device.close()
        except Exception as error:
            _log.warning("The camera did not close cleanly: %s", error)


class _Focus:
    """Decides when to run autofocus again: after lasting blur, by libcamera's focus figure of merit."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._sharpness: float | None = None
        self._sharp_at = clock()

    def is_due(self, metadata: Mapping[str, Any]) -> bool:
        state, sharpness = metadata.get("AfState"), metadata.get("FocusFoM", 0)
        if state == AF_STATE_FOCUSED and self._sharpness is None:
            self._sharpness = sharpness
        if state == AF_STATE_SCANNING:
            self._sharpness = None
        sharp = self._sharpness is not None and sharpness >= BLURRED * self._sharpness
        due = not sharp and self._clock() - self._sharp_at >= REFOCUS_AFTER
        if sharp or due:
            self._sharp_at = self._clock()
        if due:
            self._sharpness = None
        return due


def _fault(error: Exception) -> Exception:
    return no_pictures() if isinstance(error, TimeoutError) else camera_failed(error)


def _configuration(device: Any) -> Any:
    mode = _whole_view(device.sensor_modes)
    width, height = mode["size"]
    scale = min(1.0, WIDTH / width)
    return device.create_video_configuration(
        # "RGB888" is B, G, R in memory, as OpenCV wants.
        main={"size": (round(width * scale), round(height * scale)), "format": "RGB888"},
        sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
        controls={"FrameDurationLimits": FRAME_MICROSECONDS},
        buffer_count=BUFFERS,
        queue=False,
    )


def _whole_view(modes: Sequence[Mapping[str, Any]]) -> Mapping[str, Any]:
    """The smallest mode that crops nothing and needs no enlarging."""

    def view(mode: Mapping[str, Any]) -> int:
        _, _, width, height = mode["crop_limits"]
        return int(width * height)

    widest = max(map(view, modes))
    whole = [mode for mode in modes if view(mode) >= WHOLE_VIEW * widest]
    enough = min(WIDTH, max(mode["size"][0] for mode in whole))
    return min(
        (mode for mode in whole if mode["size"][0] >= enough),
        key=lambda mode: (mode["size"], -mode["bit_depth"]),
    )


def _controls(offered: Mapping[str, object], mains_hz: int) -> dict[str, int]:
    wanted = {
        "AeFlickerMode": FLICKER_MANUAL,
        "AeFlickerPeriod": 1_000_000 // (2 * mains_hz),  # A lamp peaks twice in each cycle.
        "AfMode": AF_MODE_AUTO,
        "AfTrigger": AF_TRIGGER_START,
    }
    return {name: value for name, value in wanted.items() if name in offered}
