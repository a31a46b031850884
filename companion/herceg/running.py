"""Carrying out a programme card: the turn, one swap for each step, then the prince under a crown.

The coach calls this thousands of times for one hint, so it edits a list in place, and events are optional.
"""

from companion.herceg.cards import (
    BLACK,
    BLACK_KNIGHT,
    CLOWN,
    COMPETITORS,
    FORWARD,
    MERLIN,
    OTHER_SIDE,
    PIECE,
    PIT,
    PRINCE,
    TRAMPOLINE,
    TURNED,
    WHIMSICAL,
    Instruction,
)
from companion.herceg.events import Began, ClownRested, Event, HeededMerlin, RanOff, Stepped, Turned
from companion.herceg.row import BACK, FINISH, Row, heading, heeding_merlin, holds

OPEN_PIT, SPRUNG_TRAMPOLINE, WOKEN_CLOWN = PIT + TURNED, TRAMPOLINE + TURNED, CLOWN + TURNED
_WHEN_CROSSED = {card: OTHER_SIDE[card] for card, piece in PIECE.items() if piece in (*WHIMSICAL, MERLIN)}
_MERLIN_SIDES = frozenset(card for card, piece in PIECE.items() if piece == MERLIN)


def runners_for(row: Row, card: Instruction, colours: tuple[tuple[str, str], ...]) -> tuple[str, ...]:
    """Who may carry out a card. There is a choice only for a black card without the Black Knight."""
    if card.colour != BLACK:
        return tuple(runner for colour, runner in colours if colour == card.colour)
    return (BLACK_KNIGHT,) if holds(row, BLACK_KNIGHT) else COMPETITORS


def carry_out(row: Row, card: Instruction, runner: str, events: list[Event] | None = None) -> Row | None:
    """The row after a card, or None if somebody runs off the track. `events` collects what happened."""
    cards = list(row)
    merlin = not _MERLIN_SIDES.isdisjoint(row)
    for part, who in enumerate((runner, PRINCE) if card.crown else (runner,)):
        turn = card.turn and not (merlin and who == PRINCE)
        clown = who == PRINCE and card.steps > 0 and WOKEN_CLOWN in cards
        if events is not None:
            events.append(Began(CLOWN if clown else who, crown=part > 0))
        if not (_clown_moves if clown else _runner_moves)(cards, who, turn, card.steps, events):
            return None
        if merlin:
            _heed_merlin(cards, events)
    return tuple(cards)


def _runner_moves(cards: list[str], runner: str, turn: bool, steps: int, events: list[Event] | None) -> bool:
    place = _find(cards, runner)
    if turn:
        cards[place] = OTHER_SIDE[cards[place]]
        if events is not None:
            events.append(Turned(runner, place, tuple(cards)))
    return _run(cards, place, heading(cards[place]), steps, events) is not None


def _clown_moves(cards: list[str], prince: str, turn: bool, steps: int, events: list[Event] | None) -> bool:
    way = heading(cards[_find(cards, prince)])
    place = _run(cards, cards.index(WOKEN_CLOWN), -way if turn else way, steps, events)
    if place is None:
        return False
    cards[place] = CLOWN
    if events is not None:
        events.append(ClownRested(place, tuple(cards)))
    return True


def _run(cards: list[str], place: int, way: int, steps: int, events: list[Event] | None) -> int | None:
    """Where the card at `place` ends, or None if it runs off."""
    runner = cards[place]
    while steps:
        target = place + way
        if not 0 <= target < len(cards):
            if events is not None:
                events.append(RanOff(PIECE[runner], BACK if way < 0 else FINISH))
            return None
        crossed = cards[target]
        cards[place], cards[target] = _WHEN_CROSSED.get(crossed, crossed), runner
        if events is not None:
            events.append(Stepped(PIECE[runner], place, target, crossed, tuple(cards)))
        place = target
        if crossed == OPEN_PIT:
            break
        if crossed != SPRUNG_TRAMPOLINE:
            steps -= 1
    return place


def _heed_merlin(cards: list[str], events: list[Event] | None) -> None:
    before = tuple(cards)
    after = heeding_merlin(before)
    if after != before:
        cards[:] = after
        if events is not None:
            events.append(HeededMerlin(after))


def _find(cards: list[str], runner: str) -> int:
    forward = runner + FORWARD
    return cards.index(forward if forward in cards else OTHER_SIDE[forward])
