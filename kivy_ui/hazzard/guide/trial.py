"""The trial of a kit of cars: they are drawn on the board's picture, on the spaces where they were read."""

from companion.teaching.hazzard.guide import BoardGuide
from kivy_ui.hazzard.guide.overlays import CarsOverlay
from kivy_ui.screens.guide.picture import PassivePicture, region_around
from kivy_ui.screens.guide.trial import TrialView
from kivy_ui.shell import AppPage
from kivy_ui.widgets import Row
from vision.readings import PawnsReading


class BoardTrialView(TrialView):
    """Beside the camera's view, the cars are drawn where they were read."""

    guide: BoardGuide

    def __init__(self, page: AppPage, guide: BoardGuide) -> None:
        super().__init__(page, guide)
        region = region_around([space.at for space in guide.map.spaces], guide.map.pitch)
        self._drawing = PassivePicture(image=guide.board_picture, region=region, name="understood")
        self.ids.both.add_widget(Row(self._drawing, padding="3dp"))

    def refresh(self) -> None:
        super().refresh()
        reading, mapped = self.trial.reading, self.guide.map
        pawns = reading.pawns if isinstance(reading, PawnsReading) else {}
        spaces = {name: mapped.find(pawn.space) for name, pawn in pawns.items() if pawn.sure}
        places = {name: space.at for name, space in spaces.items() if space}
        self._drawing.overlays = [CarsOverlay(places, mapped.pitch)]
