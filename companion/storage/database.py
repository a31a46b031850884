"""The SQLite file of saved games: opening it, backing it up, and recovering from damage."""

import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from companion.core.phrases import Fault, Phrase, say

FORMAT = 1
_BACKUPS = 2
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    setup TEXT NOT NULL,      -- the record without its actions, as JSON
    started TEXT NOT NULL,    -- only to show: a Pi may not know the date
    played INTEGER NOT NULL,  -- later actions are undone, and can be redone
    dice TEXT NOT NULL,       -- every die drawn, a digit each
    hinted INTEGER NOT NULL,
    opened INTEGER            -- the highest is the game in play; NULL if only imported
);
CREATE TABLE IF NOT EXISTS actions (
    game INTEGER NOT NULL REFERENCES games,
    position INTEGER NOT NULL,
    action TEXT NOT NULL,
    dice_used INTEGER NOT NULL,
    chained INTEGER NOT NULL,
    PRIMARY KEY (game, position)
) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_DAMAGE_CODES = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


class Damaged(Exception):
    """The file opens, but does not hold what was written."""


def is_damage(error: Exception) -> bool:
    # The low byte of an extended result code is its family.
    return isinstance(error, Damaged) or getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE_CODES


def in_memory() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:")
    connection.executescript(_SCHEMA)
    return connection


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._inode: int | None = None
        self._backups = [path.with_suffix(f".backup-{age}{path.suffix}") for age in range(1, _BACKUPS + 1)]

    def connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = _open(self.path)
        try:
            is_new = _checked_format(connection) == 0
            if is_new and self._backups[0].exists():
                raise Damaged
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            if is_new:
                connection.executescript(_SCHEMA)
            self._inode = self.path.stat().st_ino
        except BaseException:
            connection.close()
            raise
        return connection

    def was_replaced(self) -> bool:
        """Since `connect`, as when `tablesidectl` finds it damaged while the screen has it open."""
        return not self.path.exists() or self.path.stat().st_ino != self._inode

    def copy_in_memory(self) -> sqlite3.Connection:
        """The newest games that can be read without writing to the disk."""
        return next(filter(None, map(_sound_copy, [self.path, *self._backups])), None) or in_memory()

    def back_up(self, connection: sqlite3.Connection) -> None:
        draft = self.path.with_suffix(".backup-new")
        try:
            draft.unlink(missing_ok=True)
            with closing(_open(draft)) as copy:
                connection.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                _checked_format(copy)
            for newer, older in reversed(list(zip(self._backups, self._backups[1:], strict=False))):
                if newer.exists():
                    shutil.copyfile(newer, older)
            draft.replace(self._backups[0])
        finally:
            draft.unlink(missing_ok=True)

    def recover(self) -> Phrase:
        """Set the damaged file aside, put the last good backup in its place, and say what was done."""
        aside = self._set_aside(self.path)
        for backup in filter(Path.exists, self._backups):
            if copy := _sound_copy(backup):
                with closing(copy), closing(_open(self.path)) as restored:
                    copy.backup(restored)
                return say(
                    "The saved games were damaged, so the last backup was opened. The latest moves may be "
                    "missing. The damaged file is kept as {file}.",
                    file=aside.name,
                )
            self._set_aside(backup)
        return say(
            "The saved games were damaged, and there is no good backup. The damaged file is kept as {file}.",
            file=aside.name,
        )

    def _set_aside(self, path: Path) -> Path:
        names = (self.path.with_suffix(f".damaged-{number}{path.suffix}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        for ending in "-wal", "-shm", "":
            if (part := path.with_name(path.name + ending)).exists():
                part.rename(aside.with_name(aside.name + ending))
        return aside


def _open(path: Path) -> sqlite3.Connection:
    if not path.exists():
        path.touch()  # SQLite would make it 0644, which shuts out the owner from the service's games.
    return sqlite3.connect(path, timeout=2)


def _checked_format(connection: sqlite3.Connection) -> int:
    """0 for a file that holds nothing yet."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise Fault(say("The saved games are from a newer Tableside. Upgrade it to open them."))
    try:
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise Damaged
        if version:
            connection.execute(
                "SELECT id, setup, started, played, dice, hinted, opened FROM games"
            ).fetchall()
            connection.execute("SELECT game, position, action, dice_used, chained FROM actions LIMIT 1")
    except UnicodeDecodeError as error:
        raise Damaged from error
    except sqlite3.OperationalError as error:
        # A table or column that is gone, or text that is no text: anything else is the disk's trouble.
        if getattr(error, "sqlite_errorcode", None) in (None, sqlite3.SQLITE_ERROR):
            raise Damaged from error
        raise
    return version


def _sound_copy(path: Path) -> sqlite3.Connection | None:
    # Without its side files, which a read-only disk cannot make, a WAL database opens only as immutable.
    for mode in "mode=ro", "immutable=1":
        copy = sqlite3.connect(":memory:")
        try:
            with closing(sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True)) as source:
                if _checked_format(source):
                    source.backup(copy)
                    return copy
        except (sqlite3.Error, Damaged, Fault):
            pass
        copy.close()
    return None
