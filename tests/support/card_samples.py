"""Lessons and pictures shared by the card tests. Teaching is slow, so each is taught once."""

import json
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from tests.support.editions.herceg import HercegEdition
from vision.cards import Faces, find_cards
from vision.pictures import load_picture
from vision.rows import RowReader

RENDERED = Path(__file__).parents[1] / "data" / "herceg-a"
SET = json.loads((RENDERED / "cases.json").read_text("utf-8"))
BUSY_SEED = 16
ROW = ("route", "pit", "cook>", "route", "courtier<", "route", "knight>", "prince>", "route")
PROGRAMME = ("back", "red-1-crown", "black-turn", "blue-2")
COLOURS = ("red", "blue", "green", "black-1", "black-2", "black-3", "black-turn")


def photo(entry):
    return load_picture(RENDERED / entry["photo"])


@cache
def lesson(number):
    """A rendered lesson's picture, labels and outlines."""
    entry = SET["teach"][number]
    picture = photo(entry)
    return picture, entry["labels"], find_cards(picture, len(entry["labels"]))


@cache
def rendered_faces():
    faces = Faces()
    for number in range(len(SET["teach"])):
        faces = faces.taught(*lesson(number))
    return faces


@cache
def busy_edition():
    """Landscape cards of one size, many-coloured to the edge, with seven different routes."""
    edition, faces = HercegEdition(BUSY_SEED), Faces()
    for shot in edition.lesson():
        faces = faces.taught(shot.picture, shot.truth["labels"])
    return edition, faces


def row_labels(faces):
    return [label for label in faces.labels if label != "back" and not label.startswith(COLOURS)]


def holds(outline, point):
    return cv2.pointPolygonTest(np.array(outline, np.float32), tuple(map(float, point)), False) >= 0


def centre(outline):
    return np.mean(outline, axis=0)


def reader_of(faces):
    return RowReader(faces, row_labels(faces))


@cache
def shot(row=ROW, programme=PROGRAMME, **changes):
    return busy_edition()[0].shoot(row, programme, **changes).picture


def shows(reading, row=ROW, programme=PROGRAMME):
    return reading.sure and (reading.row.labels, reading.programme.labels) == (tuple(row), tuple(programme))
