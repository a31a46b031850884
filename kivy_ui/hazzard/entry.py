"""What the race and the tally give to the shared screens."""

from functools import partial

from companion.core.phrases import say
from companion.hazzard import HAZZARD, TALLY
from kivy_ui.games import GameScreens
from kivy_ui.hazzard.dice import POLICE_DIE, paint_die
from kivy_ui.hazzard.plan import HazzardPlan
from kivy_ui.hazzard.race import RacePage
from kivy_ui.hazzard.tally import TallyPage
from kivy_ui.screens.covers import paint_cast, paint_meadow, spot
from kivy_ui.toolkit.adapter import host
from kivy_ui.widgets import Box, paint
from kivy_ui.widgets.theme import SUN, WHITE, mix


def _paint_race_cover(box: Box) -> None:
    paint_meadow(box)
    paint_cast(box, ("tree", 0.15, 0.6, 0.5), ("flag", 0.82, 0.62, 0.5), ("police", 0.26, 0.26, 0.48))
    paint.car("orange", spot(box, 0.64, 0.3, 0.62))


def _paint_tally_cover(box: Box) -> None:
    paint.rounded(box, mix(SUN, WHITE, 0.7), 12)
    paint_cast(box, ("coin", 0.8, 0.3, 0.34), ("coin", 0.68, 0.24, 0.34), ("trophy", 0.76, 0.7, 0.44))
    for pips, ground, across, up, tilt in (5, WHITE, 0.24, 0.64, 12), (3, POLICE_DIE, 0.38, 0.32, -10):
        with paint.turned(box.at(across, up), tilt):
            paint_die(pips, ground, spot(box, across, up, 0.34))


RACE_SCREENS = GameScreens(
    play=partial(host, RacePage),
    plan=partial(HazzardPlan, HAZZARD),
    pitch=say("2 to 4 players. Race, and dodge the police."),
    cover=_paint_race_cover,
    guide="kivy_ui.hazzard.guide:SCREENS",
)
TALLY_SCREENS = GameScreens(
    play=partial(host, TallyPage),
    plan=partial(HazzardPlan, TALLY),
    pitch=say("No board needed. I keep the dice and the money."),
    cover=_paint_tally_cover,
)
