"""A camera that plays a video file in real time, through OpenCV."""

import os
import time
from collections.abc import Callable
from pathlib import Path

import cv2

from hardware.cameras.camera import Frame
from hardware.errors import CameraError

_USUAL_RATE = 25.0  # for a file that states none


class Video:
    """Skips the frames that fall between two captures. After the end it repeats the last frame."""

    def __init__(self, path: Path, clock: Callable[[], float] = time.monotonic) -> None:
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            raise CameraError("There is no video file {file}.", file=str(path))
        name = str(path.absolute())  # FFmpeg would take "take:1.mp4" for an address.
        if name != name.encode(errors="replace").decode():  # OpenCV crashes on these.
            raise CameraError("Rename the video: its name is not valid text.")
        self._video = cv2.VideoCapture(name, cv2.CAP_FFMPEG)
        seen, frame = self._video.read()
        if not seen:
            self.close()
            raise CameraError("{file} is not a video that can be played.", file=str(path))
        self._frame: Frame = frame
        rate = self._video.get(cv2.CAP_PROP_FPS)
        self._rate = rate if rate > 0 else _USUAL_RATE
        self._last = self._video.get(cv2.CAP_PROP_FRAME_COUNT) - 1
        self._position = 0
        self._clock = clock
        self._start = clock()

    def capture(self) -> Frame:
        due = int((self._clock() - self._start) * self._rate)
        while self._position < due and self._video.grab():
            self._position += 1
            if self._position in (due, self._last):
                seen, frame = self._video.retrieve()
                self._frame = frame if seen else self._frame
        return self._frame

    def close(self) -> None:
        self._video.release()
