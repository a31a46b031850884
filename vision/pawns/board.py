"""All that is known of the empty board, and a picture set against it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from vision.errors import LessonError
from vision.pawns.changes import Changes, EmptyBoard, Scatter
from vision.pawns.finder import BoardFinder, Sighting
from vision.pawns.images import Bytes, Floats
from vision.pawns.light import Lighting, Relit
from vision.pawns.plan import PITCH, Plan
from vision.pawns.pose import Pose
from vision.pawns.sharpness import TOO_BLURRED_TO_READ, Sharpness, require_sharp, softened
from vision.pawns.window import Window
from vision.pictures import Picture
from vision.readings import Point

_BLUR_STEP = 0.35
_GAMMA = 2.2
# The light in a window is judged from the board this far around it.
_SURROUNDINGS = PITCH * 3 // 4


@dataclass(frozen=True, eq=False)
class Conditions:
    """What holds for a whole picture, and so for later ones while the camera and the light stay."""

    blur: float
    unmix: Floats
    scatter: Scatter

    def after(self, drift: Floats) -> "Conditions":
        """Once each channel's levels have grown by a factor."""
        return replace(self, unmix=self.unmix / drift**_GAMMA)


@dataclass(frozen=True, eq=False)
class Scene:
    sighting: Sighting
    relit: Relit
    changes: Changes
    conditions: Conditions


class Board:
    def __init__(self, picture: Picture, spaces: Mapping[str, Point]) -> None:
        self.plan = Plan(picture, spaces)
        self._finder = BoardFinder(self.plan)
        if not self._finder.has_print:
            raise LessonError("The picture of the board shows too little print to find it by.")
        self._sharpness = Sharpness(self.plan)
        self._blur = self._sharpness.blur_of(self.plan.picture)
        require_sharp(self._blur)
        self._as_soft_as = lru_cache(maxsize=2)(self._softened)

    def scene(self, picture: Picture, last: Pose | None = None) -> Scene | None:
        """None if the board is not in the picture."""
        sighting = self._finder.find(picture, last)
        if sighting is None:
            return None
        blur = self._sharpness.blur_of(sighting.picture)
        sighting, lighting, empty = self._equally_blurred(sighting, blur)
        relit = lighting.relit(sighting, self.plan.whole)
        changes, scatter = empty.changes(relit, sighting.in_frame)
        return Scene(sighting, relit, changes, Conditions(blur, relit.unmix, scatter))

    def part_of_scene(
        self, reduced: Bytes, pose: Pose, conditions: Conditions, window: Window
    ) -> tuple[Scene, Window]:
        """A scene that is true within `window`, and the larger window that its images cover."""
        around = window.grown(_SURROUNDINGS, self.plan.whole)
        sighting = self._finder.part(reduced, pose, around)
        sighting, lighting, empty = self._equally_blurred(sighting, conditions.blur)
        relit = lighting.relit(sighting, around, conditions.unmix)
        wanted = np.zeros_like(sighting.in_frame)
        wanted[window.grown(2, around).inside(around).slices()] = True
        changes, _ = empty.within(around).changes(relit, wanted & sighting.in_frame, conditions.scatter)
        return Scene(sighting, relit, changes, conditions), around

    def _equally_blurred(self, sighting: Sighting, blur: float) -> tuple[Sighting, Lighting, EmptyBoard]:
        """Whichever is sharper is blurred to match, or every printed line would look like a change."""
        if too_sharp := _blur_between(blur, self._blur):
            sighting = replace(sighting, picture=softened(sighting.picture, too_sharp))
        return sighting, *self._as_soft_as(_blur_between(self._blur, min(blur, TOO_BLURRED_TO_READ)))

    def _softened(self, sigma: float) -> tuple[Lighting, EmptyBoard]:
        lighting = Lighting(self.plan, softened(self.plan.picture, sigma) if sigma else self.plan.picture)
        return lighting, EmptyBoard.of(self.plan, lighting.board)


def _blur_between(sharp: float, soft: float) -> float:
    """The blur that makes one as soft as the other, in a few steps so that the result can be kept."""
    steps = round(math.sqrt(max(soft**2 - sharp**2, 0)) / _BLUR_STEP)
    return steps * _BLUR_STEP if steps > 1 else 0
