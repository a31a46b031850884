"""Write and read a pawn set's files: its pictures and their labels. Models are learnt on loading."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import cv2
import msgspec

from vision.imaging.geometry import scaled
from vision.kit_files import read_file, read_index
from vision.pictures import Picture, decode_picture
from vision.readings import Point

FORMAT = 1
MAX_LESSONS = 32
_INDEX = "pawns.json"
_BOARD = "empty-board.jpg"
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


class _LessonEntry(msgspec.Struct):
    pawns: dict[str, str]


class _PawnsIndex(msgspec.Struct):
    format: int
    spaces: dict[str, Point]
    lessons: Annotated[list[_LessonEntry], msgspec.Meta(max_length=MAX_LESSONS)]


def write(folder: Path, board: Picture, spaces: Mapping[str, Point], lessons: Sequence[PawnLesson]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _BOARD).write_bytes(_encoded(board))
    for number, lesson in enumerate(lessons, 1):
        (folder / _lesson_file(number)).write_bytes(lesson.jpeg)
    index = _PawnsIndex(FORMAT, dict(spaces), [_LessonEntry(dict(lesson.pawns)) for lesson in lessons])
    (folder / _INDEX).write_bytes(msgspec.json.encode(index))


def read(folder: Path) -> tuple[Picture, dict[str, Point], list[PawnLesson]]:
    """The empty board's picture, the spaces' centres in it, and the lessons."""
    index = read_index(folder / _INDEX, _PawnsIndex, FORMAT)
    lessons = [
        PawnLesson(read_file(folder / _lesson_file(number), _MAX_LESSON_BYTES), entry.pawns)
        for number, entry in enumerate(index.lessons, 1)
    ]
    return decode_picture(read_file(folder / _BOARD, _MAX_BOARD_BYTES)), index.spaces, lessons


def _lesson_file(number: int) -> str:
    return f"pawns-{number}.jpg"


def _encoded(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture, _JPEG)[1].tobytes()
