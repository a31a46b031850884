"""A saved game as one row with a checksum and a revision, so that its copies can be compared."""

import json
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from companion.session.journal import Entry, Journal
from companion.storage.records import Record


class GameRow(NamedTuple):
    """One saved game, as the database, the backups and the mirror file all store it."""

    id: int
    """The number that the owner sees."""
    uid: str
    """What identifies the game in every copy, even if its number has to change."""
    revision: int
    """Rises with every change, an undo or a deletion included. It is 0 in files of format 1."""
    started: str
    """Only to show: a Pi may not know the date."""
    opened: int | None
    """The highest is the game in play. None if the game was only imported."""
    content: str | None
    """JSON. None marks a deleted game, so that an older copy does not bring it back."""

    @property
    def checksum(self) -> int:
        return zlib.crc32(json.dumps(self).encode())

    def journal(self) -> Journal:
        """Replays the game."""
        data = json.loads(self.content or "")
        entries = [Entry(*entry) for entry in data["entries"]]
        actions = [entry.action for entry in entries[: data["played"]]]
        record = Record.from_json(data["setup"] | {"actions": actions, "hinted": data["hinted"]})
        journal = Journal(record, entries, data["dice"])
        journal.id = self.id
        return journal

    def is_newer_than(self, other: "GameRow | None") -> bool:
        if other is None:
            return True
        if self.revision or other.revision:
            return self.revision > other.revision
        # Format 1 has no revisions. It keeps undone actions, so a copy whose list extends another's is newer.
        ours, theirs = (json.loads(row.content or "")["entries"] for row in (self, other))
        return len(ours) > len(theirs) and bool(ours[: len(theirs)] == theirs)


def content_of(journal: Journal) -> str:
    entries = [(entry.action, entry.dice_used, entry.chained, entry.guessed) for entry in journal.entries]
    data = {"setup": journal.setup, "played": journal.played, "hinted": journal.hinted, "dice": journal.dice}
    return json.dumps(data | {"entries": entries}, separators=(",", ":"))


def verified(values: Sequence[Any]) -> GameRow | None:
    """Build a row from its fields followed by its checksum. None if the checksum is wrong."""
    try:
        row = GameRow(*values[:-1])
        return row if row.checksum == values[-1] else None
    except TypeError:
        return None


def newer(rows: Iterable[GameRow], than: Iterable[GameRow]) -> list[GameRow]:
    """The newest of `rows` for each game that `than` lacks or has in an older state."""
    newest = {row.uid: row for row in than}
    found = {}
    for row in rows:
        if row.is_newer_than(newest.get(row.uid)):
            newest[row.uid] = found[row.uid] = row
    return list(found.values())
