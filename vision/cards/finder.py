"""Finding cards whose faces are not known yet, by their borders and by being all of a few sizes."""

import math
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from vision.cards.borders import Borders, Candidate
from vision.cards.contours import is_card_shaped, level_masks, quads_in, skew_of
from vision.cards.geometry import (
    Quad,
    area_of,
    from_top_left,
    in_rows,
    outline_of,
    overlap,
    pose_of,
    reading_order,
    size_of,
)
from vision.pictures import Picture
from vision.readings import Outline

WORKING_SIDE = 1280
SMALLEST_PICTURE = 32
LEVELS = tuple(np.linspace(0.06, 0.94, 12))
# How well a border must show: first on its own, then when the labels say that cards are missing.
QUALITIES = (0.66, 0.56, 0.46)
SAME_CORNER = 1.5
SAME_SIZE = 0.06
# Cards of one game differ in area by less than this, at a slant too.
MOST_AREA_RATIO = 2.8
TOUCHING = 0.12
SIZES_TRIED = 3

Size = list[Candidate]
"""Candidates of one size that do not overlap."""


def find_cards(picture: Picture, expected: int | None = None) -> list[Outline]:
    """Separate cards in reading order, each clockwise from its top left corner.

    `expected` helps to choose among doubtful shapes. It never adds or drops a plain card.
    """
    return [outline_of(quad) for quad in Finder(picture).cards(expected)]


class Finder:
    def __init__(self, picture: Picture) -> None:
        self._scale = max(1.0, max(picture.shape[:2]) / WORKING_SIDE)
        self._candidates: list[Candidate] = []
        self._seen = np.empty((0, 4, 2), np.float32)
        if min(picture.shape[:2]) / self._scale < SMALLEST_PICTURE:
            return
        small = cv2.resize(
            picture, None, fx=1 / self._scale, fy=1 / self._scale, interpolation=cv2.INTER_AREA
        )
        self._borders = Borders(np.asarray(small, np.uint8))
        self._consider(self._contours())
        for size in _sizes(self._at_least(QUALITIES[0]))[:SIZES_TRIED]:
            self._consider(self._more_of(size))

    def cards(self, expected: int | None = None) -> list[Quad]:
        choices = self._choices()
        cards = next(choices)
        if expected is not None and len(cards) != expected:
            trimmed = (_without_strays(choice, expected) for choice in (cards, *choices))
            cards = next((choice for choice in trimmed if len(choice) == expected), cards)
        quads = [self._in_picture(card) for card in cards]
        return [quads[index] for index in reading_order(quads)]

    def shapes(self) -> list[Quad]:
        """Everything that might be a card, the largest first."""
        return sorted(map(self._in_picture, self._candidates), key=area_of, reverse=True)

    def _in_picture(self, candidate: Candidate) -> Quad:
        return from_top_left(((candidate.corners + 0.5) * self._scale - 0.5).astype(np.float32))

    def _at_least(self, quality: float) -> list[Candidate]:
        return [candidate for candidate in self._candidates if candidate.quality >= quality]

    def _contours(self) -> Iterator[Quad]:
        for mask in self._borders.masks():
            yield from quads_in(mask)
        for plane in cv2.split(self._borders.colour):
            for mask in level_masks(np.asarray(plane, np.float32), LEVELS):
                yield from quads_in(mask)

    def _more_of(self, size: Size) -> Iterator[Quad]:
        model = size[0].corners
        across = model[1] - model[0] + model[2] - model[3]
        return self._borders.rectangles(*size_of(pose_of(model)), math.atan2(across[1], across[0]), 0.35)

    def _consider(self, quads: Iterable[Quad]) -> None:
        for quad in quads:
            if (np.abs(self._seen - quad).max(axis=(1, 2)) < SAME_CORNER).any():
                continue
            self._seen = np.concatenate([self._seen, quad[None]])
            candidate = self._borders.snapped(quad)
            if candidate.quality >= QUALITIES[-1] and is_card_shaped(candidate.corners):
                self._candidates.append(candidate)

    def _choices(self) -> Iterator[list[Candidate]]:
        """Ways to read the candidates as cards, the likeliest first."""
        plain = self._at_least(QUALITIES[0])
        sizes = [size for size in _sizes(plain) if not _is_mat(size, plain)]
        if not sizes:
            yield []
        for size in sizes[:SIZES_TRIED]:
            cards: list[Candidate] = []
            for quality in QUALITIES:
                cards = _completed(cards or size, self._at_least(quality))
                yield cards


def _apart(candidate: Candidate, others: Iterable[Candidate]) -> bool:
    return all(overlap(candidate.corners, other.corners) < TOUCHING for other in others)


def _sizes(candidates: list[Candidate]) -> list[Size]:
    """Groups of equal size. The best covers most of the picture with many clear borders."""
    ranked = sorted(candidates, key=lambda candidate: -candidate.quality)
    shapes = np.log([sorted(size_of(pose_of(candidate.corners))) for candidate in ranked])
    grouped = np.zeros(len(ranked), bool)
    sizes = []
    for index in range(len(ranked)):
        if grouped[index]:
            continue
        difference = np.abs(shapes - shapes[index]).max(axis=1)
        grouped |= difference < SAME_SIZE / 2
        size: Size = []
        for member in np.flatnonzero(difference < SAME_SIZE):
            if _apart(ranked[member], size):
                size.append(ranked[member])
        sizes.append(size)
    return sorted(sizes, key=_merit, reverse=True)


def _merit(size: Size) -> float:
    return float(sum(card.quality**4 * area_of(card.corners) for card in size) * len(size) ** 0.35)


def _is_mat(size: Size, candidates: list[Candidate]) -> bool:
    """Whether this is a sheet or a table top that cards lie on."""
    if len(size) > 1:
        return False
    mat = size[0].corners
    on_it = [
        candidate
        for candidate in candidates
        if 4 < area_of(mat) / area_of(candidate.corners) < 300
        and skew_of(candidate.corners) < 0.12
        and overlap(mat, candidate.corners) > 0.95
    ]
    return any(len(inner) >= 4 for inner in _sizes(on_it))


def _completed(first: Size, candidates: list[Candidate]) -> list[Candidate]:
    """The cards of the main size, and those of other sizes that lie apart from them."""
    cards = list(first)
    usual = float(np.median([area_of(card.corners) for card in cards]))
    fitting = [c for c in candidates if 1 / MOST_AREA_RATIO < area_of(c.corners) / usual < MOST_AREA_RATIO]
    rest = fitting
    while rest := [candidate for candidate in rest if _apart(candidate, cards)]:
        cards += _sizes(rest)[0]
    for index, card in enumerate(cards):
        others = cards[:index] + cards[index + 1 :]
        around = [outer for outer in fitting if _frames(outer, card) and _apart(outer, others)]
        cards[index] = max(around, key=lambda outer: area_of(outer.corners), default=card)
    return cards


def _frames(outer: Candidate, inner: Candidate) -> bool:
    """Whether `inner` is only a frame printed on `outer`, with a margin all round."""
    if outer.quality < 0.9 * inner.quality or overlap(outer.corners, inner.corners) < 0.98:
        return False
    to_outer = np.linalg.inv(pose_of(outer.corners))
    margins = 0.5 - np.abs(cv2.perspectiveTransform(inner.corners[None], to_outer))
    return bool(margins.min() > 0.015)


def _without_strays(cards: list[Candidate], expected: int) -> list[Candidate]:
    """Drops, while there are too many, what is unlike the rest in its border, size or place."""
    if len(cards) <= expected or expected < 1:
        return cards
    shapes = np.log([size_of(pose_of(card.corners)) for card in cards])
    alike = (np.abs(shapes[:, None] - shapes).max(axis=2) < 2 * SAME_SIZE).sum(axis=1)
    alone = {row[0] for row in in_rows([card.corners for card in cards]) if len(row) == 1}
    usual = float(np.median(sorted(card.quality for card in cards)[-expected:]))
    oddness = np.array(
        [
            (usual - card.quality) / 0.15 + (alike[index] == 1) * 0.8 + (index in alone) * 0.6
            for index, card in enumerate(cards)
        ]
    )
    strays = {int(index) for index in np.argsort(-oddness)[: len(cards) - expected] if oddness[index] > 1}
    return [card for index, card in enumerate(cards) if index not in strays]
