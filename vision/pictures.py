"""Pictures, and loading them from files."""

from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.errors import PictureError

Picture = NDArray[np.uint8]
"""Upright, with three channels in OpenCV's order."""


def load_picture(path: Path) -> Picture:
    picture = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
    if picture is None:
        raise PictureError("This is not a picture.")
    return np.asarray(picture, np.uint8)
