"""One kit on disk: `kit.json`, and the `learnt-N` folder of pictures that it names.

New pictures go into a new folder and `kit.json` is replaced last, so a power cut loses neither.
"""

from __future__ import annotations

import json
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from companion.core.game import Json
from companion.core.parsing import keywords, require_format
from companion.core.phrases import Fault, say
from companion.kits.fields import kind_of, name_of
from companion.registry import KIT_KINDS
from companion.storage.files import FileFault, blaming, read_json, sync, write_atomically
from vision.readings import Outline, Reading

if TYPE_CHECKING:
    from companion.kits.learning import Learnt
    from vision.pictures import Picture
    from vision.tracking.change import Change

FORMAT = 1
MANIFEST = "kit.json"
_LEARNT = re.compile(r"learnt-([0-9]{1,9})")


class Reader(Protocol):
    def read(self, picture: Picture) -> Reading:
        """Read a picture alone."""

    def follow(self, picture: Picture, change: Change | None = None) -> Reading:
        """Read the next picture from the same camera: where it has changed, or with no `change` all of it."""


@dataclass(frozen=True)
class Kit:
    """`kind` names a `KitKind`. `setup` is what a new game takes from the kit, such as its board."""

    folder: Path
    kind: str
    name: str
    setup: Json = field(repr=False, hash=False)
    learnt_in: str

    @classmethod
    def open(cls, folder: Path) -> Kit:
        with blaming(folder):
            if not (folder / MANIFEST).is_file():
                raise Fault(say("There is no kit here."))
        with blaming(folder / MANIFEST):
            manifest = keywords(read_json(folder / MANIFEST))
            require_format(manifest, FORMAT)
            kind, learnt_in = kind_of(manifest), manifest.get("learnt")
            if not isinstance(learnt_in, str) or not _LEARNT.fullmatch(learnt_in):
                raise Fault(say("It does not say where the kit's pictures are."))
            return cls(
                folder, kind.name, name_of(manifest.get("name")), kind.checked_setup(manifest), learnt_in
            )

    @classmethod
    def write(cls, folder: Path, kind: str, name: str, setup: Json, learnt: Learnt) -> Kit:
        """Make a kit in an empty folder, or in place of the kit that is there."""
        require_room(folder)
        with blaming(folder):
            folder.mkdir(parents=True, exist_ok=True)
            older = _learnt_folders(folder)
            kit = cls(folder, kind, name, setup, f"learnt-{max(older, default=0) + 1}")
            try:
                (folder / kit.learnt_in).mkdir()
                learnt.save(folder / kit.learnt_in)
                sync_tree(folder / kit.learnt_in)
                kit._write_manifest()
            except BaseException:
                shutil.rmtree(folder / kit.learnt_in, ignore_errors=True)
                raise
            sync_tree(folder)
            for stale in older.values():
                shutil.rmtree(stale, ignore_errors=True)
        return kit

    @cached_property
    def learnt(self) -> Learnt:
        from companion.kits import learning

        with blaming(self.folder):
            # The kit may have been taught more since it was opened.
            return learning.load(KIT_KINDS[self.kind], self.folder / Kit.open(self.folder).learnt_in)

    def reader(self, *, dice: bool = True) -> Reader:
        """A board's reader follows real dice too. Without `dice` it is much quicker."""
        from companion.kits import learning

        return learning.reader(KIT_KINDS[self.kind], self.learnt, self.folder, dice=dice)

    @property
    def labels(self) -> tuple[str, ...]:
        """The cards or pawns that it knows."""
        from companion.kits import learning

        return learning.labels(self.learnt)

    def face(self, label: str) -> Picture | None:
        """The owner's own picture of a card, if it was taught."""
        from vision.cards import Faces

        return self.learnt.picture(label) if isinstance(self.learnt, Faces) and label in self.labels else None

    @property
    def board_picture(self) -> Picture | None:
        from vision.pawns import PawnSet

        return self.learnt.board_picture if isinstance(self.learnt, PawnSet) else None

    def renamed(self, name: str) -> Kit:
        return replace(Kit.open(self.folder), name=name_of(name))._write_manifest()

    def with_setup(self, **changes: object) -> Kit:
        """Store other counts of cards, say, and leave the pictures as they are."""
        stored = Kit.open(self.folder)
        setup = KIT_KINDS[self.kind].checked_setup({**stored.setup, **changes})
        return replace(stored, setup=setup)._write_manifest()

    def with_cards(self, picture: Picture, labels: Sequence[str], outlines: Sequence[Outline]) -> Kit:
        """Learn and store more cards."""
        from vision.cards import Faces

        stored = Kit.open(self.folder)
        if not isinstance(stored.learnt, Faces):
            raise TypeError("A kit of pawns cannot learn cards")
        learnt = stored.learnt.taught(picture, labels, outlines)
        return Kit.write(self.folder, self.kind, stored.name, stored.setup, learnt)

    def _write_manifest(self) -> Kit:
        manifest = {"format": FORMAT, "kind": self.kind, "name": self.name, "learnt": self.learnt_in}
        text = json.dumps(manifest | dict(self.setup), ensure_ascii=False, indent=1)
        write_atomically(self.folder / MANIFEST, text.encode(errors="backslashreplace"))
        return self


def require_room(folder: Path) -> None:
    """Refuse a folder unless it is missing, empty, a kit, or a kit left half written by a power cut."""
    with blaming(folder):
        if not folder.exists():
            return
        learnt = _learnt_folders(folder) if folder.is_dir() else None
        if learnt is None or not (
            (learnt and (folder / MANIFEST).is_file()) or _holds_only(folder, len(learnt))
        ):
            raise FileFault(
                folder, say("This is not a kit, so it was left alone. Name a new or empty folder.")
            )


def sync_tree(folder: Path) -> None:
    """Wait until a folder and all that is in it are on the disk."""
    for path in (*folder.rglob("*"), folder):
        sync(path)


def _holds_only(folder: Path, count: int) -> bool:
    return sum(not entry.name.startswith(f".{MANIFEST}") for entry in folder.iterdir()) == count


def _learnt_folders(folder: Path) -> dict[int, Path]:
    return {int(named[1]): path for path in folder.iterdir() if (named := _LEARNT.fullmatch(path.name))}
