"""Parse a lesson file, and the board file that it names. A lesson lists photos and what each shows.

The format is in docs/kits.md. No picture is opened here.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from companion.core.game import Json
from companion.core.kit_kind import KitKind, Pieces
from companion.core.parsing import keywords, require_format
from companion.core.phrases import Fault, Phrase, say
from companion.kits.fields import file_name, items, kind_of, name_of, table, word
from companion.storage.files import (
    FileFault,
    blaming,
    phrase_of,
    read_json,
    read_toml,
)
from companion.storage.references import beside
from vision.errors import VisionError
from vision.readings import Outline, Point

FORMAT = 1
MAX_PHOTOS = 200
MAX_CARDS_IN_A_PHOTO = 200
MAX_PAWNS = 12
MAX_SPACES = 2000
_FARTHEST_PIXEL = 100_000


@dataclass(frozen=True, slots=True)
class Photo:
    """Cards in reading order, with their outlines if somebody drew them; or pawns and their spaces."""

    path: Path
    labels: tuple[str, ...] = ()
    outlines: tuple[Outline, ...] | None = None
    pawns: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class BoardFile:
    """`spaces` are in the picture's pixels. `setup` is empty if the file gives places but no road."""

    path: Path
    picture: Path
    spaces: Mapping[str, Point]
    setup: Json


@dataclass(frozen=True, slots=True)
class Lesson:
    path: Path
    kind: KitKind
    name: str | None
    photos: tuple[Photo, ...]
    setup: Json
    board: BoardFile | None


def read_lesson(path: Path) -> Lesson:
    with blaming(path):
        data = keywords(read_json(path))
        require_format(data, FORMAT)
        kind = kind_of(data)
        board = None
        if kind.pieces is Pieces.PAWNS and "board" in data:
            board = _read_board(beside(path, file_name(data["board"], "board")), kind)
        photos = []
        for number, entry in enumerate(items(data, "teach", MAX_PHOTOS), 1):
            with fault_location(say("Picture {number}", number=number)):
                photos.append(_photo(path, kind, table(entry)))
        setup = board.setup if board else kind.checked_setup(data)
        name = name_of(data["name"]) if "name" in data else None
        return Lesson(path, kind, name, tuple(photos), setup, board)


@contextmanager
def fault_location(place: Phrase) -> Iterator[None]:
    """Say where in its file a fault is."""
    try:
        yield
    except FileFault:
        raise
    except (Fault, VisionError) as error:
        raise Fault(say("{where}: {fault}", where=place, fault=phrase_of(error))) from error


def _photo(lesson: Path, kind: KitKind, entry: Json) -> Photo:
    path = beside(lesson, file_name(entry.get("photo"), "photo"))
    if kind.pieces is Pieces.PAWNS:
        return Photo(path, pawns=_pawns(entry.get("pawns")))
    written = items(entry, "labels", MAX_CARDS_IN_A_PHOTO)
    labels = tuple(kind.checked_label(word(label, "labels")) for label in written)
    if entry.get("outlines") is None:
        return Photo(path, labels)
    outlines = items(entry, "outlines", MAX_CARDS_IN_A_PHOTO)
    if len(outlines) != len(labels) or any(not isinstance(each, list) or len(each) != 4 for each in outlines):
        raise Fault(say("'outlines' must give four corners for each label."))
    return Photo(path, labels, tuple(tuple(_point(xy, "outlines") for xy in each) for each in outlines))


def _pawns(written: object) -> dict[str, str]:
    if not isinstance(written, dict) or len(written) > MAX_PAWNS:
        raise Fault(
            say("'pawns' must give the space of each pawn, for up to {limit} pawns.", limit=MAX_PAWNS)
        )
    return {
        word(name, "pawns").casefold(): word(space, name)
        for name, space in written.items()
        if space is not None
    }


def _read_board(path: Path, kind: KitKind) -> BoardFile:
    with blaming(path):
        data = keywords(read_toml(path))
        require_format(data, FORMAT)
        spaces: dict[str, Point] = {}
        has_road = "start" in data
        for number, entry in enumerate(items(data, "space", MAX_SPACES), 1):
            with fault_location(say("Space {number}", number=number)):
                space = table(entry)
                name = word(space.get("id"), "id")
                if name in spaces:
                    raise Fault(say("The id '{id}' is used twice.", id=name))
            with fault_location(say("Space '{id}'", id=name)):
                spaces[name] = _point(space.get("at"), "at")
            has_road |= "next" in space
        setup = kind.checked_setup({"board": data}) if has_road else {}
        return BoardFile(path, beside(path, file_name(data.get("picture"), "picture")), spaces, setup)


def _point(written: object, key: str) -> Point:
    match written:
        case [int() | float() as x, int() | float() as y] if all(abs(z) < _FARTHEST_PIXEL for z in (x, y)):
            return float(x), float(y)
    raise Fault(say("'{key}' needs a place in the picture, such as [412, 880].", key=key))
