"""Kill a process that is making moves, at random moments, and count the acknowledged actions that are lost.

python -m tests.benchmarks.power_cuts [KILLS]
"""

import sys
import tempfile
from pathlib import Path

from tests.support.power_cuts import lost_actions

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        kills = int(sys.argv[1]) if sys.argv[1:] else 200
        print("{} kills: {} actions acknowledged, {} lost".format(kills, *lost_actions(Path(scratch), kills)))
