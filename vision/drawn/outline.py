"""Find the outline of an unknown card from the contours of Canny edges, and cut it out upright."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.drawn.params import DRAWN_CARDS, DrawnCardParams
from vision.imaging.arrays import Floats, floats, uint8s
from vision.imaging.filters import blurred, gradients, square
from vision.pictures import Picture
from vision.readings import Outline

# Faint edges close the outline of a pale card on a pale table. Strong ones alone part it from a busy board.
_CANNY_LEVELS = (12, 30, 70, 150)
_SEARCH = 4  # pixels to either side of an outline


def rectangles(
    picture: Picture, least_side: float, params: DrawnCardParams = DRAWN_CARDS
) -> Iterator[Floats]:
    """The card-shaped quadrilaterals, each as (4, 2) corners, clockwise from the start of a long side."""
    smooth = blurred(picture, 1.0)
    for level in _CANNY_LEVELS:
        edges = uint8s(cv2.dilate(cv2.Canny(smooth, level, 2 * level), square(3)))
        for contour in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            left, top, width, height = cv2.boundingRect(contour)
            is_whole = min(left, top, edges.shape[1] - left - width, edges.shape[0] - top - height) > 0
            if not is_whole or min(width, height) < least_side or len(hull := cv2.convexHull(contour)) < 4:
                continue
            corners = floats(cv2.approxPolyN(floats(hull), 4)).reshape(-1, 2)
            if len(corners) != 4 or cv2.contourArea(hull) < params.least_fill * cv2.contourArea(corners):
                continue
            corners = _in_order(corners)
            long, short = _sides(corners)
            is_large = _lengths(corners).min() > max(least_side, 3 * _SEARCH)
            is_card_shaped = is_large and long < params.most_aspect * short
            if is_card_shaped and _edge_share(smooth, corners, level) > params.least_edge:
                yield corners


def photograph(picture: Picture, outline: Outline) -> Picture:
    """The card seen from straight above, at the camera's own scale."""
    width, height = (round(length) for length in _sides(floats(outline)))
    upright = floats([(0, 0), (width, 0), (width, height), (0, height)])
    warp = cv2.getPerspectiveTransform(floats(outline), upright)
    return uint8s(cv2.warpPerspective(picture, warp, (width, height), flags=cv2.INTER_CUBIC))


def _sides(corners: Floats) -> tuple[float, float]:
    """The mean lengths of the first and third sides, and of the other two."""
    first, second = _lengths(corners).reshape(2, 2).mean(0).tolist()
    return first, second


def _lengths(corners: Floats) -> Floats:
    return floats(np.linalg.norm(np.roll(corners, -1, 0) - corners, axis=1))


def _in_order(corners: Floats) -> Floats:
    """Of the two long sides the upper is first, as the camera sees it."""
    if cv2.contourArea(corners, oriented=True) < 0:
        corners = corners[::-1]
    first, second = _sides(corners)
    corners = np.roll(corners, int(first < second), 0)
    return floats(np.roll(corners, 2 * int(corners[1, 0] < corners[0, 0]), 0))


def _edge_share(smooth: Picture, corners: Floats, level: float) -> float:
    """How much of the weakest side has an edge beside it that runs its way."""
    shares = []
    for start, end in zip(corners, np.roll(corners, -1, 0), strict=True):
        along = (end - start) / np.linalg.norm(end - start)
        steps = np.arange(-_SEARCH, _SEARCH + 1)[:, None, None] * (along[1], -along[0])
        points = floats(np.linspace(start, end, round(np.linalg.norm(end - start)))[_SEARCH:-_SEARCH] + steps)
        strip = floats(
            cv2.remap(smooth, points[..., 0], points[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        )
        lengthwise, crosswise = (np.abs(slope).max(axis=2) for slope in gradients(strip))
        is_edge = (crosswise > level / 8) & (crosswise > 3 * lengthwise)
        shares.append(float(is_edge.any(axis=0).mean()))
    return min(shares)
