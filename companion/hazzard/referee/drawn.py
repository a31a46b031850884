"""Tell a ? card that has just been laid from the one left lying, by a change in its label or its outline."""

from dataclasses import dataclass, replace
from math import dist

from companion.core.game import Malformed
from companion.hazzard.board import Board
from companion.hazzard.instructions import parse, spell
from vision.readings import Card

STILL = 0.08
"""A card that has shifted by less than this share of its diagonal has not been touched."""


@dataclass(frozen=True, slots=True)
class CardTracker:
    """The `latest` card in view, and what it says while it is `unplayed`."""

    latest: Card | None = None
    unplayed: str | None = None
    has_looked: bool = False

    def see(self, card: Card | None, board: Board) -> "CardTracker":
        if not self.has_looked:
            return CardTracker(card, has_looked=True)
        if card is None or not card.sure or (self.latest and is_same_card(card, self.latest)):
            return self
        # A new card is entered by touch, and the reader then recognises it. It must not be played again.
        just_named = (
            self.latest and self.latest.label is None and is_same_card(replace(card, label=None), self.latest)
        )
        return replace(self, latest=card, unplayed=None if just_named else _meaning(card, board))

    def accounted_for(self) -> "CardTracker":
        return replace(self, unplayed=None)


def is_same_card(card: Card, other: Card) -> bool:
    if card.label != other.label or not (card.outline and other.outline):
        return card.label == other.label
    shift = max(min(dist(corner, was) for was in other.outline) for corner in card.outline)
    return shift < STILL * dist(card.outline[0], card.outline[len(card.outline) // 2])


def _meaning(card: Card, board: Board) -> str | None:
    try:
        return spell(parse(card.label, board.find)) if card.label else None
    # The card names a space that this board does not have.
    except Malformed:
        return None
