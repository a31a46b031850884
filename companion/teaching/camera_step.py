"""Run a guide's step that takes a picture: choose the frames to try, and word why none will do yet."""

from typing import Any

from companion.core.phrases import Fault, Phrase, say
from companion.storage.files import phrase_of
from companion.teaching.auto_capture import AutoCapture
from companion.teaching.guide import Guide
from vision.errors import VisionError
from vision.pictures import Picture
from vision.tracking.tracker import Frame

RETAKE_SECONDS = 4.0  # time to reach for the pieces, before the table is photographed as it is


class CameraStep:
    """Call `is_due` at every frame. When it says yes, call `look` on another thread.

    An `automatic` step takes its picture as soon as the table is right. Any other waits for `press`.
    """

    def __init__(self, guide: Guide[Any], *, automatic: bool) -> None:
        self._guide, self._automatic = guide, automatic
        self._capture = AutoCapture()
        self._looking = False
        self._refusal: Phrase | None = None

    def press(self) -> None:
        self._capture = AutoCapture()
        self._capture.press()

    def retake(self) -> None:
        """The table may be right already, so this waits for some seconds and not for a change."""
        self._guide.take_again()
        self._capture, self._refusal = AutoCapture(rest=RETAKE_SECONDS), None

    def is_due(self, frame: Frame | None) -> bool:
        due = self._capture.is_due(frame, busy=self._looking) and (self._automatic or self._capture.pressed)
        self._looking |= due
        return due

    def look(self, picture: Picture) -> None:
        asked = self._capture.pressed
        try:
            self._refusal = self._guide.look(picture, asked=asked)
        except (Fault, VisionError) as error:
            self._refusal = phrase_of(error)
        finally:
            if asked:
                self._capture = AutoCapture(after_a_change=True)
            self._looking = False

    @property
    def status(self) -> Phrase | None:
        """Why there is no picture yet, if there is more to say than what to lay out."""
        if self._looking:
            return say("Looking…")
        if self._capture.pressed:
            return say("Take your hands away, and I will take the picture.")
        return self._refusal
