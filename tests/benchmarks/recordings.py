"""Follow recorded games as they are, and again with fresh noise on every frame and the brightness drifting.

python -m tests.benchmarks.recordings RECORDING_FOLDER... [--only clean|noisy]

Each folder holds a `recording.json` with its `expect`, and lies in the set whose lesson it needs.
"""

import argparse
import json
import math
import tempfile
import time
from functools import cache
from itertools import takewhile
from pathlib import Path

import cv2
import numpy as np

from companion.core.verdicts import Status
from companion.kits import teach
from companion.session.playback import follow
from companion.session.view import Judged
from companion.storage.recordings import Recording

NOISE, DRIFT, DRIFT_SECONDS = 3, 0.15, 40
LATE_SECONDS = 1
"""An alert this long after its mistake was mended still belongs to it."""


class LiveLens:
    """Adds what a live camera would, and keeps count of the time that this takes."""

    def __init__(self):
        self.rng, self.seconds = np.random.default_rng(0), 0.0

    def __call__(self, picture, now):
        began = time.process_time()
        height, width = picture.shape[:2]
        top, left = self.rng.integers(100, size=2)
        grain = _grain(height + 100, width + 100)[top : top + height, left : left + width]
        gain = 1 + DRIFT * math.sin(math.tau * now / DRIFT_SECONDS)
        seen = cv2.addWeighted(picture, gain, grain, NOISE / 16, -8 * NOISE)
        self.seconds += time.process_time() - began
        return seen


@cache
def _grain(height, width):
    return (128.5 + 16 * np.random.default_rng(1).standard_normal((height, width, 3), np.float32)).astype(
        np.uint8
    )


def score(path, kit, lens):
    expect, recording = json.loads(path.read_text("utf-8"))["expect"], Recording.load(path)
    began = time.process_time()
    followed = follow(recording, kit, lens=lens) if lens else follow(recording, kit)
    cores = (time.process_time() - began - (lens.seconds if lens else 0)) / recording.end

    journal = followed.journal
    wanted, taken = (list(map(_visible, actions)) for actions in (expect["actions"], journal.record.actions))
    agreed = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(wanted, taken, strict=False))))
    state = journal.game.summary(journal.state)
    ends_right = wanted == taken and all(state.get(key) == value for key, value in expect["state"].items())

    alerts = {n.at for n in followed.news if isinstance(n, Judged) and n.verdict.status is Status.MISTAKE}
    delays = []
    for mistake in expect["mistakes"]:
        if its := {
            at for at in alerts if 0 <= at - mistake["from"] <= mistake["to"] - mistake["from"] + LATE_SECONDS
        }:
            delays.append(min(its) - mistake["from"])
            alerts -= its
    return (
        f"actions {agreed}/{len(wanted)}, ends {'right' if ends_right else 'WRONG'}, "
        f"caught {len(delays)}/{len(expect['mistakes'])}, false alarms {len(alerts)}, "
        f"slowest alert {max(delays, default=math.nan):.1f} s, {cores:.2f} cores"
    )


def _visible(action):
    """The table does not always show who was given a black card."""
    return "resolve" if action.startswith("resolve ") else action


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path, nargs="+", metavar="RECORDING_FOLDER")
    parser.add_argument("--only", choices=("clean", "noisy"))
    args = parser.parse_args()
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as scratch:
        kit_of = cache(lambda folder: teach(folder / "cases.json", Path(tempfile.mkdtemp(dir=scratch))))
        for folder in map(Path.resolve, args.recordings):
            for kind in [args.only] if args.only else ["clean", "noisy"]:
                lens = LiveLens() if kind == "noisy" else None
                result = score(folder / "recording.json", kit_of(folder.parent), lens)
                print(f"{folder.parent.name}/{folder.name}, {kind}: {result}", flush=True)


if __name__ == "__main__":
    main()
