"""Parse, write and replay a game *record*: a setup and its actions, as one JSON object."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.core.game import Game, Json, Malformed, Move
from companion.core.parsing import keywords, require_format
from companion.core.phrases import Fault, Phrase, say
from companion.registry import game_named
from companion.storage.files import blaming, read_json

FORMAT = 1
MAX_ACTIONS = 100_000
_SETUP_KEYS = ("players", "setup", "house", "board")
_QUOTED_LENGTH = 60
_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")  # JSON can spell one, but SQLite cannot store it.


class ActionFault(Fault):
    """A record's first action that cannot be taken. `number` counts from 1."""

    def __init__(self, number: int, action: object, why: Phrase) -> None:
        quoted = repr(action)[:_QUOTED_LENGTH]
        super().__init__(say("Action {number}, {action}: {why}", number=number, action=quoted, why=why))
        self.number = number


@dataclass(frozen=True, slots=True)
class Record:
    game: Game[Any]
    setup: Json
    actions: tuple[Any, ...] = ()
    hinted: bool = False
    hand: tuple[str, ...] = ()

    @classmethod
    def load(cls, path: Path) -> "Record":
        with blaming(path):
            return cls.from_json(read_json(path))

    @classmethod
    def from_json(cls, data: Json) -> "Record":
        data = keywords(data)
        require_format(data, FORMAT)
        actions, hand = _list(data, "actions"), _list(data, "hand")
        if len(actions) > MAX_ACTIONS:
            raise Malformed(say("It has more than {limit} actions.", limit=MAX_ACTIONS))
        game = game_named(data.get("game"))
        setup = {"game": game.name} | {key: data[key] for key in _SETUP_KEYS if key in data}
        return cls(game, setup, tuple(actions), data.get("hinted") is True, tuple(map(str, hand)))

    def as_json(self) -> dict[str, Any]:
        hinted = {"hinted": True} if self.hinted else {}
        return {"format": FORMAT, **self.setup, **hinted, "actions": list(self.actions)}

    def moves(self) -> Iterator[Move[Any]]:
        """The start, as a move with no action, and then each move in turn."""
        move = Move("", self.game.start(self.setup))
        yield move
        for number, action in enumerate(self.actions, 1):
            if not isinstance(action, str) or _HALF_CHARACTER.search(action):
                raise ActionFault(number, action, say("An action must be text."))
            try:
                move = self.game.apply(move.state, action)
            except Fault as fault:
                raise ActionFault(number, action, fault.phrase) from fault
            yield move

    def final_state(self) -> Any:
        for move in self.moves():
            state = move.state
        return state


def _list(data: Json, key: str) -> list[Any]:
    value = data.get(key)
    if value is None:
        return []
    if not isinstance(value, list):
        raise Malformed(say("'{key}' must be a list.", key=key))
    return value
