"""Stand-in cameras that return given pictures: on a timetable for playback, or on demand for tests."""

import threading
from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Self

from hardware.cameras.camera import Frame, no_camera, no_pictures
from hardware.errors import CameraError


class ScriptedCamera:
    """Shows each picture from its time on `clock`, and the first until then. Only one is kept loaded."""

    def __init__(
        self, shots: Sequence[tuple[float, Callable[[], Frame]]], clock: Callable[[], float]
    ) -> None:
        self._shots = sorted(shots, key=lambda shot: shot[0])
        self._clock = clock
        self._shown: tuple[int, Frame] | None = None

    def capture(self) -> Frame:
        if not self._shots:
            raise CameraError("The recording has no pictures.")
        due = max(0, bisect_right(self._shots, self._clock(), key=lambda shot: shot[0]) - 1)
        if self._shown is None or self._shown[0] != due:
            _, load = self._shots[due]
            self._shown = due, load()
        return self._shown[1]

    def close(self) -> None:
        self._shown = None


class MockCamera:
    """A camera that a test can give pictures, hang and unplug. `open` is its opener for a `Feed`."""

    def __init__(self, picture: Frame | None = None) -> None:
        self._picture = picture
        self._plugged_in = True
        self._answering = threading.Event()
        self._answering.set()
        self.is_open = False

    def show(self, picture: Frame) -> None:
        self._picture = picture

    def hang(self) -> None:
        """Captures block until it is unplugged or plugged in."""
        self._answering.clear()

    def unplug(self) -> None:
        self._plugged_in = False
        self._answering.set()

    def plug_in(self) -> None:
        self._plugged_in = True
        self._answering.set()

    def open(self) -> Self:
        if not self._plugged_in:
            raise no_camera()
        self.is_open = True
        return self

    def capture(self) -> Frame:
        self._answering.wait()
        if not self._plugged_in or self._picture is None:
            raise no_pictures()
        return self._picture

    def close(self) -> None:
        self.is_open = False
