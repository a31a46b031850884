"""Where kits meet the readers. This is the part of the package that needs OpenCV."""

from pathlib import Path

from companion.core.phrases import Fault, say
from companion.hazzard.board import finder
from companion.herceg.cards import ROW_CARDS
from companion.kits.kit import Reader
from companion.kits.lessons import BoardFile, Photo
from companion.storage.files import blaming
from vision.cards import CardReader, Faces
from vision.pawns import PawnReader, PawnSet
from vision.pictures import load_picture
from vision.rows import RowReader

Learnt = Faces | PawnSet


def blank(board: BoardFile | None) -> Learnt:
    """What is known before the first picture of a lesson."""
    if board is None:
        return Faces()
    with blaming(board.path):
        with blaming(board.picture):
            picture = load_picture(board.picture)
        height, width = picture.shape[:2]
        for name, (x, y) in board.spaces.items():
            if not (0 <= x <= width and 0 <= y <= height):
                raise Fault(say("Space '{id}' lies outside the board's picture.", id=name))
        return PawnSet(picture, board.spaces)


def shown(learnt: Learnt, photo: Photo) -> Learnt:
    with blaming(photo.path):
        picture = load_picture(photo.path)
    if isinstance(learnt, Faces):
        return learnt.taught(picture, photo.labels, photo.outlines)
    find = finder(learnt.spaces)
    return learnt.taught(picture, {name: find(space) or space for name, space in photo.pawns.items()})


def load(kind: str, folder: Path) -> Learnt:
    return PawnSet.load(folder) if kind == "pawns" else Faces.load(folder)


def labels(learnt: Learnt) -> tuple[str, ...]:
    return learnt.names if isinstance(learnt, PawnSet) else learnt.labels


def reader(kind: str, learnt: Learnt) -> Reader:
    if isinstance(learnt, PawnSet):
        return PawnReader(learnt)
    if kind == "herceg":
        return RowReader(learnt, [label for label in learnt.labels if label in ROW_CARDS])
    return CardReader(learnt)
