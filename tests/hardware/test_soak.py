import pytest

from hardware.cameras import feed
from tests.support import soak

pytestmark = pytest.mark.slow


def test_a_short_soak_leaves_no_thread_or_file_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(feed, "CAPTURE_TIMEOUT", 0.3)
    monkeypatch.setattr(soak, "FRAMES_BETWEEN_FAULTS", 50)
    counts, (before, _, after) = soak.soak(tmp_path, frames=150, presses=30, stages=1)
    assert counts["camera faults"] >= 3
    assert after.threads <= before.threads
    assert after.files <= before.files
