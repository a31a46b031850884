"""What a picture shows at each place on the board, as maps that can be brought up to date in parts."""

import math
from collections.abc import Sequence

import numpy as np

from vision.pawns.board import Board, Scene
from vision.pawns.evidence import RING, Evidence, Scores
from vision.pawns.images import Bytes, Floats
from vision.pawns.learning import Looks
from vision.pawns.pips import levels_of
from vision.pawns.plan import PITCH
from vision.pawns.window import GRID, Window, windows_around

_SCORING_OVERHEAD = 20 * PITCH**2


class Survey:
    """Its maps are at half size, except for `levels`."""

    def __init__(self, board: Board, looks: Looks, scene: Scene) -> None:
        self._board, self.looks = board, looks
        self.pose, self._conditions = scene.sighting.pose, scene.conditions
        self.in_frame = scene.sighting.in_frame[::2, ::2].copy()
        self._view = np.stack(_view_of(scene))
        self.likeness, self.glare, self.gain, self.clipped = self._view
        self.levels = levels_of(scene.changes)
        self.marks = Evidence.of(scene.changes, looks.tables).marks
        self.scores = [Scores(*np.zeros((2, *self.in_frame.shape), np.float32)) for _ in looks.names]
        self._score(windows_around(scene.changes.half_size_mask, 0, _SCORING_OVERHEAD))

    def revise(self, reduced: Bytes, windows: Sequence[Window], drift: Floats) -> None:
        """Look again at some windows, in a later picture from the same pose.

        `drift` is how many times brighter each channel of the whole picture has become.
        """
        conditions = self._conditions.after(drift)
        for window in windows:
            scene, around = self._board.part_of_scene(reduced, self.pose, conditions, window)
            _paste(self._view, window, np.stack(_view_of(scene)), around)
            _paste(self.levels, window, levels_of(scene.changes), around, step=1)
            _paste(self.marks.maps, window, Evidence.of(scene.changes, self.looks.tables).marks.maps, around)
        self._score(windows)

    def _score(self, changed: Sequence[Window]) -> None:
        whole, radius = self._board.plan.whole, self.looks.radius
        reach = GRID * math.ceil(RING * radius / GRID)
        windows = [window.grown(reach, whole) for window in changed]
        if sum(window.grown(reach, whole).area for window in windows) > whole.area:
            windows = [whole]
        for window in windows:
            around = window.grown(reach, whole)
            for kept, fresh in zip(self.scores, self.marks.within(around).scores(radius), strict=True):
                _paste(kept.total, window, fresh.total, around)
                _paste(kept.camouflaged, window, fresh.camouflaged, around)


def _view_of(scene: Scene) -> list[Floats]:
    relit = scene.relit
    return [scene.sighting.likeness, *(full[::2, ::2] for full in (relit.glare, relit.gain, relit.clipped))]


def _paste(maps: Floats, window: Window, part: Floats, around: Window, step: int = 2) -> None:
    """Replace a window of the maps from a `part` that covers a larger one."""
    maps[..., *window.slices(step)] = part[..., *window.inside(around).slices(step)]
