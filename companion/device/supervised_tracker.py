"""Guard the tracker against exceptions in its reader: report a fault, wait, and start a new one."""

import logging
import math

import cv2

from companion.core.phrases import Fault, Phrase, say, sentences
from companion.device.notices import damaged_kit
from companion.device.subject import Subject
from companion.storage.files import phrase_of
from vision.errors import VisionError
from vision.imaging.arrays import uint8s
from vision.loose_pieces import LoosePiecesReader
from vision.pictures import Picture
from vision.tracking.tracker import Frame, Tracker

RESTART_SECONDS = 2.0
# The notice outlasts the fault, so that a fault that keeps coming back is told once.
NOTICE_SECONDS = 30.0
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}
_log = logging.getLogger(__name__)


class SupervisedTracker:
    """With nothing to read, or while its reader is down, it still gives frames, but without readings."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.notice: Phrase | None = None
        """What the owner should be told."""
        self.is_down = False
        """There will be no readings for now, so the game is played by touch."""
        self._tracker = Tracker()
        self._start_at = -math.inf
        self._notice_until = math.inf

    def look(self, picture: Picture, now: float, turn: int = 0) -> Frame:
        """`turn` is in degrees clockwise, for a camera that is not mounted upright."""
        picture = uint8s(cv2.rotate(picture, _TURNS[turn])) if turn else picture
        try:
            if now >= self._start_at:
                self._start()
            frame = self._tracker.look(picture, now)
        except Exception:
            _log.exception("A picture could not be read")
            self._tracker, self.is_down = Tracker(), True
            self._start_at, self._notice_until = now + RESTART_SECONDS, now + NOTICE_SECONDS
            self.notice = sentences(
                say("The camera's picture could not be read. The watching starts again by itself."),
                say("You can play by touch."),
            )
            return Frame(picture, now, still=False, moved_at=now, eventful=True)
        if frame.reading:
            self.is_down = False
        if now >= self._notice_until:
            self.notice = None
        return frame

    def _start(self) -> None:
        self._start_at, kit = math.inf, self.subject.kit
        if kit is None:
            self._tracker = Tracker(LoosePiecesReader() if self.subject.dice else None)
            return
        try:
            self._tracker = Tracker(kit.reader(dice=self.subject.dice))
        except (Fault, VisionError) as error:
            self.is_down, self._notice_until = True, math.inf
            self.notice = damaged_kit(kit.name, phrase_of(error))
