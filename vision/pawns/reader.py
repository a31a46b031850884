"""Reads each pawn's space from a picture."""

import numpy as np

from vision.pawns.board import Scene
from vision.pawns.pawn_set import PawnSet
from vision.pawns.pose import Pose
from vision.pawns.sharpness import TOO_BLURRED_TO_READ
from vision.pawns.verdicts import Verdicts
from vision.pictures import Picture
from vision.readings import Cause, Doubt, Outline, Pawn, PawnsReading

_TOO_DARK = 0.022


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
            return self._unreadable(Cause.NOT_FOUND)
        plan = self._set.board.plan
        corners = scene.sighting.pose.outline(plan.corners)
        if scene.blur > TOO_BLURRED_TO_READ:
            return self._unreadable(Cause.BLURRED, corners)
        if np.median(scene.relit.gain[::8, ::8][plan.road[::8, ::8]]) < _TOO_DARK:
            return self._unreadable(Cause.DARK, corners)
        if self._set.looks is None:
            return PawnsReading({}, corners)
        pawns, doubts = Verdicts(plan, self._set.looks, scene).all()
        return PawnsReading(pawns, corners, doubts)

    def _unreadable(self, cause: Cause, corners: Outline | None = None) -> PawnsReading:
        return PawnsReading(
            dict.fromkeys(self._set.names, Pawn(None, sure=False)), corners, (Doubt(cause, "board"),)
        )
