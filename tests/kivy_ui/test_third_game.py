"""A game that the product has never heard of is registered from here, and everything shared works for it."""

import pytest

from tests.support.screen.harness import running
from tests.support.third_game import registered
from tests.support.third_game.screen import StarRow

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
        assert screen.says("Take one star or two.")
        assert [picture.stars for picture in screen.widgets(StarRow)] == [1]
        screen.tap("back", "home", "past-games")
        assert screen.says("B took the last star")


def test_it_is_learnt_replayed_counted_and_deleted(tmp_path):
    with running(tmp_path) as screen:
        screen.tap("how-to-play", "stars", "new-name", "key-a", "done", "new-name", "key-b", "done", "start")
        screen.tap("first-1")
        for words in "Take the last star.", "Lay out seven stars.", "Sit down.":
            assert screen.find("headline").text == words
            screen.tap("next")
        screen.tap("take 2", "take 2", "take 1")
        assert screen.read_steps()[1:] == ["Whoever takes the last star wins.", "A, take one star or two."]
        screen.tap("take 2", "home", "past-games", "standings")
        screen.finish_work()
        assert (screen.find("stars-A").text, screen.find("stars-B").text) == ("1", "")
        screen.tap("back", "game-1", "replay", "later")
        assert screen.page.table.stars == 5
        screen.tap("play")
        for _ in range(5):
            screen.wait(2)
        assert (screen.page.table.stars, screen.page.playing) == (0, False)
        screen.tap("back", "trash", "yes")
        assert screen.says("Your games will be kept here.")
    with running(tmp_path) as screen:
        assert (screen.device.store.ids(), screen.device.view) == ([], None)


def test_a_name_that_the_fonts_lack_is_remarked_on(screen):
    screen.app.start_game({"game": "stars", "players": ["李明", "Anna"]})
    screen.frame()
    assert "“LiMing”" in screen.find("notice").text
