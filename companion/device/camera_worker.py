"""The camera and the eye, on a thread of their own. Sights wait here until the session is ready."""

import logging
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.core.phrases import Fault, Phrase, say
from companion.kits import Kit
from companion.storage.files import phrase_of
from companion.storage.recordings import LOOKS_A_SECOND, Recording
from hardware.cameras import Camera, Feed, ScriptedCamera, open_camera
from hardware.errors import CameraError
from vision.errors import VisionError

if TYPE_CHECKING:
    from companion.session.frames import Frame, FrameReader
    from vision.pictures import Picture

_WAITING_SIGHTS = 10
_log = logging.getLogger(__name__)


class CameraWorker:
    """OpenCV is first imported on the camera's thread, so that the first screen need not wait for it."""

    def __init__(
        self, opener: Callable[[], Camera], rate: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.kit: Kit | None = None
        """Set it to read with another kit, or with none."""
        self.turn = 0
        """Degrees clockwise, for a camera that is not mounted upright."""
        self._clock = clock
        self._eye: FrameReader | None = None
        self._eye_kit: Kit | None = None
        self._kit_fault: Phrase | None = None
        self._sights: deque[tuple[Kit | None, Frame]] = deque(maxlen=_WAITING_SIGHTS)
        self._feed = Feed(opener, self._look, rate)

    @property
    def camera_fault(self) -> Phrase | None:
        fault = self._feed.fault
        return phrase_of(fault) if fault else None

    @property
    def kit_fault(self) -> Phrase | None:
        return self._kit_fault if self._eye_kit is self.kit else None

    def start(self) -> None:
        self._feed.start()

    def take_sights(self) -> list["Frame"]:
        """What was seen since the last call, less anything read with another kit."""
        seen = [self._sights.popleft() for _ in range(len(self._sights))]
        return [sight for kit, sight in seen if kit is self.kit]

    def close(self) -> None:
        self._feed.close()

    def _look(self, picture: "Picture") -> None:
        from companion.session.frames import FrameReader, turned

        kit = self.kit
        if self._eye is None or kit is not self._eye_kit:
            self._kit_fault = None
            try:
                self._eye = FrameReader(kit.reader() if kit else None)
            except (Fault, VisionError) as error:
                self._eye, self._kit_fault = FrameReader(None), phrase_of(error)
            self._eye_kit = kit
        try:
            self._sights.append((kit, self._eye.look(turned(picture, self.turn), self._clock())))
        except Exception:  # One picture that trips the reader must not end the watching.
            _log.exception("A picture could not be read")
            self._eye = None


class PacedCameraWorker(CameraWorker):
    """Shows a recording look by look. Its time waits for the reader, so a slow machine misses nothing."""

    def __init__(self, recording: Recording, rate: float) -> None:
        self._looks = 0
        super().__init__(partial(_scripted, recording, self._now), rate, self._now)

    def _now(self) -> float:
        return self._looks / LOOKS_A_SECOND

    def _look(self, picture: "Picture") -> None:
        if len(self._sights) < _WAITING_SIGHTS:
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
