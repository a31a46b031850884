"""What a kit knows of its game besides the pictures, checked by that game's own rules."""

from typing import Any

from companion.core.game import Json
from companion.core.phrases import Fault, say
from companion.hazzard.board import Board, Space
from companion.hazzard.board_file import FORMAT as BOARD_FORMAT
from companion.hazzard.board_file import read_board
from companion.herceg.cards import FACE_DOWN, PROGRAMME_CARDS, ROW_CARDS, TRICKS
from companion.herceg.names import quoted
from companion.herceg.setup import parse_setup

HERCEG_LABELS = (*ROW_CARDS, FACE_DOWN, *PROGRAMME_CARDS, *TRICKS)


def checked_setup(kind: str, data: Json) -> Json:
    """Only the keys that a game takes, in their plainest spelling."""
    if kind == "pawns" and data.get("board") is not None:
        return {"board": board_data(read_board(data["board"]))}
    given = {key: data[key] for key in ("colours", "row", "deck") if data.get(key) is not None}
    if kind != "herceg" or not given:
        return {}
    setup = parse_setup({"players": ["owner"], "setup": given})
    plain = {"colours": dict(setup.colours), "row": " ".join(setup.row), "deck": dict(setup.deck or ())}
    return {key: plain[key] for key in given if plain[key]}


def herceg_label(written: str) -> str:
    label = "".join(written.casefold().split())
    if label not in HERCEG_LABELS:
        raise Fault(
            say(
                "'{label}' is not a card of this game. Labels look like route, prince>, red-turn-1 or back.",
                label=quoted(written),
            )
        )
    return label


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
    }
    return {key: value for key, value in keys.items() if value}
