"""Remember the layout from picture to picture: the finish, the programme's place and the order of laying.

This gives the layout decoder its priors, and tells which way the programme runs.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import combinations

from vision.cards.geometry import size_of
from vision.imaging.arrays import floats
from vision.imaging.geometry import projected
from vision.readings import Point
from vision.rows.chains import Chain, reversed_line
from vision.rows.continuity import camera_motion, card_at, transformed
from vision.rows.edition import FoundCard
from vision.rows.layout import TableLayout
from vision.rows.params import LAYOUT
from vision.rows.programme import Programme


@dataclass
class GameMemory:
    """`row` runs towards the finish. `laid` maps each programme card's centre to its turn of laying.

    Turns count from 1. 0 marks a card that was face down when first seen, so that its turn is not known.
    """

    row: Chain = field(default_factory=list)
    programme: Programme | None = None
    """The last that had more than one card."""
    laid: dict[Point, int] = field(default_factory=dict)
    cards: Sequence[FoundCard] = ()
    """All that lay on the table when it was last read."""
    piles: Sequence[FoundCard] = ()
    """The face-down cards among them that are not in play, even if a hand now covers them."""

    def relocate(self, found: Sequence[FoundCard]) -> bool:
        """Move all that is remembered to where it lies in a new view. False if the two cannot be lined up."""
        motion = camera_motion(self.cards, found)
        if motion is None:
            return False
        self.cards = [transformed(card, motion) for card in self.cards]
        self.piles = [transformed(card, motion) for card in self.piles]
        self.row = [replace(each, card=transformed(each.card, motion)) for each in self.row]
        self.laid = {
            tuple(projected(floats(place), motion)[0].tolist()): turn for place, turn in self.laid.items()
        }
        return True

    def finish_of(self, row: Chain, *, is_new_view: bool) -> int | None:
        """Which end of a row is the finish, 0 or -1, by comparing its direction with the last row's.

        In a view that could not be lined up with the last, the two sequences of cards are compared first.
        """
        if not self.row:
            return None
        if is_new_view:
            before, now = (
                [(each.card.match.face, each.quarter_turns) for each in line] for line in (self.row, row)
            )
            backwards = [(face, (turns + 2) % 4) for face, turns in reversed(now)]
            same, reverse = (SequenceMatcher(None, before, way).ratio() for way in (now, backwards))
            if abs(same - reverse) > LAYOUT.same_way:
                return -1 if same > reverse else 0
        return -1 if (_direction(row) / _direction(self.row)).real > 0 else 0

    def prior(self, card: FoundCard) -> float:
        """A card is laid face up and turned down in its place, so a face-down one elsewhere is a pile."""
        place = self._place_of(card)
        if place is None:
            return LAYOUT.remembered * (-1 / 2 if self._may_be_pile(card) else 1)
        # Face-down cards that lay there before the watching began may be either.
        return LAYOUT.remembered * 3 / 2 if self.laid[place] else 0.0

    def note(self, layout: TableLayout, *, is_new_view: bool) -> list[Chain]:
        """Remember a layout, and give its programme's lines in the order of laying."""
        cards = layout.programme.cards
        if layout.is_finish_known:
            self.row = layout.row
            self.programme = layout.programme if len(cards) > 1 else self.programme
        self.piles = [each.card for each in layout.others if self._may_be_pile(each.card)]
        if is_new_view:
            times = (
                list(self.laid.values())
                if len(self.laid) == len(cards)
                else [int(any(not card.is_back for card in cards))] * len(cards)
            )
            self.laid = {card.centre: time for card, time in zip(cards, times, strict=True)}
        now = max(self.laid.values(), default=0) + 1
        places = [self._place_of(card) for card in cards]
        when = {
            card: self.laid[place] if place else 0 if card.is_back else now
            for card, place in zip(cards, places, strict=True)
        }
        # Cards are lifted to be turned over, so empty places are kept until a card is laid in a new one,
        # or several have been cleared away.
        vacant = {place: time for place, time in self.laid.items() if place not in places}
        self.laid = {card.centre: time for card, time in when.items()}
        if all(places) and (cards or len(vacant) == 1):
            self.laid |= vacant
        turns = [
            (line, [when[each.card] for each in line if when[each.card]]) for line in layout.programme.lines
        ]
        if all(times for _, times in turns):
            turns.sort(key=lambda each: min(each[1]))
        return [reversed_line(line) if _is_descending(times) else line for line, times in turns]

    def _may_be_pile(self, card: FoundCard) -> bool:
        return card.is_back or (not card.is_recognised and card_at(card, self.piles) is not None)

    def _place_of(self, card: FoundCard) -> Point | None:
        centre, reach = card.centre, min(size_of(card.match.pose)) * 2 / 3
        near = (place for place in self.laid if math.dist(place, centre) < reach)
        return min(near, key=lambda place: math.dist(place, centre), default=None)


def _direction(line: Chain) -> complex:
    """From its first card to its last, in the picture."""
    return complex(*line[-1].card.centre) - complex(*line[0].card.centre)


def _is_descending(times: Sequence[int]) -> bool:
    """Whether Kendall's rank correlation with their order is negative."""
    return sum((later > earlier) - (later < earlier) for earlier, later in combinations(times, 2)) < 0
