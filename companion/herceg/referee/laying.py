"""The order of laying: a programme that curves or takes two lines runs in the order its cards came.

Each card is matched with the nearest place where one lay before. New cards come last.
"""

from collections.abc import Sequence
from math import dist
from statistics import fmean

from companion.herceg.referee.observation import CardOptions
from vision.readings import Outline, Point

# In card diagonals:
SAME_PLACE = 0.3
NEXT_TO = 1.3


def in_order_of_laying(slots: tuple[CardOptions, ...], earlier: Sequence[Outline]) -> tuple[CardOptions, ...]:
    """`earlier` are the cards' outlines in that order. If any has moved, the reader's own order stands."""
    if not earlier or not all(earlier) or not all(slot.outline for slot in slots):
        return slots
    diagonal = max(dist(earlier[0][0], corner) for corner in earlier[0])
    left = {index: _centre(slot.outline) for index, slot in enumerate(slots)}
    order = []
    for outline in earlier:
        if (index := _nearest(left, _centre(outline), SAME_PLACE * diagonal)) is None:
            return slots
        order.append(index)
        del left[index]
    while left:  # The next card lies beside the last, or else it begins a new line.
        index = _nearest(left, _centre(slots[order[-1]].outline), NEXT_TO * diagonal)
        order.append(min(left) if index is None else index)
        del left[order[-1]]
    return tuple(slots[index] for index in order)


def _centre(outline: Outline) -> Point:
    return fmean(x for x, _ in outline), fmean(y for _, y in outline)


def _nearest(centres: dict[int, Point], point: Point, within: float) -> int | None:
    near = (index for index, centre in centres.items() if dist(centre, point) <= within)
    return min(near, key=lambda index: dist(centres[index], point), default=None)
