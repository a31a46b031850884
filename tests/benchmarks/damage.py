"""Damage each file of a used data folder in turn, and count what becomes of the games.

python -m tests.benchmarks.damage [TRIALS]
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.support.damage import damage_trials

TRIALS_A_FOLDER = 120

if __name__ == "__main__":
    outcomes = Counter()
    for seed in range(1, 1 + -(-int(sys.argv[1] if sys.argv[1:] else 1200) // TRIALS_A_FOLDER)):
        with tempfile.TemporaryDirectory() as scratch:
            outcomes += damage_trials(Path(scratch), seed, TRIALS_A_FOLDER)
    print(dict(outcomes))
    sys.exit(not all(outcome.startswith("whole") for outcome in outcomes))
