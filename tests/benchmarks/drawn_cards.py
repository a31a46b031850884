"""Show each card of a rendered deck of 24 once, then draw them all again, and count what is recognised.

python -m tests.benchmarks.drawn_cards SEED...
"""

import sys
from collections import Counter

from tests.support.decks import draws

if __name__ == "__main__":
    total = Counter()
    for seed in map(int, sys.argv[1:]):
        counts = draws(seed, rounds=1)
        total += counts
        print(seed, dict(counts), flush=True)
    print("in all", dict(total))
