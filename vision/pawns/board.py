"""All that is known of the empty board, and a picture set against it."""

from collections.abc import Mapping
from dataclasses import dataclass

from vision.errors import LessonError
from vision.pawns.changes import Changes, EmptyBoard
from vision.pawns.finder import BoardFinder, Sighting
from vision.pawns.light import Lighting, Relit
from vision.pawns.plan import Plan
from vision.pawns.pose import Pose
from vision.pictures import Picture
from vision.readings import Point


@dataclass(frozen=True, eq=False)
class Scene:
    sighting: Sighting
    relit: Relit
    changes: Changes


class Board:
    def __init__(self, picture: Picture, spaces: Mapping[str, Point]) -> None:
        self.plan = Plan(picture, spaces)
        self._finder = BoardFinder(self.plan)
        if not self._finder.has_print:
            raise LessonError("The picture of the board shows too little print to find it by.")
        self._lighting = Lighting(self.plan)
        self._empty = EmptyBoard(self.plan, self._lighting.board)

    def scene(self, picture: Picture, last: Pose | None = None) -> Scene | None:
        """None if the board is not in the picture."""
        sighting = self._finder.find(picture, last)
        if sighting is None:
            return None
        relit = self._lighting.relit(sighting)
        return Scene(sighting, relit, self._empty.changes(sighting, relit))
