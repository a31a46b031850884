"""What an edition hands out, and how it is written as a set."""

import json
import random
from dataclasses import dataclass, field

import cv2

CONDITIONS = ("plain", "warm", "dim", "shadow", "glare", "tilt", "moved", "clutter", "cloth", "hand")
JPEG_QUALITY = 80


def seeded(*key):
    """A source of chance that depends on nothing but its key."""
    return random.Random(repr(key))


def condition_of(number):
    return CONDITIONS[(number - 1) % len(CONDITIONS)]


@dataclass(frozen=True)
class Cover:
    """A "hand", "fingertip" or "die" on a piece: ("row", 4), ("programme", 0), "deck" or a pawn's name.

    With no `piece` it lies in view and hides nothing.
    """

    kind: str
    piece: object = None


@dataclass(frozen=True)
class Shot:
    """A picture, its truth as a set's `cases.json` gives it, and the pixel at which each piece lies."""

    picture: object
    truth: dict
    places: dict = field(default_factory=dict)

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(cv2.imencode(".jpg", self.picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1])
        return path


def table_truth(pieces, condition, cover, **notes):
    hidden = {"hidden": True} if cover and cover.piece is not None else {}
    return {"tags": [condition], **pieces, **hidden, "notes": notes}


def write_set(edition, folder, count=50, untidy=False):
    """Write the lesson and `count` cases, and return the path of `cases.json`."""

    def listed(shot, name):
        shot.save(folder / name)
        return {"photo": name, **shot.truth}

    folder.mkdir(parents=True, exist_ok=True)
    index = edition.write_heading(folder)
    index["edition"] = edition.description
    index["teach"] = [listed(shot, f"teach/{n}.jpg") for n, shot in enumerate(edition.lesson(), 1)]
    case = edition.untidy_case if untidy else edition.case
    index["cases"] = [listed(case(n), f"photos/{n:03}.jpg") for n in range(1, count + 1)]
    path = folder / "cases.json"
    path.write_text(json.dumps(index, indent=1), "utf-8")
    return path
