"""Where kits meet the readers. This is the part of the package that needs OpenCV."""

from pathlib import Path
from typing import Any

from companion.files import blaming
from companion.herceg.cards import ROW_CARDS
from companion.kits.kit import Reader
from companion.kits.lessons import BoardFile, Photo
from companion.phrases import Fault, say
from vision.pictures import load_picture

Learnt = Any


def blank(board: BoardFile | None) -> Learnt:
    """What is known before the first picture of a lesson."""
    if board is None:
        from vision.cards import Faces

        return Faces()
    from vision.pawns import PawnSet

    with blaming(board.picture):
        picture = load_picture(board.picture)
    height, width = picture.shape[:2]
    with blaming(board.path):
        for name, (x, y) in board.spaces.items():
            if not (0 <= x <= width and 0 <= y <= height):
                raise Fault(say("Space '{id}' lies outside the board's picture.", id=name))
        return PawnSet(picture, board.spaces)


def shown(learnt: Learnt, photo: Photo) -> Learnt:
    with blaming(photo.path):
        picture = load_picture(photo.path)
    if photo.labels:
        return learnt.taught(picture, photo.labels, photo.outlines)
    return learnt.taught(picture, {name: _space(learnt, space) for name, space in photo.pawns.items()})


def load(kind: str, folder: Path) -> Learnt:
    if kind == "pawns":
        from vision.pawns import PawnSet

        return PawnSet.load(folder)
    from vision.cards import Faces

    return Faces.load(folder)


def reader(kind: str, learnt: Learnt) -> Reader:
    if kind == "pawns":
        from vision.pawns import PawnReader

        return PawnReader(learnt)
    if kind == "herceg":
        from vision.rows import RowReader

        return RowReader(learnt, [label for label in learnt.labels if label in ROW_CARDS])
    from vision.cards import CardReader

    return CardReader(learnt)


def _space(pawns: Learnt, written: str) -> str:
    if written in pawns.spaces:
        return written
    alike = [space for space in pawns.spaces if space.casefold() == written.casefold()]
    if len(alike) != 1:
        raise Fault(say("The board has no space '{id}'.", id=written))
    return alike[0]
