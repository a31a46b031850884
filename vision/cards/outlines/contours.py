"""Propose quadrilaterals from the contours of a mask. Most are cards, or frames printed on cards."""

from collections.abc import Iterator
from itertools import compress

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.cards.geometry import Quad, from_top_left
from vision.cards.params import CONTOUR
from vision.imaging.arrays import Floats

_DIRECTIONS = np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]], np.float32)


def quads_in(mask: MatLike) -> Iterator[Quad]:
    """The patches and holes of a mask that could be a card seen at a slant."""
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    largest = CONTOUR.least_fill * mask.size
    quads = []
    for contour in (each for each in contours if len(each) >= 4):
        area = cv2.contourArea(contour)
        if not CONTOUR.shortest_side**2 < area < largest:
            continue
        hull = cv2.convexHull(contour)
        hull_area = cv2.contourArea(hull)
        if area < CONTOUR.least_fill * hull_area or len(hull) < 4:
            continue
        quad = np.asarray(cv2.approxPolyN(hull.astype(np.float32), 4), np.float32).reshape(-1, 2)
        if len(quad) == 4 and hull_area > CONTOUR.least_hull_fill * cv2.contourArea(quad):
            quads.append(quad)
    if quads:
        yield from map(from_top_left, compress(quads, is_card_shaped(np.array(quads))))


def is_card_shaped(quads: Quad) -> NDArray[np.bool_]:
    """For one shape or for many."""
    lengths = np.linalg.norm(quads[..., [1, 2, 3, 0], :] - quads, axis=-1)
    shortest = lengths.min(axis=-1)
    sized = (shortest >= CONTOUR.shortest_side) & (lengths.max(axis=-1) <= CONTOUR.longest_shape * shortest)
    even = (lengths <= CONTOUR.most_taper * lengths[..., [2, 3, 0, 1]]).all(axis=-1)
    return np.asarray(sized & even & (skew_of(quads) < CONTOUR.most_skew))


def skew_of(quads: Quad) -> Floats:
    """The cosine between the two directions: 0 for a rectangle."""
    across, down = np.moveaxis(_DIRECTIONS @ quads, -2, 0)
    lengths = np.linalg.norm(across, axis=-1) * np.linalg.norm(down, axis=-1)
    return np.asarray(np.abs((across * down).sum(axis=-1)) / np.maximum(lengths, 1e-6), np.float32)


def distinct(quads: Quad, tolerance: float) -> NDArray[np.bool_]:
    """Non-maximum suppression: each shape drops the later ones whose corners are all near its own."""
    coordinates = quads.reshape(len(quads), 4 * 2).T.copy()
    kept = np.ones(len(quads), bool)
    for index in range(len(quads)):
        if kept[index]:
            apart = np.abs(coordinates[:, index + 1 :] - coordinates[:, index, None]).max(axis=0)
            kept[index + 1 :] &= apart >= tolerance
    return kept


def level_masks(plane: MatLike, shares: tuple[float, ...]) -> Iterator[MatLike]:
    """The plane cut at each of these shares of the way from its lowest values to its highest."""
    low, high = np.percentile(
        np.asarray(plane[::4, ::4], np.float32), (CONTOUR.outliers, 100 - CONTOUR.outliers)
    )
    for share in shares:
        yield cv2.compare(plane, np.array([low + share * (high - low)], np.float64), cv2.CMP_GT)
