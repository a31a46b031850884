"""Mending outlines that strayed onto artwork or grain, which happens when cards are the table's colour."""

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.borders import HALF_BORDER, Borders, Candidate
from vision.cards.geometry import (
    Quad,
    corners_of,
    flattened,
    form_of,
    moved,
    overlap,
    pose_of,
    rotated,
    size_of,
)

NEIGHBOURS = 6
EVEN = 0.04
CLEAR = 0.85
# Borders are faint here, so print counts too: edges this strong are print, and a card holds all of its own.
INK = 3 * HALF_BORDER
INK_WORTH = 6.0
RIM = 4
SPILT, WIDELY_SPILT = 0.4, 1.0
ANGLES = np.arange(-6, 6.1, 1.2)
# How far a card may slide, and the pixels added to it in counting its print.
# From far off, the edge of a printed band may pose as a border, so print must then lie well inside.
NEAR, FAR = (0.3, RIM), (0.5, -2 * RIM)


def mended(borders: Borders, cards: Sequence[Candidate], sizes: Sequence[tuple[float, float]]) -> list[Quad]:
    """Gives odd outlines the shape of those around them, or of one of `sizes` if print spills out of them."""
    quads = [card.corners for card in cards]
    if len(cards) <= NEIGHBOURS:
        return quads
    quads = [_like_its_neighbours(borders, card, quads) for card in cards]
    if np.median([card.quality for card in cards]) > CLEAR:
        return quads
    usual = np.median([size_of(pose_of(quad)) for quad in quads], axis=0)
    typical = [quad for quad in quads if np.allclose(size_of(pose_of(quad)), usual, rtol=0.15)] or quads
    best, spilt = quads, _spilt(borders, quads).sum()
    for stretch in sorted((np.divide(size, usual) for size in sizes), key=np.prod):
        if spilt > WIDELY_SPILT * len(quads) and stretch.min() > 0.93 and stretch.max() > 1.1:
            models = (corners_of(moved(pose_of(_model(quad, typical)), 0, 0, *stretch)) for quad in quads)
            larger = [_settled(borders, model, *FAR) for model in models]
            left = _spilt(borders, larger).sum()
            if left < 0.4 * spilt - SPILT and _lie_apart(larger):
                best, spilt = larger, left
    for index in np.flatnonzero(_spilt(borders, best) > SPILT):
        trial = list(best)
        trial[index] = _settled(borders, _model(best[index], best), *FAR)
        if _spilt(borders, trial).sum() < _spilt(borders, best).sum() - SPILT / 2 and _lie_apart(trial):
            best = trial
    return best


def _model(quad: Quad, quads: Sequence[Quad]) -> Quad:
    """The usual shape of the cards nearby, in this one's place."""
    centre = quad.mean(axis=0)
    near = sorted(quads, key=lambda other: float(np.hypot(*(other.mean(axis=0) - centre))))[: NEIGHBOURS + 1]
    return np.asarray(np.median([each - each.mean(axis=0) for each in near], axis=0) + centre, np.float32)


def _like_its_neighbours(borders: Borders, card: Candidate, quads: Sequence[Quad]) -> Quad:
    """A card that really is of another size keeps it, as it has no border where theirs would be."""
    model = _model(card.corners, quads)
    oddness = float(np.abs(form_of(card.corners) - form_of(model)).max())
    if oddness < EVEN:
        return card.corners
    even = _settled(borders, model, *NEAR)
    snapped = borders.snapped(even)
    if snapped.quality < card.quality - min(0.3, 2 * oddness):
        return card.corners
    return snapped.corners if np.abs(form_of(snapped.corners) - form_of(model)).max() < 2 * EVEN else even


def _settled(borders: Borders, model: Quad, reach: float, rim: int) -> Quad:
    """A card of exactly this shape, slid and turned to where it has most border and holds most print."""
    width, height = (round(side) for side in size_of(pose_of(model)))
    slide = round(reach * max(width, height))
    places = []
    for degrees in ANGLES:
        pose = rotated(flattened(pose_of(model)), degrees)
        upright, level, strength = borders.around(pose, (width, height), 2 * slide)
        score = np.multiply(
            cv2.blur((strength > INK).astype(np.float32), (max(1, width + rim), max(1, height + rim))),
            INK_WORTH,
        )
        for plane, window, axis, apart in (
            (upright, (2, round(0.84 * height)), 1, width),
            (level, (round(0.84 * width), 2), 0, height),
        ):
            side = cv2.blur(plane, window)
            score += (np.roll(side, apart // 2, axis) + np.roll(side, apart // 2 - apart, axis)) / 4
        middle = score[height // 2 + slide :, width // 2 + slide :][: 2 * slide + 1, : 2 * slide + 1]
        _, top, _, (x, y) = cv2.minMaxLoc(middle)
        places.append((top, corners_of(moved(pose, (x - slide - 0.5) / width, (y - slide - 0.5) / height))))
    return max(places, key=lambda place: place[0])[1]


def _spilt(borders: Borders, quads: Sequence[Quad]) -> NDArray[np.float64]:
    """For each card, the pixels of print that lie just outside it, against the length of its side."""
    outside = (borders.strength > INK).astype(np.uint8)
    polygons = [np.rint(quad).astype(np.int32) for quad in quads]
    for polygon in polygons:
        cv2.fillConvexPoly(outside, polygon, (0,))
    cv2.polylines(outside, polygons, True, (0,), 2 * RIM)
    amounts = []
    for polygon in polygons:
        x, y, width, height = cv2.boundingRect(polygon)
        side = round((width * height) ** 0.5)
        near = outside[
            max(0, y - side // 3) : y + height + side // 3, max(0, x - side // 3) : x + width + side // 3
        ]
        amounts.append(int(near.sum()) / side)
    return np.array(amounts)


def _lie_apart(quads: Sequence[Quad]) -> bool:
    return all(overlap(one, other) < 0.05 for one, other in combinations(quads, 2))
