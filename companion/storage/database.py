"""Read the undamaged rows of one SQLite file of saved games, and write rows to it in transactions."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from companion.storage import format_1
from companion.storage.game_rows import GameRow, verified

FORMAT = 2
_TABLE = """CREATE TABLE games (
    id INTEGER PRIMARY KEY, uid TEXT NOT NULL, revision INTEGER NOT NULL, started TEXT NOT NULL,
    opened INTEGER, content TEXT, checksum INTEGER NOT NULL
)"""
_COLUMNS = ", ".join((*GameRow._fields, "checksum"))
# SQLITE_ERROR is a table or a column that is gone. Other codes mean a disk fault, not a bad file.
_DAMAGE_CODES = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}


@dataclass
class Contents:
    """What could be read of a file. `version` is 0 if the file is missing or blank."""

    version: int = 0
    rows: list[GameRow] = field(default_factory=list)
    is_damaged: bool = False
    bad_rows: int = 0


def is_damage(error: Exception) -> bool:
    # The low byte of an extended result code is its family.
    code = getattr(error, "sqlite_errorcode", 0)
    is_bad_sector = code in (sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_CORRUPTFS)
    return isinstance(error, UnicodeDecodeError) or is_bad_sector or code & 0xFF in _DAMAGE_CODES


def read(path: Path) -> Contents:
    """Changes nothing in the file. Raises `sqlite3.Error` if the disk is at fault."""
    if not path.exists():
        return Contents()
    try:
        return _read(path, "mode=ro")
    except sqlite3.Error:
        # A full or read-only disk cannot make the side files of a WAL database. This mode needs none.
        return _read(path, "immutable=1")


def connect(path: Path, *, logged: bool = True) -> sqlite3.Connection:
    """For writing. A `logged` file has a write-ahead log, so that a move costs one flush."""
    if not path.exists():
        path.touch()  # SQLite would make it 0644, which shuts out the owner from the service's games.
    connection = sqlite3.connect(path, timeout=2, isolation_level=None)
    try:
        connection.execute(f"PRAGMA journal_mode = {'WAL' if logged else 'OFF'}")
        connection.execute("PRAGMA synchronous = FULL")
    except BaseException:
        connection.close()
        raise
    return connection


def replace_all(connection: sqlite3.Connection, rows: Iterable[GameRow]) -> None:
    """Make the file one of the present format that holds these rows, in one transaction."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for statement in "DROP TABLE IF EXISTS actions", "DROP TABLE IF EXISTS games", _TABLE:
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {FORMAT}")
        for row in rows:
            _put(connection, row)


def write(connection: sqlite3.Connection, rows: Iterable[GameRow]) -> list[GameRow]:
    """In one transaction. Returns the rows as they were written."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        return [_put(connection, row) for row in rows]


def _put(connection: sqlite3.Connection, row: GameRow) -> GameRow:
    """A game whose number another has taken gets the next free one. A newer revision is never replaced."""
    held = connection.execute("SELECT id, revision FROM games WHERE uid = ?", (row.uid,)).fetchone()
    if held and held[1] > row.revision:
        return row
    if held:
        row = row._replace(id=held[0])
    elif connection.execute("SELECT 1 FROM games WHERE id = ?", (row.id,)).fetchone():
        row = row._replace(id=connection.execute("SELECT max(id) + 1 FROM games").fetchone()[0])
    connection.execute(f"REPLACE INTO games ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)", (*row, row.checksum))
    return row


def _read(path: Path, mode: str) -> Contents:
    contents = Contents()
    try:
        with closing(
            sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True, timeout=2)
        ) as connection:
            connection.text_factory = lambda text: text.decode(errors="replace")
            connection.execute("BEGIN")
            contents.version = connection.execute("PRAGMA user_version").fetchone()[0]
            if contents.version <= FORMAT:
                _read_rows(connection, contents)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if not is_damage(error):
            raise
        contents.is_damaged = True
    return contents


def _read_rows(connection: sqlite3.Connection, contents: Contents) -> None:
    if contents.version < 1:
        contents.is_damaged = connection.execute("SELECT 1 FROM sqlite_master").fetchone() is not None
        return
    rows = (
        format_1.rows_of(connection)
        if contents.version == 1
        else map(verified, connection.execute(f"SELECT {_COLUMNS} FROM games"))
    )
    for row in rows:
        if row:
            contents.rows.append(row)
        else:
            contents.bad_rows += 1
    is_intact = connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
    contents.is_damaged = contents.bad_rows > 0 or not is_intact
