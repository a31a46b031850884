"""Read each pawn's space from a picture, or from the parts of it that have changed.

This runs the package's pipeline: register and compare the board (`board_model`), update the `ScoreMaps`, then
place the pawns (`ConfidenceCheck`).
"""

from dataclasses import replace

import cv2
import numpy as np

from vision.imaging.arrays import Floats, Mask
from vision.imaging.filters import square
from vision.pawns import params
from vision.pawns.confidence import ConfidenceCheck, EarlierPlace
from vision.pawns.pawn_set import PawnSet
from vision.pawns.score_maps import ScoreMaps
from vision.pawns.warp import BoardWarp
from vision.pawns.window import GRID, peak_of
from vision.pictures import Picture
from vision.readings import Cause, Doubt, Outline, Pawn, PawnsReading, Point
from vision.tracking.change import Change

# The doubts that a more exact registration would not settle.
_BEYOND_REGISTRATION = (Cause.HIDDEN, Cause.NOT_FOUND, Cause.MIRRORED, Cause.FADED, Cause.OUT_OF_FRAME)


class PawnReader:
    """While it follows a game, it keeps the board's last warp and what each place last showed."""

    def __init__(self, pawn_set: PawnSet) -> None:
        self._set, self._reference = pawn_set, pawn_set.board.reference
        self._warp: BoardWarp | None = None
        self._maps: ScoreMaps | None = None
        self._reading: PawnsReading | None = None
        self._known_absent: set[str] = set()
        self._check: ConfidenceCheck | None = None
        self._earlier: dict[int, EarlierPlace] = {}
        self._lookalikes: dict[int, list[Floats]] = {}

    def read(self, picture: Picture) -> PawnsReading:
        """Read a picture on its own. A quick registration will do, unless that leaves a pawn in doubt."""
        reading = PawnReader(self._set)._read_whole(picture, quickly=True)
        if all(doubt.cause in _BEYOND_REGISTRATION for doubt in reading.doubts):
            return reading
        return PawnReader(self._set)._read_whole(picture)

    def follow(self, picture: Picture, change: Change | None = None) -> PawnsReading:
        """Read the next picture of a game. Given the `change` since the last, only that is read again."""
        self._remember_places()
        reading = change and self._read_change(picture, change)
        reading = reading or self._read_whole(picture)
        self._known_absent -= {name for name, pawn in reading.pawns.items() if pawn.sure}
        self._known_absent |= _surely_absent(reading)
        self._reading = reading
        return reading

    def _remember_places(self) -> None:
        """From the last reading, while the maps still show it."""
        if self._check and self._reading and self._maps:
            self._lookalikes |= self._check.lookalikes_in_view()
            for n, pawn in enumerate(self._reading.pawns.values()):
                if pawn.space and (pawn.sure or n not in self._earlier):
                    self._earlier[n] = self._check.place_of(n, sure=pawn.sure)
        self._check = None

    def _read_whole(self, picture: Picture, *, quickly: bool = False) -> PawnsReading:
        self._maps = None
        comparison = self._set.board.compare(picture, self._warp, quickly=quickly)
        if comparison is None:
            mirrored = self._set.board.finder.is_mirrored(picture)
            return self._unreadable(Cause.MIRRORED if mirrored else Cause.NOT_FOUND)
        self._warp = comparison.view.warp
        corners = self._warp.outline(self._reference.corners)
        if comparison.conditions.blur > params.MAX_BLUR_TO_READ:
            return self._unreadable(Cause.BLURRED, corners)
        if np.median(comparison.corrected.gain[::4, ::4][self._reference.road[::8, ::8]]) < params.TOO_DARK:
            return self._unreadable(Cause.DARK, corners)
        if self._set.models is None:
            return PawnsReading({}, corners)
        camera = self._warp.camera((picture.shape[1], picture.shape[0]))
        self._maps = ScoreMaps(self._set.board, self._set.models, comparison, camera)
        return self._judged(self._maps)

    def _read_change(self, picture: Picture, change: Change) -> PawnsReading | None:
        """None if the whole picture must be read."""
        maps = self._maps
        if maps is None or self._reading is None:
            return None
        self._warp = maps.warp = maps.warp.shifted(change.shift)
        changed, moving = self._on_reference(maps.warp, change)
        if not changed.any():
            return _shifted(self._reading, change.shift)
        # Only a part of a pawn on print of its own colour may count as a change, so a margin is read too.
        margin = cv2.dilate(changed.view(np.uint8), square(2 * params.CHANGE_MARGIN // GRID + 1)) > 0
        if not self._update(maps, picture, _at_half_size(changed | (margin & ~moving))):
            return None
        reading = self._judged(maps, _at_half_size(moving))
        gone = _surely_absent(reading) - self._known_absent
        lost = any(pawn.space and not reading.pawns[name].space for name, pawn in self._reading.pawns.items())
        if (gone or lost) and not moving.any():
            return None  # The pawn may have come down where it made too faint a change.
        if not gone:
            return reading
        at = maps.warp.outline(peak_of(_at_half_size(moving).astype(np.float32))[0][None])[0]
        return replace(
            reading,
            pawns={**reading.pawns, **dict.fromkeys(gone, Pawn(None, sure=False))},
            doubts=(*reading.doubts, *(Doubt(Cause.HIDDEN, name, at=at) for name in sorted(gone))),
        )

    def _update(self, maps: ScoreMaps, picture: Picture, wanted: Mask) -> bool:
        """Read the `wanted` places again. False if the board is no longer found.

        Where most of the print is missing, either an arm lies there or the board has been pushed. The board
        is then registered again.
        """
        maps.update(picture, wanted)
        if np.median(maps.ncc[wanted]) > params.MAY_HAVE_SLID:
            return True
        view = self._set.board.finder.find(picture, maps.warp)
        if view and view.warp.distance_to(maps.warp, self._reference.centres) > params.SLID:
            self._warp = maps.warp = view.warp
            maps.update(picture, wanted)
        return view is not None

    def _on_reference(self, warp: BoardWarp, change: Change) -> list[Mask]:
        """The changed and the moving places near the road, as masks of `GRID` cells of the reference."""
        cells = (warp.mesh(self._reference.whole) + 0.5) / change.cell - 0.5
        return [
            (cv2.remap(mask.view(np.uint8) * 255, cells, None, cv2.INTER_LINEAR) > 0)  # type: ignore[call-overload]
            & self._reference.near_road_cells
            for mask in (change.changed, change.moving)
        ]

    def _judged(self, maps: ScoreMaps, moving: Mask | None = None) -> PawnsReading:
        self._check = ConfidenceCheck(maps, moving, self._earlier, self._lookalikes)
        pawns, doubts = self._check.verdicts()
        return PawnsReading(pawns, maps.warp.outline(self._reference.corners), doubts)

    def _unreadable(self, cause: Cause, corners: Outline | None = None) -> PawnsReading:
        pawns = dict.fromkeys(self._set.names, Pawn(None, sure=False))
        return PawnsReading(pawns, corners, (Doubt(cause, "board"),))


def _at_half_size(cells: Mask) -> Mask:
    return cells.repeat(GRID // 2, axis=0).repeat(GRID // 2, axis=1)


def _shifted(reading: PawnsReading, by: Point) -> PawnsReading:
    """The same reading, with its outlines moved by so many pixels."""

    def moved(outline: Outline) -> Outline:
        return tuple((x + by[0], y + by[1]) for x, y in outline)

    pawns = {name: replace(pawn, outline=moved(pawn.outline)) for name, pawn in reading.pawns.items()}
    return replace(reading, pawns=pawns, board=reading.board and moved(reading.board))


def _surely_absent(reading: PawnsReading) -> set[str]:
    return {name for name, pawn in reading.pawns.items() if pawn.sure and pawn.space is None}
