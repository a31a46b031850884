"""The fewest moves from the row on the table to the right one.

A weighted longest common subsequence picks the cards that stay. The rest are taken out, put in or moved.
"""

from collections.abc import Collection
from dataclasses import dataclass

from companion.core.phrases import Phrase, say, say_as, say_n
from companion.core.verdicts import Mark
from companion.herceg.cards import PIECE, ROUTE, WITH_ARROWS
from companion.herceg.names import as_object
from companion.herceg.row import Row
from companion.herceg.tasks import CardEdit, Gesture

# The reward for leaving a card in place. A route outweighs two runners, as runners are easier to name.
_SUSPECT, _RUNNER, _SCENERY = 100, 101, 220
_UNTURNED = 3  # added for a card that already lies the right way up


@dataclass(frozen=True, slots=True)
class Fix:
    """What to do with one card, once the fixes before it are done."""

    phrase: Phrase
    mark: Mark
    """Its `source` counts along the row as it lay before the first fix."""
    edits: tuple[CardEdit, ...]


def repair(table: Row, right: Row, suspects: Collection[str] = ()) -> tuple[Fix, ...]:
    """Where there is a choice of card to move, it is one of the `suspects`, or else a runner."""
    staying = _staying(table, right, suspects)
    origins = dict(staying)  # for each place in the right row, the place on the table of its card
    for place, card in enumerate(right):
        spare = [
            i for i, each in enumerate(table) if PIECE[each] == PIECE[card] and i not in origins.values()
        ]
        if spare and place not in origins:
            origins[place] = spare[0]

    fixes = []
    lying = list(range(len(table)))
    for origin in sorted(set(lying) - set(origins.values()), reverse=True):
        fixes.append(
            Fix(
                _removal(table[origin], origin),
                Mark(table[origin], origin),
                (CardEdit(Gesture.TAKE_OUT, origin),),
            )
        )
        lying.remove(origin)
    for place, card in enumerate(right):
        if place not in origins:
            origins[place] = len(table) + place
            target = _slide_in(lying, origins, place)
            phrase = say("Put {card} into the row as card {number}.", card=as_object(card), number=target + 1)
            fixes.append(
                Fix(phrase, Mark(card, None, target), (CardEdit(Gesture.PUT_IN, target, card=card),))
            )
            continue
        origin = origins[place]
        source = target = lying.index(origin)
        if place not in staying:
            lying.remove(origin)
            target = _slide_in(lying, origins, place)
        turn = table[origin] != card
        if turn or source != target:
            mark = Mark(table[origin], origin, None if source == target else target, turn)
            edits = (CardEdit(Gesture.TURN, source),) * turn
            edits += (CardEdit(Gesture.LIFT, source, target),) * (source != target)
            fixes.append(Fix(_turn_and_move(card, source, target, turn), mark, edits))
    return tuple(fixes)


def _slide_in(lying: list[int], origins: dict[int, int], place: int) -> int:
    """Insert the card for `place` into `lying`, after its predecessor, and return its index there."""
    target = lying.index(origins[place - 1]) + 1 if place else 0
    lying.insert(target, origins[place])
    return target


def _staying(table: Row, right: Row, suspects: Collection[str]) -> dict[int, int]:
    """The cards that are already in order: a longest common subsequence, right place to table place."""
    worth = [[0] * (len(right) + 1) for _ in range(len(table) + 1)]
    for i in reversed(range(len(table))):
        piece = PIECE[table[i]]
        stays = _SUSPECT if piece in suspects else _RUNNER if piece in WITH_ARROWS else _SCENERY
        for j in reversed(range(len(right))):
            worth[i][j] = max(worth[i + 1][j], worth[i][j + 1])
            if piece == PIECE[right[j]]:
                kept = stays + _UNTURNED * (table[i] == right[j])
                worth[i][j] = max(worth[i][j], worth[i + 1][j + 1] + kept)
    staying, i, j = {}, 0, 0
    while worth[i][j]:
        if worth[i][j] == worth[i + 1][j]:
            i += 1
        elif worth[i][j] == worth[i][j + 1]:
            j += 1
        else:
            staying[j] = i
            i, j = i + 1, j + 1
    return staying


def _removal(card: str, place: int) -> Phrase:
    if card == ROUTE:
        return say("Take card {number} out of the row.", number=place + 1)
    return say("Take {card} out of the row.", card=as_object(card))


def _naming(card: str, place: int) -> Phrase:
    if card == ROUTE:
        return say_as("object", "card {number} of the row", number=place + 1)
    return as_object(card)


def _turn_and_move(card: str, source: int, target: int, turn: bool) -> Phrase:
    name, distance = _naming(card, source), abs(target - source)
    if not distance:
        return (
            say("Turn {card} round.", card=name)
            if PIECE[card] in WITH_ARROWS
            else say("Turn {card} over.", card=name)
        )
    if target > source:
        way = say_n("{n} card towards the deck", "{n} cards towards the deck", distance)
    else:
        way = say_n("{n} card away from the deck", "{n} cards away from the deck", distance)
    return (
        say("Turn and move {card} {way}.", card=name, way=way)
        if turn
        else say("Move {card} {way}.", card=name, way=way)
    )
