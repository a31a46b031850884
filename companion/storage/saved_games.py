"""`GameStore`: the saved games, held in memory and written through to SQLite, a mirror file and backups.

A disk error never stops play: it becomes a notice, and each save tries again.
"""

import logging
import sqlite3
import uuid
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from weakref import WeakKeyDictionary

from companion.core.game import Standing
from companion.core.phrases import Fault, Phrase, say, sentences
from companion.session.journal import Journal
from companion.storage import database
from companion.storage.copies import GameCopies
from companion.storage.game_rows import GameRow, content_of, newer
from companion.storage.locks import maintaining
from companion.storage.records import Record

_SAVES_BETWEEN_BACKUPS = 25
_DISK_ERRORS = (sqlite3.Error, OSError, Fault)
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class SavedGame:
    """A summary of a stored game, for lists."""

    id: int
    started: datetime
    record: Record
    standing: Standing
    is_over: bool


def described(row: GameRow) -> SavedGame:
    """Replays the game."""
    journal, started = row.journal(), datetime.fromisoformat(row.started)
    game, state = journal.game, journal.state
    return SavedGame(row.id, started, journal.record, game.standing(state), game.is_over(state))


class GameStore:
    def __init__(self, folder: Path | None) -> None:
        """With no folder, games last only as long as this object."""
        self.recovery: Phrase | None = None
        """What was done about a damaged file."""
        self.trouble: Phrase | None = None
        """Why games are not being saved, for as long as they are not."""
        self._copies = GameCopies(folder) if folder else None
        self._connection: sqlite3.Connection | None = None
        self._rows: dict[str, GameRow] = {}
        self._unsaved: set[str] = set()
        self._uids: WeakKeyDictionary[Journal, str] = WeakKeyDictionary()
        self._seen: tuple[int, int] | None = None
        self._saves_since_backup = 0
        self._flush()

    def save(self, journal: Journal, *, in_play: bool = True) -> None:
        """Write a game, with any that could not be written before. If that fails, `trouble` says why."""
        uid = self._uids.setdefault(journal, uuid.uuid4().hex)
        now = datetime.now().isoformat(timespec="seconds")
        number = max((row.id for row in self._rows.values()), default=0) + 1
        row = self._rows.get(uid) or GameRow(number, uid, 0, now, None, None)
        last = max(self._rows.values(), key=lambda row: row.opened or 0, default=row)
        is_switch = in_play and (last is not row or row.opened is None)
        opened = (last.opened or 0) + 1 if is_switch else row.opened
        self._change([row._replace(revision=row.revision + 1, opened=opened, content=content_of(journal))])
        journal.id = self._rows[uid].id
        # The mirror holds one game, so the one before it has to be in a backup first.
        if in_play and (is_switch or journal.game.is_over(journal.state)):
            self._saves_since_backup = _SAVES_BETWEEN_BACKUPS
        if self._saves_since_backup >= _SAVES_BETWEEN_BACKUPS and in_play:
            self._back_up()
        if in_play and self._copies and not self.trouble:
            self._copies.mirror(self._rows[uid])

    def delete(self, game_id: int) -> None:
        row = self._row(game_id)
        self._change([row._replace(revision=row.revision + 1, content=None)])
        self._back_up()

    def adopt(self, rows: Iterable[GameRow]) -> int:
        """Take in games from another data folder, where they are newer or missing here. Returns how many."""
        kept = {row.uid: row for row in self.rows()}
        taken = newer(
            (row for row in rows if row.content), than=(row for row in kept.values() if row.content)
        )
        # A game that was deleted here is brought back too: that is what a restore is for.
        self._change(
            [row._replace(revision=max(row.revision, kept.get(row.uid, row).revision) + 1) for row in taken]
        )
        self._back_up()
        return len(taken)

    def rows(self) -> list[GameRow]:
        """Every game, deleted ones too, with those that another process has added."""
        if self._connection and self._seen != self._fingerprint():
            self._disconnect()
            self._flush()
        return list(self._rows.values())

    def ids(self) -> list[int]:
        """Every game's number, newest first."""
        return sorted((row.id for row in self.rows() if row.content), reverse=True)

    def in_play(self) -> Journal | None:
        """The game that was last played, unless it was deleted."""
        last = max((row for row in self.rows() if row.opened), key=lambda row: row.opened or 0, default=None)
        return self.load(last.id) if last and last.content else None

    def load(self, game_id: int) -> Journal:
        row = self._row(game_id)
        journal = row.journal()
        self._uids[journal] = row.uid
        return journal

    def describe(self, game_id: int) -> SavedGame:
        return described(self._row(game_id))

    def games(self) -> Iterator[SavedGame]:
        """The games that can be read, newest first. Each is replayed as it is asked for."""
        for game_id in self.ids():
            try:
                yield self.describe(game_id)
            except Fault as fault:
                _log.warning("Saved game %d cannot be read: %s", game_id, fault)

    def close(self) -> None:
        if self._unsaved:
            self._flush()
        if self._saves_since_backup:
            self._back_up()
        self._disconnect()

    def _row(self, game_id: int) -> GameRow:
        for row in self._rows.values():
            if row.id == game_id and row.content:
                return row
        raise Fault(say("There is no saved game number {number}.", number=game_id))

    def _change(self, rows: list[GameRow]) -> None:
        self._rows |= {row.uid: row for row in rows}
        self._unsaved |= {row.uid for row in rows}
        self._saves_since_backup += 1
        self._flush()

    def _flush(self) -> None:
        """Write what is unsaved. After a failure the files are opened afresh, which mends any damage."""
        if self._copies is None:
            return
        for was_open in (True, False) if self._connection else (False,):
            try:
                if was_open and (self._seen or (0,))[0] != self._copies.path.stat().st_ino:
                    raise FileNotFoundError  # Another process found it damaged, and set it aside.
                connection = self._connection or self._connect(self._copies)
                if self._unsaved:
                    written = database.write(connection, [self._rows[uid] for uid in self._unsaved])
                    self._rows |= {row.uid: row for row in written}
            except _DISK_ERRORS as error:
                self._disconnect()
                self.trouble = _not_saving(error, self._copies)
            else:
                self._unsaved, self.trouble = set(), None
                return

    def _connect(self, copies: GameCopies) -> sqlite3.Connection:
        with suppress(OSError):  # The games may be readable all the same.
            copies.folder.mkdir(parents=True, exist_ok=True)
        with maintaining(copies.folder):
            found = copies.compare()
            self._take_in(found.rows)
            if report := copies.mend(found):
                self.recovery = report
            if report or (
                found.rows and any(held.version < database.FORMAT for held in found.backups.values())
            ):
                mended = copies.compare().rows
                self._take_in(mended)
                with suppress(sqlite3.Error, OSError):  # There may be room for moves, but not for a backup.
                    copies.back_up(mended)
            self._connection = database.connect(copies.path)
        self._seen = self._fingerprint()
        return self._connection

    def _take_in(self, rows: list[GameRow]) -> None:
        """Merge rows from the disk. Where the one in memory is newer, it is kept and marked as unsaved."""
        ahead = newer(self._rows.values(), than=rows)
        self._rows = {row.uid: row for row in (*rows, *ahead)}
        self._unsaved = {row.uid for row in ahead}

    def _fingerprint(self) -> tuple[int, int] | None:
        """Changes when another process writes the database or replaces it."""
        with suppress(*_DISK_ERRORS):
            if self._copies and self._connection:
                return self._copies.path.stat().st_ino, self._connection.execute(
                    "PRAGMA data_version"
                ).fetchone()[0]
        return None

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _back_up(self) -> None:
        """From a fresh comparison of all the copies, so that it never holds less than the one it replaces."""
        if self._copies is None or self.trouble:
            return
        self._saves_since_backup = 0
        try:
            with maintaining(self._copies.folder):
                found = self._copies.compare()
                is_sound = not (found.working.is_damaged or found.missing or found.bad_backups)
                if is_sound:
                    self._copies.back_up(found.rows)
        except _DISK_ERRORS as error:
            _log.warning("No backup was made: %r", error)
            return
        if not is_sound:
            self._disconnect()
            self._flush()


def _not_saving(error: Exception, copies: GameCopies) -> Phrase:
    if isinstance(error, Fault):
        why = error.phrase
    elif copies.is_full(error):
        why = say("The disk is full.")
    else:
        why = say(
            "The disk cannot be written to: {reason}.", reason=getattr(error, "strerror", None) or str(error)
        )
    return sentences(say("Games are not being saved."), why)
