import pytest

from tests.support.screen.harness import running


@pytest.fixture
def screen(tmp_path):
    """The app at its home page, with no camera."""
    with running(tmp_path / "data") as screen:
        yield screen
