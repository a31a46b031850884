"""Measures how far the board has slipped between two thumbnails, to a small part of a pixel."""

import numpy as np

from vision.imaging.arrays import Bytes, Floats, Mask, floats, rows_at
from vision.imaging.colour import brightness
from vision.imaging.filters import gradients

_EVERY = 7
_EDGES = 600
# An edge that seems to have slipped further than this has something on it.
_COVERED = 0.6


class DriftEstimator:
    """A small slip changes each edge by its slope times the slip. The board may shift, turn or tilt."""

    def __init__(self, thumbnail: Bytes, board: Mask) -> None:
        at = np.flatnonzero(board)[::_EVERY]
        grey = brightness(floats(thumbnail))
        slope = floats([each.take(at) for each in gradients(grey)])
        steepest = np.argsort(-np.hypot(*slope))[:_EDGES]
        self._edges, slope = at[steepest], slope[:, steepest]
        self._steepness = np.hypot(*slope) + 1e-3
        self._levels = rows_at(thumbnail, self._edges).mean(axis=0)

        y, x = np.divmod(self._edges, board.shape[1])
        self._places = floats([np.ones(len(x)), x / board.shape[1] - 0.5, y / board.shape[0] - 0.5])
        self._effects = (slope[:, None] / self._steepness * self._places).reshape(6, -1)

    def slip(self, thumbnail: Bytes, drift: Floats) -> float:
        """In pixels of the thumbnail, where it is most. On sharp print it reads up to half too high."""
        levels = (rows_at(thumbnail, self._edges) / drift[:, None]).mean(axis=0)
        across_edges = (levels - self._levels) / self._steepness
        seen = np.abs(across_edges) < _COVERED
        if seen.mean() < 0.5:
            return np.inf
        effects = self._effects[:, seen]
        motion = np.linalg.solve(effects @ effects.T + 0.01 * np.eye(6), effects @ across_edges[seen])
        return float(np.hypot(*motion.reshape(2, 3) @ self._places).max())
