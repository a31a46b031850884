"""All that is known of the empty board, and a picture set against it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from vision.errors import LessonError
from vision.imaging.arrays import Bytes, Floats
from vision.pawns.background import BoardBackground, ChangedPixels, NoiseEstimate
from vision.pawns.blur import TOO_BLURRED_TO_READ, BlurEstimator, require_sharp, softened
from vision.pawns.illumination import CorrectedImage, IlluminationModel
from vision.pawns.reference import PITCH, ReferenceBoard
from vision.pawns.registration import BoardFinder, RectifiedView
from vision.pawns.warp import BoardWarp
from vision.pawns.window import Window
from vision.pictures import Picture
from vision.readings import Point

_BLUR_STEP = 0.35
_GAMMA = 2.2
# The light in a window is judged from the board this far around it.
_SURROUNDINGS = PITCH * 3 // 4


@dataclass(frozen=True, eq=False)
class ImagingConditions:
    """What holds for a whole picture, and so for later ones while the camera and the light stay."""

    blur: float
    unmix: Floats
    noise_level: NoiseEstimate

    def after(self, drift: Floats) -> "ImagingConditions":
        """Once each channel's levels have grown by a factor."""
        return replace(self, unmix=self.unmix / drift**_GAMMA)


@dataclass(frozen=True, eq=False)
class BoardComparison:
    view: RectifiedView
    corrected: CorrectedImage
    changes: ChangedPixels
    conditions: ImagingConditions


class BoardModel:
    def __init__(self, picture: Picture, spaces: Mapping[str, Point]) -> None:
        self.reference = ReferenceBoard(picture, spaces)
        self._finder = BoardFinder(self.reference)
        if not self._finder.has_print:
            raise LessonError("The picture of the board shows too little print to find it by.")
        self._sharpness = BlurEstimator(self.reference)
        self._blur = self._sharpness.blur_of(self.reference.picture)
        require_sharp(self._blur)
        self._as_soft_as = lru_cache(maxsize=2)(self._softened)

    def comparison(self, picture: Picture, last: BoardWarp | None = None) -> BoardComparison | None:
        """None if the board is not in the picture."""
        view = self._finder.find(picture, last)
        if view is None:
            return None
        blur = self._sharpness.blur_of(view.picture)
        view, lighting, empty = self._equally_blurred(view, blur)
        corrected = lighting.corrected(view, self.reference.whole)
        changes, noise_level = empty.changes(corrected, view.in_frame)
        return BoardComparison(
            view, corrected, changes, ImagingConditions(blur, corrected.unmix, noise_level)
        )

    def part_of_scene(
        self, reduced: Bytes, warp: BoardWarp, conditions: ImagingConditions, window: Window
    ) -> tuple[BoardComparison, Window]:
        """A scene that is true within `window`, and the larger window that its images cover."""
        around = window.grown(_SURROUNDINGS, self.reference.whole)
        view = self._finder.part(reduced, warp, around)
        view, lighting, empty = self._equally_blurred(view, conditions.blur)
        corrected = lighting.corrected(view, around, conditions.unmix)
        wanted = np.zeros_like(view.in_frame)
        wanted[window.grown(2, around).inside(around).slices()] = True
        changes, _ = empty.within(around).changes(corrected, wanted & view.in_frame, conditions.noise_level)
        return BoardComparison(view, corrected, changes, conditions), around

    def _equally_blurred(
        self, view: RectifiedView, blur: float
    ) -> tuple[RectifiedView, IlluminationModel, BoardBackground]:
        """Whichever is sharper is blurred to match, or every printed line would look like a change."""
        if too_sharp := _blur_between(blur, self._blur):
            view = replace(view, picture=softened(view.picture, too_sharp))
        return view, *self._as_soft_as(_blur_between(self._blur, min(blur, TOO_BLURRED_TO_READ)))

    def _softened(self, sigma: float) -> tuple[IlluminationModel, BoardBackground]:
        lighting = IlluminationModel(
            self.reference, softened(self.reference.picture, sigma) if sigma else self.reference.picture
        )
        return lighting, BoardBackground.of(self.reference, lighting.board)


def _blur_between(sharp: float, soft: float) -> float:
    """The blur that makes one as soft as the other, in a few steps so that the result can be kept."""
    steps = round(math.sqrt(max(soft**2 - sharp**2, 0)) / _BLUR_STEP)
    return steps * _BLUR_STEP if steps > 1 else 0
