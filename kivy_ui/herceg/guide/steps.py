"""Maps each step of the card guides to its view class. `GameScreens.guide` names this table."""

from kivy_ui.herceg.guide.naming import ExtrasView, NamesView, RunnersView
from kivy_ui.herceg.guide.spreads import SpreadView
from kivy_ui.herceg.guide.trial import RowTrialView

STEP_VIEWS = {
    "extras": ExtrasView,
    "spread": SpreadView,
    "names": NamesView,
    "runners": RunnersView,
    "trial": RowTrialView,
}
