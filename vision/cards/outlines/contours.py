"""Propose quadrilaterals from the contours of a mask. Most are cards, or frames printed on cards."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from vision.cards.geometry import Quad, from_top_left
from vision.cards.params import CONTOUR, PROPOSAL
from vision.imaging.arrays import Floats, floats

_DIRECTIONS = np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]], np.float32)


def quads_in(masks: Iterable[MatLike]) -> Quad:
    """The patches and holes of some masks that could be a card seen at a slant, as (n, 4, 2)."""
    quads = floats([quad for mask in masks for quad in _fitted(mask)]).reshape(-1, 4, 2)
    return floats([from_top_left(quad) for quad in quads[is_card_shaped(quads)]]).reshape(-1, 4, 2)


def _fitted(mask: MatLike) -> Iterator[MatLike]:
    """A quadrilateral around each contour that nearly fills one."""
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    smallest, largest = CONTOUR.shortest_side**2, CONTOUR.least_fill * mask.size
    for contour in [each for each in contours if len(each) >= 4]:
        if not smallest < (area := cv2.contourArea(contour)) < largest:
            continue
        hull = cv2.convexHull(contour)
        hull_area = cv2.contourArea(hull)
        if area < CONTOUR.least_fill * hull_area or len(hull) < 4:
            continue
        quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
        if len(quad) == 4 and hull_area > PROPOSAL.fills_outline * cv2.contourArea(quad):
            yield quad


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
    first, later = np.nonzero(np.abs(coordinates[0][:, None] - coordinates[0]) < tolerance)
    for values in coordinates[1:]:
        are_near = (first < later) & (np.abs(values[first] - values[later]) < tolerance)
        first, later = first[are_near], later[are_near]
    kept = [True] * len(quads)
    for index, other in zip(first.tolist(), later.tolist(), strict=True):
        kept[other] &= not kept[index]
    return np.array(kept, bool)


def level_masks(plane: MatLike, shares: tuple[float, ...]) -> Iterator[MatLike]:
    """The plane cut at each of these shares of the way from its lowest values to its highest."""
    low, high = np.percentile(
        np.asarray(plane[::4, ::4], np.float32), (CONTOUR.outliers, 100 - CONTOUR.outliers)
    )
    for share in shares:
        yield cv2.compare(plane, np.array([low + share * (high - low)], np.float64), cv2.CMP_GT)
