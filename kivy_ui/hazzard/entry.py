"""The `GameScreens` of the race and of the tally, which `kivy_ui.registry` registers.

Each names the game's play screen and new-game plan, paints its cover, and draws a state for replays.
"""

from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.core.phrases import say
from companion.hazzard import HAZZARD, TALLY
from companion.hazzard.state import Race, Tally
from kivy_ui.games import GameScreens
from kivy_ui.hazzard.board import BoardScene, BoardView
from kivy_ui.hazzard.drivers import DriverGrid
from kivy_ui.hazzard.layout import layout_of
from kivy_ui.hazzard.pictures import illustrate
from kivy_ui.hazzard.plan import HazzardPlan
from kivy_ui.hazzard.race import RaceScreen
from kivy_ui.hazzard.scenes import pieces_of
from kivy_ui.hazzard.symbols import POLICE_BLUE, paint_die
from kivy_ui.hazzard.tally import TallyScreen
from kivy_ui.screens.covers import paint_cast, paint_meadow, spot
from kivy_ui.widgets import Box, Column, paint
from kivy_ui.widgets.theme import SUN, WHITE, mix


def _paint_race_cover(box: Box) -> None:
    paint_meadow(box)
    paint_cast(box, ("tree", 0.15, 0.6, 0.5), ("flag", 0.82, 0.62, 0.5), ("police", 0.26, 0.26, 0.48))
    paint.car("orange", spot(box, 0.64, 0.3, 0.62))


def _paint_tally_cover(box: Box) -> None:
    paint.rounded(box, mix(SUN, WHITE, 0.7), 12)
    paint_cast(box, ("coin", 0.8, 0.3, 0.34), ("coin", 0.68, 0.24, 0.34), ("trophy", 0.76, 0.7, 0.44))
    for pips, ground, across, up, tilt in (5, WHITE, 0.24, 0.64, 12), (3, POLICE_BLUE, 0.38, 0.32, -10):
        with paint.turned(box.at(across, up), tilt):
            paint_die(pips, ground, spot(box, across, up, 0.34))


def _race_overview(state: Race) -> Widget:
    board = BoardView(BoardScene(pieces_of(state), on_turn=state.turn), layout=layout_of(state.board))
    drivers = DriverGrid(state=state, turn=state.turn, size_hint_y=None, height=dp(62))
    return Column(board, drivers, disabled=True)


def _tally_overview(state: Tally) -> Widget:
    return DriverGrid(state=state, turn=state.turn, tall=True, disabled=True)


RACE_SCREENS = GameScreens(
    play=RaceScreen,
    plan=partial(HazzardPlan, HAZZARD),
    pitch=say("2 to 4 players. Race, and dodge the police."),
    cover=_paint_race_cover,
    illustrate=illustrate,
    overview=_race_overview,
    guide="kivy_ui.hazzard.guide.steps:STEP_VIEWS",
)
TALLY_SCREENS = GameScreens(
    play=TallyScreen,
    plan=partial(HazzardPlan, TALLY),
    pitch=say("Use your own board. I keep the dice and the money."),
    cover=_paint_tally_cover,
    illustrate=illustrate,
    overview=_tally_overview,
)
