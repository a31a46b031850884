"""Compare the redundant copies of the saved games, and repair the database from them.

The database is the working copy. Two backups hold every game, and a mirror file holds the game in play as of
its last move. They are compared game by game, and the highest revision with a right checksum wins.
"""

import json
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from companion.core.phrases import Fault, Phrase, say, sentences
from companion.storage import database
from companion.storage.database import FORMAT, Contents
from companion.storage.files import sync
from companion.storage.game_rows import GameRow, newer, verified

FILE_NAME = "games.sqlite"
_BACKUPS = 2


@dataclass(frozen=True)
class Comparison:
    """What the copies hold. `missing` are the games that a copy has in a newer state than the database."""

    working: Contents
    backups: dict[Path, Contents]
    missing: list[GameRow]

    @property
    def rows(self) -> list[GameRow]:
        """Each game at its newest."""
        return list({row.uid: row for row in (*self.working.rows, *self.missing)}.values())

    @property
    def bad_backups(self) -> list[Path]:
        return [path for path, held in self.backups.items() if held.is_damaged or held.version > FORMAT]


class GameCopies:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self._backups = [folder / f"games.backup-{age}.sqlite" for age in range(1, _BACKUPS + 1)]
        self._mirror = folder / "games.latest.json"

    def compare(self) -> Comparison:
        """Changes nothing. The database is read last, so a move that is saved meanwhile is no loss."""
        copies = self._mirrored()
        backups = {path: database.read(path) for path in self._backups}
        copies += [row for contents in backups.values() for row in contents.rows]
        working = database.read(self.path)
        return Comparison(working, backups, newer(copies, than=working.rows))

    def mend(self, found: Comparison) -> Phrase | None:
        """Leave a sound database with every game at its newest, and say what was wrong."""
        working = found.working
        if working.version > FORMAT:
            raise Fault(say("The saved games are from a newer Tableside. Upgrade it to open them."))
        had_games = any(contents.version for contents in found.backups.values())
        is_lost = working.is_damaged or (had_games and not working.version)
        aside = self._set_aside(self.path) if is_lost and self.path.exists() else None
        if is_lost or working.version < FORMAT or found.missing:
            with closing(database.connect(self.path)) as connection:
                if is_lost or working.version < FORMAT:
                    database.replace_all(connection, found.rows)
                else:
                    database.write(connection, found.missing)
        for path in found.bad_backups:
            self._set_aside(path)
        return _report(found, is_lost, aside)

    def back_up(self, rows: list[GameRow]) -> None:
        """`rows` come from a fresh comparison, so the new backup holds all that the old ones do."""
        draft = self.folder / "games.backup-new"
        try:
            draft.unlink(missing_ok=True)
            with closing(database.connect(draft, logged=False)) as connection:
                database.replace_all(connection, rows)
            if database.read(draft).is_damaged:
                raise OSError("The backup does not read back")
            for later, earlier in reversed(list(zip(self._backups, self._backups[1:], strict=False))):
                if later.exists():
                    later.replace(earlier)
            draft.replace(self._backups[0])
            sync(self.folder)
        finally:
            draft.unlink(missing_ok=True)

    def mirror(self, row: GameRow) -> None:
        """Not flushed, to keep a move quick: a power cut may spoil it, and then the database serves."""
        draft = self._mirror.with_suffix(".new")
        with suppress(OSError):
            draft.write_text(json.dumps({"format": FORMAT, "game": [*row, row.checksum]}), "ascii")
            draft.replace(self._mirror)

    def set_aside_files(self) -> list[Path]:
        return sorted(self.folder.glob("games.damaged-*.sqlite"))

    def is_full(self, error: Exception) -> bool:
        """SQLite reports a full disk as an I/O error when it cannot grow a side file."""
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
            return True
        there = next(place for place in (self.folder, *self.folder.parents) if place.exists())
        return shutil.disk_usage(there).free < 100_000

    def _mirrored(self) -> list[GameRow]:
        try:
            row = verified(json.loads(self._mirror.read_bytes())["game"])
        except (OSError, ValueError, LookupError, TypeError):
            return []
        return [row] if row else []

    def _set_aside(self, path: Path) -> Path:
        names = (self.folder / f"games.damaged-{number}.sqlite" for number in count(1))
        aside = next(name for name in names if not name.exists())
        for ending in "-wal", "-shm", "":
            if (part := path.with_name(path.name + ending)).exists():
                part.rename(aside.with_name(aside.name + ending))
        return aside


def _report(found: Comparison, is_lost: bool, aside: Path | None) -> Phrase | None:
    if not (is_lost or found.missing):
        bad_backup = say("A backup of the saved games was damaged, and has been made again.")
        return bad_backup if found.bad_backups else None
    if found.missing or any(contents.rows for contents in found.backups.values()):
        report = say(
            "The saved games were damaged, and were restored from their backup. Check the last moves."
        )
    else:
        report = say("The saved games were damaged, and there is no good backup.")
    return sentences(report, say("The damaged file is kept as {file}.", file=aside.name)) if aside else report
