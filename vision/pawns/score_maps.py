"""What a picture shows at each place on the board, as maps that can be brought up to date in parts."""

import math
from collections.abc import Sequence

import numpy as np

from vision.imaging.arrays import Bytes, Floats
from vision.pawns.board_model import BoardComparison, BoardModel
from vision.pawns.learning import PawnModels
from vision.pawns.pips import levels_of
from vision.pawns.reference import PITCH
from vision.pawns.scoring import RING, PawnScores, PixelClasses
from vision.pawns.window import GRID, Window, windows_around

_SCORING_OVERHEAD = 20 * PITCH**2


class ScoreMaps:
    """Its maps are at half size, except for `levels`."""

    def __init__(self, board: BoardModel, models: PawnModels, comparison: BoardComparison) -> None:
        self._board, self.models = board, models
        self.warp, self._conditions = comparison.view.warp, comparison.conditions
        self.in_frame = comparison.view.in_frame[::2, ::2].copy()
        self._view = np.stack(_view_of(comparison))
        self.ncc, self.glare, self.gain, self.clipped = self._view
        self.levels = levels_of(comparison.changes)
        self.evidence = PixelClasses.of(comparison.changes, models.tables).evidence
        self.scores = [PawnScores(*np.zeros((2, *self.in_frame.shape), np.float32)) for _ in models.names]
        self._score(windows_around(comparison.changes.half_size_mask, 0, _SCORING_OVERHEAD))

    def revise(self, reduced: Bytes, windows: Sequence[Window], drift: Floats) -> None:
        """Look again at some windows, in a later picture from the same pose.

        `drift` is how many times brighter each channel of the whole picture has become.
        """
        conditions = self._conditions.after(drift)
        for window in windows:
            comparison, around = self._board.part_of_scene(reduced, self.warp, conditions, window)
            _paste(self._view, window, np.stack(_view_of(comparison)), around)
            _paste(self.levels, window, levels_of(comparison.changes), around, step=1)
            _paste(
                self.evidence.maps,
                window,
                PixelClasses.of(comparison.changes, self.models.tables).evidence.maps,
                around,
            )
        self._score(windows)

    def _score(self, changed: Sequence[Window]) -> None:
        whole, radius = self._board.reference.whole, self.models.radius
        reach = GRID * math.ceil(RING * radius / GRID)
        windows = [window.grown(reach, whole) for window in changed]
        if sum(window.grown(reach, whole).area for window in windows) > whole.area:
            windows = [whole]
        for window in windows:
            around = window.grown(reach, whole)
            for kept, fresh in zip(self.scores, self.evidence.within(around).scores(radius), strict=True):
                _paste(kept.total, window, fresh.total, around)
                _paste(kept.camouflaged, window, fresh.camouflaged, around)


def _view_of(comparison: BoardComparison) -> list[Floats]:
    corrected = comparison.corrected
    return [
        comparison.view.ncc,
        *(full[::2, ::2] for full in (corrected.glare, corrected.gain, corrected.clipped)),
    ]


def _paste(maps: Floats, window: Window, part: Floats, around: Window, step: int = 2) -> None:
    """Replace a window of the maps from a `part` that covers a larger one."""
    maps[..., *window.slices(step)] = part[..., *window.inside(around).slices(step)]
