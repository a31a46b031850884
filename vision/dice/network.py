"""The dice network: a fully convolutional classifier with box regression, run by OpenCV's `dnn`.

It looks at windows of `WINDOW` pixels, `STRIDE` apart, for a top face about `SIDE` pixels wide in the middle.
`tests/tools/train_dice.py` trains it, on rendered dice alone.
"""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.imaging.arrays import Floats, floats

WEIGHTS = Path(__file__).with_name("network.onnx")
WINDOW, STRIDE, SIDE = 40, 8, 21
NO_DIE, COCKED, CLASSES = 0, 7, 8
"""The classes between these two are the values 1 to 6."""
OUTPUTS = CLASSES + 5
_LOG_LEVELS = (np.log(np.arange(256) + 12) - 4.4).astype(np.float32)


@dataclass(frozen=True)
class WindowScores:
    """What the network says of each window. Every array begins with the axes (pictures, rows, columns)."""

    probabilities: Floats
    """One for each class."""
    offset: Floats
    """From the window's middle to the face's, as (x, y) in pixels."""
    side: Floats
    """The face's, in pixels."""
    angle: Floats
    """The face's, in degrees from 0 to 90."""


def as_input(pictures: NDArray[np.uint8]) -> Floats:
    """(N, H, W, 3) bytes as (N, 3, H, W) log levels, in which a change of light is a constant offset."""
    return np.ascontiguousarray(_LOG_LEVELS[pictures].transpose(0, 3, 1, 2))


class DiceNetwork:
    """Use each from one thread."""

    def __init__(self) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(WEIGHTS, np.uint8))

    def score(self, pictures: NDArray[np.uint8]) -> WindowScores:
        """`pictures` is (N, H, W, 3), with H and W at least `WINDOW`."""
        self._net.setInput(as_input(pictures))
        output = np.asarray(self._net.forward(), np.float32).transpose(0, 2, 3, 1)
        logits, box = output[..., :CLASSES], output[..., CLASSES:]
        odds = np.exp(logits - logits.max(-1, keepdims=True))
        # A square repeats every quarter turn, so the network gives the cosine and sine of 4 x angle.
        angle = floats(np.degrees(np.arctan2(box[..., 4], box[..., 3])) / 4 % 90)
        return WindowScores(
            odds / odds.sum(-1, keepdims=True),
            box[..., :2] * (STRIDE / 2),
            SIDE * np.exp(box[..., 2] / 4),
            angle,
        )
