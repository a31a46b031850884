"""Faces on disk: one PNG for each, and an index. Nothing derived is kept, so a better reader can use them."""

import struct
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import cv2
import msgspec
import numpy as np
from msgspec import Meta

from vision.cards.face import Face
from vision.kit_files import damaged, read_file, read_index
from vision.pictures import Picture

FORMAT = 1
INDEX = "faces.json"
MOST_FACES = 600
LONGEST_LABEL = 200
LARGEST_FILE = 2_000_000
LONGEST_CROP = 512
SHORTEST_CARD = 12
PNG_START = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"


class _FaceEntry(msgspec.Struct):
    label: Annotated[str, Meta(min_length=1, max_length=LONGEST_LABEL)]
    margin: Annotated[int, Meta(ge=0)]
    span: Annotated[float, Meta(gt=1e-4, lt=10)]
    lesson: int


class _FaceIndex(msgspec.Struct):
    format: int
    faces: Annotated[list[_FaceEntry], Meta(max_length=MOST_FACES)]


def save_faces(faces: Sequence[Face], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, face in enumerate(faces):
        _crop_file(folder, number).write_bytes(cv2.imencode(".png", face.crop)[1].tobytes())
    entries = [_FaceEntry(face.label, int(face.margin), float(face.span), face.lesson) for face in faces]
    (folder / INDEX).write_bytes(
        msgspec.json.format(msgspec.json.encode(_FaceIndex(FORMAT, entries)), indent=1)
    )


def load_faces(folder: Path) -> list[Face]:
    entries = read_index(folder / INDEX, _FaceIndex, FORMAT).faces
    return [_face(entry, folder, number) for number, entry in enumerate(entries)]


def _crop_file(folder: Path, number: int) -> Path:
    return folder / f"face-{number:03}.png"


def _face(entry: _FaceEntry, folder: Path, number: int) -> Face:
    crop = _crop(_crop_file(folder, number))
    if 2 * entry.margin > min(crop.shape[:2]) - SHORTEST_CARD:
        raise damaged(folder / INDEX)
    return Face(entry.label, crop, entry.margin, entry.span, entry.lesson)


def _crop(path: Path) -> Picture:
    data = read_file(path, LARGEST_FILE)
    size = data[len(PNG_START) :][:8]
    if not data.startswith(PNG_START) or len(size) < 8 or max(struct.unpack(">II", size)) > LONGEST_CROP:
        raise damaged(path)
    crop = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    if crop is None:
        raise damaged(path)
    return np.asarray(crop, np.uint8)
