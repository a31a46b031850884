"""The camera and the tracker, on a thread of their own.

The next picture is captured only when the last has been read, and only the newest frame waits for the
session. So a slow reader or a busy screen drops frames, and never falls behind the table.
"""

import time
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.core.phrases import Fault, Phrase, say
from companion.device.subject import Subject
from companion.storage.files import phrase_of
from companion.storage.recordings import LOOKS_A_SECOND, Recording
from hardware.cameras import Camera, Feed, ScriptedCamera, open_camera
from hardware.errors import CameraError
from vision.errors import VisionError

if TYPE_CHECKING:
    from companion.device.supervised_tracker import SupervisedTracker
    from vision.pictures import Picture
    from vision.tracking.tracker import Frame


class CameraWorker:
    """OpenCV is first imported on the camera's thread, so that the first screen need not wait for it."""

    _WAITING_FRAMES = 1

    def __init__(
        self, opener: Callable[[], Camera], rate: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.subject = Subject()
        """Setting it starts the watching afresh."""
        self.turn = 0
        """Degrees clockwise, for a camera that is not mounted upright."""
        self.on_frame: Callable[[], object] = lambda: None
        """Called on the camera's thread when a frame is waiting."""
        self._clock = clock
        self._tracker: SupervisedTracker | None = None
        self._frames: deque[tuple[Subject, Frame]] = deque(maxlen=self._WAITING_FRAMES)
        self._feed = Feed(opener, self._look, rate)

    @property
    def camera_fault(self) -> Phrase | None:
        fault = self._feed.fault
        return phrase_of(fault) if fault else None

    @property
    def reader_notice(self) -> Phrase | None:
        """That the kit is damaged, or that its reader has failed lately."""
        tracker = self._tracker
        return tracker.notice if tracker and tracker.subject is self.subject else None

    @property
    def is_watching(self) -> bool:
        """False if no readings are to be expected: there is no subject, picture or working reader."""
        tracker = self._tracker
        is_down = tracker is not None and tracker.subject is self.subject and tracker.is_down
        return not self.subject.is_nothing and self._feed.fault is None and not is_down

    def start(self) -> None:
        self._feed.start()

    def take_frames(self) -> list["Frame"]:
        """What is waiting, less anything read for another subject."""
        seen = [self._frames.popleft() for _ in range(len(self._frames))]
        return [frame for subject, frame in seen if subject is self.subject]

    def close(self) -> None:
        self._feed.close()

    def _look(self, picture: "Picture") -> None:
        from companion.device.supervised_tracker import SupervisedTracker

        subject = self.subject
        if self._tracker is None or self._tracker.subject is not subject:
            self._tracker = SupervisedTracker(subject)
        self._frames.append((subject, self._tracker.look(picture, self._clock(), self.turn)))
        self.on_frame()


class PacedCameraWorker(CameraWorker):
    """Plays a recording on a clock that advances one step a frame, so a slow machine misses nothing."""

    _WAITING_FRAMES = 10

    def __init__(self, recording: Recording, rate: float) -> None:
        self._looks = 0
        super().__init__(partial(_scripted, recording, self._now), rate, self._now)

    def _now(self) -> float:
        return self._looks / LOOKS_A_SECOND

    def _look(self, picture: "Picture") -> None:
        if len(self._frames) < self._WAITING_FRAMES:
            super()._look(picture)
            self._looks += 1


def camera_opener(choice: str, mains_hz: int) -> Callable[[], Camera]:
    """For "auto", a webcam's number, a video or a recording."""
    if choice == "auto" or choice.isdecimal():
        return partial(open_camera, choice, mains_hz=mains_hz)
    path = Path(choice).absolute()
    if not path.is_file():
        raise Fault(
            say(
                "The camera must be auto, none, a number or a file, and there is no file {file}.", file=choice
            )
        )
    if path.suffix.casefold() != ".json":
        return partial(open_camera, str(path))
    recording, began = Recording.load(path), time.monotonic()
    return partial(_scripted, recording, lambda: time.monotonic() - began)


def _scripted(recording: Recording, clock: Callable[[], float]) -> Camera:
    return ScriptedCamera([(shot.at, partial(_load, shot.photo)) for shot in recording.shots], clock)


def _load(photo: Path) -> "Picture":
    from vision.pictures import load_picture

    try:
        return load_picture(photo)
    except (VisionError, OSError) as error:
        raise CameraError("The recording's picture {file} cannot be read.", file=photo.name) from error
