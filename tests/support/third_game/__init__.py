"""A whole third game, as small as it can be. `registered` adds it to Tableside for the length of a test."""

from contextlib import contextmanager

from companion.registry import GameEntry, register, unregister
from kivy_ui.games import SCREENS
from tests.support.third_game.rules import STARS
from tests.support.third_game.screen import STARS_SCREENS


@contextmanager
def registered():
    register(GameEntry(STARS))
    SCREENS[STARS.name] = STARS_SCREENS
    try:
        yield
    finally:
        unregister(STARS.name)
        del SCREENS[STARS.name]
