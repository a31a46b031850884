"""The sample sets in tests/data, and invented editions, each taught once."""

import json
import tomllib
from functools import cache
from pathlib import Path

from tests.support.editions.hazzard import HazzardEdition
from vision.pawns import PawnSet
from vision.pictures import load_picture

DATA = Path(__file__).parents[1] / "data"


class Sample:
    def __init__(self, name):
        self.folder = DATA / name
        index = json.loads((self.folder / "cases.json").read_text("utf-8"))
        layout = tomllib.loads((self.folder / "board.toml").read_text("utf-8"))
        self.spaces = {space["id"]: tuple(space["at"]) for space in layout["space"]}
        self.board = load_picture(self.folder / "board.jpg")
        self.lessons = [(self.picture(lesson), lesson["pawns"]) for lesson in index["teach"]]
        self.cases = index["cases"]
        self.untaught = PawnSet(self.board, self.spaces)
        self.pawn_set = taught(self.untaught, self.lessons)

    def picture(self, case):
        return load_picture(self.folder / case["photo"])

    @property
    def plain(self):
        return self.picture(self.cases[0]), self.cases[0]["pawns"]


@cache
def sample(name="hazzard-a"):
    return Sample(name)


@cache
def invented(seed):
    edition = HazzardEdition(seed)
    spaces = {space["id"]: space["at"] for space in edition.board_file["space"]}
    lessons = [(shot.picture, shot.truth["pawns"]) for shot in edition.lesson()]
    return edition, taught(PawnSet(edition.empty_board.picture, spaces), lessons)


def taught(pawn_set, lessons):
    for picture, pawns in lessons:
        pawn_set = pawn_set.taught(picture, pawns)
    return pawn_set


def sure_spaces(reading):
    return {name: pawn.space for name, pawn in reading.pawns.items() if pawn.sure}
