"""From camera frames to readings: a picture is read once it has come to rest."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.kits import Reader
from vision.pictures import Picture
from vision.readings import Reading
from vision.stillness import Motion, Stillness

# A still table is read again now and then, so that one poor frame does not stand for good.
REREAD_SECONDS = 5.0
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


@dataclass(frozen=True, slots=True)
class Frame:
    """One frame. It has a reading if it is still and there is a kit; it is `new` as it comes to rest."""

    picture: Picture
    at: float
    still: bool
    new: bool = False
    reading: Reading | None = None


class FrameReader:
    def __init__(self, reader: Reader | None) -> None:
        self._reader = reader
        self._stillness = Stillness()
        self._reading: Reading | None = None
        self._read_at = 0.0
        self._read_picture: Picture | None = None

    def look(self, picture: Picture, now: float) -> Frame:
        motion = self._stillness.look(picture, now)
        if motion is Motion.MOVING:
            return Frame(picture, now, still=False)
        new = motion is Motion.SETTLED
        due = now - self._read_at >= REREAD_SECONDS and picture is not self._read_picture
        if self._reader and (new or due):
            self._reading = self._reader.follow(picture)
            self._read_at, self._read_picture = now, picture
        return Frame(picture, now, still=True, new=new, reading=self._reading)


def turned(picture: Picture, degrees: int) -> Picture:
    return np.asarray(cv2.rotate(picture, _TURNS[degrees]), np.uint8) if degrees else picture
