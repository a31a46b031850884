"""Spaces by name. A board has no numbers, so a space is a landmark or is counted from the nearest one."""

import re
from dataclasses import dataclass

from companion.core.phrases import Phrase, say, say_as, say_n
from companion.hazzard.board import Board


@dataclass(frozen=True, slots=True)
class Landmark:
    """A place's name in the three forms that languages with cases need.

    `beside` is the form that follows "before" or "past", and `to` says "to the bank".
    """

    name: Phrase
    beside: Phrase
    to: Phrase


START = Landmark(say_as("space", "START"), say_as("before or past", "START"), say("to START"))
FINISH = Landmark(say_as("space", "the finish"), say_as("before or past", "the finish"), say("to the finish"))
BANK = Landmark(say_as("space", "the bank"), say_as("before or past", "the bank"), say("to the bank"))
LOOP = Landmark(say_as("space", "the loop"), say_as("before or past", "the loop"), say("to the loop"))
NAMED = {
    "garage": Landmark(
        say_as("space", "the garage"), say_as("before or past", "the garage"), say("to the garage")
    ),
    "bar": Landmark(say_as("space", "the bar"), say_as("before or past", "the bar"), say("to the bar")),
    "prison": Landmark(
        say_as("space", "the prison"), say_as("before or past", "the prison"), say("to the prison")
    ),
}
_SYNONYMS = {"jail": "prison"}


def landmarks(board: Board) -> dict[str, Landmark]:
    """By space. A blue space stands for its loop."""
    found = {space.id: landmark for space in board.spaces if (landmark := _landmark(board, space.id))}
    return found | {board.bank: BANK, board.start: START, board.finish: FINISH}


def loop_key(board: Board, space: str) -> str | None:
    """The key in `NAMED` of a space: from its `name`, or else from the ids of its loop, such as "bar1"."""
    word = board[space].name or re.sub(r"[\W\d_]+", "", board[space].detour or "")
    key = _SYNONYMS.get(word.casefold(), word.casefold())
    return key if key in NAMED else None


def space_name(board: Board, space: str) -> Phrase:
    """Such as "the bank", or "2 spaces past the bar"."""
    return _forms(board, space)[0]


def destination_name(board: Board, space: str) -> Phrase:
    """Such as "to the bank", or "to 2 spaces past the bar"."""
    return _forms(board, space)[1]


def _landmark(board: Board, space: str) -> Landmark | None:
    if key := loop_key(board, space):
        return NAMED[key]
    if name := board[space].name:
        quoted = say("“{name}”", name=name)
        return Landmark(
            quoted, say_as("before or past", "“{name}”", name=name), say("to “{name}”", name=name)
        )
    return None


def _forms(board: Board, space: str) -> tuple[Phrase, Phrase]:
    """A space's name, and the same after "to"."""
    known, (along, aside) = landmarks(board), board.progress(space)
    if space in known:
        return known[space].name, known[space].to
    if aside and board[board.main_road[along]].detour:
        place = known.get(board.main_road[along], LOOP).beside
        return (
            say_n("{n} space into {place}", "{n} spaces into {place}", aside, place=place),
            say_n("to {n} space into {place}", "to {n} spaces into {place}", aside, place=place),
        )
    if aside:
        return say("the side road"), say("to the marked space")
    offsets = {along - at: known[name] for at, name in enumerate(board.main_road) if name in known}
    offset = min(offsets, key=abs)
    place = offsets[offset].beside
    if offset > 0:
        return (
            say_n("{n} space past {place}", "{n} spaces past {place}", offset, place=place),
            say_n("to {n} space past {place}", "to {n} spaces past {place}", offset, place=place),
        )
    return (
        say_n("{n} space before {place}", "{n} spaces before {place}", -offset, place=place),
        say_n("to {n} space before {place}", "to {n} spaces before {place}", -offset, place=place),
    )
