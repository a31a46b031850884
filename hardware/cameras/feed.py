"""Deliver frames at a steady rate from a camera that may be missing, hang or be unplugged.

Each capture runs on a worker thread, under a timeout. After a fault the camera is opened again, with
exponential backoff.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing
from queue import Empty, SimpleQueue

from hardware.cameras.camera import Camera, Frame, camera_failed, no_pictures
from hardware.errors import CameraError
from hardware.memory import release_free_memory, share_one_heap

# In seconds. Up to the first frame, libraries are imported and each mode of a Pi's sensor is tried.
OPEN_TIMEOUT = 20.0
CAPTURE_TIMEOUT = 3.0
CLOSE_TIMEOUT = 1.0
FIRST_RETRY = 0.25
SLOWEST_RETRY = 5.0
# A thread that is stuck in a driver cannot be killed, so no more are started than this.
MOST_CONNECTIONS = 3
FRAMES_BETWEEN_RELEASES = 25  # of free memory to the system

_log = logging.getLogger(__name__)


class Feed:
    """Calls `on_frame` on its own thread, at most `rate` times a second, and reconnects by itself."""

    def __init__(
        self, opener: Callable[[], Camera], on_frame: Callable[[Frame], None], rate: float = 5.0
    ) -> None:
        self.fault: CameraError | None = None
        self._opener = opener
        self._on_frame = on_frame
        self._period = 1 / rate
        self._retry = FIRST_RETRY
        self._frames = 0
        self._connections: list[_Connection] = []
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="feed", daemon=True)

    def start(self) -> None:
        share_one_heap()
        self._thread.start()

    def close(self) -> None:
        """Waits a moment for the camera to close, but not for one that hangs."""
        self._closed.set()
        for connection in self._connections:
            connection.end()
        deadline = time.monotonic() + CLOSE_TIMEOUT
        for thread in self._thread, *self._connections:
            if thread.is_alive() and thread is not threading.current_thread():
                thread.join(max(0.0, deadline - time.monotonic()))

    def _run(self) -> None:
        while not self._closed.is_set():
            self._connections = [connection for connection in self._connections if connection.is_alive()]
            if len(self._connections) < MOST_CONNECTIONS:
                self._connect()
            self._closed.wait(self._retry)
            self._retry = min(2 * self._retry, SLOWEST_RETRY)

    def _connect(self) -> None:
        connection = _Connection(self._opener)
        self._connections.append(connection)
        connection.start()
        try:
            while not self._closed.is_set():
                due = time.monotonic() + self._period
                self._deliver(connection.capture())
                self._closed.wait(due - time.monotonic())
        except CameraError as fault:
            if not self._closed.is_set():
                self._report(fault)
        finally:
            connection.end()

    def _deliver(self, frame: Frame) -> None:
        if self.fault:
            _log.info("The camera is back.")
        self.fault = None
        self._retry = FIRST_RETRY
        try:
            self._on_frame(frame)
        except Exception:
            _log.exception("A frame could not be used.")
        self._frames += 1
        if self._frames % FRAMES_BETWEEN_RELEASES == 0:
            release_free_memory()

    def _report(self, fault: CameraError) -> None:
        if str(fault) != str(self.fault):
            _log.info("%s", fault)
        # A copy has no traceback, which would keep the dead camera and its buffers alive.
        self.fault = CameraError(fault.template, **fault.values)


class _Connection(threading.Thread):
    """The worker thread that makes every call to one open camera, so that a caller can time out."""

    def __init__(self, opener: Callable[[], Camera]) -> None:
        super().__init__(name="camera", daemon=True)
        self._opener = opener
        self._timeout = OPEN_TIMEOUT
        self._wanted: SimpleQueue[bool] = SimpleQueue()
        self._answers: SimpleQueue[Frame | CameraError] = SimpleQueue()

    def run(self) -> None:
        try:
            with closing(self._opener()) as camera:
                while self._wanted.get():
                    self._answers.put(camera.capture())
        except CameraError as fault:
            self._answers.put(fault)
        except Exception as error:
            self._answers.put(camera_failed(error))

    def capture(self) -> Frame:
        self._wanted.put(True)
        try:
            answer = self._answers.get(timeout=self._timeout)
        except Empty:
            raise no_pictures() from None
        if isinstance(answer, CameraError):
            raise answer
        self._timeout = CAPTURE_TIMEOUT
        return answer

    def end(self) -> None:
        self._wanted.put(False)
        self._answers.put(no_pictures())
