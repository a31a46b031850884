"""The game's `KitKind` (pawns on a board), and a `Board` converted to the mapping that a kit stores."""

from typing import Any

from companion.core.game import Json
from companion.core.kit_kind import KitKind, Pieces
from companion.hazzard.board import Board, Space
from companion.hazzard.board_file import FORMAT as BOARD_FORMAT
from companion.hazzard.board_file import read_board
from companion.hazzard.game import RaceGame


def board_data(board: Board) -> dict[str, Any]:
    """As a board file has it, without its picture."""
    return {
        "format": BOARD_FORMAT,
        "name": board.name,
        "start": board.start,
        "grid": list(board.grid),
        "police": board.police,
        "bank": board.bank,
        "cards": [list(map(str, card)) for card in board.cards],
        "space": list(map(_space_data, board.spaces)),
    }


def _space_data(space: Space) -> dict[str, Any]:
    keys = {
        "id": space.id,
        "at": list(space.at or ()),
        "next": space.next,
        "kind": space.kind.value,
        "detour": space.detour,
        "do": list(map(str, space.do)),
        "name": space.name,
    }
    return {key: value for key, value in keys.items() if value}


def _checked_setup(data: Json) -> Json:
    return {} if data.get("board") is None else {"board": board_data(read_board(data["board"]))}


KIT = KitKind(RaceGame.kit_kind, RaceGame.title, Pieces.PAWNS, checked_setup=_checked_setup)
