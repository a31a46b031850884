"""The page for each step of a guide."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from companion.teaching.guide import Guide
from kivy_ui.hazzard.guide.instructions import CardsPage, YellowsPage
from kivy_ui.hazzard.guide.mapping import BoardPage, LandmarksPage, RoadPage
from kivy_ui.hazzard.guide.pawns import CarsPage, PawnsPage
from kivy_ui.herceg.guide.naming import ExtrasPage, NamesPage, RunnersPage
from kivy_ui.herceg.guide.spreads import SpreadPage
from kivy_ui.screens.guide.aim import AimStep
from kivy_ui.screens.guide.trial import TrialPage
from kivy_ui.toolkit import Page

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

_PAGES: Mapping[str, Callable[["Shell", Any], Page]] = {
    "aim": AimStep,
    "extras": ExtrasPage,
    "spread": SpreadPage,
    "names": NamesPage,
    "runners": RunnersPage,
    "board": BoardPage,
    "road": RoadPage,
    "loops": RoadPage,
    "landmarks": LandmarksPage,
    "yellows": YellowsPage,
    "cards": CardsPage,
    "cars": CarsPage,
    "pawns": PawnsPage,
    "trial": TrialPage,
}


def page_for(shell: "Shell", guide: Guide[Any]) -> Page:
    return _PAGES[guide.step.does](shell, guide)
