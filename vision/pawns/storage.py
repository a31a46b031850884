"""A pawn set on disk: the pictures that were shown, and what they show. All else is derived on loading."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2

from vision.errors import KitError
from vision.imaging.geometry import scaled
from vision.pictures import Picture, decode_picture
from vision.readings import Point

FORMAT = 1
MAX_LESSONS = 32
_INDEX = "pawns.json"
_BOARD = "empty-board.jpg"
_MAX_INDEX_BYTES = 2_000_000
_MAX_BOARD_BYTES = 60_000_000
_MAX_LESSON_BYTES = 12_000_000
_MAX_LESSON_PIXELS = 6_000_000
_JPEG = (cv2.IMWRITE_JPEG_QUALITY, 95, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444)


@dataclass(frozen=True)
class PawnLesson:
    """A picture of pawns on known spaces. It is kept as a JPEG, which takes a tenth of the memory."""

    jpeg: bytes
    pawns: Mapping[str, str]

    @classmethod
    def of(cls, picture: Picture, pawns: Mapping[str, str]) -> "PawnLesson":
        while picture.shape[0] * picture.shape[1] > _MAX_LESSON_PIXELS:
            picture, _ = scaled(picture, 0.5)
        return cls(_encoded(picture), dict(pawns))

    @property
    def picture(self) -> Picture:
        return decode_picture(self.jpeg)


def write(folder: Path, board: Picture, spaces: Mapping[str, Point], lessons: Sequence[PawnLesson]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _BOARD).write_bytes(_encoded(board))
    for number, lesson in enumerate(lessons, 1):
        (folder / _lesson_file(number)).write_bytes(lesson.jpeg)
    index = {
        "format": FORMAT,
        "spaces": dict(spaces),
        "lessons": [{"pawns": lesson.pawns} for lesson in lessons],
    }
    (folder / _INDEX).write_text(json.dumps(index), "utf-8")


def read(folder: Path) -> tuple[Picture, dict[str, Point], list[PawnLesson]]:
    try:
        index = json.loads(_content(folder / _INDEX, _MAX_INDEX_BYTES))
    except (ValueError, RecursionError) as error:
        raise _damaged(_INDEX) from error
    match index:
        case {"format": int(version)} if version > FORMAT:
            raise KitError("This kit was made by a newer Tableside. Upgrade Tableside to use it.")
        case {"format": 1, "spaces": dict(spaces), "lessons": list(entries)} if len(entries) <= MAX_LESSONS:
            points = {space: _point(at) for space, at in spaces.items()}
            lessons = [
                PawnLesson(_content(folder / _lesson_file(number), _MAX_LESSON_BYTES), _pawns(entry))
                for number, entry in enumerate(entries, 1)
            ]
            return decode_picture(_content(folder / _BOARD, _MAX_BOARD_BYTES)), points, lessons
    raise _damaged(_INDEX)


def _lesson_file(number: int) -> str:
    return f"pawns-{number}.jpg"


def _point(value: object) -> Point:
    match value:
        case [int(x) | float(x), int(y) | float(y)] if abs(x) < 1e6 and abs(y) < 1e6:
            return float(x), float(y)
    raise _damaged(_INDEX)


def _pawns(entry: object) -> dict[str, str]:
    match entry:
        case {"pawns": dict(pawns)} if all(isinstance(space, str) for space in pawns.values()):
            return pawns
    raise _damaged(_INDEX)


def _content(path: Path, limit: int) -> bytes:
    try:
        if path.is_symlink() or not path.is_file() or path.stat().st_size > limit:
            raise _damaged(path.name)
        return path.read_bytes()
    except OSError as error:
        raise _damaged(path.name) from error


def _encoded(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture, _JPEG)[1].tobytes()


def _damaged(name: str) -> KitError:
    return KitError("The kit's file {name} is missing or damaged.", name=name)
