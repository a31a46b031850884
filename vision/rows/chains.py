"""Join cards into lines, which may bend: the shortest links first, as in Kruskal's algorithm."""

from collections.abc import Callable, Sequence
from itertools import permutations

from vision.rows.params import LAYOUT, SEARCH
from vision.rows.plane import PlacedCard, Rectangle

Chain = list[PlacedCard]
"""Cards in the order of their headings."""


def gap_between(card: Rectangle, after: Rectangle) -> float:
    """The table between two neighbours, in the narrower one's widths."""
    return (abs(after.centre - card.centre) - (card.width + after.width) / 2) / min(card.width, after.width)


def chains(
    cards: Sequence[PlacedCard], may_bridge: Callable[[Chain, Chain], bool], direction: complex = 0
) -> list[Chain]:
    """Every card in one chain. Two chains join across room for a card only if `may_bridge` allows it.

    If the line's `direction` is known, neighbours along it are linked however askew they lie.
    """
    links = [(one, other) for one, other in permutations(cards, 2) if _are_in_line(one, other, direction)]
    chain_of = {card: [card] for card in cards}
    for card, after in sorted(links, key=lambda link: abs(link[1].centre - link[0].centre)):
        first, second = chain_of[card], chain_of[after]
        are_ends = first is not second and first[-1] is card and second[0] is after
        if are_ends and (gap_between(card, after) < LAYOUT.room_for_one or may_bridge(first, second)):
            first += second
            chain_of.update(dict.fromkeys(second, first))
    return [chain for card, chain in chain_of.items() if chain[0] is card]


def smoothed_line(chain: Sequence[PlacedCard]) -> list[Rectangle]:
    """Each card's place, turned to the line's direction there: single cards lie askew."""
    places = []
    for index, card in enumerate(chain):
        near = chain[max(0, index - 2) : index + 3]
        heading = sum(each.heading for each in near) + 2 * (near[-1].centre - near[0].centre) / card.width
        places.append(Rectangle(card.centre, heading / abs(heading), card.width, card.height))
    return places


def reversed_line(chain: Sequence[PlacedCard]) -> Chain:
    return [card.facing(-card.heading) for card in reversed(chain)]


def _are_in_line(card: PlacedCard, after: PlacedCard, direction: complex) -> bool:
    """Whether one lies ahead of the other: by the heading of either, of both, or of the whole line."""
    way = after.centre - card.centre
    if not card.width / 2 < (way / card.heading).real < SEARCH.far * card.width:
        return False
    allowed = LAYOUT.aside * (card.height + after.height) / 2 + LAYOUT.bend * (abs(way) - card.width)
    headings = card.heading, after.heading, card.heading + after.heading, direction
    return any(abs((way * heading.conjugate()).imag) < allowed * abs(heading) for heading in headings)
