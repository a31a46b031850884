"""Reads each pawn's space from a picture."""

from vision.pawns.board import Scene
from vision.pawns.pawn_set import PawnSet
from vision.pawns.pose import Pose
from vision.pawns.verdicts import Verdicts
from vision.pictures import Picture
from vision.readings import Cause, Doubt, Pawn, PawnsReading


class PawnReader:
    def __init__(self, pawn_set: PawnSet) -> None:
        self._set = pawn_set
        self._pose: Pose | None = None

    def read(self, picture: Picture) -> PawnsReading:
        """Read a picture on its own."""
        return self._reading(self._set.board.scene(picture))

    def follow(self, picture: Picture) -> PawnsReading:
        """Read the next still picture of a game. This is quicker while the board lies where it did."""
        scene = self._set.board.scene(picture, self._pose)
        if scene:
            self._pose = scene.sighting.pose
        return self._reading(scene)

    def _reading(self, scene: Scene | None) -> PawnsReading:
        if scene is None:
            lost = dict.fromkeys(self._set.names, Pawn(None, sure=False))
            return PawnsReading(lost, doubts=(Doubt(Cause.NOT_FOUND, "board"),))
        plan = self._set.board.plan
        if self._set.looks is None:
            return PawnsReading({}, scene.sighting.pose.outline(plan.corners))
        return Verdicts(plan, self._set.looks, scene).reading()
