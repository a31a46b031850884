"""A USB webcam, through OpenCV."""

import struct
import sys
from contextlib import suppress
from pathlib import Path

from hardware.cameras.camera import Frame, no_pictures
from hardware.errors import CameraError

DEVICES = Path("/dev")
SIZE = (1920, 1080)
FOCUSING_FRAMES = 25

# From linux/videodev2.h. OpenCV has no property for the mains frequency.
_VIDIOC_S_CTRL = 0xC008561C
_CID_POWER_LINE_FREQUENCY = 0x00980918
_POWER_LINE = {50: 1, 60: 2}


def webcam_numbers() -> list[int]:
    """The USB webcams. A Pi has a dozen video devices of its own, so that video0 is seldom one."""
    if sys.platform != "linux":
        return [0]
    links = sorted(DEVICES.glob("v4l/by-id/usb-*-video-index0"))
    return [int(link.resolve().name.removeprefix("video")) for link in links]


class Webcam:
    """An open V4L2 webcam, as a `Camera`. Autofocus is switched off after the first frames."""

    def __init__(self, index: int, mains_hz: int) -> None:
        import cv2  # The settings list the webcams, and need not wait for OpenCV.

        device = DEVICES / f"video{index}"
        if sys.platform != "linux":
            self._video = cv2.VideoCapture(index)
        elif device.exists():  # Asked first, because OpenCV logs each attempt that fails.
            self._video = cv2.VideoCapture(index, cv2.CAP_V4L2)
            _avoid_flicker(device, mains_hz)
        else:
            raise CameraError("There is no camera number {index}.", index=index)
        if not self._video.isOpened():
            raise CameraError("Camera {index} cannot be opened. Is another program using it?", index=index)
        # Uncompressed, USB 2 carries this size at only a few frames a second.
        self._video.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._video.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        self._video.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        self._video.set(cv2.CAP_PROP_BUFFERSIZE, 1)
        self._video.set(cv2.CAP_PROP_AUTOFOCUS, 1)
        self._frames = 0

    def capture(self) -> Frame:
        import cv2

        self._video.grab()  # Discard the stale frame that has been buffered since the last capture.
        seen, frame = self._video.read()
        if not seen:
            raise no_pictures()
        self._frames += 1
        if self._frames == FOCUSING_FRAMES:  # Left on, autofocus would chase every passing hand.
            self._video.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        return frame

    def close(self) -> None:
        self._video.release()


def _avoid_flicker(device: Path, mains_hz: int) -> None:
    import fcntl  # Windows has none.

    control = struct.pack("Ii", _CID_POWER_LINE_FREQUENCY, _POWER_LINE[mains_hz])
    with suppress(OSError), device.open("rb", buffering=0) as file:  # Not every webcam has the control.
        fcntl.ioctl(file, _VIDIOC_S_CTRL, control)
