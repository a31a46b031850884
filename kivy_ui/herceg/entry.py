"""The game's `GameScreens` (play screen, new-game plan, cover, drawings), for `kivy_ui.registry`."""

from companion.core.phrases import say
from kivy_ui.games import GameScreens
from kivy_ui.herceg.page import HercegScreen
from kivy_ui.herceg.pictures import illustrate, overview
from kivy_ui.herceg.plan import HercegPlan
from kivy_ui.screens.covers import paint_cast, paint_meadow
from kivy_ui.widgets import Box


def _paint_cover(box: Box) -> None:
    paint_meadow(box)
    paint_cast(box, ("castle", 0.77, 0.58, 0.72), ("cook", 0.17, 0.36, 0.5), ("prince", 0.46, 0.42, 0.72))


HERCEG_SCREENS = GameScreens(
    play=HercegScreen,
    plan=HercegPlan,
    pitch=say("1 to 5 players. Get the prince home first, together."),
    cover=_paint_cover,
    illustrate=illustrate,
    overview=overview,
    guide="kivy_ui.herceg.guide.steps:STEP_VIEWS",
)
