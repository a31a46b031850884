"""Whether the board is found in every picture of a set, and how often light alone looks like a piece.

python -m tests.benchmarks.board SET_FOLDER

No pawn is taught, so any set with a board will do, and its `pawns` may list many spaces for one name.
"""

import argparse
import json
import tomllib
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from vision.pawns.board_model import BoardModel
from vision.pawns.params import HIDES, PITCH
from vision.pawns.scoring import PixelClasses, disc_mean
from vision.pictures import load_picture

BASE_RADIUS = 0.37 * PITCH


def occupied_spaces(case):
    lists = (spaces if isinstance(spaces, list) else [spaces] for spaces in case["pawns"].values())
    return [space for spaces in lists for space in spaces]


def tally(board, case, picture):
    comparison = board.compare(picture)
    if comparison is None:
        return Counter(pictures=1)
    strange = disc_mean(PixelClasses.without_pawns(comparison.changes).evidence.strange, BASE_RADIUS)
    columns, rows = (board.reference.centres / 2).astype(int).T
    marked, occupied = strange[rows, columns] > HIDES, np.isin(board.reference.ids, occupied_spaces(case))
    return Counter(
        pictures=1,
        found=1,
        occupied=int(occupied.sum()),
        occupied_and_marked=int((occupied & marked).sum()),
        empty=int((~occupied).sum()),
        empty_but_marked=int((~occupied & marked).sum()),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    cv2.setNumThreads(1)
    index = json.loads((folder / "cases.json").read_text("utf-8"))
    layout = tomllib.loads((folder / index["board"]).read_text("utf-8"))
    spaces = {space["id"]: space["at"] for space in layout["space"]}
    board = BoardModel(load_picture(folder / layout["picture"]), spaces)
    total = Counter()
    for case in index["cases"]:
        counts = tally(board, case, load_picture(folder / case["photo"]))
        print(case["photo"], *case["tags"], dict(counts))
        total.update(counts)
    print(dict(total))


if __name__ == "__main__":
    main()
