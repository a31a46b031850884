"""Why a safe choice is good or less good, found by comparing the row before it with the row after it."""

from collections.abc import Iterator

from companion.core.phrases import Phrase, say
from companion.herceg.cards import BLACK_KNIGHT, COMPETITORS, PIECE, PRINCE, RIVALS
from companion.herceg.names import as_object, subject
from companion.herceg.row import Row, heading

NEAR_THE_EDGE = 2  # places ahead of a runner: many cards have more steps than that


def reason(before: Row, after: Row, *, best: bool) -> Phrase:
    """The most important change in favour of the best choice, or against any other."""
    changes = list(_changes(before, after))
    fitting = (text for good, text in changes if good == best)
    return next(fitting, changes[0][1] if changes else say("The runners stay as they are."))


def _changes(before: Row, after: Row) -> Iterator[tuple[bool, Phrase]]:
    """Each change and whether it is for the better, the most important first."""
    old, new = _runners(before), _runners(after)
    for rival in RIVALS:
        was_behind, is_behind = old[rival][0] < old[PRINCE][0], new[rival][0] < new[PRINCE][0]
        if is_behind and not was_behind:
            yield True, say("The prince gets ahead of {runner}.", runner=as_object(rival))
        elif was_behind and not is_behind:
            yield False, say("{runner} gets ahead of the prince.", runner=subject(rival))
    for runner in old:
        old_room, new_room = old[runner][1], new[runner][1]
        if old_room <= NEAR_THE_EDGE < new_room:
            yield True, say("{runner} is no longer about to fall off.", runner=subject(runner))
        elif new_room < old_room and new_room <= NEAR_THE_EDGE:
            yield False, say("{runner} ends up facing the edge, close to it.", runner=subject(runner))
    for runner in sorted(old, key=lambda runner: -abs(new[runner][0] - old[runner][0])):
        if old[runner] != new[runner]:
            yield _movement(runner, new[runner][0] - old[runner][0], new[runner][1] - old[runner][1])


def _movement(runner: str, places_gained: int, room_gained: int) -> tuple[bool, Phrase]:
    name = subject(runner)
    if places_gained > 0 and runner == PRINCE:
        return True, say("The prince gets closer to the castle.")
    if places_gained < 0 and runner == PRINCE:
        return False, say("The prince drops back.")
    if places_gained > 0:
        return False, say("{runner} runs on towards the castle.", runner=name)
    if places_gained < 0:
        return True, say("{runner} drops back, out of the prince's way.", runner=name)
    if room_gained > 0:
        return True, say("{runner} gets more room to run.", runner=name)
    return False, say("{runner} has less room to run.", runner=name)


def _runners(row: Row) -> dict[str, tuple[int, int]]:
    """For each runner: its place, and how many places lie ahead of it, the way it faces."""
    return {
        PIECE[card]: (place, len(row) - 1 - place if heading(card) > 0 else place)
        for place, card in enumerate(row)
        if PIECE[card] in (*COMPETITORS, BLACK_KNIGHT)
    }
