"""Taking the light out of a picture, by homomorphic filtering of a thumbnail.

Light multiplies a surface's colour, so in log brightness it adds. Exposure, white balance and soft shadows
vary slowly over the table, and a high-pass filter in each channel removes them. What is left is the
*detail*: (height, width, 3) bytes about `NEUTRAL`, in levels (see `params`).
"""

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.imaging.arrays import Bytes, Floats, floats, uint8s
from vision.imaging.colour import grey
from vision.pictures import Picture
from vision.tracking.params import PARAMS

NEUTRAL = 128

_BAND_SAMPLES = 16
_LOG = np.log1p(np.arange(256) / PARAMS.dark_floor)
_LEVELS = np.rint(255 * _LOG / _LOG[-1]).astype(np.uint8)
_BRIGHTNESS = np.exp(np.linspace(0, _LOG[-1], 256))  # Of each level, with the floor.
_RESPONSE = floats(np.maximum(1 - np.exp(-_LOG), 1 / 3))
"""By grey value, the share of a change in light that shows in its level. The floor damps it in the dark."""


def cell_side(picture: Picture) -> int:
    """The side of a cell, in the picture's pixels."""
    return 2 * max(1, round(max(picture.shape[:2]) / PARAMS.thumbnail_side))


def separated(thumbnail: Bytes) -> tuple[Bytes, Bytes]:
    """A thumbnail's detail, and a weight for each cell and channel, where `NEUTRAL` is 1.

    The logarithm magnifies noise in the dark and shrinks it in the light. The weight undoes that: it is the
    channel's brightness there, as a multiple of the picture's mean.
    """
    levels = cv2.LUT(thumbnail, _LEVELS)
    light = cv2.blur(levels, (PARAMS.light_scale,) * 2)
    by_cell = cv2.resize(light, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    weights = uint8s(np.minimum(NEUTRAL * _BRIGHTNESS / _BRIGHTNESS[round(cv2.mean(by_cell)[1])], 255))
    return uint8s(cv2.addWeighted(levels, 1, light, -1, NEUTRAL)), uint8s(cv2.LUT(by_cell, weights))


def without_bands(detail: Bytes, reference: Bytes, thumbnail: Bytes) -> Bytes:
    """Remove the narrow bands of a flickering lamp, which lift or lower whole rows against `reference`.

    Columns are treated alike, for a camera that is mounted sideways.
    """
    difference = cv2.subtract(grey(detail), grey(reference), dtype=cv2.CV_16S)
    if all(np.abs(_common_offsets(lines)).max() <= 1 for lines in (difference, difference.T)):
        return detail
    # A band shows less on a dark cloth than on the bright board in the same row.
    response = cv2.LUT(thumbnail, _RESPONSE)
    light = floats(difference / cv2.cvtColor(response, cv2.COLOR_BGR2GRAY))
    bands = cv2.cvtColor(np.add.outer(_common_offsets(light), _common_offsets(light.T)), cv2.COLOR_GRAY2BGR)
    return uint8s(cv2.subtract(detail, cv2.multiply(bands, response), dtype=cv2.CV_8U))


def _common_offsets(difference: MatLike) -> Floats:
    """For each row, the quantile nearest zero: an arm or a line of cards changes only a part of a row."""
    samples = np.sort(difference[:, :: max(1, difference.shape[1] // _BAND_SAMPLES)], axis=1)
    outliers = int(samples.shape[1] * (1 - PARAMS.band_share))
    return floats(np.clip(0, samples[:, outliers], samples[:, -1 - outliers]))


def thumbnail_of(picture: Picture) -> Bytes:
    """Two pixels to a cell. Halving is by far OpenCV's quickest way to average, so it does most of it."""
    cell = cell_side(picture)
    height, width = (2 * -(-side // cell) for side in picture.shape[:2])
    while picture.shape[1] >= 2 * width and len(picture) >= 2 * height:
        even = picture[: len(picture) // 2 * 2, : picture.shape[1] // 2 * 2]
        picture = uint8s(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    return uint8s(cv2.resize(cv2.GaussianBlur(picture, (3, 3), 0), (width, height)))
