"""Where each space of a board is drawn: on the kit's photograph, at its own `at`, or on a made-up road.

Points are in the board picture's pixels, or in spaces for a made-up road, with y downwards.
"""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from companion.core.phrases import Fault
from companion.hazzard.board import Board
from companion.hazzard.board_file import read_board
from companion.kits import Kit
from kivy_ui.widgets import Box
from kivy_ui.widgets.textures import Pixels
from vision.readings import Point

_MARGIN = 0.85  # In pitches, round the whole board.
_CLOSE_UP_MARGIN = 2.6
_ROW_GAP = 2.4  # Between two rows of a made-up road. A row of loop spaces lies between them.


@dataclass(frozen=True, eq=False)
class BoardLayout:
    board: Board
    points: Mapping[str, Point]
    photograph: Pixels | None = None

    @cached_property
    def pitch(self) -> float:
        """The usual distance from one space to the next."""
        links = self.board.exits.items()
        return median(math.dist(self.points[a], self.points[b]) for a, exits in links for b in exits) or 1

    def around(self, spaces: Collection[str]) -> Box:
        """A close-up of some spaces, or with none the whole board."""
        whole = Box.spanning(self.points.values()).inset(-_MARGIN * self.pitch)
        if not spaces:
            return whole
        near = Box.spanning(self.points[space] for space in spaces).inset(-_CLOSE_UP_MARGIN * self.pitch)
        width, height = min(near.width, whole.width), min(near.height, whole.height)
        x = max(whole.x, min(near.x, whole.right - width))
        return Box(x, max(whole.y, min(near.y, whole.top - height)), width, height)


def layout_of(board: Board, kit: Kit | None = None) -> BoardLayout:
    """The photograph is used if the kit has the same road, and always with the kit's own points."""
    own = kit_board(kit, board)
    if kit and own and (points := _given_points(own)) and (photograph := kit.board_picture) is not None:
        height, width = photograph.shape[:2]
        if all(map(Box(0, 0, width, height).holds, points.values())):
            return BoardLayout(board, points, photograph)
    return BoardLayout(board, _given_points(board) or _winding_points(board))


def kit_board(kit: Kit | None, board: Board) -> Board | None:
    """The kit's board, if it has the same spaces and links as this one."""
    try:
        own = read_board(kit.setup.get("board")) if kit else None
    except Fault:
        return None
    return own if own and own.exits == board.exits else None


def _given_points(board: Board) -> dict[str, Point] | None:
    """None unless every space has a point of its own."""
    points = {space.id: space.at for space in board.spaces if space.at}
    return points if len(set(points.values())) == len(board.spaces) else None


def _winding_points(board: Board) -> dict[str, Point]:
    """The main road goes to and fro. Each loop lies between two of its rows, as near as there is room."""
    columns = max(2, round(math.sqrt(len(board.main_road) * _ROW_GAP * 1.6)), *map(len, board.loops))
    points: dict[str, Point] = {}
    for number, space in enumerate(board.main_road):
        row, column = divmod(number, columns)
        points[space] = columns - 1 - column if row % 2 else column, -_ROW_GAP * row
    taken: set[Point] = set()
    for side_road in (*board.loops, *((space.id,) for space in board.spaces)):
        if spaces := [space for space in side_road if space not in points]:
            ends = board.behind(spaces[0]), board[spaces[-1]].next
            leaves, rejoins = (points.get(end or "", points[board.start]) for end in ends)
            runs = _free_runs(len(spaces), columns, math.ceil(len(points) / columns), taken)
            run = min(runs, key=lambda run: math.dist(run[0], leaves) + math.dist(run[-1], rejoins))
            points.update(zip(spaces, run, strict=True))
            taken.update((x + gap, y) for x, y in run for gap in (-1, 0, 1))
    return points


def _free_runs(length: int, columns: int, rows: int, taken: set[Point]) -> Iterator[list[Point]]:
    """Every free stretch between the rows of the main road, both ways round. The last row is all free."""
    highest = max((round(-y / _ROW_GAP - 0.5) for _, y in taken), default=0)
    for row in range(max(rows, highest + 1) + 1):
        # The main road climbs at alternate ends, so the stretches keep away from that end.
        for first in range(max(1, columns - length)):
            run: list[Point] = [(first + row % 2 + x, -_ROW_GAP * (row + 0.5)) for x in range(length)]
            if taken.isdisjoint(run):
                yield from (run, run[::-1])
