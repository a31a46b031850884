"""Read saved games of format 1. It has no checksums, so a game counts as undamaged if it replays."""

import json
import sqlite3
from collections.abc import Iterator
from datetime import datetime

from companion.core.phrases import Fault
from companion.session.journal import Entry, Journal
from companion.storage.game_rows import GameRow, content_of
from companion.storage.records import Record


def rows_of(connection: sqlite3.Connection) -> Iterator[GameRow | None]:
    """None stands for a damaged game."""
    games = "SELECT id, setup, started, played, dice, hinted, opened FROM games"
    actions = "SELECT position, action, dice_used, chained FROM actions WHERE game = ? ORDER BY position"
    for number, setup, started, played, dice, hinted, opened in connection.execute(games):
        stored = connection.execute(actions, (number,)).fetchall()
        try:
            if [row[0] for row in stored] != list(range(len(stored))) or not 0 <= played <= len(stored):
                raise ValueError
            entries = [Entry(action, int(used), bool(chained)) for _, action, used, chained in stored]
            taken = {"actions": [entry.action for entry in entries[:played]], "hinted": bool(hinted)}
            journal = Journal(Record.from_json(json.loads(setup) | taken), entries, list(map(int, dice)))
            started = datetime.fromisoformat(started).isoformat()
            yield GameRow(
                number, f"{number} {started}", 0, started, opened and int(opened), content_of(journal)
            )
        except (Fault, ValueError, TypeError):
            yield None
