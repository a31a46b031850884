"""Back up games, kits, settings and family as one ZIP file, and merge such a file into a data folder."""

import io
import re
import tempfile
import zipfile
import zlib
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import msgspec

from companion.core.parsing import require_format
from companion.core.phrases import Fault, say
from companion.device import family, settings
from companion.kits import Kit, KitStore, archive
from companion.registry import KIT_KINDS
from companion.storage import database
from companion.storage.copies import FILE_NAME as GAMES_FILE
from companion.storage.copies import GameCopies
from companion.storage.files import blaming, free_name, read_json, write_atomically
from companion.storage.saved_games import GameStore

FORMAT = 1
SUFFIX = ".tableside-backup"
MAX_MEGABYTES = 500
_MANIFEST = "backup.json"
_PLAIN_FILES = settings.FILE_NAME, family.FILE_NAME
_KIT_FILE = re.compile(rf"kit-[0-9]+(-in-use)?{re.escape(archive.SUFFIX)}")


@dataclass(frozen=True, slots=True)
class Restored:
    """How many were added, or brought up to date."""

    games: int
    kits: int


def back_up(data: Path, target: Path) -> Path:
    """Write a backup into a folder, under a name that is free there. Recordings and voices are left out."""
    packed, kits = io.BytesIO(), KitStore(data / "kits")
    with (
        blaming(data),
        tempfile.TemporaryDirectory() as name,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as backup,
    ):
        scratch = Path(name)
        (scratch / _MANIFEST).write_bytes(msgspec.json.encode({"format": FORMAT}))
        with closing(database.connect(scratch / GAMES_FILE, logged=False)) as connection:
            database.replace_all(connection, GameCopies(data).compare().rows)
        in_use = [kits.chosen(kind) for kind in KIT_KINDS]
        for number, kit in enumerate(kits.kits(), 1):
            archive.pack(kit, scratch / f"kit-{number}{'-in-use' if kit in in_use else ''}{archive.SUFFIX}")
        for path in (*scratch.iterdir(), *filter(Path.exists, (data / name for name in _PLAIN_FILES))):
            backup.write(path, path.name)
    file = free_name(target, "tableside", SUFFIX)
    write_atomically(file, packed.getvalue())
    return file


def restore(file: Path, data: Path) -> Restored:
    """Add a backup's games and kits to those that are there, and take its settings and family."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        with blaming(file):
            _unpack(file, scratch)
            games = database.read(scratch / GAMES_FILE)
            if games.is_damaged or games.version != database.FORMAT:
                raise Fault(say("This is not a backup, or it is damaged."))
        kits = sum(
            _add_kit(each, KitStore(data / "kits")) for each in sorted(scratch.glob(f"*{archive.SUFFIX}"))
        )
        with closing(GameStore(data)) as store:
            added = store.adopt(games.rows)
            if store.trouble:
                raise Fault(store.trouble)
        for path in filter(Path.exists, (scratch / name for name in _PLAIN_FILES)):
            write_atomically(data / path.name, path.read_bytes())
    return Restored(added, kits)


def _unpack(file: Path, folder: Path) -> None:
    """Only the names that a backup has are unpacked, so none can lead out of the folder."""
    known = _MANIFEST, GAMES_FILE, *_PLAIN_FILES
    try:
        with zipfile.ZipFile(file) as backup:
            members = [m for m in backup.infolist() if m.filename in known or _KIT_FILE.fullmatch(m.filename)]
            if sum(member.file_size for member in members) > MAX_MEGABYTES * 1_000_000:
                raise Fault(say("It is larger than {limit} MB.", limit=MAX_MEGABYTES))
            backup.getinfo(_MANIFEST)
            backup.extractall(folder, members)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, KeyError) as error:
        raise Fault(say("This is not a backup, or it is damaged.")) from error
    require_format(read_json(folder / _MANIFEST), FORMAT)


def _add_kit(file: Path, store: KitStore) -> bool:
    """A kit that is there already, with the same pictures and set-up, is not added again."""
    before = store.kits()
    kit = store.import_(file)
    if twin := next((other for other in before if _content(other) == _content(kit)), None):
        store.delete(kit.folder)
    if file.stem.endswith("-in-use"):
        store.choose(twin or kit)
    return twin is None


def _content(kit: Kit) -> object:
    files = sorted(path for path in kit.folder.glob("*/**/*") if path.is_file())
    with blaming(kit.folder):
        return kit.kind, kit.setup, [zlib.crc32(path.read_bytes()) for path in files]
