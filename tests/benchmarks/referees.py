"""The referees against simulated families, through the real session.

python -m tests.benchmarks.referees [tidy | live | blind | pictures]... [--games N]

All but `pictures` use readings in place of pictures.
"""

import argparse
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from companion.session.session import Session
from tests.support.hands import Hands
from tests.support.hazzard import simulation as race
from tests.support.hazzard.live import DICE, LiveFamily
from tests.support.hazzard.pictured_race import PicturedRace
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
    """One race, since it takes minutes."""
    with tempfile.TemporaryDirectory() as folder:
        game = PicturedRace(seeds[0], Path(folder))
        said = game.play()
    taken = game.session.journal.record.actions
    verbs = Counter(action.split()[0] for action in game.actions)
    right = sum(map(str.__eq__, taken, game.actions))
    print(f"pictures: {right} of {len(game.actions)} actions right, {len(taken)} taken: {dict(verbs)}")
    print(f"  over: {game.session.view.is_over}; guessed: {game.session.journal.guessed}")
    print(f"  throws for order that had to be made again: {game.unseen_throws}")
    for each in said:
        print(f"  {each.at:.1f} s: {each.verdict.text}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (tidy, live, blind, pictures)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--games", type=int, default=20)
    arguments = parser.parse_args()
    for name in arguments.parts or parts:
        parts[name](range(FRESH_SEEDS, FRESH_SEEDS + arguments.games))
