"""Choose the cards among many scored quadrilaterals, which include printed frames, pips and mats.

The shapes are grouped by size, with greedy non-maximum suppression in each group. The group that covers the
most area with clear borders gives the main cards. Clear shapes of other sizes are added where they overlap
none. Corners are (n, 4, 2) in pixels, and a border's quality runs from 0 to 1.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.geometry import Quad, form_of, in_rows, pose_of
from vision.cards.outlines.contours import distinct, skew_of
from vision.cards.params import OUTLINE
from vision.imaging.arrays import Floats, Indices
from vision.imaging.geometry import area_of


class ScoredShapes:
    """Candidate shapes, sorted by falling quality. A choice of cards is a list of their indices."""

    def __init__(self, corners: Quad, quality: Floats) -> None:
        ranked = np.argsort(-quality, kind="stable")
        ranked = ranked[distinct(corners[ranked], 0.5)]  # To the nearest pixel.
        self.corners, self.quality = corners[ranked], quality[ranked]
        self._area = np.array([area_of(corners) for corners in self.corners])
        self._form = form_of(self.corners)
        self._size = np.sort((self._form[:, :2] + self._form[:, 2:4]) / 2, axis=1)
        self._low, self._high = self.corners.min(axis=1).T, self.corners.max(axis=1).T
        self._overlaps: dict[int, NDArray[np.float64]] = {}

    @cached_property
    def main_sizes(self) -> list[list[int]]:
        """The best three groups of different sizes, and the clearest shape if its size is new."""
        sizes = self._sizes(np.arange(len(self.corners)))
        main: list[list[int]] = []
        for size in sizes:
            if len(main) < 3 and self._is_new(size, main) and not self._is_mat(size):
                main.append(size)
        return main + [[0]] * (bool(main) and self._is_new([0], main) and not self._is_mat([0]))

    def _is_new(self, size: list[int], others: list[list[int]]) -> bool:
        """Whether a group's size differs from that of every other group."""
        return all(
            np.abs(self._size[size[0]] - self._size[other[0]]).max() > OUTLINE.same_size for other in others
        )

    def cards(self, expected: int | None) -> list[int]:
        """The likeliest choice, or another that has the `expected` number of cards and is plausible."""
        choices = self._choices()
        cards = next(choices, [])
        if expected is None or len(cards) == expected:
            return cards
        trimmed = (self._without_strays(choice, expected) for choice in (cards, *choices))
        fitting = (choice for choice in trimmed if len(choice) == expected)
        return next((choice for choice in fitting if self._is_plausible(choice, cards)), cards)

    def _choices(self) -> Iterator[list[int]]:
        """Ways to read the candidates as cards, the likeliest first."""
        for size in self.main_sizes:
            usual = float(np.average(self.quality[size], weights=self.quality[size] ** 4))
            cards: list[int] = []
            for share in OUTLINE.shares if usual > OUTLINE.shows else ():
                cards = self._completed(
                    cards or [i for i in size if self.quality[i] >= share * usual], share * usual
                )
                yield cards

    def _overlap(self, index: int, others: Indices) -> NDArray[np.float64]:
        """The area that one shape has in common with each of some others, as a share of the smaller."""
        if index not in self._overlaps:
            near = (self._low < self._high[:, index, None]) & (self._high > self._low[:, index, None])
            self._overlaps[index] = np.where(near[0] & near[1], np.nan, 0)
        # Most pairs are never asked for, so those whose bounding boxes meet are NaN until they are.
        shares = self._overlaps[index]
        for other in others[np.isnan(shares[others])].tolist():
            common, _ = cv2.intersectConvexConvex(self.corners[index], self.corners[other])
            shares[other] = common / min(self._area[index], self._area[other])
        return shares[others]

    def _apart(self, indices: Indices, cards: Sequence[int]) -> Indices:
        """Those of the shapes that overlap none of the cards."""
        for card in cards:
            indices = indices[self._overlap(card, indices) < OUTLINE.touching]
        return indices

    def _sizes(self, indices: Indices) -> list[list[int]]:
        """Groups of shapes of one size that do not overlap, sorted by `_merit`."""
        sizes = []
        waiting = indices
        while len(waiting):
            unlike = np.maximum(*np.abs(self._size - self._size[waiting[0]]).T)
            waiting = waiting[unlike[waiting] > OUTLINE.same_size / 3]
            alike = indices[unlike[indices] < OUTLINE.same_size]
            size = []
            while len(alike):
                size.append(int(alike[0]))
                alike = self._apart(alike[1:], size[-1:])
            sizes.append(size)
        return sorted(sizes, key=self._merit, reverse=True)

    def _merit(self, size: list[int]) -> float:
        """A group's area, weighted towards many shapes with clear borders."""
        clarity = self.quality[size] ** 4
        return float(clarity @ self._area[size] * clarity.sum() ** (1 / 3))

    def _is_mat(self, size: list[int]) -> bool:
        """Whether this is a sheet or a table top that cards lie on."""
        if len(size) > 1:
            return False
        ratio = self._area[size[0]] / self._area
        on_it = np.flatnonzero((ratio > 4) & (ratio < OUTLINE.largest_mat) & (self.quality > OUTLINE.clear))
        on_it = on_it[self._overlap(size[0], on_it) > 1 - OUTLINE.touching / 2]
        square = on_it[skew_of(self.corners[on_it]) < OUTLINE.touching]
        return any(len(inner) >= 4 for inner in self._sizes(square))

    def _completed(self, first: list[int], least: float) -> list[int]:
        """The cards of the main size, and those of other sizes that lie apart from them."""
        cards = list(first)
        ratio = np.abs(np.log(self._area / np.median(self._area[cards])))
        rest = fitting = np.flatnonzero((ratio < np.log(OUTLINE.most_area_ratio)) & (self.quality >= least))
        while len(rest := self._apart(rest, cards)):
            cards += self._sizes(rest)[0]
        for place in [*range(len(cards))] * 2:
            cards[place] = self._best_in_place(cards[place], cards[:place] + cards[place + 1 :], fitting)
        return cards

    def _best_in_place(self, card: int, others: list[int], fitting: Indices) -> int:
        """Of the shapes on one card, the best by quality, size and likeness to the nearest other cards."""
        here = np.append(
            self._apart(fitting[self._overlap(card, fitting) > OUTLINE.least_card], others), card
        )
        distances = np.linalg.norm((self.corners[others] - self.corners[card]).mean(axis=1), axis=1)
        near = [others[place] for place in np.argsort(distances)[:4]] or [card]
        oddness = np.minimum(
            np.abs(self._form[here] - np.median(self._form[near], axis=0)).max(axis=1), 2 * OUTLINE.same_size
        )
        worth = self.quality[here] - oddness + OUTLINE.outermost * np.log(self._area[here])
        best, *rest = here[np.argsort(-worth, kind="stable")].tolist()
        return int(next((outer for outer in rest if self._frames(outer, best)), best))

    def _frames(self, outer: int, inner: int) -> bool:
        """Whether `inner` is only a frame printed on `outer`, with a margin all round."""
        if (
            self.quality[outer] < OUTLINE.shares[0] * self.quality[inner]
            or self._area[outer] <= self._area[inner]
        ):
            return False
        inside = cv2.perspectiveTransform(
            self.corners[inner][None], np.linalg.inv(pose_of(self.corners[outer]))
        )
        return bool(np.abs(inside).max() < 0.5 - OUTLINE.least_margin)

    def _without_strays(self, cards: list[int], expected: int) -> list[int]:
        """If there are too many, drop the shapes most unlike the rest in their border, size or place."""
        if len(cards) <= expected or expected < 1:
            return cards
        quality, (unique, alone) = self.quality[cards], self._oddities(cards)
        oddness = (
            (np.median(np.sort(quality)[-expected:]) - quality) / OUTLINE.fainter
            + OUTLINE.oddity * unique
            + OUTLINE.oddity * alone
        )
        strays = [place for place in np.argsort(-oddness)[: len(cards) - expected] if oddness[place] > 1]
        return [card for place, card in enumerate(cards) if place not in strays]

    def _is_plausible(self, choice: list[int], likeliest: list[int]) -> bool:
        """Whether a choice keeps every clear card of the likeliest, and has no faint, odd shape."""
        unique, alone = self._oddities(likeliest)
        clear = np.array(likeliest)[(self.quality[likeliest] > OUTLINE.clear) & ~(unique & alone)]
        shares = np.minimum(self._area[choice] / self._area[clear, None], 1)
        kept = all(
            self._overlap(card, np.array(choice)) @ share > 0.5
            for card, share in zip(clear, shares, strict=True)
        )
        faint = self.quality[choice] < OUTLINE.shares[1] * np.median(self.quality[choice])
        return kept and not (faint & np.logical_or(*self._oddities(choice))).any()

    def _oddities(self, cards: list[int]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Which cards are the only one of their size, and which the only one in their row."""
        size = self._size[cards]
        lone = [row[0] for row in in_rows(list(self.corners[cards])) if len(row) == 1]
        unique = (np.abs(size[:, None] - size).max(axis=2) < OUTLINE.same_size).sum(axis=1) == 1
        return unique, np.isin(range(len(cards)), lone)
