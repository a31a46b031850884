"""A Herceg Nyer!: the speed of its rules and the coach's games.

python -m tests.benchmarks.herceg [rules | coach | hints | ladder]... [--games N]
"""

import argparse
import random
import time
from collections import Counter

from companion.herceg import HERCEG
from companion.herceg.cards import DEFAULT_ROW
from companion.herceg.coach.postmortem import post_mortem
from companion.herceg.ladder import LADDER
from companion.herceg.variants import record_for
from companion.storage.records import Record
from tests.support.herceg.family import PLAYERS, fallible
from tests.support.herceg.games import correct, random_record, record
from tests.support.herceg.solitaire import any_safe_card, at_random, by_hints, play_out

SUSPICIOUS_SECONDS = 0.015
FRESH_SEEDS = 100_000  # Nothing was tuned on seeds from here up.


class Stopwatch:
    """Wraps a pure function, and keeps the CPU time of each call; a slow call counts as its best of three."""

    def __init__(self, function):
        self.function, self.times = function, []

    def __call__(self, *args):
        tries = []
        while not tries or (len(tries) < 3 and min(tries) > SUSPICIOUS_SECONDS):
            began = time.thread_time()
            result = self.function(*args)
            tries.append(time.thread_time() - began)
        self.times.append(min(tries))
        return result

    def __str__(self):
        times = sorted(1000 * each for each in self.times)
        median, rare = times[len(times) // 2], times[len(times) * 999 // 1000]
        return f"{len(times)} calls, in ms: median {median:.3f}, 99.9% {rare:.1f}, slowest {times[-1]:.1f}"


def rules(games):
    apply = Stopwatch(HERCEG.apply)
    for seed in range(games or 200):
        past = play_out(seed, any_safe_card, random_record(random.Random(seed)))
        for state in past[:-1]:
            apply(state, HERCEG.choices(state)[-1])
    print(f"rules: {1e6 * sum(apply.times) / len(apply.times):.0f} µs an action, over {len(apply.times)}")
    for count in (10_000, 100_000):  # Only corrections can make a game this long.
        replay = Stopwatch(Record.from_json(record(actions=[correct(". C> U> K> P> .")] * count)).final_state)
        replay()
        print(f"rules: {count} actions replay in {replay.times[0]:.2f} s")


def coach(games):
    games = games or 500
    for player in (at_random, any_safe_card, by_hints):
        endings = Counter(play_out(FRESH_SEEDS + seed, player)[-1].reason for seed in range(games))
        won = endings.pop(None, 0)
        print(f"coach: {player.__name__} wins {won} of {games} ({won / games:.1%}); losses: {dict(endings)}")


def hints(games):
    games, hint, look_back, won = games or 200, Stopwatch(by_hints), Stopwatch(post_mortem), 0
    sentences = []
    for seed in range(FRESH_SEEDS, FRESH_SEEDS + games):
        past = play_out(seed, hint, random_record(random.Random(seed)))
        won += look_back(past) is None
        rng = random.Random(seed)
        state = rng.choice([each for each in past if each.expects == "play"])
        hand = rng.sample(list(Counter(state.setup.card_counts).elements()), 4)
        sentences += [str(option.why) for option in HERCEG.advise(state, hand).options]
    print(f"hints: across all variants, with 1 to 5 players, {won} of {games} won; {hint}")
    counts = Counter(sentences).most_common()
    print(f"hints: {len(counts)} different reasons; the commonest is {counts[0][1] / len(sentences):.0%}")
    print(f"hints: looking back after a game, {look_back}")


def ladder(games):
    games = games or 500
    for number, level in enumerate(LADDER, 1):
        setup = record_for(PLAYERS, level.variants, DEFAULT_ROW)
        won = sum(play_out(FRESH_SEEDS + seed, fallible, setup)[-1].result == "won" for seed in range(games))
        print(f"ladder: {number:2} {level.name}: {won} of {games} ({won / games:.0%})", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (rules, coach, hints, ladder)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--games", type=int)
    arguments = parser.parse_args()
    for name in arguments.parts or parts:
        parts[name](arguments.games)
