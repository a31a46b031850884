"""The print in a picture: fine detail at even contrast, which is what is left when light is taken away."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, floats
from vision.imaging.filters import averaged, blurred
from vision.imaging.geometry import shrunk
from vision.pawns.reference import PITCH
from vision.pawns.window import Window

_LOG_GREY = np.log(np.arange(256, dtype=np.float32) + 12)
_FAINTEST = 0.035
_BOLD = 0.2
_FLAT = 0.1
_FADED = 0.25


@dataclass(frozen=True, eq=False)
class BoardTexture:
    """`energy`, at half size, is how much `detail` there is around each place."""

    detail: Floats
    energy: Floats

    @classmethod
    def of(cls, empty_board: Bytes) -> "BoardTexture":
        detail = texture_of(empty_board)
        return cls(detail, _local_mean(detail * detail))

    def within(self, window: Window) -> "BoardTexture":
        return BoardTexture(window.cut(self.detail), window.cut(self.energy, 2))

    def ncc(self, seen: Floats) -> Floats:
        """At half size: near 1 where this print is seen, and near 0 where it is not."""
        shared = _local_mean(self.detail * seen)
        own = np.maximum(_local_mean(seen * seen), _FADED * self.energy)
        return floats((shared + _FLAT) / (np.sqrt(self.energy * own) + _FLAT))


def texture_of(picture: Bytes, faintest: float = _FAINTEST) -> Floats:
    grey = picture if picture.ndim == 2 else cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    levels = blurred(floats(cv2.LUT(grey, _LOG_GREY)), 0.7)
    detail = levels - averaged(levels, PITCH // 4)
    return floats(detail / (averaged(np.abs(detail), PITCH // 2) + faintest))


def bold_texture_of(picture: Bytes) -> Bytes:
    """For a search, where the grain of the table must not draw the keypoints away."""
    return as_bytes(texture_of(picture, _BOLD))


def as_bytes(detail: Floats) -> Bytes:
    return np.asarray(cv2.addWeighted(detail, 50, detail, 0, 128, dtype=cv2.CV_8U), np.uint8)


def _local_mean(image: Floats) -> Floats:
    return np.maximum(averaged(shrunk(image, 2), PITCH // 4), 0)
