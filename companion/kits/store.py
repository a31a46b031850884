"""The owner's kits, a folder each, and which of them each game uses.

A kit enters and leaves by one rename, through a hidden scratch folder, so a power cut leaves no half kit.
"""

import errno
import fcntl
import json
import os
import re
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import count
from pathlib import Path

from companion.core.game import Json
from companion.core.phrases import Fault, say
from companion.kits import archive
from companion.kits.fields import MAX_NAME, name_of
from companion.kits.kit import Kit, sync_tree
from companion.storage.files import FileFault, blaming, free_name, read_json, write_atomically
from companion.storage.locks import locked

_CHOICES = "chosen.json"
_SCRATCH = ".scratch"


class KitStore:
    """Lists, chooses, renames, deletes, exports and imports the kits in one folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with suppress(OSError), self._locked(wait=False):
            self._remove_leftovers()

    def kits(self) -> list[Kit]:
        """By name. Those that cannot be opened are in `damaged`."""
        found = [kit for _, kit in self._opened() if isinstance(kit, Kit)]
        return sorted(found, key=lambda kit: kit.name.casefold())

    def damaged(self) -> dict[Path, Fault]:
        return {folder: fault for folder, fault in self._opened() if isinstance(fault, Fault)}

    def named(self, name: str) -> Kit:
        wanted, kits = name_of(name).casefold(), self.kits()
        found = [kit for kit in kits if kit.name.casefold() == wanted]
        found += [kit for kit in kits if kit.folder.name.casefold() == wanted]
        if not found:
            raise Fault(say("There is no kit called '{name}'.", name=name))
        return found[0]

    def chosen(self, kind: str) -> Kit | None:
        """The kit that was last chosen for a game, or else its first."""
        kits = [kit for kit in self.kits() if kit.kind == kind]
        choice = self._choices().get(kind)
        return next((kit for kit in kits if kit.folder.name == choice), kits[0] if kits else None)

    def choose(self, kit: Kit) -> None:
        choices = {**self._choices(), "format": 1, kit.kind: kit.folder.name}
        write_atomically(self.folder / _CHOICES, json.dumps(choices).encode())

    def rename(self, kit: Kit, name: str) -> Kit:
        if name_of(name).casefold() in self._names(but=kit):
            raise Fault(say("There is already a kit called '{name}'.", name=name))
        self._keep_choice(kit.kind)
        return kit.renamed(name)

    def delete(self, folder: Path) -> None:
        """A kit's folder, whether the kit is whole or damaged."""
        with self._scratch() as scratch:
            folder.rename(scratch / "deleted")

    def export(self, kit: Kit, target: Path) -> Path:
        """To a file, or into a folder under a name that is free there. Gives the file that was written.

        A drive that is mounted as ASCII refuses other letters, so there the name loses its accents.
        """
        try:
            return _export(kit, target)
        except FileFault as fault:
            if getattr(fault.__cause__, "errno", None) not in (errno.EINVAL, errno.EILSEQ):
                raise
        is_file = target.suffix.casefold() == archive.SUFFIX
        folder, name = (target.parent, target.stem) if is_file else (target, kit.name)
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        return _export(kit, _free_file(folder, plain, kit.kind))

    def import_(self, file: Path) -> Kit:
        """Add an exported kit, or a kit's folder, under a free name. The kit in use stays in use."""
        with self._scratch() as scratch:
            if file.is_dir():
                file = self.export(Kit.open(file), scratch)
            kit = archive.unpack(file, scratch / "kit")
            kit.renamed(self.free_name(kit.name))
            sync_tree(kit.folder)
            self._keep_choice(kit.kind)
            return Kit.open(kit.folder.rename(self.free_folder(kit.kind)))

    def free_folder(self, kind: str) -> Path:
        return next(folder for n in count(1) if not (folder := self.folder / f"{kind}-{n}").exists())

    def free_name(self, name: str) -> str:
        taken = self._names()
        names = (f"{name[: MAX_NAME - 4].strip()} {n}" if n > 1 else name for n in count(1))
        return next(name for name in names if name.casefold() not in taken)

    def _names(self, but: Kit | None = None) -> set[str]:
        return {kit.name.casefold() for kit in self.kits() if not but or kit.folder != but.folder}

    def _keep_choice(self, kind: str) -> None:
        """Store the default choice, so that the kit in use does not change when the kits' order does."""
        if kit := self.chosen(kind):
            self.choose(kit)

    def _choices(self) -> Json:
        with suppress(Fault):
            return read_json(self.folder / _CHOICES)
        return {}

    def _opened(self) -> Iterator[tuple[Path, Kit | Fault]]:
        for folder in sorted(filter(Path.is_dir, self.folder.glob("[!.]*"))):
            try:
                yield folder, Kit.open(folder)
            except Fault as fault:
                yield folder, fault

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        with blaming(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            with self._locked(wait=True):
                self._remove_leftovers()
                (self.folder / _SCRATCH).mkdir()
                try:
                    yield self.folder / _SCRATCH
                finally:
                    self._remove_leftovers()

    def _locked(self, *, wait: bool) -> AbstractContextManager[None]:
        """Whoever holds this lock owns the scratch folder. The kernel frees it if they are killed."""
        return locked(self.folder, os.O_RDONLY, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))

    def _remove_leftovers(self) -> None:
        """The scratch folder, and those with random names that version 1 left when it was killed."""
        older = [path.parent for name in ("kit", "deleted") for path in self.folder.glob(f".*/{name}")]
        for folder in (self.folder / _SCRATCH, *older):
            shutil.rmtree(folder, ignore_errors=True)


def _export(kit: Kit, target: Path) -> Path:
    with blaming(target):
        if target.is_dir():
            target = _free_file(target, kit.name, kit.kind)
        elif target.exists() and target.suffix.casefold() != archive.SUFFIX:
            raise Fault(say("This is not an exported kit, so it was left alone."))
    archive.pack(kit, target)
    return target


def _free_file(folder: Path, name: str, otherwise: str) -> Path:
    stem = "-".join(re.findall(r"\w+", name)) or otherwise
    with blaming(folder):
        return free_name(folder, stem, archive.SUFFIX)
