"""A process that makes moves until it is killed, and the count of acknowledged actions that are lost."""

import json
import random
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from companion.session.session import Session
from companion.storage.saved_games import GameStore
from tests.support.sample_games import HAZZARD, journal_of

LONGEST_LIFE = 0.15


def play_for_ever(folder):
    store, rng = GameStore(folder), random.Random()
    journal = store.in_play() or journal_of(HAZZARD)
    while True:
        if journal.game.is_over(journal.state):
            journal = journal_of(HAZZARD)
        session = Session(journal, save=store.save)
        session.act(rng.choice(journal.game.choices(journal.state)))
        print(json.dumps([journal.id, session.view.played, session.view.move.action]), flush=True)


def lost_actions(folder, kills):
    rng, acknowledged, lost = random.Random(0), 0, 0
    command = [sys.executable, "-m", __spec__.name, folder]
    for _ in range(kills):
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as player:
            first = player.stdout.readline()
            time.sleep(rng.uniform(0, LONGEST_LIFE))
            player.kill()
            lines = [json.loads(line) for line in (first, *player.stdout) if line.endswith(b"\n")]
        with closing(GameStore(folder)) as store:
            assert store.recovery is None, store.recovery
            stored = {game: store.load(game).record.actions for game in {game for game, _, _ in lines}}
        acknowledged += len(lines)
        lost += sum(stored[game][number - 1 : number] != (action,) for game, number, action in lines)
    return acknowledged, lost


if __name__ == "__main__":
    play_for_ever(Path(sys.argv[1]))
