"""Games played on an edition as people play them, written as recordings with the answer that is expected."""

import json

from companion.registry import game_named
from tests.support.editions.shots import Cover, seeded

MISTAKE_SECONDS = 6
STEADY_CONDITIONS = ("plain", "plain", "warm", "dim", "shadow", "tilt", "cloth", "clutter")


class Sitting:
    """One game under the camera. A subclass says how its table is photographed and how a turn is played."""

    def __init__(self, edition, number, folder):
        self.edition, self.folder = edition, folder
        self.rng = seeded("sitting", edition.seed, number)
        self.view, self.turned = f"sitting {number}", 0.0
        self.condition = self.rng.choice(STEADY_CONDITIONS)
        self.now, self.timeline, self.mistakes, self.frames = 0.0, [], [], []

    def begin(self, record):
        self.record, self.game = record, game_named(record["game"])
        self.state, self.actions = self.game.start(record), []

    def act(self, action):
        """Something is done at the table, for the camera to notice."""
        move = self.game.apply(self.state, action)
        self.state = move.state
        self.actions.append(move.action)
        return move

    def enter(self, action):
        """Something is tapped or pressed."""
        self.timeline.append({"at": self.now, "input": action})
        self.now += 1
        return self.act(action)

    def show(self, table, seconds=2, cover=None):
        name = f"frames/{len(self.frames) + 1:05}.jpg"
        shot = self.photograph(
            table, condition=self.condition, view=self.view, take=name, cover=cover, turned=self.turned
        )
        shot.save(self.folder / name)
        self.frames.append({"photo": name, "at": self.now, **shot.truth})
        self.timeline.append({"at": self.now, "photo": name})
        self.now += seconds

    def arrive(self, table, piece):
        """Show the table after a move: often with the hand still on `piece`, now and then nudged."""
        if self.rng.random() < 0.3:
            self.show(table, 1, Cover(self.rng.choice(("hand", "hand", "fingertip")), piece))
        if self.rng.random() < 0.04:
            self.turned = self.rng.uniform(-3, 3)
        self.show(table, cover=Cover("hand") if self.rng.random() < 0.08 else None)

    def slip(self, table, what):
        self.mistakes.append({"from": self.now, "to": self.now + MISTAKE_SECONDS, "what": what})
        self.show(table, MISTAKE_SECONDS)

    def write(self):
        expect = {"actions": self.actions, "state": self.game.summary(self.state), "mistakes": self.mistakes}
        recording = {"format": 1, "record": self.record, "timeline": self.timeline, "end": self.now + 4}
        (self.folder / "recording.json").write_text(json.dumps({**recording, "expect": expect}), "utf-8")
        (self.folder / "frames.json").write_text(json.dumps(self.frames), "utf-8")
