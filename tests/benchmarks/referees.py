"""The referees against simulated families, through the real session.

python -m tests.benchmarks.referees [tidy | live | blind | pictures]... [--games N] [--seed N]

All but `pictures` use readings in place of pictures.
"""

import argparse
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import cv2

from companion.session.session import Session
from tests.support.hands import Hands
from tests.support.hazzard import simulation as race
from tests.support.hazzard.live import DICE, LiveFamily
from tests.support.hazzard.pictured_race import PicturedRace
from tests.support.hazzard.simulation import Derailed
from tests.support.herceg import simulation as herceg

FRESH_SEEDS = 300_000  # Nothing was tuned on seeds from here up.
DROPPED = 0.4
ENDINGS = {True: "end true", None: "end otherwise, and say so", False: "end otherwise, unmarked"}


@contextmanager
def tally(title):
    """Prints what is counted, and the CPU time that the session took over each look."""
    counts, times, see = Counter(), [], Session.see

    def timed(*args):
        began = time.thread_time()
        see(*args)
        times.append(1000 * (time.thread_time() - began))

    with patch.object(Session, "see", timed):
        yield counts
    times.sort()
    print(f"{title}:", ", ".join(f"{what} {number}" for what, number in sorted(counts.items())))
    mean, rare = sum(times) / len(times), times[len(times) * 999 // 1000]
    print(f"  {len(times)} looks, in ms: mean {mean:.2f}, 99.9% {rare:.0f}, slowest {times[-1]:.0f}")


def tidy(seeds):
    """The family waits for the screen and answers its questions. There are misreadings, but no hands."""
    with tally("Herceg, tidy") as counts:
        for seed in seeds:
            counts.update(herceg.simulate(seed))
    with tally("Hazzard, tidy") as counts:
        for seed in seeds:
            count, _, lost = race.simulate([seed])
            counts.update(count, followed=not lost)


def live(seeds):
    with tally("Herceg, under hands") as counts:
        for seed in seeds:
            counts.update(herceg.simulate(seed, Hands(seed, dropped=DROPPED * (seed % 2))))
    for dice in DICE:
        families = (LiveFamily(seed, dice, dropped=DROPPED * (seed % 2)) for seed in seeds)
        races(f"Hazzard, under hands, dice: {dice}", families)


def blind(seeds):
    with tally("Herceg, ten blind seconds") as counts:
        for seed in seeds:
            counts.update(herceg.simulate(seed, Hands(seed, blind_from=20 + seed * 37 % 100)))
    for dice in DICE[:2]:
        families = (LiveFamily(seed, dice, blind=True, slips=False) for seed in seeds)
        races(f"Hazzard, ten blind seconds, dice: {dice}", families)


def races(title, families):
    with tally(title) as counts:
        for family in families:
            counts[ENDINGS[family.play_game()]] += 1
            counts.update({what: family.count[what] for what in ("roll", "slips", "caught", "invented")})


def pictures(seeds):
    """Each race is on an edition of its own, and takes about two minutes."""
    cv2.setNumThreads(1)
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            game = PicturedRace(seed, Path(folder))
            print(f"{seed}: {game.edition.description}", flush=True)
            try:
                game.play()
            except Derailed as why:
                print(f"  lost at {game.now:.0f} s: {why}")
        journal, verbs = game.session.journal, Counter(action.split()[0] for action in game.actions)
        right = sum(map(str.__eq__, journal.record.actions, game.actions))
        print(f"  {right} of {len(game.actions)} actions right: {dict(verbs)}")
        print(f"  over: {game.session.view.is_over}; guessed: {journal.guessed}; shown again: {game.retries}")
        for each in game.remarks:
            print(f"  {each.at:.1f} s: {each.verdict.text}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (tidy, live, blind, pictures)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=FRESH_SEEDS, help="of the first game")
    arguments = parser.parse_args()
    for name in arguments.parts or parts:
        parts[name](range(arguments.seed, arguments.seed + arguments.games))
