"""Kill a process that is making moves, at random moments, and count the acknowledged actions that are lost.

python -m tests.benchmarks.power_cuts [KILLS]
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from companion.session import Session
from companion.store import Store
from tests.companion.sample_games import HAZZARD, journal_of

LONGEST_LIFE = 0.15


def play_for_ever(folder):
    store, rng = Store(folder), random.Random()
    journal = store.in_play() or journal_of(HAZZARD)
    while True:
        if journal.game.is_over(journal.state):
            journal = journal_of(HAZZARD)
        session = Session(journal, save=store.save)
        session.act(rng.choice(journal.game.choices(journal.state)))
        print(json.dumps([journal.id, session.view.played, session.view.move.action]), flush=True)


def lost_actions(folder, kills):
    rng, acknowledged, lost = random.Random(0), 0, 0
    command = [sys.executable, "-m", __spec__.name, "--play", folder]
    for _ in range(kills):
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as player:
            first = player.stdout.readline()
            time.sleep(rng.uniform(0, LONGEST_LIFE))
            player.kill()
            lines = [json.loads(line) for line in (first, *player.stdout) if line.endswith(b"\n")]
        with closing(Store(folder)) as store:
            assert store.recovery is None, store.recovery
            stored = {game: store.load(game).record.actions for game in {game for game, _, _ in lines}}
        acknowledged += len(lines)
        lost += sum(stored[game][number - 1 : number] != (action,) for game, number, action in lines)
    return acknowledged, lost


if __name__ == "__main__":
    if "--play" in sys.argv:
        play_for_ever(Path(sys.argv[-1]))
    with tempfile.TemporaryDirectory() as scratch:
        kills = int(sys.argv[1]) if sys.argv[1:] else 200
        print("{} kills: {} actions acknowledged, {} lost".format(kills, *lost_actions(Path(scratch), kills)))
