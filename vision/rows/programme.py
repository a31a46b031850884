"""Score each way to group the cards beside the row into a *programme*: the players' lines of cards.

Cards are joined into chains, and chains stacked into lines. A grouping's score, in *points* that act like log
odds, rises with face-up and adjacent cards, and falls with distance and with looking like a pile. The empty
programme scores 0. Distances are in card sizes (see `params`).
"""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from vision.rows.chains import Chain, chains, gap_between, reversed_line
from vision.rows.edition import FoundCard
from vision.rows.params import DOUBT, LAYOUT
from vision.rows.plane import PlacedCard, Rectangle

Prior = Callable[[FoundCard], float]
"""A card's points for being in the programme, from earlier pictures of the game."""


@dataclass(frozen=True, eq=False)
class Programme:
    """One grouping. Its lines go from the row outwards, each left to right for a player on that side.

    `side` is 1 if that is clockwise of the row's heading, and -1 if not. `aisle` is the gap between the row
    and the first line, in card sizes.
    """

    lines: tuple[Chain, ...] = ()
    points: float = 0.0
    side: int = 0
    aisle: float = 0.0

    @property
    def cards(self) -> list[FoundCard]:
        return [placed.card for line in self.lines for placed in line]


class ProgrammeDecoder:
    """Lists and scores the groupings beside one row.

    `covered` gives the share of a rectangle that an unknown object covers. A single picture has no `prior`.
    """

    def __init__(
        self, row: Sequence[Rectangle], covered: Callable[[Rectangle], float], prior: Prior | None
    ) -> None:
        self._row, self._covered, self._prior = row, covered, prior

    def readings(self, cards: Sequence[PlacedCard]) -> list[Programme]:
        """Every possible programme, the empty one included."""
        lines = [self._one_line(chain) for chain in chains(cards, self._may_bridge)]
        # Several lone face-down cards at one distance from the row are probably the players' piles.
        lone = [line for line in lines if len(line.cards) == 1 and line.cards[0].is_back]
        for line in lone:
            if any(
                each is not line and each.side == line.side and abs(each.aisle - line.aisle) < 1
                for each in lone
            ):
                lines[lines.index(line)] = replace(line, points=line.points - LAYOUT.link)
        stacked = (stack for line in lines for stack in self._stacks(line, lines))
        return [Programme(), *stacked]

    def along_the_row(self, card: PlacedCard) -> PlacedCard:
        return card.facing(self._nearest(card).heading)

    def _nearest(self, card: Rectangle) -> Rectangle:
        return min(self._row, key=lambda place: abs(place.centre - card.centre))

    def _may_bridge(self, first: Chain, second: Chain) -> bool:
        """Whether two chains may be joined across a gap.

        A lone face-down card is a pile, unless the gap is covered or only one card wide. In a game, one
        that lies where no card was laid is a pile even then.
        """
        lone = [chain[0].card for chain in (first, second) if len(chain) == 1]
        if self._prior and any(self._prior(card) < 0 for card in lone):
            return False
        piles = sum(card.is_back for card in lone)
        card, after = first[-1], second[0]
        between = card.moved(card.offset(after) / 2)
        return (
            not piles
            or self._covered(between) > DOUBT.covered
            or (piles == 1 and gap_between(card, after) < 2)
        )

    def _one_line(self, chain: Chain) -> Programme:
        """Score a chain as a programme of one line."""
        aisle, side = min(map(self._aisle, chain))
        links = sum(gap_between(*pair) < LAYOUT.room_for_one for pair in pairwise(chain))
        points = LAYOUT.link * links + LAYOUT.face_up * sum(not each.card.is_back for each in chain)
        if self._prior:
            points += max(self._prior(each.card) for each in chain)
        if not links:
            points -= sum(self._likeness_to_a_pile(each) for each in chain if each.card.is_back)
        line = chain if side > 0 else reversed_line(chain)
        return Programme((line,), points + _for_nearness(aisle, LAYOUT.aisle), side, aisle)

    def _aisle(self, card: PlacedCard) -> tuple[float, int]:
        """The gap between a card and the row, in card sizes, and the side that it is on."""
        place = self._nearest(card)
        offset = place.offset(card)
        beyond_the_end = max(abs(offset.real) / place.unit - 3 / 2, 0)
        between = (abs(offset.imag) - (place.height + card.height) / 2) / place.unit
        return math.hypot(between, beyond_the_end), 1 if offset.imag > 0 else -1

    def _likeness_to_a_pile(self, card: PlacedCard) -> float:
        """In points: a pile is put down at any angle, and other cards stick out from under it."""
        askew = abs(math.sin(2 * cmath.phase(card.heading / self._nearest(card).heading)))
        return LAYOUT.askew * askew + LAYOUT.fanned * self._covered(card.moved(0, 2, 2))

    def _stacks(self, stack: Programme, lines: Sequence[Programme]) -> Iterator[Programme]:
        """A programme, and the same with each line that could follow it."""
        yield stack
        for line in lines:
            if line.side == stack.side and line.aisle > stack.aisle and line.lines[0] not in stack.lines:
                points = self._as_next_line(stack.lines[-1], line.lines[0])
                if points is not None:
                    points += stack.points + line.points - _for_nearness(line.aisle, LAYOUT.aisle)
                    yield from self._stacks(
                        Programme(stack.lines + line.lines, points, stack.side, stack.aisle), lines
                    )

    def _as_next_line(self, above: Chain, below: Chain) -> float | None:
        """The points for `below` being the line after `above`, or None if it cannot be.

        In a single picture their first cards must line up. In a game either pair of ends may, and either line
        may be the longer.
        """
        shorter, longer = sorted((len(above), len(below))) if self._prior else (len(below), len(above))
        if longer < 3 or shorter > 2 * longer:
            return None
        offsets = [
            (above[end].offset(below[end]), above[end], below[end])
            for end in ((0, -1) if self._prior else (0,))
        ]
        offset, over, under = min(offsets, key=lambda each: abs(each[0].real))
        gap = (offset.imag - (over.height + under.height) / 2) / over.unit
        if abs(offset.real) > (min(shorter, 3) - 1 / 4) * over.width or not -1 / 2 < gap < LAYOUT.aisle:
            return None
        # Cards are turned down from the first on, so face-down ones seldom follow a face-up one.
        out_of_turn = not above[-1].card.is_back and all(each.card.is_back for each in below)
        return _for_nearness(gap, LAYOUT.line_gap) - LAYOUT.face_up * out_of_turn


def _for_nearness(distance: float, even: float) -> float:
    """Points that fall linearly with distance: 0 at `even`, and at their highest from half of it inwards."""
    return LAYOUT.distance * (even - max(distance, even / 2))
