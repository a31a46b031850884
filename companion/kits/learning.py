"""Choose the vision model and the reader for a kind of kit. This is the part of `kits` that needs OpenCV."""

from collections.abc import Collection
from pathlib import Path

from companion.core.kit_kind import KitKind, Pieces
from companion.core.phrases import Fault, say
from companion.kits.drawn_cards import DrawnCards
from companion.kits.lessons import BoardFile, Photo
from companion.storage.files import blaming
from vision.cards import CardReader, Faces
from vision.loose_pieces import LoosePiecesReader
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


def with_photo(learnt: Learnt, photo: Photo) -> Learnt:
    with blaming(photo.path):
        picture = load_picture(photo.path)
    if isinstance(learnt, Faces):
        return learnt.taught(picture, photo.labels, photo.outlines)
    places = {name: _space_id(written, learnt.spaces) for name, written in photo.pawns.items()}
    return learnt.taught(picture, places)


def _space_id(written: str, ids: Collection[str]) -> str:
    """Letter case counts only where two ids differ by nothing else."""
    alike = [each for each in ids if each.casefold() == written.casefold()]
    return alike[0] if len(alike) == 1 else written


def load(kind: KitKind, folder: Path) -> Learnt:
    return PawnSet.load(folder) if kind.pieces is Pieces.PAWNS else Faces.load(folder)


def labels(learnt: Learnt) -> tuple[str, ...]:
    return learnt.names if isinstance(learnt, PawnSet) else learnt.labels


def reader(
    kind: KitKind, learnt: Learnt, folder: Path, *, dice: bool
) -> LoosePiecesReader | RowReader | CardReader:
    """The reader that suits the kit: for pawns and dice, for a row of cards, or for loose cards."""
    if not labels(learnt):
        raise Fault(say("This kit knows only the board. Show me the pieces under Set-up."))
    if isinstance(learnt, PawnSet):
        return LoosePiecesReader(PawnReader(learnt), DrawnCards(folder).known, dice=dice)
    if kind.row_labels:
        return RowReader(learnt, [label for label in learnt.labels if label in kind.row_labels])
    return CardReader(learnt)
