"""A picture's texture, which light hardly changes, and its local correlation with the board's print.

Texture is the log of the grey level, high-pass filtered and divided by its local contrast.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, floats, uint8s
from vision.imaging.colour import grey
from vision.imaging.filters import averaged
from vision.imaging.geometry import shrunk
from vision.pawns import params
from vision.pawns.params import PITCH
from vision.pawns.window import Window

_LOG_GREY = np.log(np.arange(256, dtype=np.float32) + 12)


@dataclass(frozen=True, eq=False)
class BoardTexture:
    """The empty board's texture, as `detail`, and its local mean square at half size, as `energy`."""

    detail: Floats
    energy: Floats

    @classmethod
    def of(cls, detail: Floats) -> "BoardTexture":
        return cls(detail, _local_mean(detail * detail))

    def within(self, window: Window) -> "BoardTexture":
        return BoardTexture(window.cut(self.detail), window.cut(self.energy, 2))

    def ncc(self, seen: Floats) -> Floats:
        """Local normalised cross-correlation, at half size: near 1 where the print is seen, else near 0."""
        shared = _local_mean(self.detail * seen)
        own = np.maximum(_local_mean(seen * seen), params.FADED_ENERGY * self.energy)
        return floats((shared + params.FLAT_ENERGY) / (np.sqrt(self.energy * own) + params.FLAT_ENERGY))


def texture_of(picture: Bytes, faintest: float = params.FAINTEST_TEXTURE, step: int = 1) -> Floats:
    """As (height, width), mostly within 2 of 0. Contrast below `faintest`, in logs, is not amplified.

    The picture is `step` times smaller than the reference.
    """
    levels = floats(cv2.GaussianBlur(cv2.LUT(grey(picture), _LOG_GREY), (3, 3), 0.75 / step))
    detail = levels - averaged(levels, PITCH // 4 // step)
    contrast = averaged(np.abs(detail), PITCH // 2 // step)
    contrast += faintest
    return np.divide(detail, contrast, out=detail)


def texture_bytes(texture: Floats) -> Bytes:
    """A texture as a grey picture about level 128, for OpenCV's detectors and trackers."""
    return uint8s(cv2.addWeighted(texture, 50, texture, 0, 128, dtype=cv2.CV_8U))


def _local_mean(image: Floats) -> Floats:
    return np.maximum(averaged(shrunk(image, 2), PITCH // 4), 0)
