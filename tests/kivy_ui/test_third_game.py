"""A game that the product has never heard of is registered from here, and everything shared works for it."""

import pytest

from tests.support.screen.harness import running
from tests.support.third_game import registered

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _third_game():
    with registered():
        yield


def test_it_is_chosen_played_undone_saved_and_shown(tmp_path):
    with running(tmp_path) as screen:
        screen.tap("new-game", "stars", "new-name", "key-a", "done", "new-name", "key-b", "done", "start")
        screen.tap("take 2")
        assert screen.read_steps() == ["Put 2 back in the box.", "B, take one star or two."]
        screen.tap("take 1", "undo", "take 2")
    with running(tmp_path) as screen:
        assert (screen.find("pile").stars, screen.find("turn").text) == (3, "A")
        screen.tap("take 1", "take 2", "next-step")
        assert screen.says("B took the last star, and wins.")
        screen.tap("menu", "steps")
        assert screen.says("Put 2 back in the box.")
        screen.tap("back", "menu", "book")
        assert screen.says("Whoever takes the last star wins.")
        screen.tap("back", "home", "past-games")
        assert screen.says("B took the last star")
