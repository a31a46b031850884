"""Learn each photo of a lesson file in turn, and store the result as a kit."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from companion.core.kit_kind import Pieces
from companion.core.phrases import Fault, say
from companion.kits.fields import MAX_NAME
from companion.kits.kit import Kit, require_room
from companion.kits.lessons import Lesson, Photo, fault_location, read_lesson
from companion.storage.files import FileFault, blaming


def teach(
    lesson: Path,
    folder: Path,
    *,
    adding_to: Kit | None = None,
    progress: Callable[[Sequence[Photo]], Iterable[Photo]] = iter,
) -> Kit:
    """Nothing is written until the whole lesson has been learnt."""
    from companion.kits import learning

    require_room(folder)
    read = read_lesson(lesson)
    _require_fit(read, adding_to)
    learnt = adding_to.learnt if adding_to else learning.blank(read.board)
    with blaming(lesson):
        for number, photo in enumerate(progress(read.photos), 1):
            with fault_location(say("Picture {number} ({name})", number=number, name=photo.path.name)):
                learnt = learning.with_photo(learnt, photo)
        if read.kind.pieces is Pieces.PAWNS and not any(photo.pawns for photo in read.photos):
            raise Fault(say("It shows no pawns."))
    if adding_to:
        return Kit.write(
            folder, read.kind.name, read.name or adding_to.name, {**adding_to.setup, **read.setup}, learnt
        )
    return Kit.write(
        folder, read.kind.name, read.name or _name_after(folder, read.kind.name), read.setup, learnt
    )


def _require_fit(lesson: Lesson, kit: Kit | None) -> None:
    if kit is None and lesson.kind.pieces is Pieces.PAWNS and lesson.board is None:
        raise FileFault(lesson.path, say("'board' must name the board file."))
    if kit and kit.kind != lesson.kind.name:
        fault = say(
            "Its kind is '{lesson}', but the kit's is '{kit}'.", lesson=lesson.kind.name, kit=kit.kind
        )
        raise FileFault(lesson.path, fault)
    if kit and lesson.board and lesson.board.spaces != getattr(kit.learnt, "spaces", None):
        raise FileFault(
            lesson.board.path, say("Its spaces are not the kit's. Teach a new kit for this board.")
        )


def _name_after(folder: Path, kind: str) -> str:
    return "".join(filter(str.isprintable, folder.resolve().name))[:MAX_NAME].strip() or kind
