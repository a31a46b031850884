"""Enumerate the rows that a trick card can leave, by moving or turning cards, and check a given one."""

from collections.abc import Iterator
from itertools import combinations

from companion.herceg.cards import PIECE, RIVALS, ROUTES, TRICK_ROUTES, TRICK_TURN
from companion.herceg.row import Row, moved, turned

ROUTES_MOVED = 2


def trick_pieces(trick: str, row: Row) -> tuple[int, ...]:
    """The places of the cards that a trick may move, or for the turning trick, turn."""
    if trick == TRICK_ROUTES:
        return tuple(place for place, card in enumerate(row) if card in ROUTES)
    pieces = RIVALS if trick == TRICK_TURN else (trick.removeprefix("trick-"),)
    return tuple(place for place, card in enumerate(row) if PIECE[card] in pieces)


def can_produce(trick: str, before: Row, after: Row) -> bool:
    if trick != TRICK_ROUTES:
        return after in arrangements(trick, before)
    return sorted(before) == sorted(after) and _same_but_for_routes(before, after, ROUTES_MOVED, ROUTES_MOVED)


def arrangements(trick: str, row: Row) -> Iterator[Row]:
    """Each row that a trick can leave, once, the smallest changes first. It may also change nothing."""
    seen = set()
    for result in _turns(row) if trick == TRICK_TURN else _lifts(trick, row):
        if result not in seen:
            seen.add(result)
            yield result


def _turns(row: Row) -> Iterator[Row]:
    rivals = trick_pieces(TRICK_TURN, row)
    for count in range(len(rivals) + 1):
        for places in combinations(rivals, count):
            result = row
            for place in places:
                result = turned(result, place)
            yield result


def _lifts(trick: str, row: Row) -> Iterator[Row]:
    yield row
    once = dict.fromkeys(_one_lift(trick, row))
    yield from once
    if trick == TRICK_ROUTES:
        for halfway in once:
            yield from _one_lift(trick, halfway)


def _one_lift(trick: str, row: Row) -> Iterator[Row]:
    return (moved(row, source, target) for source in trick_pieces(trick, row) for target in range(len(row)))


def _same_but_for_routes(one: Row, other: Row, from_one: int, from_other: int) -> bool:
    """Whether lifting at most so many routes out of each row makes them the same."""
    same = 0
    while same < min(len(one), len(other)) and one[same] == other[same]:
        same += 1
    one, other = one[same:], other[same:]
    if not one and not other:
        return True
    if (
        from_one
        and one
        and one[0] in ROUTES
        and _same_but_for_routes(one[1:], other, from_one - 1, from_other)
    ):
        return True
    if from_other and other and other[0] in ROUTES:
        return _same_but_for_routes(one, other[1:], from_one, from_other - 1)
    return False
