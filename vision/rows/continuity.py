"""Carry the known cards over to the next picture, also after the camera has moved.

A search may miss a card that is still there. So a card is forgotten only once its place looks different, and
is uncovered.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.cards.descriptors import descriptor_of, gradient_descriptor
from vision.cards.geometry import Pose, moved, size_of
from vision.cards.params import DESCRIPTOR, MATCH, PROPOSAL
from vision.cards.pyramid import Pyramid
from vision.imaging.arrays import Mask, floats
from vision.imaging.geometry import overlap
from vision.rows.background import CellGrid
from vision.rows.edition import FoundCard
from vision.rows.layout import FEWEST_IN_ROW
from vision.rows.params import DOUBT


def camera_motion(before: Sequence[FoundCard], after: Sequence[FoundCard]) -> Pose | None:
    """The similarity transform that takes most cards to one with the same face, by RANSAC on their centres.

    None if it accounts for fewer than half of the cards, as when the table has been laid out anew.
    """
    pairs = [(old, new) for old in before for new in after if old.match.face == new.match.face]
    if len(pairs) < FEWEST_IN_ROW:
        return None
    sources, targets = (floats([card.centre for card in cards]) for cards in zip(*pairs, strict=True))
    reach = min(size_of(after[0].match.pose)) * PROPOSAL.same_place / 2
    matrix, inliers = cv2.estimateAffinePartial2D(sources, targets, ransacReprojThreshold=reach)
    if matrix is None:
        return None
    # Each card counts once, or a transform that shrinks a line of like cards to a point would do.
    agreeing = {new for (_, new), agrees in zip(pairs, inliers.ravel(), strict=True) if agrees}
    is_enough = len(agreeing) >= max(FEWEST_IN_ROW, min(len(before), len(after)) / 2)
    return np.vstack([matrix, (0, 0, 1)]) if is_enough else None


def transformed(card: FoundCard, motion: Pose) -> FoundCard:
    return replace(card, match=replace(card.match, pose=motion @ card.match.pose))


def card_at(place: FoundCard, cards: Sequence[FoundCard]) -> FoundCard | None:
    """The one of `cards` that lies where another does."""
    reach = max(size_of(place.match.pose))
    near = (card for card in cards if math.dist(card.centre, place.centre) < reach)
    return next(
        (card for card in near if overlap(card.match.corners, place.match.corners) >= PROPOSAL.same_place),
        None,
    )


def share_under(grid: CellGrid, cells: Mask, card: FoundCard) -> float:
    """The share of a card's middle that is among some cells."""
    return grid.share(cells, moved(card.match.pose, 0, 0, DOUBT.slot, DOUBT.slot))


def without_phantoms(
    found: Sequence[FoundCard], before: Sequence[FoundCard], grid: CellGrid, occupied: Mask
) -> list[FoundCard]:
    """Leave out each new card that has no name and lies where nothing is known to have been put down.

    Beside a line of plain cards, a cloth of their colour is a little like one more.
    """
    return [
        card
        for card in found
        if card.is_recognised or card_at(card, before) or share_under(grid, occupied, card) > DOUBT.covered
    ]


def carried_over(
    before: Sequence[FoundCard], found: Sequence[FoundCard], pyramid: Pyramid, grid: CellGrid, covers: Mask
) -> list[FoundCard]:
    """The `found` cards, and those from `before` that look as they did, or are remembered under a cover.

    One that is only roughly as it was, as in a passing shadow, is remembered too.
    """
    cards = list(found)
    for old in (card for card in before if card not in found):
        new, shown = card_at(old, cards), replace(old, is_remembered=False)
        is_missed = new is None or (new.match.face == old.match.face and not new.is_recognised)
        if is_missed and shown.is_recognised and old.lies_unchanged(pyramid):
            cards = [*(card for card in cards if card is not new), shown]
        elif new is None and (share_under(grid, covers, old) > DOUBT.covered or _is_still_like(old, pyramid)):
            cards.append(replace(old, is_remembered=True))
    return cards


def _is_still_like(card: FoundCard, pyramid: Pyramid) -> bool:
    ncc = descriptor_of(card.patch) @ gradient_descriptor(pyramid, card.match.pose, DESCRIPTOR.rough)
    return card.match.cause is None and bool(ncc > MATCH.plain_ncc)
