"""Maps each step of the board guide to its view class. `GameScreens.guide` names this table."""

from kivy_ui.hazzard.guide.cars import BaseColoursView, CarPictureView
from kivy_ui.hazzard.guide.instructions import QuestionCardsView, YellowsView
from kivy_ui.hazzard.guide.mapping import BoardPhotoView, LandmarksView, LoopNamesView, RoadView
from kivy_ui.hazzard.guide.trial import BoardTrialView

STEP_VIEWS = {
    "board": BoardPhotoView,
    "road": RoadView,
    "loops": RoadView,
    "loop-names": LoopNamesView,
    "landmarks": LandmarksView,
    "yellows": YellowsView,
    "cards": QuestionCardsView,
    "cars": BaseColoursView,
    "pawns": CarPictureView,
    "trial": BoardTrialView,
}
