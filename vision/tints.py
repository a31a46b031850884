"""Name colours by their HSV hue, and compare cards' designs regardless of colour, for the set-up guides.

Pixels are white-balanced first. A design is the map of Lab distances from the card's background colour. Two
designs are aligned by template matching, and compared by their largest local difference.
"""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pictures import Picture
from vision.readings import Point

# OpenCV's hues run from 0 to 180. Each name holds up to its number.
_HUES = ((12, "red"), (36, "yellow"), (88, "green"), (135, "blue"), (160, "purple"), (181, "red"))
_LEAST_SATURATION = 85
_LEAST_CHROMA = 28  # between a pixel's strongest and weakest channels; dark noise has less
_BRIGHTEST_BLACK = 110
_PALEST_PAPER = 0.5  # a colour whose weakest channel is this share of its strongest may be white under a lamp
_LIKE_THE_USUAL = 0.07  # in shares of red, green and blue
_DESIGN = 32  # pixels a side
_DESIGN_SLACK = 3


def tint_of(pixels: Picture, among: Sequence[str]) -> str | None:
    """Which of these colours most of the pixels have, if any has one."""
    hue, saturation, value = cv2.cvtColor(pixels.reshape(-1, 1, 3), cv2.COLOR_BGR2HSV).reshape(-1, 3).T
    coloured = (saturation >= _LEAST_SATURATION) & (np.ptp(pixels.reshape(-1, 3), axis=1) >= _LEAST_CHROMA)
    names = np.array([name for _, name in _HUES])[np.searchsorted([end for end, _ in _HUES], hue, "right")]
    names = np.where(coloured, names, np.where(value < _BRIGHTEST_BLACK, "black", "pale"))
    commonest = max(among, key=lambda name: np.count_nonzero(names == name))
    return commonest if commonest in names else None


def card_tints(cards: Sequence[Picture], among: Sequence[str]) -> list[str | None]:
    """The colour of each card of one picture. The palest print on any of them is taken for white."""
    middles = np.array([_middle(card) for card in cards])
    white = np.percentile(middles.reshape(-1, 3), 98, axis=0)
    return [tint_of(_under_white_light(middle, white), among) for middle in middles]


def odd_tints(
    picture: Picture, places: Sequence[Point], size: float, among: Sequence[str]
) -> list[str | None]:
    """The colour of each patch that stands out from the usual one, such as a road's special spaces."""
    side = max(round(size), 1)
    patches = [cv2.getRectSubPix(picture, (side, side), place).reshape(-1, 3) for place in places]
    grounds = np.array([np.median(patch, axis=0) for patch in patches]) + 1
    shares = grounds / grounds.sum(axis=1, keepdims=True)
    alike = np.linalg.norm(shares[:, None] - shares, axis=2) < _LIKE_THE_USUAL
    usual = alike[alike.sum(axis=1).argmax()]
    paper = np.median(grounds[usual], axis=0)
    return [
        None if plain else tint_of(_under_white_light(patch, paper), among)
        for patch, plain in zip(patches, usual, strict=True)
    ]


def design_distances(cards: Sequence[Picture]) -> NDArray[np.float32]:
    """For each two cards, from 0 to 1: how much their print differs where it differs most."""
    inks = [_ink(card) for card in cards]
    distances = np.zeros((len(inks), len(inks)), np.float32)
    for i, ink in enumerate(inks):
        roomy = np.pad(ink, _DESIGN_SLACK)
        for j, other in enumerate(inks[:i]):
            distances[i, j] = distances[j, i] = min(
                _worst_patch(roomy, way) for way in (other, np.flip(other))
            )
    return distances


def _middle(card: Picture) -> Picture:
    """Without its border, which is often the same on every card."""
    margin = _DESIGN // 8
    small = cv2.resize(card, (_DESIGN + 2 * margin,) * 2, interpolation=cv2.INTER_AREA)
    return np.asarray(small[margin:-margin, margin:-margin], np.uint8)


def _under_white_light(pixels: NDArray[np.generic], paper: NDArray[np.float64]) -> Picture:
    light = paper if paper.min() > _PALEST_PAPER * paper.max() else np.full(3, paper.max())
    return np.asarray(np.clip(pixels.astype(float) * 230 / np.maximum(light, 1), 0, 255), np.uint8)


def _ink(card: Picture) -> NDArray[np.float32]:
    """How far each pixel is from the card's ground colour, from 0 to 1."""
    lab = cv2.cvtColor(_middle(card), cv2.COLOR_BGR2Lab).astype(np.float32)
    rim = np.concatenate([lab[0], lab[-1], lab[:, 0], lab[:, -1]])
    away = np.linalg.norm(lab - np.median(rim, axis=0), axis=2)
    full = max(float(np.percentile(away, 95)), 1)
    return np.asarray(np.clip((away / full - 0.2) / 0.4, 0, 1), np.float32)


def _worst_patch(roomy: NDArray[np.generic], ink: NDArray[np.float32]) -> float:
    _, _, (x, y), _ = cv2.minMaxLoc(
        cv2.matchTemplate(np.asarray(roomy, np.float32), ink.copy(), cv2.TM_SQDIFF)
    )
    difference = np.asarray(roomy[y : y + _DESIGN, x : x + _DESIGN], np.float32) - ink
    return float(np.abs(cv2.GaussianBlur(difference, (0, 0), 2)).max())
