"""Saved games. Trouble with the disk never stops play: it becomes a notice."""

import json
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from companion.core.game import Standing
from companion.core.phrases import Fault, Phrase, say, sentences
from companion.session.journal import Entry, Journal
from companion.storage.database import Damaged, Database, in_memory, is_damage
from companion.storage.records import Record

FILE_NAME = "games.sqlite"
_SAVES_BETWEEN_BACKUPS = 25
_DISK_ERRORS = (sqlite3.Error, OSError, Damaged)
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class SavedGame:
    id: int
    started: datetime
    record: Record
    standing: Standing
    is_over: bool


class GameStore:
    def __init__(self, folder: Path | None) -> None:
        """With no folder, games last only as long as this object."""
        self.recovery: Phrase | None = None
        """What was done about a damaged file."""
        self.trouble: Phrase | None = None
        """Why games are not being saved, for as long as they are not."""
        self._database = Database(folder / FILE_NAME) if folder else None
        self._unsaved: dict[Journal, bool] = {}
        self._saves_since_backup = 0
        self._connection = self._connect()

    def save(self, journal: Journal, *, in_play: bool = True) -> None:
        """Write a game, with any that could not be written before. If that fails, `trouble` says why."""
        self._unsaved.pop(journal, None)
        self._unsaved[journal] = in_play
        try:
            self._flush_or_recover()
        except _DISK_ERRORS as error:
            self.trouble = _not_saving(error)
        else:
            self.trouble = None if self._database else self.trouble
            self._saves_since_backup += 1
            if self._saves_since_backup >= _SAVES_BETWEEN_BACKUPS or journal.game.is_over(journal.state):
                self._back_up()

    def ids(self) -> list[int]:
        """Every game's number, newest first."""
        with _reading():
            return [row[0] for row in self._connection.execute("SELECT id FROM games ORDER BY id DESC")]

    def in_play(self) -> Journal | None:
        """The game that was last played."""
        with _reading():
            query = "SELECT id FROM games WHERE opened IS NOT NULL ORDER BY opened DESC LIMIT 1"
            row = self._connection.execute(query).fetchone()
        return self.load(row[0]) if row else None

    def load(self, game_id: int) -> Journal:
        if unsaved := next((journal for journal in self._unsaved if journal.id == game_id), None):
            return unsaved
        with _reading():
            query = "SELECT setup, played, dice, hinted FROM games WHERE id = ?"
            if (row := self._connection.execute(query, (game_id,)).fetchone()) is None:
                raise Fault(say("There is no saved game number {number}.", number=game_id))
            setup, played, dice, hinted = row
            query = "SELECT action, dice_used, chained FROM actions WHERE game = ? ORDER BY position"
            entries = [Entry(a, used, bool(c)) for a, used, c in self._connection.execute(query, (game_id,))]
            actions = [entry.action for entry in entries[:played]]
            record = Record.from_json(json.loads(setup) | {"actions": actions, "hinted": bool(hinted)})
            journal = Journal(record, entries, [int(die) for die in dice])
        journal.id, journal.saved_entries = game_id, len(entries)
        return journal

    def describe(self, game_id: int) -> SavedGame:
        journal = self.load(game_id)
        with _reading():
            row = self._connection.execute("SELECT started FROM games WHERE id = ?", (game_id,)).fetchone()
            started = datetime.fromisoformat(row[0])
        game, state = journal.game, journal.state
        return SavedGame(game_id, started, journal.record, game.standing(state), game.is_over(state))

    def games(self) -> Iterator[SavedGame]:
        """The games that can be read, newest first. Each is replayed as it is asked for."""
        for game_id in self.ids():
            try:
                yield self.describe(game_id)
            except Fault as fault:
                _log.warning("Saved game %d cannot be read: %s", game_id, fault)

    def close(self) -> None:
        with suppress(*_DISK_ERRORS):
            self._flush_or_recover()
        if self._saves_since_backup:
            self._back_up()
        self._connection.close()

    def _connect(self, *, damaged: bool = False) -> sqlite3.Connection:
        database = self._database
        if database is None:
            return in_memory()
        try:
            if damaged:
                self.recovery = database.recover()
            return database.connect()
        except (*_DISK_ERRORS, Fault) as error:
            if is_damage(error) and not damaged:
                return self._connect(damaged=True)
            self.trouble, self._database = _not_saving(error), None
            if not isinstance(error, Fault):
                self.trouble = sentences(self.trouble, say("Put that right, then start Tableside again."))
            return database.copy_in_memory()

    def _flush_or_recover(self) -> None:
        if self._unsaved and self._database and self._database.was_replaced():
            self._reconnect(damaged=False)
        try:
            self._flush()
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
            self._reconnect(damaged=True)
            self._flush()

    def _reconnect(self, *, damaged: bool) -> None:
        self._connection.close()
        self._connection = self._connect(damaged=damaged)
        for journal in self._unsaved:
            journal.saved_entries = 0

    def _flush(self) -> None:
        for journal, in_play in list(self._unsaved.items()):
            with self._connection:
                game_id = self._write(journal, in_play)
            journal.id, journal.saved_entries = game_id, len(journal.entries)
            del self._unsaved[journal]

    def _write(self, journal: Journal, in_play: bool) -> int:
        execute = self._connection.execute
        progress = (journal.played, "".join(map(str, journal.dice)), journal.hinted, journal.id)
        game_id = journal.id
        if not execute("UPDATE games SET played = ?, dice = ?, hinted = ? WHERE id = ?", progress).rowcount:
            game_id = execute(
                "INSERT INTO games (setup, started, played, dice, hinted, id) VALUES (?, ?, ?, ?, ?, ?)",
                (json.dumps(journal.setup), datetime.now().isoformat(timespec="seconds"), *progress),
            ).lastrowid
        assert game_id is not None
        if in_play:
            latest = "SELECT coalesce(max(opened), 0) FROM games"
            execute(f"UPDATE games SET opened = ({latest}) + 1 WHERE id = ?", (game_id,))
        first = journal.saved_entries
        execute("DELETE FROM actions WHERE game = ? AND position >= ?", (game_id, first))
        self._connection.executemany(
            "INSERT INTO actions VALUES (?, ?, ?, ?, ?)",
            (
                (game_id, position, entry.action, entry.dice_used, entry.chained)
                for position, entry in enumerate(journal.entries[first:], first)
            ),
        )
        return game_id

    def _back_up(self) -> None:
        self._saves_since_backup = 0
        try:
            if self._database:
                self._database.back_up(self._connection)
        except _DISK_ERRORS as error:
            _log.warning("No backup was made: %r", error)


def _not_saving(error: Exception) -> Phrase:
    if isinstance(error, Fault):
        why = error.phrase
    elif "full" in str(error) or "No space" in str(error):
        why = say("The disk is full.")
    else:
        why = say("The disk cannot be written to: {reason}.", reason=getattr(error, "strerror", str(error)))
    return sentences(say("Games are not being saved."), why)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, ValueError, TypeError, OverflowError) as error:
        raise Fault(say("A saved game cannot be read: {reason}.", reason=str(error))) from error
