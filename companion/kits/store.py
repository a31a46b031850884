"""The owner's kits, a folder each, and which of them each game uses."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from companion.core.game import Json
from companion.core.phrases import Fault, say
from companion.kits import archive
from companion.kits.fields import MAX_NAME, name_of
from companion.kits.kit import Kit, flush
from companion.storage.files import FileFault, blaming, read_json, write_atomically

_CHOICES = "chosen.json"


class KitStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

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
        # Moved away first, so that a power cut leaves no half of a kit.
        with self._scratch() as scratch:
            folder.rename(scratch / "deleted")

    def export(self, kit: Kit, target: Path) -> Path:
        """To a file, or into a folder under a name that is not yet taken there."""
        if target.is_dir():
            stem = "-".join(re.findall(r"\w+", kit.name)) or kit.kind
            files = (target / f"{stem}{f'-{n}' if n > 1 else ''}{archive.SUFFIX}" for n in count(1))
            target = next(file for file in files if not file.exists())
        elif target.exists() and target.suffix.casefold() != archive.SUFFIX:
            raise FileFault(target, say("This is not an exported kit, so it was left alone."))
        archive.pack(kit, target)
        return target

    def import_(self, file: Path) -> Kit:
        """An exported kit, or a kit's folder. It replaces no other, and no game changes to it unasked."""
        with self._scratch() as scratch:
            if file.is_dir():
                file = self.export(Kit.open(file), scratch)
            kit = archive.unpack(file, scratch / "kit")
            kit.renamed(self.free_name(kit.name))
            flush(kit.folder)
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
        """A kit that is used only because it comes first stays in use when the order changes."""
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
            scratch = Path(tempfile.mkdtemp(prefix=".", dir=self.folder))
            try:
                yield scratch
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
