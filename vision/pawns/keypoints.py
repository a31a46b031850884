"""First guesses at where the board lies: keypoints are matched, and RANSAC fits a homography to them."""

import math
from collections.abc import Callable
from functools import cached_property

import cv2
import numpy as np

from vision.imaging.arrays import Bytes, Floats, floats
from vision.imaging.colour import grey
from vision.imaging.geometry import scaled
from vision.pawns import params
from vision.pawns.reference import ReferenceBoard
from vision.pawns.texture import texture_bytes, texture_of
from vision.pawns.warp import HALVING, BoardWarp

_SMALLEST_SIDE = 64


class PicturePyramid:
    """A BGR picture, and the smaller copies that the searches and their refinements share."""

    def __init__(self, picture: Bytes) -> None:
        self.full = picture
        self.half = scaled(picture, 0.5)[0]
        self.half_grey = grey(self.half)


class KeypointSearch:
    """One kind of keypoint, on one copy of the empty board. The board's own are found on first use."""

    def __init__(
        self,
        reference: ReferenceBoard,
        detector: cv2.Feature2D,
        board: tuple[Bytes, Floats],
        mask: Bytes | None,
        prepare: Callable[[Bytes], Bytes],
        pixels: int,
    ) -> None:
        """`board` is a picture and the homography into it from the reference. `prepare` filters it and each
        searched picture, which is first reduced to an area of `pixels`."""
        self._size, self._detector, self._mask = reference.size, detector, mask
        self._board, self._from_reference = board
        self._prepare, self._pixels = prepare, pixels

    def guess(self, picture: PicturePyramid) -> BoardWarp | None:
        scale = min(1, math.sqrt(self._pixels * 3 / picture.full.size))
        if scale <= 0.5:
            small, to_small = scaled(picture.half_grey, 2 * scale)
            to_small = to_small @ HALVING
        else:
            small, to_small = scaled(grey(picture.full), scale)
        if min(small.shape) < _SMALLEST_SIDE:
            return None
        ours, our_descriptors = self._board_keypoints
        theirs, descriptors = self._detector.detectAndCompute(self._prepare(small), None)  # type: ignore[call-overload]
        if min(len(ours), len(theirs)) < params.MIN_MATCHES:
            return None
        pairs = cv2.BFMatcher(self._detector.defaultNorm()).knnMatch(our_descriptors, descriptors, k=2)
        matches = [best for best, second in pairs if best.distance < params.MATCH_RATIO * second.distance]
        if len(matches) < params.MIN_MATCHES:
            return None
        homography, inliers = cv2.findHomography(
            ours[[match.queryIdx for match in matches]],
            floats([theirs[match.trainIdx].pt for match in matches]),
            cv2.USAC_DEFAULT,
            params.MATCH_TOLERANCE,
        )
        if homography is None or inliers.sum() < params.MIN_MATCHES:
            return None
        warp = BoardWarp(self._size, np.linalg.inv(to_small) @ homography @ self._from_reference)
        return warp if warp.plausible else None

    @cached_property
    def _board_keypoints(self) -> tuple[Floats, cv2.typing.MatLike]:
        keypoints, descriptors = self._detector.detectAndCompute(self._prepare(self._board), self._mask)  # type: ignore[arg-type]
        return floats([keypoint.pt for keypoint in keypoints]), descriptors


def searches(reference: ReferenceBoard) -> list[KeypointSearch]:
    """From the quickest to the most thorough.

    ORB and then SIFT look at the texture of the board alone. The last search is for a board with little
    print, or a repeating one: it matches the plain picture, with whatever is drawn around the road.
    """
    inside = reference.inside.astype(np.uint8) * 255  # ORB's smaller levels see only 255 as set.
    whole, half = (reference.picture, np.eye(3)), scaled(reference.picture, 0.5)
    half_inside = np.ascontiguousarray(inside[::2, ::2])
    quick_orb = cv2.ORB.create(params.QUICK_KEYPOINTS, nlevels=4, edgeThreshold=16, fastThreshold=15)
    full_orb = cv2.ORB.create(params.FULL_KEYPOINTS, nlevels=6, edgeThreshold=16, fastThreshold=15)
    sift = cv2.SIFT.create(2 * params.FULL_KEYPOINTS, contrastThreshold=0.02)
    return [
        KeypointSearch(reference, quick_orb, half, half_inside, _bold_texture, params.QUICK_SEARCH_PIXELS),
        KeypointSearch(reference, full_orb, whole, inside, _bold_texture, params.FULL_SEARCH_PIXELS),
        KeypointSearch(reference, sift, whole, inside, _bold_texture, params.FULL_SEARCH_PIXELS),
        KeypointSearch(reference, sift, reference.surroundings, None, grey, params.QUICK_SEARCH_PIXELS),
    ]


def _bold_texture(picture: Bytes) -> Bytes:
    return texture_bytes(texture_of(picture, params.BOLD_TEXTURE))
