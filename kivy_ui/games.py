"""`GameScreens`: the pages and drawings that a game supplies. `kivy_ui.registry` fills `SCREENS` in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from kivy.uix.widget import Widget

from companion.core.phrases import Phrase
from companion.kits import Kit
from kivy_ui.plan import Plan
from kivy_ui.widgets import Painter
from kivy_ui.widgets.pages import Page


@dataclass(frozen=True, slots=True)
class GameScreens:
    play: Callable[[], Page]
    """Makes its `GameScreen`, for the game in play."""
    plan: Callable[[Kit | None], Plan]
    """Begins a new game, with the kit that would watch it."""
    pitch: Phrase
    """How many play, and what for."""
    cover: Painter
    illustrate: Callable[[Any, Any], Widget | None] = lambda task, state: None
    """Draws a step's `task`, or a rule card's `picture`, for a game in this state."""
    overview: Callable[[Any], Widget | None] = lambda state: None
    """Draws the whole table in a state, for the replay of a past game."""
    guide: str | None = None
    """Its set-up screens, as "module:name". They need OpenCV, so they are imported only when opened."""


SCREENS: dict[str, GameScreens] = {}
"""By the game's name."""
