"""Reads each pawn's space from a picture."""

from dataclasses import dataclass

import numpy as np

from vision.pawns.blur import TOO_BLURRED_TO_READ
from vision.pawns.board_model import BoardComparison
from vision.pawns.confidence import ConfidenceCheck
from vision.pawns.lookout import Difference, Lookout
from vision.pawns.pawn_set import PawnSet
from vision.pawns.score_maps import ScoreMaps
from vision.pawns.warp import BoardWarp
from vision.pictures import Picture
from vision.readings import Cause, Doubt, Outline, Pawn, PawnsReading
from vision.tracking.change import Change

_TOO_DARK = 0.022


@dataclass(frozen=True, eq=False)
class _Memory:
    lookout: Lookout
    maps: ScoreMaps


class PawnReader:
    def __init__(self, pawn_set: PawnSet) -> None:
        self._set = pawn_set
        self._reference = pawn_set.board.reference
        self._warp: BoardWarp | None = None
        # One serves the moves. The other is of a table that differed much: a hand, or a new light.
        self._memories: list[_Memory] = []
        self._latest: _Memory | None = None
        self._known_absent: set[str] = set()

    def read(self, picture: Picture) -> PawnsReading:
        """Read a picture on its own."""
        return self._read_whole(self._set.board.comparison(picture))[0]

    def follow(self, picture: Picture, change: Change | None = None) -> PawnsReading:
        """Read the next still picture of a game. After a move, only the places that changed are read."""
        reading = self._read_changes(picture) or self._read_and_remember(picture)
        self._known_absent -= {name for name, pawn in reading.pawns.items() if pawn.sure}
        self._known_absent |= _surely_absent(reading)
        return reading

    def _read_changes(self, picture: Picture) -> PawnsReading | None:
        for memory in self._memories:
            if difference := memory.lookout.difference(picture):
                self._memories.remove(memory)
                return self._revised(memory, difference)
        return None

    def _revised(self, memory: _Memory, difference: Difference) -> PawnsReading | None:
        if not difference.windows and memory is self._latest:
            return None  # The same table again gets a second opinion, so no poor frame stands for good.
        memory.maps.revise(difference.reduced, difference.windows, difference.drift)
        memory.lookout.accept(difference)
        reading = self._judged(memory.maps)
        if _surely_absent(reading) - self._known_absent:
            return None  # A pawn that has gone may have come down where it made too faint a change.
        self._memories.insert(0, memory)
        self._latest = memory
        return reading

    def _read_and_remember(self, picture: Picture) -> PawnsReading:
        self._latest, self._memories = None, self._memories[:1]
        comparison = self._set.board.comparison(picture, self._warp)
        reading, maps = self._read_whole(comparison)
        if comparison:
            self._warp = comparison.view.warp
        if maps:
            self._latest = _Memory(Lookout(self._reference, maps.warp, picture), maps)
            self._memories.append(self._latest)
        return reading

    def _read_whole(self, comparison: BoardComparison | None) -> tuple[PawnsReading, ScoreMaps | None]:
        if comparison is None:
            return self._unreadable(Cause.NOT_FOUND), None
        corners = comparison.view.warp.outline(self._reference.corners)
        if comparison.conditions.blur > TOO_BLURRED_TO_READ:
            return self._unreadable(Cause.BLURRED, corners), None
        if np.median(comparison.corrected.gain[::8, ::8][self._reference.road[::8, ::8]]) < _TOO_DARK:
            return self._unreadable(Cause.DARK, corners), None
        if self._set.models is None:
            return PawnsReading({}, corners), None
        maps = ScoreMaps(self._set.board, self._set.models, comparison)
        return self._judged(maps), maps

    def _judged(self, maps: ScoreMaps) -> PawnsReading:
        pawns, doubts = ConfidenceCheck(self._reference, maps).all()
        return PawnsReading(pawns, maps.warp.outline(self._reference.corners), doubts)

    def _unreadable(self, cause: Cause, corners: Outline | None = None) -> PawnsReading:
        return PawnsReading(
            dict.fromkeys(self._set.names, Pawn(None, sure=False)), corners, (Doubt(cause, "board"),)
        )


def _surely_absent(reading: PawnsReading) -> set[str]:
    return {name for name, pawn in reading.pawns.items() if pawn.sure and pawn.space is None}
