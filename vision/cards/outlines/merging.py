"""Merge the two estimates of a lesson's cards: the joint fit, and the outlines found one by one.

The joint fit is used, except for a card whose own outline shows it to be of another size or to lie askew.
Cards are (n, 4, 2) corners in pixels. `quality` is how clearly a border shows, from 0 to 1.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.cards.geometry import UNIT_CARD, Pose, Quad, from_top_left, pose_of
from vision.cards.outlines.blobs import BlobClusters, PrintMask
from vision.cards.outlines.borders import Borders
from vision.cards.outlines.joint_alignment import JointAlignment
from vision.cards.params import BORDER, JOINT, OUTLINE
from vision.imaging.arrays import Floats
from vision.imaging.geometry import area_of

OUTWARD = np.sign(UNIT_CARD)

Flags = NDArray[np.bool_]


def merged(borders: Borders, outlines: Quad, quality: Floats, expected: int) -> Quad:
    """The cards: one for each cluster of print, or else for each outline. The count may not be `expected`."""
    if expected < OUTLINE.fewest_joined:
        return outlines
    printed = PrintMask(borders.colour)
    clusters = printed.clusters(expected)
    places = BlobClusters(outlines.mean(axis=1), np.ptp(outlines, axis=1))
    outlined = len(outlines) == expected and places.are_spaced
    if clusters:
        fitted = _JointFit(borders, printed.ink(), clusters)
        # If only the outlines match the number of labels, the fit must cover even the fainter of them.
        outvoted = outlined and len(clusters.centres) != expected
        shown = quality > (
            max(OUTLINE.shows, float(np.median(quality)) - OUTLINE.much_better) if outvoted else OUTLINE.clear
        )
        if fitted.are_all_cards() and fitted.lie_apart() and not fitted.miss_any(outlines[shown]):
            return fitted.or_outlines(outlines, quality)
    if outlined:
        # The print gave no usable clusters, and may be the table's own pattern. So it is left out.
        return _JointFit(borders, np.zeros_like(borders.strength), places).or_outlines(outlines, quality)
    return outlines


class _JointFit:
    """Cards of one size, one on each cluster of print."""

    def __init__(self, borders: Borders, ink: Floats, clusters: BlobClusters) -> None:
        self._borders, self._ink, self._clusters = borders, ink, clusters
        cards = JointAlignment(borders.colour, ink, clusters).cards
        _, quality = borders.snapped(cards)
        # A card unlike the rest, such as the back, may be misaligned. It is also tried centred on its print.
        nearer, _ = borders.snapped(cards + (clusters.centres - cards.mean(axis=1))[:, None])
        centred, its_quality = borders.snapped(nearer)
        odd = its_quality > np.maximum(quality + OUTLINE.much_better, OUTLINE.shows)
        self._cards = np.where(odd[:, None, None], centred, cards)
        self._quality = np.where(odd, its_quality, quality)
        self._areas = np.array([area_of(card) for card in self._cards])

    def are_all_cards(self) -> bool:
        """Whether no cluster is a coin or a stain, which shows less of a card than the others do."""
        usual, extents = np.median(self._quality), self._clusters.sizes.max(axis=1)
        printed = (usual < OUTLINE.clear) & (extents > 0.5 * np.median(extents))
        return bool((printed | (self._quality > OUTLINE.least_card * usual)).all())

    def lie_apart(self) -> bool:
        """Whether the cards hardly overlap. They do if two clusters lay on one card."""
        common = self._common(self._cards)
        np.fill_diagonal(common, 0)
        return bool((common.sum(axis=1) < 0.5 * self._areas).all())

    def miss_any(self, outlines: Quad) -> bool:
        """Whether one of these outlines is large enough for a card, and yet lies mostly off those fitted."""
        areas = np.array([area_of(outline) for outline in outlines])
        missed = self._common(outlines).max(axis=0) < 0.5 * areas
        return bool((missed & (areas > OUTLINE.least_card * np.median(self._areas))).any())

    def or_outlines(self, outlines: Quad, quality: Floats) -> Quad:
        """Each card, or its own outline if that shows it to be of another size or to lie askew."""
        if not len(outlines):
            return self._cards
        common = self._common(outlines)
        own = common.argmax(axis=1)
        outlines = np.array([from_top_left(outline) for outline in outlines[own]])
        here = common.max(axis=1) > 0.5 * np.minimum(self._areas, [area_of(each) for each in outlines])
        quality = quality[own] * here
        same = np.abs(outlines - self._cards).max(axis=(1, 2)) < BORDER.reach * 2
        kept = ~same & self._are_better(outlines, quality)
        cards = self._widened(outlines, same & (quality > OUTLINE.clear))
        # An outline was chosen partly for being the others' size, so it is snapped to its border again.
        return np.where(kept[:, None, None], self._borders.snapped(outlines)[0], cards)

    def _common(self, outlines: Quad) -> Floats:
        """The area that each card shares with each outline."""
        areas = [[cv2.intersectConvexConvex(card, each)[0] for each in outlines] for card in self._cards]
        return np.array(areas, np.float32)

    def _widened(self, outlines: Quad, agreeing: Flags) -> Quad:
        """The fitted cards, resized to the outlines if most of those agree with them.

        Averaging blurs the two edges of a white border into one, which leaves the fit a little small.
        """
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
        card = (np.quantile(sides / 2, (3 / 4), axis=0) * OUTWARD).astype(np.float32)
        return np.array([_mapped(card, pose) for pose in poses])

    def _are_better(self, outlines: Quad, quality: Floats) -> Flags:
        """Which outlines show more clearly than the fitted cards, and are whole cards."""
        sizes = np.array([area_of(each) for each in outlines]) / self._areas
        better = (sizes > OUTLINE.least_card) & (quality > self._quality)
        may_be_panel = sizes < OUTLINE.largest_panel
        for n in np.flatnonzero(better & may_be_panel):
            better[n] = not self._spills(self._cards[n], outlines[n])
        if quality.min() > OUTLINE.clear:
            return np.asarray(better)
        # Where borders are faint, a fair outline may be wood grain. Many good ones are a printed panel.
        better &= (quality > OUTLINE.crisp) | (quality > self._quality + 2 * OUTLINE.much_better)
        are_panels = (better & may_be_panel).mean() > OUTLINE.many
        return np.asarray(better & ~(may_be_panel & are_panels))

    def _spills(self, card: Quad, outline: Quad) -> bool:
        """Whether the card has print that the outline cuts off."""
        between = np.zeros(self._ink.shape, np.uint8)
        outer, inner = (np.rint(quad).astype(np.int32) for quad in (card, outline))
        cv2.fillConvexPoly(between, outer, (1,))
        cv2.fillConvexPoly(between, inner, (0,))
        cv2.polylines(between, [inner], True, (0,), 2 * JOINT.rim)
        return bool(self._ink[between > 0].sum() > OUTLINE.spilt * area_of(card))


def _mapped(corners: Quad, pose: Pose) -> Quad:
    return np.asarray(cv2.perspectiveTransform(corners[None], pose)[0], np.float32)
