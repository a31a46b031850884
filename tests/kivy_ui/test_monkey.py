"""A short romp. `python -m tests.benchmarks.screens monkey` is the long one."""

import pytest

from tests.support.screen.harness import running
from tests.support.screen.monkey import romp
from tests.support.screen.playing import seeded_die

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", [0, 3])
def test_random_taps_and_presses_never_crash_or_strand_the_app(tmp_path, seed):
    with running(tmp_path, die=seeded_die(seed)) as screen:
        assert len(romp(screen, seed, 300)) >= 8
