"""Play on through the real device, with camera faults thrown in, and look for leaks. Linux only.

python -m tests.benchmarks.soak [FRAMES PRESSES]
"""

import sys
import tempfile
from pathlib import Path

from tests.support.soak import soak

FLAT_MEGABYTES = 10


def main(frames=10_000, presses=2_000):
    with tempfile.TemporaryDirectory() as folder:
        counts, (before, *during, after) = soak(Path(folder), frames, presses, stages=10)
    print(", ".join(f"{count} {name}" for name, count in counts.items()))
    print(f"{'':8}{'MB':>8}{'peak':>8}{'threads':>9}{'files':>7}")
    for label, used in (
        ("before", before),
        *((f"{10 * n}%", used) for n, used in enumerate(during, 1)),
        ("closed", after),
    ):
        print(f"{label:8}{used.resting:8.1f}{used.peak:8.1f}{used.threads:9}{used.files:7}")
    # The highest, because what is in use rises and falls with the game and its kit.
    growth = max(used.resting for used in during[5:]) - max(used.resting for used in during[:5])
    print(f"Highest at rest, second half less first: {growth:+.1f} MB")
    print(f"Left behind: {after.threads - before.threads} threads, {after.files - before.files} files")
    return int(growth > FLAT_MEGABYTES or (after.threads, after.files) != (before.threads, before.files))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
