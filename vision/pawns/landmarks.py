"""Finds the board's landmarks again in a rectified picture, by pyramidal Lucas-Kanade on its texture."""

import cv2
import numpy as np

from vision.imaging.arrays import Floats, Mask, floats
from vision.pawns import params
from vision.pawns.texture import texture_bytes

_WINDOW = 16  # pixels of the reference
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03)


class LandmarkTracker:
    """`texture` is the empty board's, 1 or 2 (`step`) times smaller than the reference.

    The landmarks are its Shi-Tomasi corners, where it is `inside` the board.
    All points that go in or come out are (n, 2), in pixels of the reference.
    """

    def __init__(self, texture: Floats, inside: Mask, count: int, step: int) -> None:
        self._board, self._step, self._window = texture_bytes(texture), step, (_WINDOW // step,) * 2
        spacing, mask = 0.7 * np.sqrt(inside.sum() / count), inside.view(np.uint8)
        corners = cv2.goodFeaturesToTrack(self._board, count, 0.02, spacing, mask=mask, blockSize=7 // step)
        self._starts = floats([] if corners is None else corners).reshape(-1, 2)
        self.landmarks = (self._starts + 0.5) * step - 0.5
        contrast = cv2.blur(np.abs(floats(self._board) - 128), self._window)
        self._contrasts = contrast[tuple(self._starts.astype(int).T[::-1])]

    def track(self, seen: Floats) -> tuple[Floats, Floats]:
        """The landmarks that are found in a texture of the same size, and where."""
        ends, found, errors = cv2.calcOpticalFlowPyrLK(
            self._board,
            texture_bytes(seen),
            self._starts,
            self._starts.copy(),
            winSize=self._window,
            maxLevel=2,
            criteria=_STOP,
        )
        kept = (found.ravel() == 1) & (errors.ravel() < params.MAX_TRACK_ERROR * self._contrasts)
        return self.landmarks[kept], (floats(ends)[kept] + 0.5) * self._step - 0.5
