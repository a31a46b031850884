"""Records and setups for tests that should hold for every game."""

import itertools
import json
from functools import cache
from pathlib import Path

from companion.session.journal import Journal
from companion.storage.records import Record

DATA = Path(__file__).parents[1] / "data"
DRIVERS = [{"name": "Éva", "colour": "red"}, {"name": "Δήμητρα", "colour": "blue"}]


@cache
def stored_records():
    files = sorted((DATA / "records").glob("*.jsonl"))
    return [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]


def road(length=30):
    ids = ["start", *(f"s{number}" for number in range(1, length)), "finish"]
    spaces = [{"id": here, "next": ahead} for here, ahead in itertools.pairwise(ids)]
    return {
        "format": 1,
        "name": "Plain road",
        "start": "start",
        "grid": ["s4", "s3", "s2", "s1"],
        "police": "s15",
        "bank": "s20",
        "space": [*spaces, {"id": "finish", "kind": "finish"}],
    }


HERCEG = {"game": "herceg", "players": ["Anna", "Bence"]}
HAZZARD = {"game": "hazzard", "players": DRIVERS, "board": road()}
TALLY = {"game": "hazzard-tally", "players": DRIVERS}


def journal_of(setup, *actions):
    return Journal(Record.from_json({**setup, "actions": list(actions)}))


def race(*actions):
    """Red is on s4 and to roll; blue is on s3."""
    return journal_of(HAZZARD, "throw 6", "throw 1", *actions)


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now
