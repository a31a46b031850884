"""Keep the latest evidence maps and pawn candidates for the whole board, and update them window by window."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from vision.imaging.arrays import Floats, Mask, Pixel
from vision.imaging.colour import grey
from vision.pawns import params
from vision.pawns.board_model import BoardComparison, BoardModel
from vision.pawns.candidates import PawnCandidate, find_candidates
from vision.pawns.learning import PawnModels
from vision.pawns.scoring import PixelClasses
from vision.pawns.window import GRID, Window, windows_around
from vision.pictures import Picture


class ScoreMaps:
    """Everything here is in the reference's coordinates, so it stays true when the camera moves.

    `grey` is the rectified picture. The other maps are at half size: `ncc` and `in_frame` are those of
    `RectifiedView`; `glare`, `gain` and `clipped` those of `CorrectedImage`; `read_in` numbers the update
    that last read each place. `candidates` has a list for each pawn.
    `camera` is as `BoardWarp.camera` gives it.
    """

    def __init__(
        self, board: BoardModel, models: PawnModels, comparison: BoardComparison, camera: Floats
    ) -> None:
        self._board, self.reference, self.models = board, board.reference, models
        self.warp, self.conditions = comparison.view.warp, comparison.conditions
        self.camera = camera
        self.grey = grey(comparison.view.picture)
        self.in_frame = comparison.view.in_frame
        self._view = _view_maps(comparison)
        self.ncc, self.glare, self.gain, self.clipped = self._view
        self.evidence = PixelClasses.of(comparison.changes, models.tables).evidence
        self.read_in = np.zeros(self.in_frame.shape, np.int64)
        self._updates = 0
        self.candidates: list[list[PawnCandidate]] = [[] for _ in models.names]
        self._score(windows_around(self.evidence.strange > params.WORTH_SCORING, params.SCORING_OVERHEAD))

    def update(self, picture: Picture, wanted: Mask) -> None:
        """Read the `wanted` places again, in a picture that `warp` fits. The mask is at half size."""
        self._updates += 1
        self.read_in[wanted] = self._updates
        for window in windows_around(wanted, params.READING_OVERHEAD):
            comparison = self._board.compare_part(picture, self.warp, self.conditions, window)
            view = comparison.view
            mask = view.window.cut(wanted, 2) & window.mask_in(view.window, 2)
            evidence = PixelClasses.of(comparison.changes, self.models.tables).evidence
            _paste(self.evidence.maps, evidence.maps, view.window, mask)
            _paste(self._view, _view_maps(comparison), view.window, mask)
            _paste(self.in_frame, view.in_frame, view.window, mask)
            np.copyto(
                self.grey[view.window.slices()], grey(view.picture), where=mask.repeat(2, 0).repeat(2, 1)
            )
        self._score(windows_around(wanted, params.SCORING_OVERHEAD))

    def _score(self, changed: Sequence[Window]) -> None:
        """Replace the candidates whose score depends on these windows."""
        whole, radius = self.reference.whole, self.models.radius
        reach = GRID * math.ceil(radius / GRID)
        for window in (each.grown(reach, whole) for each in changed):
            around = window.grown(GRID * math.ceil(params.RING * radius / GRID), whole)
            for kept, scores in zip(
                self.candidates, self.evidence.within(around).scores(radius), strict=True
            ):
                fresh = find_candidates(self.reference, scores, around, radius, self.camera)
                kept[:] = [each for each in kept if not window.holds(each.at)]
                kept += [each for each in fresh if window.holds(each.at)]


def _view_maps(comparison: BoardComparison) -> Floats:
    image = comparison.corrected
    return np.stack([comparison.view.ncc, image.glare, image.gain, image.clipped])


def _paste(maps: NDArray[Pixel], part: NDArray[Pixel], window: Window, mask: Mask) -> None:
    np.copyto(maps[..., *window.slices(2)], part, where=mask)
