"""All that is known of the empty board, and a picture set against it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from vision.errors import LessonError
from vision.pawns.changes import Changes, EmptyBoard
from vision.pawns.finder import BoardFinder, Sighting
from vision.pawns.light import Lighting, Relit
from vision.pawns.plan import Plan
from vision.pawns.pose import Pose
from vision.pawns.sharpness import TOO_BLURRED_TO_READ, Sharpness, require_sharp, softened
from vision.pictures import Picture
from vision.readings import Point

_BLUR_STEP = 0.35


@dataclass(frozen=True, eq=False)
class Scene:
    sighting: Sighting
    relit: Relit
    changes: Changes
    blur: float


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
        # Whichever is sharper is blurred to match, or every printed line would look like a change.
        blur = self._sharpness.blur_of(sighting.picture)
        if too_sharp := _blur_between(blur, self._blur):
            sighting = replace(sighting, picture=softened(sighting.picture, too_sharp))
        lighting, empty = self._as_soft_as(_blur_between(self._blur, min(blur, TOO_BLURRED_TO_READ)))
        relit = lighting.relit(sighting)
        return Scene(sighting, relit, empty.changes(sighting, relit), blur)

    def _softened(self, sigma: float) -> tuple[Lighting, EmptyBoard]:
        lighting = Lighting(self.plan, softened(self.plan.picture, sigma) if sigma else self.plan.picture)
        return lighting, EmptyBoard(self.plan, lighting.board)


def _blur_between(sharp: float, soft: float) -> float:
    """The blur that makes one as soft as the other, in a few steps so that the result can be kept."""
    steps = round(math.sqrt(max(soft**2 - sharp**2, 0)) / _BLUR_STEP)
    return steps * _BLUR_STEP if steps > 1 else 0
