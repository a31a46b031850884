"""Finds the board in a picture by its print, whatever the light and the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, Mask, floats
from vision.imaging.geometry import scaled, shrunk
from vision.pawns.reference import PITCH, ReferenceBoard
from vision.pawns.texture import BoardTexture, as_bytes, bold_texture_of, texture_of
from vision.pawns.warp import BoardWarp
from vision.pawns.window import Window
from vision.pictures import Picture

_SEARCH_PIXELS = 960 * 540
_LANDMARKS = 240
_MATCH_RATIO = 0.85
_MIN_MATCHES = 8
_MAX_REFINEMENTS = 4
_SETTLED = 0.04 * PITCH
_UNMOVED = 0.006 * PITCH
_FOUND = 0.45
_CERTAIN = 0.65
_AS_GOOD = 0.93


@dataclass(frozen=True, eq=False)
class RectifiedView:
    """A picture flattened onto the plan.

    `likeness`, at half size, is near 1 where the board's print is seen and near 0 where it is not.
    """

    warp: BoardWarp
    picture: Bytes
    in_frame: Mask
    ncc: Floats


class BoardFinder:
    def __init__(self, reference: ReferenceBoard) -> None:
        self._reference = reference
        self._print = BoardTexture.of(reference.picture)
        self._print_bytes = as_bytes(self._print.detail)
        self._inside = reference.inside.astype(np.uint8) * 255  # ORB's smaller levels see only 255 as set.
        self._weights = shrunk(floats(reference.inside), 2) * self._print.energy
        spacing = 0.7 * np.sqrt(reference.inside.sum() / _LANDMARKS)
        corners = cv2.goodFeaturesToTrack(
            self._print_bytes, _LANDMARKS, 0.02, spacing, mask=self._inside, blockSize=7
        )
        self._landmarks = floats([] if corners is None else corners).reshape(-1, 2)

    @property
    def has_print(self) -> bool:
        return len(self._landmarks) >= 2 * _MIN_MATCHES

    def find(self, picture: Picture, last: BoardWarp | None = None) -> RectifiedView | None:
        """Try the `last` pose, then ever slower searches, until one is beyond doubt."""
        best, most = None, -np.inf
        for guess in self._guesses(picture, last):
            if view := self._refined(picture, guess):
                agreement = float((view.ncc * self._weights).sum() / self._weights.sum())
                if agreement * _AS_GOOD > most:
                    best, most = view, agreement
            if most >= _CERTAIN:
                break
        return best if most >= _FOUND else None

    def part(self, reduced: Bytes, warp: BoardWarp, window: Window) -> RectifiedView:
        """One window of a board that is known to lie in this pose."""
        flat = warp.flatten(reduced, window)
        ncc = self._print.within(window).ncc(texture_of(flat))
        return RectifiedView(warp, flat, warp.in_frame(reduced, window), ncc)

    def _guesses(self, picture: Picture, last: BoardWarp | None) -> Iterator[BoardWarp]:
        """A print may look the same when turned, so the way that it lay before comes first."""
        if last:
            yield last
        grey = np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.uint8)
        small, to_small = scaled(grey, min(1, float(np.sqrt(_SEARCH_PIXELS / grey.size))))
        if min(small.shape) < 2 * PITCH:
            return
        small = bold_texture_of(small)
        matched = self._matched(self._orb, small, to_small)
        taught = self._as_taught(picture)
        if (
            matched
            and np.linalg.norm(matched.corners - taught.corners, axis=1).mean() < 3 * PITCH * taught.scale
        ):
            yield from (matched, taught)
        else:
            yield from filter(None, (taught, matched))
        if matched := self._matched(self._sift, small, to_small):
            yield matched

    def _as_taught(self, picture: Picture) -> BoardWarp:
        scale = picture.shape[1] / self._reference.board_picture_size[0]
        return BoardWarp(
            self._reference.size,
            np.diag([scale, scale, 1]) @ np.linalg.inv(self._reference.from_board_picture),
        )

    @cached_property
    def _orb(self) -> "_KeypointMatcher":
        detector = cv2.ORB.create(1500, nlevels=6, edgeThreshold=16, fastThreshold=15)
        return _KeypointMatcher(detector, bold_texture_of(self._reference.picture), self._inside)

    @cached_property
    def _sift(self) -> "_KeypointMatcher":
        return _KeypointMatcher(cv2.SIFT.create(2500), bold_texture_of(self._reference.picture), self._inside)

    def _matched(self, features: "_KeypointMatcher", small: Bytes, to_small: Floats) -> BoardWarp | None:
        homography = features.homography_to(small)
        if homography is None:
            return None
        warp = BoardWarp(self._reference.size, np.linalg.inv(to_small) @ homography)
        return warp if warp.plausible else None

    def _refined(self, picture: Picture, warp: BoardWarp) -> RectifiedView | None:
        """Follow landmarks from the plan into the flattened picture, until they stay where they are."""
        whole, reduced = self._reference.whole, warp.reduced(picture)
        flat = warp.flatten(reduced, whole)
        seen = texture_of(flat)
        for _ in range(_MAX_REFINEMENTS):
            points, seen_at = self._tracked(seen)
            slips = np.linalg.norm(seen_at - points, axis=1)
            if len(slips) > _MIN_MATCHES and np.percentile(slips, 80) < _UNMOVED:
                break
            better = warp.corrected(points, seen_at)
            if better is None:
                return None
            moves = np.linalg.norm(better.in_picture(points) - warp.in_picture(points), axis=1) / warp.scale
            warp, reduced = better, better.reduced(picture)
            flat = warp.flatten(reduced, whole)
            seen = texture_of(flat)
            if moves.max() < _SETTLED:
                break
        return RectifiedView(warp, flat, warp.in_frame(reduced, whole), self._print.ncc(seen))

    def _tracked(self, seen: Floats) -> tuple[Floats, Floats]:
        criteria = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03)
        seen_at, found, _ = cv2.calcOpticalFlowPyrLK(
            self._print_bytes,
            as_bytes(seen),
            self._landmarks,
            self._landmarks.copy(),
            winSize=(16, 16),
            maxLevel=2,
            criteria=criteria,
        )
        kept = found.ravel() == 1
        return self._landmarks[kept], floats(seen_at)[kept]


class _KeypointMatcher:
    """The plan's keypoints of one kind."""

    def __init__(self, detector: cv2.Feature2D, plan_print: Bytes, inside: Bytes) -> None:
        self._detector = detector
        self._keypoints, self._descriptors = detector.detectAndCompute(plan_print, inside)

    def homography_to(self, picture_print: Bytes) -> Floats | None:
        keypoints, descriptors = self._detector.detectAndCompute(picture_print, None)  # type: ignore[call-overload]
        if min(len(keypoints), len(self._keypoints)) < _MIN_MATCHES:
            return None
        pairs = cv2.BFMatcher(self._detector.defaultNorm()).knnMatch(self._descriptors, descriptors, k=2)
        matches = [best for best, second in pairs if best.distance < _MATCH_RATIO * second.distance]
        if len(matches) < _MIN_MATCHES:
            return None
        ours = floats([self._keypoints[match.queryIdx].pt for match in matches])
        theirs = floats([keypoints[match.trainIdx].pt for match in matches])
        homography, inliers = cv2.findHomography(ours, theirs, cv2.USAC_DEFAULT, 4)
        return None if homography is None or inliers.sum() < _MIN_MATCHES else floats(homography)
