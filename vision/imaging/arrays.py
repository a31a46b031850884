"""The array types of every reader. Images are (height, width) or (height, width, 3), in BGR order."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Pixel = TypeVar("Pixel", bound=np.generic)


def floats(array: object) -> Floats:
    """As float32, without a copy if it is that already."""
    return np.asarray(array, np.float32)


def uint8s(array: object) -> Bytes:
    """As uint8, without a copy if it is that already. Values are cast, not clipped."""
    return np.asarray(array, np.uint8)


def rows_at(image: NDArray[Pixel], at: Indices) -> NDArray[Pixel]:
    """The colours of the pixels with these flat indices, as (3, len(at))."""
    return np.ascontiguousarray(image.reshape(-1, 3).take(at, axis=0).T)


def weighted_quantile(values: Floats, weights: Floats, share: float) -> float:
    """The value below which `share` of the weight lies."""
    order = values.argsort()
    running = weights[order].cumsum()
    return float(values[order[np.searchsorted(running, running[-1] * share)]])
