"""Faces on disk: one PNG for each, and an index. Nothing derived is kept, so a better reader can use them."""

import json
import math
import struct
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from vision.cards.face import Face
from vision.errors import KitError
from vision.pictures import Picture

FORMAT = 1
INDEX = "faces.json"
MOST_FACES = 600
LONGEST_LABEL = 200
LARGEST_FILE = 2_000_000
LONGEST_CROP = 512
SHORTEST_CARD = 12
PNG_START = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"


def save_faces(faces: Sequence[Face], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, face in enumerate(faces):
        _crop_file(folder, number).write_bytes(cv2.imencode(".png", face.crop)[1].tobytes())
    entries = [{"label": f.label, "margin": f.margin, "span": f.span, "lesson": f.lesson} for f in faces]
    (folder / INDEX).write_text(json.dumps({"format": FORMAT, "faces": entries}, indent=1), "utf-8")


def load_faces(folder: Path) -> list[Face]:
    path = folder / INDEX
    try:
        index = json.loads(_contents(path))
    except (ValueError, RecursionError) as error:
        raise _damaged(path) from error
    match index:
        case {"format": int(version)} if version > FORMAT:
            raise KitError("This kit was made by a newer Tableside.")
        case {"format": 1, "faces": list(entries)} if len(entries) <= MOST_FACES:
            return [_face(entry, folder, number) for number, entry in enumerate(entries)]
    raise _damaged(path)


def _crop_file(folder: Path, number: int) -> Path:
    return folder / f"face-{number:03}.png"


def _face(entry: object, folder: Path, number: int) -> Face:
    match entry:
        case {"label": str(label), "margin": int(margin), "span": float(span), "lesson": int(lesson)} if (
            0 < len(label) <= LONGEST_LABEL and math.isfinite(span) and 1e-4 < span < 10
        ):
            crop = _crop(_crop_file(folder, number))
            if 0 <= 2 * margin <= min(crop.shape[:2]) - SHORTEST_CARD:
                return Face(label, crop, margin, span, lesson)
    raise _damaged(folder / INDEX)


def _crop(path: Path) -> Picture:
    data = _contents(path)
    size = data[len(PNG_START) :][:8]
    if not data.startswith(PNG_START) or len(size) < 8 or max(struct.unpack(">II", size)) > LONGEST_CROP:
        raise _damaged(path)
    crop = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    if crop is None:
        raise _damaged(path)
    return np.asarray(crop, np.uint8)


def _contents(path: Path) -> bytes:
    try:
        if path.is_symlink() or not path.is_file() or path.stat().st_size > LARGEST_FILE:
            raise _damaged(path)
        return path.read_bytes()
    except OSError as error:
        raise _damaged(path) from error


def _damaged(path: Path) -> KitError:
    return KitError("The kit's file {name} is missing or damaged.", name=path.name)
