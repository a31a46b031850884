import os

# Tests run side by side, so each keeps to one core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
# No test makes a sound on the developer's own speakers.
os.environ["ALSA_CONFIG_PATH"] = os.devnull

import pytest


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test, and no command that it starts, touches the user's own games."""
    monkeypatch.setenv("TABLESIDE_DATA", str(tmp_path / "default-data"))
