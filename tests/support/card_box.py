"""An owner's box, made of a set's pictures: its cards can be laid out again in any way."""

import json
import tempfile
from collections import defaultdict
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from companion.kits import teach
from tests.support.strokes import read_board
from vision.cards import find_cards
from vision.pictures import load_picture

DATA = Path(__file__).parents[1] / "data"
_RIM = 7  # pixels of table that come along with each card


def read_set(folder):
    return json.loads((folder / "cases.json").read_text("utf-8"))


def plain_cases(folder):
    return [case for case in read_set(folder)["cases"] if case["tags"] == ["plain"]]


def misread(kit, folder):
    """The plain pictures of a set that a kit is unsure of, or reads wrongly."""
    wrong, reader = [], kit.reader()
    for case in plain_cases(folder):
        reading = reader.read(load_picture(folder / case["photo"]))
        if "pawns" in case:
            ids = kit_ids(kit, folder)
            right = {name: ids.get(pawn.space) for name, pawn in reading.pawns.items()} == case["pawns"]
        else:
            right = [*reading.row.labels, *reading.programme.labels] == case["row"] + case["programme"]
        if not (right and reading.sure):
            wrong.append(case["photo"])
    return wrong


def kit_ids(kit, folder):
    """For each space of a mapped board, the id of the nearest in the set's own board file."""
    theirs = read_board(folder)["space"]
    return {
        space["id"]: min(theirs, key=lambda other: np.hypot(*np.subtract(other["at"], space["at"])))["id"]
        for space in kit.setup["board"]["space"]
    }


class CardBox:
    def __init__(self, folder):
        self.cards = defaultdict(list)
        for entry in read_set(folder)["teach"]:
            picture = load_picture(folder / entry["photo"])
            outlines = np.array(find_cards(picture, len(entry["labels"])))
            for label, outline in zip(entry["labels"], outlines, strict=True):
                self.cards[label].append((picture, outline))
        self.table = _cleared(picture, outlines)
        self.pitch = np.max([np.ptp(each[0][1], axis=0) for each in self.cards.values()], axis=0) + 3 * _RIM

    def lay(self, labels, columns=10):
        """The picture, and the middle of each card in it."""
        picture, places = self.table.copy(), []
        grid = np.array([min(columns, len(labels)), -(-len(labels) // columns)])
        for n, label in enumerate(labels):
            copies = self.cards[label]
            source, outline = copies[list(labels[:n]).count(label) % len(copies)]
            place = (
                np.array(picture.shape[1::-1]) / 2 + (divmod(n, columns)[::-1] - (grid - 1) / 2) * self.pitch
            )
            left, top, width, height = cv2.boundingRect(np.float32(outline))
            left, top, width, height = left - _RIM, top - _RIM, width + 2 * _RIM, height + 2 * _RIM
            card = _mask((height, width), [outline - (left, top)], _RIM) > 0
            x, y = np.int32(place - (width / 2, height / 2))
            picture[y : y + height, x : x + width][card] = source[top : top + height, left : left + width][
                card
            ]
            places.append(tuple(map(float, place)))
        noise = np.random.default_rng(len(labels)).integers(0, 5, picture.shape, np.uint8)
        return cv2.add(picture, noise), places


card_box = cache(CardBox)


def _mask(shape, outlines, rim):
    mask = np.zeros(shape, np.uint8)
    cv2.fillPoly(mask, np.int32(np.round(outlines)), 255)
    return cv2.dilate(mask, np.ones((2 * rim + 1,) * 2, np.uint8))


def _cleared(picture, outlines):
    cards = _mask(picture.shape[:2], outlines, 2 * _RIM)
    small = (
        cv2.resize(each, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA) for each in (picture, cards)
    )
    bare = cv2.resize(cv2.inpaint(*small, 3, cv2.INPAINT_TELEA), picture.shape[1::-1])
    return np.where(cards[..., None] > 0, bare, picture)


@cache
def taught(name):
    """The kit of a set in `tests/data`, made once for all tests. Copy it before changing it."""
    return teach(DATA / name / "cases.json", Path(_scratch().name) / name)


@cache
def _scratch():
    return tempfile.TemporaryDirectory()
