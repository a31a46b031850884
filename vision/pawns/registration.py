"""Finds the board in a picture, and rectifies it onto the reference.

Each guess is refined by tracking landmarks with pyramidal Lucas-Kanade, and is then judged by normalised
cross-correlation (NCC) with the board's print.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, Mask, floats, uint8s
from vision.imaging.geometry import scaled, shrunk
from vision.pawns import params
from vision.pawns.keypoints import PicturePyramid, searches
from vision.pawns.landmarks import LandmarkTracker
from vision.pawns.reference import ReferenceBoard
from vision.pawns.repeats import RepeatCheck
from vision.pawns.texture import BoardTexture, texture_of
from vision.pawns.warp import BoardWarp
from vision.pawns.window import Window
from vision.pictures import Picture


@dataclass(frozen=True, eq=False)
class RectifiedView:
    """A window of a picture, warped onto the reference. `in_frame` and `ncc` are at half size."""

    warp: BoardWarp
    window: Window
    picture: Bytes
    in_frame: Mask
    ncc: Floats


class BoardFinder:
    def __init__(self, reference: ReferenceBoard) -> None:
        self._reference, self._searches = reference, searches(reference)
        self._texture = BoardTexture.of(texture_of(reference.picture))
        self._weights = shrunk(floats(reference.inside), 2) * self._texture.energy
        self._repeats = RepeatCheck(reference)

        self._fine = LandmarkTracker(self._texture.detail, reference.inside, params.LANDMARKS, step=1)
        coarse = texture_of(scaled(reference.grey, 0.5)[0], step=2)
        self._coarse = LandmarkTracker(coarse, reference.inside_at_half_size, params.COARSE_LANDMARKS, step=2)
        self._landmarks = self._fine.landmarks

    @property
    def has_print(self) -> bool:
        return len(self._landmarks) >= 2 * params.MIN_MATCHES

    def find(
        self, picture: Picture, last: BoardWarp | None = None, *, quickly: bool = False
    ) -> RectifiedView | None:
        """Try the `last` warp, then ever slower searches, until one is beyond doubt.

        To find it `quickly`, a guess is first refined at half size. If it was close, that is all.
        """
        best, most, pyramid = None, -np.inf, PicturePyramid(picture)
        for guess in self._guesses(pyramid, last):
            if view := self._registered(pyramid, guess, quickly=quickly):
                agreement = self._agreement(view)
                has_stayed = guess is last and guess.distance_to(view.warp, self._landmarks) < params.SETTLED
                if has_stayed and agreement >= params.FOUND:
                    return view  # Arms may hide much of the board, and no search would do better.
                if agreement * params.AS_GOOD > most:
                    best, most = view, agreement
            if most >= params.CERTAIN:
                break
        return best if most >= params.FOUND else None

    def is_mirrored(self, picture: Picture) -> bool:
        """Whether the board is plainly there once the picture is flipped. Only ORB is tried."""
        flipped = PicturePyramid(uint8s(cv2.flip(picture, 1)))
        guesses = filter(None, (search.guess(flipped) for search in self._searches[:2]))
        views = filter(None, (self._refined(flipped, guess, quickly=True) for guess in guesses))
        return any(self._agreement(view) >= params.FOUND for view in views)

    def part(self, picture: Picture, warp: BoardWarp, window: Window) -> RectifiedView:
        """One window of a board whose warp is known."""
        flat, in_frame = warp.rectify(picture, window)
        return RectifiedView(warp, window, flat, in_frame, self._texture.within(window).ncc(texture_of(flat)))

    def _guesses(self, picture: PicturePyramid, last: BoardWarp | None) -> Iterator[BoardWarp]:
        """A print may look the same when turned, so the way that it lay before comes first."""
        if last:
            yield last
        scale = picture.full.shape[1] / self._reference.board_picture_size[0]
        to_board_picture = np.linalg.inv(self._reference.from_board_picture)
        taught = BoardWarp(self._reference.size, np.diag([scale, scale, 1]) @ to_board_picture)
        quick = self._searches[0].guess(picture)
        apart = np.linalg.norm(quick.corners - taught.corners, axis=1).mean() if quick else np.inf
        near = apart < params.NEAR_AS_TAUGHT * taught.scale
        yield from filter(None, (quick, taught) if near else (taught, quick))
        yield from filter(None, (search.guess(picture) for search in self._searches[1:]))

    def _registered(
        self, picture: PicturePyramid, guess: BoardWarp, *, quickly: bool
    ) -> RectifiedView | None:
        """A refined guess. One that has caught on a repeat of the print is moved to the better place."""
        view = self._refined(picture, guess, quickly=quickly)
        if view and (correction := self._repeats.correction(view.picture)) is not None:
            moved = BoardWarp(view.warp.size, view.warp.homography @ correction)
            view = self._refined(picture, moved, quickly=False) if moved.plausible else None
            return view if view and self._repeats.correction(view.picture) is None else None
        return view

    def _refined(self, picture: PicturePyramid, warp: BoardWarp, *, quickly: bool) -> RectifiedView | None:
        """Track the landmarks into the rectified picture and refit the warp, until it stays as it is."""
        whole, moved = self._reference.whole, np.inf
        if quickly and warp.bend is None:
            rough = texture_of(warp.rectify_roughly(picture.half_grey), step=2)
            if better := warp.refitted(*self._coarse.track(rough), params.COARSE_STIFFNESS):
                moved, warp = warp.distance_to(better, self._landmarks), better
        for remaining in range(params.MAX_REFINEMENTS, -1, -1):
            flat, in_frame = warp.rectify(picture.full, whole, picture.half)
            seen = texture_of(flat)
            if moved < params.SETTLED or not remaining:
                break
            points, seen_at = self._fine.track(seen)
            if len(points) < params.MIN_LANDMARKS:
                return None
            if np.percentile(np.linalg.norm(seen_at - points, axis=1), 97) < params.ALIGNED:
                break
            if (better := warp.refitted(points, seen_at)) is None:
                return None
            moved, warp = warp.distance_to(better, self._landmarks), better
        return RectifiedView(warp, whole, flat, in_frame, self._texture.ncc(seen))

    def _agreement(self, view: RectifiedView) -> float:
        """The mean NCC of the board, weighted by how much print there is at each place."""
        return float((view.ncc * self._weights).sum() / self._weights.sum())
