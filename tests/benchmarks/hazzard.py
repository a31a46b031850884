"""The Hazzard rules' and adviser's figures, in CPU time.

python -m tests.benchmarks.hazzard [replay] [adviser] [hints]
"""

import random
import sys
from math import sqrt
from statistics import mean, stdev
from time import process_time

from companion.hazzard import HAZZARD
from companion.hazzard.sample import sample_board
from companion.hazzard.state import Verb
from tests.support.hazzard.boards import play, race, random_board, random_record, record

RACES = 2000
Z_95 = 1.96


def replay():
    rng = random.Random(0)
    written = record(sample_board(), players=4, races=9999)
    state, actions = HAZZARD.start(written), []
    while len(actions) < 100_000:
        actions.append(rng.choice(HAZZARD.choices(state)))
        state = play(state, actions[-1])
    for count in 10_000, 100_000:
        began = process_time()
        states = [HAZZARD.start(written)]  # Kept, as they are for undo.
        for action in actions[:count]:
            states.append(HAZZARD.apply(states[-1], action).state)
        took = process_time() - began
        print(f"replay: {count} actions in {took:.2f} s, {took / count * 1e6:.0f} µs each")


def adviser_wins(board, seed, advised):
    """One race against police moves made at random. Each car has its own seeded dice and cards."""
    state = race(board, players=2)
    rngs = {
        (colour, verb): random.Random(f"{seed} {colour} {verb}") for colour in state.order for verb in Verb
    }
    while state.expects:
        rng = rngs[state.turn, state.expects]
        if state.expects == Verb.POLICE and state.turn == advised:
            state = play(state, HAZZARD.advise(state, ()).best)
        else:
            state = play(state, rng.choice(HAZZARD.choices(state)))
    return state.winners == (advised,)


def adviser():
    """Races come in pairs, with the same dice and the seats swapped, so that luck cancels out."""
    for name, board in ("the sample board", lambda rng: sample_board()), ("random boards", random_board):
        pairs = [
            mean(adviser_wins(board(random.Random(seed)), seed, advised) for advised in ("red", "blue"))
            for seed in range(RACES // 2)
        ]
        share, error = mean(pairs), Z_95 * stdev(pairs) / sqrt(len(pairs))
        print(f"adviser: wins {share:.1%} ± {error:.1%} of {RACES} races on {name} (95% confidence)")


def hints():
    times = []
    for seed in range(20):
        rng = random.Random(seed)
        state = HAZZARD.start(random_record(rng, players=4))
        while state.expects:
            if state.expects == Verb.POLICE:
                began = process_time()
                HAZZARD.advise(state, ())
                times.append(process_time() - began)
            state = play(state, rng.choice(HAZZARD.choices(state)))
    print(f"adviser: {len(times)} hints, mean {sum(times) / len(times) * 1e3:.1f} ms,", end=" ")
    print(f"slowest {max(times) * 1e3:.1f} ms")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (replay, adviser, hints)}
    for name in sys.argv[1:] or parts:
        parts[name]()
