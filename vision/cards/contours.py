"""Four-sided shapes in a picture. Most are cards or frames printed on cards; none is trusted yet."""

from collections.abc import Iterator

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.cards.geometry import Quad, from_top_left

SHORTEST_SIDE = 14
LARGEST_SHARE = 0.8
LONGEST_SHAPE = 2.4
LEAST_FILL = 0.78
LEAST_HULL_FILL = 0.9
MOST_SKEW = 0.45
MOST_TAPER = 1.4


def quads_in(mask: MatLike) -> Iterator[Quad]:
    """The patches and holes of a mask that could be a card seen at a slant."""
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    largest = LARGEST_SHARE * mask.size
    for contour in contours:
        area = cv2.contourArea(contour)
        if not SHORTEST_SIDE**2 < area < largest:
            continue
        hull = cv2.convexHull(contour)
        hull_area = cv2.contourArea(hull)
        if area < LEAST_FILL * hull_area or len(hull) < 4:
            continue
        quad = np.asarray(cv2.approxPolyN(hull.astype(np.float32), 4), np.float32).reshape(-1, 2)
        if len(quad) == 4 and hull_area > LEAST_HULL_FILL * cv2.contourArea(quad) and is_card_shaped(quad):
            yield from_top_left(quad)


def is_card_shaped(quad: Quad) -> bool:
    sides = quad[[1, 2, 3, 0]] - quad
    top, right, bottom, left = lengths = np.hypot(sides[:, 0], sides[:, 1]).tolist()
    if min(lengths) < SHORTEST_SIDE or max(lengths) > LONGEST_SHAPE * min(lengths):
        return False
    if max(top / bottom, bottom / top, left / right, right / left) > MOST_TAPER:
        return False
    return skew_of(quad) < MOST_SKEW


def skew_of(quad: Quad) -> float:
    """The cosine between the two directions: 0 for a rectangle."""
    across, down = quad[1] - quad[0] + quad[2] - quad[3], quad[3] - quad[0] + quad[2] - quad[1]
    return float(abs(across @ down) / (np.hypot(*across) * np.hypot(*down)))


def level_masks(plane: MatLike, shares: tuple[float, ...]) -> Iterator[MatLike]:
    """The plane cut at each of these shares of the way from its lowest values to its highest."""
    low, high = np.percentile(np.asarray(plane[::4, ::4], np.float32), (0.3, 99.7))
    for share in shares:
        yield cv2.compare(plane, np.array([low + share * (high - low)], np.float64), cv2.CMP_GT)
