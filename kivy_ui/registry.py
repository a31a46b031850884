"""Registers each game's `GameScreens` by name. No other shared module of `kivy_ui` imports a game."""

from companion.hazzard import HAZZARD, TALLY
from companion.herceg import HERCEG
from kivy_ui.games import SCREENS
from kivy_ui.hazzard.entry import RACE_SCREENS, TALLY_SCREENS
from kivy_ui.herceg.entry import HERCEG_SCREENS

SCREENS.update({HERCEG.name: HERCEG_SCREENS, HAZZARD.name: RACE_SCREENS, TALLY.name: TALLY_SCREENS})
