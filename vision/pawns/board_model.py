"""Compares a picture with the empty board: register, match the blur, correct the light, and subtract."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from vision.errors import LessonError
from vision.imaging.arrays import Floats
from vision.imaging.filters import blurred
from vision.pawns import params
from vision.pawns.background import BoardBackground, NoiseEstimate
from vision.pawns.blur import BlurEstimator, require_sharp
from vision.pawns.changed_pixels import ChangedPixels
from vision.pawns.illumination import CorrectedImage, IlluminationModel
from vision.pawns.reference import ReferenceBoard
from vision.pawns.registration import BoardFinder, RectifiedView
from vision.pawns.warp import BoardWarp
from vision.pawns.window import Window
from vision.pictures import Picture
from vision.readings import Point


@dataclass(frozen=True, eq=False)
class ImagingConditions:
    """What only a whole picture can tell, and later pictures from the same camera share.

    `blur` is a sigma in pixels of the reference. `unmix` is the 3x3 matrix of `CorrectedImage`.
    `saturation` is the picture's, as a share of the reference's.
    """

    blur: float
    unmix: Floats
    noise: NoiseEstimate
    saturation: float


@dataclass(frozen=True, eq=False)
class BoardComparison:
    """The result of each stage, for the view's window."""

    view: RectifiedView
    corrected: CorrectedImage
    changes: ChangedPixels
    conditions: ImagingConditions


class BoardModel:
    """`spaces` are centres, in pixels of the empty board's `picture`."""

    def __init__(self, picture: Picture, spaces: Mapping[str, Point]) -> None:
        self.reference = ReferenceBoard(picture, spaces)
        self.finder = BoardFinder(self.reference)
        if not self.finder.has_print:
            raise LessonError("The picture of the board shows too little print to find it by.")
        self._blur_estimator = BlurEstimator(self.reference)
        self._blur = self._blur_estimator.blur_of(self.reference.picture)
        require_sharp(self._blur)
        self._models_at = lru_cache(maxsize=2)(self._blurred_models)

    def compare(
        self, picture: Picture, last: BoardWarp | None = None, *, quickly: bool = False
    ) -> BoardComparison | None:
        """The whole board, which is looked for at the `last` warp first. None if it is not found."""
        view = self.finder.find(picture, last, quickly=quickly)
        if view is None:
            return None
        blur = self._blur_estimator.blur_of(view.picture)
        matched, illumination, background = self._equally_blurred(view, blur)
        corrected = illumination.corrected(matched)
        changes, noise = background.changes(corrected, view.in_frame)
        conditions = ImagingConditions(blur, corrected.unmix, noise, illumination.saturation(view))
        return BoardComparison(view, corrected, changes, conditions)

    def compare_part(
        self, picture: Picture, warp: BoardWarp, conditions: ImagingConditions, window: Window
    ) -> BoardComparison:
        """One window of a board whose warp is known. The result covers a margin too, for the light's sake."""
        around = window.grown(params.LIGHT_MARGIN, self.reference.whole)
        view = self.finder.part(picture, warp, around)
        matched, illumination, background = self._equally_blurred(view, conditions.blur)
        corrected = illumination.corrected(matched, conditions.unmix)
        wanted = window.grown(2, around).mask_in(around, 2)
        changes, _ = background.within(around).changes(corrected, wanted & view.in_frame, conditions.noise)
        return BoardComparison(view, corrected, changes, conditions)

    def _equally_blurred(
        self, view: RectifiedView, blur: float
    ) -> tuple[RectifiedView, IlluminationModel, BoardBackground]:
        """Whichever is sharper is blurred to match, or every printed line would look like a change."""
        if sigma := _blur_between(blur, self._blur):
            view = replace(view, picture=blurred(view.picture, sigma))
        return view, *self._models_at(_blur_between(self._blur, min(blur, params.MAX_BLUR_TO_READ)))

    def _blurred_models(self, sigma: float) -> tuple[IlluminationModel, BoardBackground]:
        picture = self.reference.picture
        illumination = IlluminationModel(self.reference, blurred(picture, sigma) if sigma else picture)
        return illumination, BoardBackground.of(self.reference, illumination)


def _blur_between(sharp: float, soft: float) -> float:
    """The sigma that makes one as soft as the other, rounded so that the blurred models can be cached."""
    steps = round(math.sqrt(max(soft**2 - sharp**2, 0)) / params.BLUR_STEP)
    return steps * params.BLUR_STEP if steps > 1 else 0
