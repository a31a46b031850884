"""What both games' live games share: the script of a game, and its frames."""

import json
import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from companion.registry import game_named
from companion.storage.recordings import LOOKS_A_SECOND
from tests.support.editions.shots import Shot, seeded
from tests.support.live.hands import Cutout, Hand, Reach, paint
from tests.support.live.rooms import DISTURBANCES, Room, wander

STEADY_CONDITIONS = ("plain", "plain", "warm", "dim", "shadow", "tilt", "cloth", "clutter")
MISTAKE_SECONDS = 4
CLEAR_SECONDS = 0.6, 9
REACH_SECONDS, HANDLING_SECONDS = 0.6, 0.1
HAND_SPEED = 500
"""Millimetres a second, from piece to piece."""
TAIL_SECONDS = 3


@dataclass(frozen=True)
class Shown:
    """A change of the table: when its last piece was put down, and where its pieces lie."""

    laid_at: float
    points: list


class LiveGame:
    """One game under the camera. A subclass has `play`, `photograph`, `pieces`, `BARE` and `piece_size`.

    Once it is played, `inputs` holds (time, tap or button), and `actions`, `state` and `mistakes` the truth.
    """

    def __init__(self, edition, number, habits=()):
        self.edition, self.habits = edition, tuple(habits)
        self.rng = rng = seeded("live game", edition.seed, number)
        self._view, self._turned = f"live game {number}", 0.0
        self.condition = rng.choice(STEADY_CONDITIONS)
        self.room = Room((edition.seed, number), [each for each in DISTURBANCES if rng.random() < 0.6])
        self._fidgets = rng.random() < 0.5
        self._size = np.array(edition.lens.size)
        self._scale = edition.lens.size[0] / edition.field
        self._slant = rng.uniform(-0.8, 0.8), rng.uniform(-0.8, 0.8)
        self.now, self.inputs = 1.0, []
        self._reaches, self._patches, self._mistakes, self._moves = [], [], [], {}
        self._unshown, self._laid_at = None, 0.0

    @classmethod
    def numbered(cls, edition, number):
        """Every second game is untidy."""
        return cls(edition, number, () if number % 2 else cls.UNTIDY)

    # The script.

    def begin(self, record):
        self.record, self.game = record, game_named(record["game"])
        self.state, self.actions = self.game.start(record), []

    def set_up(self, table):
        """The table as it stands when the camera starts."""
        self._unshown = None
        self._photograph_afresh(table, 0)
        light = np.clip(np.percentile(self._shot.picture[::16, ::16], 99, axis=(0, 1)) / 235, 0.3, 1)
        bearings = (side + self.rng.choice((-1, 1)) * self.rng.uniform(3, 30) for side in (0, 180, 0, 180))
        self._hands = [Hand(self.rng, bearing, self._scale, light) for bearing in bearings]

    def act(self, action):
        """Something is done at the table, for the camera to notice once it is shown."""
        move = self.game.apply(self.state, action)
        self.state = move.state
        self.actions.append(move.action)
        self._unshown = len(self.actions)
        return move

    def enter(self, action):
        """Something is tapped or pressed."""
        self.now = max(self.now, self._laid_at + REACH_SECONDS)
        self.inputs.append((self.now, action))
        self.now += 1
        move = self.act(action)
        self._unshown = None
        return move

    def show(self, table, seconds=None):
        """A hand makes the table so. Then it is left alone for `seconds`, or as long as chance has it."""
        shown = self._change_to(table)
        if self._unshown and shown:
            self._moves[self._unshown] = shown
        self._unshown = None
        if seconds is None and self.rng.random() < 0.25:
            self.now -= self.rng.uniform(0.5, 1) * REACH_SECONDS  # The next player is already reaching in.
        else:
            self._leave_alone(seconds or math.exp(self.rng.triangular(*np.log(CLEAR_SECONDS), 0)))
        return shown

    def slip(self, table, what):
        began = self.now
        shown = self.show(table, MISTAKE_SECONDS)
        self._mistakes.append((began, shown, self.now, what))

    def finish(self):
        self.end = self.now + TAIL_SECONDS
        for hand, corner in (
            zip(self._hands, ((0.03, 0.95), (0.97, 0.05)), strict=False) if self._fidgets else ()
        ):
            times = np.arange(0, self.end + 1, 0.7)
            drifts = ([wander((corner, axis), at, pace=1.6) for axis in "xy"] for at in times)
            places = [self._size * corner + 25 * self._scale * np.array(drift) for drift in drifts]
            self._reaches.insert(0, Reach(hand, list(zip(times, places, strict=True))))
        return self

    # The truth.

    @property
    def mistakes(self):
        """Each stands in plain view `from` one time `to` another. It was `begun` a little earlier."""
        return [
            {"begun": began, "from": self._uncovered_at(shown), "to": mended, "what": what}
            for began, shown, mended, what in self._mistakes
        ]

    @property
    def uncovered(self):
        """For each action that a hand showed, by its number from 1: when its pieces were all in view."""
        return {number: self._uncovered_at(shown) for number, shown in self._moves.items()}

    @property
    def hand_share(self):
        """The share of the time that a hand is out, not counting those that fidget."""
        reaches = [reach for reach in self._reaches if reach.start > 0]
        return np.mean([any(r.start <= at <= r.end for r in reaches) for at in np.arange(0, self.end, 0.1)])

    def _uncovered_at(self, shown):
        radius = 0.4 * self.piece_size * self._scale
        points = [
            point + radius * np.array(way)
            for point in shown.points
            for way in ((1, 0), (0, 1), (-1, 0), (0, -1))
        ]
        times = np.arange(shown.laid_at, self.end, 0.05)
        return next((at for at in times if not any(r.covers(at, points) for r in self._reaches)), self.end)

    # The film.

    def frames(self):
        """Each frame's time and picture."""
        patches, table = deque(sorted(self._patches, key=lambda patch: patch[0])), None
        for look in range(int(self.end * LOOKS_A_SECOND)):
            now = look / LOOKS_A_SECOND
            while patches and patches[0][0] <= now:
                _, patch, place = patches.popleft()
                if place is None:
                    table = patch.copy()
                else:
                    patch.paste(table, place)
            picture = table.copy()
            yield now, self.room.film(picture, now, paint(picture, self._reaches, now, self._slant))

    def write(self, folder):
        """As a recording, with the answer that is expected."""
        timeline = [{"at": round(at, 2), "input": action} for at, action in self.inputs]
        for look, (at, picture) in enumerate(self.frames()):
            timeline.append({"at": at, "photo": f"frames/{look:05}.jpg"})
            Shot(picture, {}).save(folder / timeline[-1]["photo"])
        timeline.sort(key=lambda entry: entry["at"])
        expect = {"actions": self.actions, "state": self.game.summary(self.state), "mistakes": self.mistakes}
        recording = {
            "format": 1,
            "record": self.record,
            "timeline": timeline,
            "end": self.end,
            "expect": expect,
        }
        (folder / "recording.json").write_text(json.dumps(recording), "utf-8")

    def _shoot(self, table):
        return self.photograph(
            table, condition=self.condition, view=self._view, turned=self._turned, habits=self.habits
        )

    def _photograph_afresh(self, table, at):
        self._shown, self._shot, self._bare = table, self._shoot(table), self._shoot(self.BARE).picture
        self._patches.append((at, self._shot.picture, None))

    def _change_to(self, table):
        """Group by group, a hand picks up the pieces that have to go, and then lays those that come."""
        shot = self._shoot(table)
        before, after = self.pieces(self._shown, self._shot), self.pieces(table, shot)
        handlings = []
        for group in after:
            handlings += [
                (self._shot, before, place, True)
                for _, place in sorted(before[group] - after[group], key=_along)
            ]
            laid = sorted(
                after[group] - before[group], key=_along, reverse=bool(before[group] - after[group])
            )
            handlings += [(shot, after, place, False) for _, place in laid]
        self._shown, self._shot = table, shot
        if not handlings:
            return None
        hand, at = self.rng.choice(self._hands), self.now + REACH_SECONDS
        places = [np.array(place) for _, _, place, _ in handlings]
        stops, loads = [(self.now, hand.outside(places[0], self._size))], []
        if self.rng.random() < 0.5:  # It hovers, while its owner makes up their mind.
            stops.append((at, places[0] + hand.away * self.rng.uniform(20, 100) * self._scale))
            at += self.rng.uniform(0.3, 1.2)
        for (source, pieces, _, lifts), place, last in zip(
            handlings, places, places[:1] + places, strict=False
        ):
            at += 0.05 + math.dist(place, last) / self._scale / HAND_SPEED
            stops += [(at, place), (at + HANDLING_SECONDS, place)]
            at += HANDLING_SECONDS
            region, piece = self._cut(source.picture, place, pieces)
            self._patches.append((at, self._cut(self._bare, place, pieces)[0] if lifts else region, place))
            loads.append((at, piece if lifts else None))
        self._patches.append((at, shot.picture, None))
        self._laid_at, self.now = at, at + REACH_SECONDS
        self._reaches.append(Reach(hand, [*stops, (self.now, hand.outside(places[-1], self._size))], loads))
        return Shown(at, places)

    def _cut(self, picture, place, pieces):
        """The pixels that are nearer to this piece than to any other, and those of them that show it."""
        reach = round(1.1 * self.piece_size * self._scale)
        left, top = np.maximum(np.rint(place).astype(int) - reach, 0)
        box = np.s_[top : top + 2 * reach, left : left + 2 * reach]
        rows, columns = np.ogrid[: len(picture[box]), : picture[box].shape[1]]
        near = [at for group in pieces.values() for _, at in group if math.dist(at, place) < 2 * reach]
        distances = [np.hypot(columns + left - x, rows + top - y) for x, y in (place, *near)]
        region = np.uint8(distances[0] <= np.min(distances, axis=0))
        shows = np.uint8(cv2.absdiff(picture[box], self._bare[box]).max(axis=2) > 12)
        return [Cutout(picture[box], mask, place - (left, top)) for mask in (region, region & shows)]

    def _leave_alone(self, seconds):
        """In a long wait, someone often points at the table. Now and then the camera is knocked."""
        if seconds > 3 and self.rng.random() < 0.5:
            hand, start = self.rng.choice(self._hands), self.now + seconds - 2.6
            places = [self._size * (self.rng.uniform(0.2, 0.8), self.rng.uniform(0.3, 0.7)) for _ in range(2)]
            path = hand.outside(places[0], self._size), *places, hand.outside(places[1], self._size)
            self._reaches.append(
                Reach(hand, list(zip(start + np.array((0, 0.6, 1.4, 2)), path, strict=True)))
            )
        if self.rng.random() < 0.03:
            self._turned = self.rng.uniform(-3, 3)
            self._photograph_afresh(self._shown, self.now + seconds / 2)
        self.now += seconds


def _along(piece):
    return piece[1]
