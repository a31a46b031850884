"""Pack a kit's folder as one ZIP file, and unpack one. The file is somebody else's, so it is checked."""

import io
import re
import zipfile
import zlib
from pathlib import Path

from companion.core.phrases import Fault, say
from companion.kits.kit import MANIFEST, Kit
from companion.registry import KIT_KINDS
from companion.storage.files import FileFault, blaming, write_atomically

SUFFIX = ".tableside"
MAX_MEGABYTES = 100
MAX_FILES = 5_000
# Only such names are unpacked, so none can lead out of the folder.
_KIT_FILE = re.compile(r"kit\.json|(learnt-[0-9]{1,9}|drawn)(/[\w-]{1,80}){1,3}\.(json|png|jpg)", re.ASCII)


def pack(kit: Kit, file: Path) -> None:
    packed = io.BytesIO()
    with (
        blaming(kit.folder),
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        learnt = kit.folder / Kit.open(kit.folder).learnt_in
        for path in (kit.folder / MANIFEST, *sorted(learnt.rglob("*")), *sorted(kit.folder.glob("drawn/*"))):
            if _KIT_FILE.fullmatch(name := path.relative_to(kit.folder).as_posix()):
                archive.write(path, name)
    write_atomically(file, packed.getvalue())


def unpack(file: Path, folder: Path) -> Kit:
    """Unpack into an empty folder. Raises `FileFault` unless the kit can be used."""
    with blaming(file):
        _require_small(file.stat().st_size)
        try:
            with zipfile.ZipFile(file) as archive:
                _extract(archive, folder)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
            raise Fault(say("This is not a kit, or it is damaged.")) from error
    try:
        kit = Kit.open(folder)
        fits = _fits_its_game(kit)
    except FileFault as error:
        raise FileFault(file, say("The kit in it cannot be used. {fault}", fault=_bare(error))) from error
    if not fits:
        raise FileFault(file, say("This is not a kit, or it is damaged."))
    return kit


def _fits_its_game(kit: Kit) -> bool:
    """Whether it has learnt something, and only what its game knows of."""
    if "board" in kit.setup:
        return {space["id"] for space in kit.setup["board"]["space"]} == set(
            getattr(kit.learnt, "spaces", ())
        )
    if not kit.labels:
        return False
    try:
        return all(KIT_KINDS[kit.kind].checked_label(label) == label for label in kit.labels)
    except Fault:
        return False


def _extract(archive: zipfile.ZipFile, folder: Path) -> None:
    members = [member for member in archive.infolist() if not member.is_dir()]
    if len(members) > MAX_FILES:
        raise Fault(say("It holds more than {limit} files.", limit=MAX_FILES))
    _require_small(sum(member.file_size for member in members))
    for member in members:
        plainly_packed = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if not (_KIT_FILE.fullmatch(member.filename) and plainly_packed):
            raise Fault(say("It holds {name}, which is no part of a kit.", name=ascii(member.filename[:80])))
    # `zipfile` stops at each file's declared size, and writes a link as a plain file.
    archive.extractall(folder, members)


def _require_small(size: int) -> None:
    if size > MAX_MEGABYTES * 1_000_000:
        raise Fault(say("It is larger than {limit} MB.", limit=MAX_MEGABYTES))


def _bare(error: FileFault) -> object:
    """The fault without the name of a file that the owner will never see."""
    return dict(error.phrase.values)["fault"]
