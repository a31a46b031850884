"""Settling a lesson's cards: those fitted together, against the outlines that were found one by one."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.borders import Borders
from vision.cards.geometry import UNIT_CARD, Pose, Quad, form_of, from_top_left, pose_of
from vision.cards.islands import Islands, Print
from vision.cards.lineup import Lineup
from vision.imaging.arrays import Floats
from vision.imaging.geometry import area_of

# Fewer cards cannot average their grain away.
FEWEST_CARDS = 5
# The quality of a border that is faint, that shows, and that leaves no doubt.
FAINT, CLEAR, CRISP = 0.55, 0.75, 0.82
AS_GOOD, MUCH_BETTER = 0.05, 0.25
# Against most cards of the lesson: the least that one shows of its border, or else of its print.
LEAST_BORDER, LEAST_PRINT = 0.55, 0.5
SAME_PLACE, MANY = 0.5, 0.2
# The share of agreeing outlines that a side is set beyond.
OUTER = 0.7
# In pixels: how far an outline strays between the two edges of a white border, and how far print blurs.
SAME_CORNER, RIM = 5.5, 4
# In log lengths.
SAME_SIZE, SAME_SHAPE = 0.1, 0.07
# As shares of a fitted card's area: an outline that is only a part of it, the least card, and spilt print.
PART, LEAST_CARD, SPILT = 0.88, 0.58, 0.004
OUTWARD = np.sign(UNIT_CARD)

Flags = NDArray[np.bool_]


def settled(borders: Borders, outlines: Quad, quality: Floats, expected: int) -> Quad:
    """As many cards as the print plainly shows, or else as are outlined, which may not be those expected."""
    if expected < FEWEST_CARDS:
        return outlines
    printed = Print(borders.colour)
    islands = printed.islands(expected)
    places = Islands(outlines.mean(axis=1), np.ptp(outlines, axis=1))
    outlined = len(outlines) == expected and places.are_spaced
    if islands:
        fitted = _Fitted(borders, printed.ink(), islands)
        # Print that disagrees with both the labels and the outlines must leave out nothing that shows.
        outvoted = outlined and len(islands.centres) != expected
        shown = quality > (max(FAINT, float(np.median(quality)) - MUCH_BETTER) if outvoted else CLEAR)
        if fitted.are_all_cards() and fitted.lie_apart() and not fitted.miss_any(outlines[shown]):
            return fitted.or_outlines(outlines, quality)
    if outlined:
        # What passed for print fell into no cards, so it may be the table's own pattern.
        return _Fitted(borders, np.zeros_like(borders.strength), places).or_outlines(outlines, quality)
    return outlines


class _Fitted:
    """Cards of one size, one on each island."""

    def __init__(self, borders: Borders, ink: Floats, islands: Islands) -> None:
        self._borders, self._ink, self._islands = borders, ink, islands
        cards = Lineup(borders.colour, ink, islands).cards
        _, quality = borders.snapped(cards)
        # A card that is unlike the rest, such as the back, has no likeness to be lined up by.
        nearer, _ = borders.snapped(cards + (islands.centres - cards.mean(axis=1))[:, None])
        centred, its_quality = borders.snapped(nearer)
        odd = its_quality > np.maximum(quality + MUCH_BETTER, FAINT)
        self._cards = np.where(odd[:, None, None], centred, cards)
        self._quality = np.where(odd, its_quality, quality)
        self._forms = form_of(cards)
        self._areas = np.array([area_of(card) for card in self._cards])

    def are_all_cards(self) -> bool:
        """Whether no island is a coin or a stain, which shows less of a card than the others do."""
        usual, extents = np.median(self._quality), self._islands.sizes.max(axis=1)
        printed = (usual < CLEAR) & (extents > LEAST_PRINT * np.median(extents))
        return bool((printed | (self._quality > LEAST_BORDER * usual)).all())

    def lie_apart(self) -> bool:
        """Two islands on one card give cards that overlap."""
        common = self._common(self._cards)
        np.fill_diagonal(common, 0)
        return bool((common.sum(axis=1) < SAME_PLACE * self._areas).all())

    def miss_any(self, outlines: Quad) -> bool:
        """Whether one of these outlines is large enough for a card, and yet lies mostly off those fitted."""
        areas = np.array([area_of(outline) for outline in outlines])
        missed = self._common(outlines).max(axis=0) < SAME_PLACE * areas
        return bool((missed & (areas > LEAST_CARD * np.median(self._areas))).any())

    def or_outlines(self, outlines: Quad, quality: Floats) -> Quad:
        """Each card, or its own outline if that shows it to be of another size or to lie askew."""
        if not len(outlines):
            return self._cards
        common = self._common(outlines)
        own = common.argmax(axis=1)
        outlines = np.array([from_top_left(outline) for outline in outlines[own]])
        here = common.max(axis=1) > SAME_PLACE * np.minimum(self._areas, [area_of(each) for each in outlines])
        quality = quality[own] * here
        same = np.abs(outlines - self._cards).max(axis=(1, 2)) < SAME_CORNER
        kept = ~same & (self._are_plain(outlines, quality) | self._are_other_cards(outlines, quality))
        cards = self._widened(outlines, same & (quality > CLEAR))
        # A card of another size may have been outlined on the fringe of its border, to suit the rest.
        return np.where(kept[:, None, None], self._borders.snapped(outlines)[0], cards)

    def _common(self, outlines: Quad) -> Floats:
        """The area that each card shares with each outline."""
        areas = [[cv2.intersectConvexConvex(card, each)[0] for each in outlines] for card in self._cards]
        return np.array(areas, np.float32)

    def _widened(self, outlines: Quad, agreeing: Flags) -> Quad:
        """A white border blurs into one edge in a lineup. If most outlines agree, they know its outer one."""
        if agreeing.mean() < 0.5:
            return self._cards
        poses = [pose_of(card) for card in self._cards]
        seen = [
            _mapped(each, np.linalg.inv(pose).astype(np.float64))
            for each, pose in zip(outlines, poses, strict=True)
        ]
        reach = (np.array(seen) * OUTWARD)[agreeing]
        # A corner shares its upright side with one neighbour and its level side with the other.
        sides = np.stack([reach[:, [3, 2, 1, 0], 0], reach[:, [1, 0, 3, 2], 1]], axis=2) + reach
        card = (np.quantile(sides / 2, OUTER, axis=0) * OUTWARD).astype(np.float32)
        return np.array([_mapped(card, pose) for pose in poses])

    def _are_plain(self, outlines: Quad, quality: Floats) -> Flags:
        """Where all outlines are clear and hold all the print, a side beyond them is a seam in the table."""
        all_clear = quality.min() > CLEAR and np.median(quality) > CRISP
        all_whole = all_clear and not any(map(self._spills, self._cards, outlines))
        return np.asarray(all_whole & (quality > self._quality))

    def _are_other_cards(self, outlines: Quad, quality: Floats) -> Flags:
        """Which outlines are whole cards that show as well as those fitted, and not print or grain."""
        sides = (form_of(outlines) - self._forms)[:, :4]
        grown = (sides[:, :2] + sides[:, 2:]) / 2
        area = np.exp(grown.sum(axis=1))
        alike = (np.ptp(sides, axis=1) < SAME_SHAPE) & (area > LEAST_CARD)
        # Where the others fit well and one does not, its own crisp outline is believed in any shape.
        misfit = self._quality < np.median(self._quality) - MUCH_BETTER
        alike |= misfit & (quality > CRISP) & (area > LEAST_CARD)
        lead = quality - self._quality
        clear = (quality > CLEAR) | (alike & (quality > FAINT) & (lead > 2 * MUCH_BETTER))
        shown = clear & (lead > np.where(alike, -AS_GOOD, MUCH_BETTER))
        # Parts of one size stand or fall together, so that lookalikes are cut alike.
        parts = (area < PART) & (quality > 0)
        for part in np.flatnonzero(parts & shown):
            peers = np.flatnonzero(parts & (np.abs(grown - grown[part]).max(axis=1) < SAME_SIZE))
            equals = peers[quality[peers] > quality[part] - 2 * AS_GOOD] if alike[part] else peers
            spilt = any(self._spills(self._cards[peer], outlines[peer]) for peer in equals)
            # A part of another shape is print, unless it is the fit that is wrong, for many cards.
            many = len(peers) > MANY * len(parts) and np.median(quality[peers]) > CRISP
            shown[part] = (alike[part] or many) and not spilt
        return np.asarray(shown)

    def _spills(self, card: Quad, outline: Quad) -> bool:
        """Whether the card has print that the outline cuts off."""
        between = np.zeros(self._ink.shape, np.uint8)
        outer, inner = (np.rint(quad).astype(np.int32) for quad in (card, outline))
        cv2.fillConvexPoly(between, outer, (1,))
        cv2.fillConvexPoly(between, inner, (0,))
        cv2.polylines(between, [inner], True, (0,), 2 * RIM)
        return bool(self._ink[between > 0].sum() > SPILT * area_of(card))


def _mapped(corners: Quad, pose: Pose) -> Quad:
    return np.asarray(cv2.perspectiveTransform(corners[None], pose)[0], np.float32)
