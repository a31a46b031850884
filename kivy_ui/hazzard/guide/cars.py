"""The guide's steps that choose the cars' colours, and photograph the cars on given spaces."""

from functools import partial

from kivy.properties import ObjectProperty

from companion.core.phrases import say
from companion.hazzard.setup import COLOURS, colour_name
from companion.teaching.hazzard.guide import CAR_PICTURES, BoardGuide
from kivy_ui.hazzard.guide.mapping import show_board
from kivy_ui.hazzard.guide.overlays import CarsOverlay
from kivy_ui.screens.guide.busy import wait_for
from kivy_ui.screens.guide.picture import Drag, dragged, nearest
from kivy_ui.screens.guide.step import CameraStepView, StepView
from kivy_ui.shell import AppPage
from kivy_ui.widgets import Action, Box, Look, load_kv, paint
from kivy_ui.widgets.theme import INK, WHITE, piece_style
from vision.readings import Point
from vision.tracking.tracker import Frame


class BaseColoursView(StepView):
    """Every car's picture is the same, and only its base tells whose it is."""

    guide: BoardGuide
    keys = ObjectProperty(())
    _has_camera = True

    def refresh(self) -> None:
        chosen = self.guide.work.colours
        self.title = say("Your cars")
        self.prompt = self.guide.obstacle or say(
            "What colours are the cars' bases? Leave out the police car's."
        )
        self.keys = [
            Action(
                colour_name(colour),
                partial(self.edit, self.guide.choose_car, colour, colour not in chosen),
                name=f"car-{colour}",
                look=Look.CHOSEN if colour in chosen else Look.PLAIN,
                painter=partial(_paint_base, colour),
            )
            for colour in dict.fromkeys((*COLOURS, *chosen))
        ]
        finish = partial(wait_for, self.guide.finish_without_cars, self._finished)
        no_camera = Action(say("No camera: finish"), finish, "no-camera", "no-camera")
        self.actions = [self.next_action()] if self._has_camera else [no_camera, self.next_action()]

    def see(self, frame: Frame | None) -> None:
        if self._has_camera != (frame is not None):
            self._has_camera = frame is not None
            self.refresh()

    def _finished(self, _: object) -> None:
        self.app.device.refresh_kit()
        self.page.close()
        self.app.ask(say("Your kit is ready!"), say("New races will be on your own board."))


class CarPictureView(CameraStepView):
    """The board, with each car drawn where the real one should stand. The drawings can be dragged."""

    guide: BoardGuide

    def __init__(self, page: AppPage, guide: BoardGuide) -> None:
        super().__init__(page, guide)
        self.title = say("Show me the cars") if guide.step == CAR_PICTURES[0] else say("And once more")
        show_board(self.ids.board, guide)

    def refresh(self) -> None:
        super().refresh()
        if picture := self.guide.car_picture.picture:
            self.ids.photo.image = self.guide.draft.picture(picture)
            self.prompt, self.actions, self.tools = (
                say("I can see all the cars."),
                [self.next_action()],
                [self.retake_tool()],
            )
        else:
            self.ids.board.overlays = [CarsOverlay(self._places(), self.guide.map.pitch)]
            self.prompt = say("Stand each base where its car is drawn.")
            self.actions, self.tools = [self.take_action(say("They are there"))], self.ids.board.zoom_tools()

    def drag_from(self, point: Point) -> Drag | None:
        places = self._places()
        index = nearest(list(places.values()), point, self.ids.board.reach)
        return None if index is None else partial(self._drag_car, list(places)[index])

    def _places(self) -> dict[str, Point]:
        spaces = {pawn: self.guide.map.find(name) for pawn, name in self.guide.car_picture.places}
        return {pawn: space.at for pawn, space in spaces.items() if space}

    def _drag_car(self, pawn: str, stroke: list[Point], finished: bool) -> None:
        places, mapped = self._places(), self.guide.map
        at = dragged(places[pawn], stroke)
        self.ids.board.overlays = [CarsOverlay(places | {pawn: at}, mapped.pitch, pawn)]
        if finished:
            if space := mapped.nearest(at, mapped.pitch):
                self.guide.stand(pawn, space.id)
            self.refresh()


def _paint_base(colour: str, box: Box) -> None:
    """A folded card that stands in a coloured base."""
    box = box.fitting(1.2)
    base, card = box.part(0, 0, 1, 0.42), box.part(0.2, 0.3, 0.6, 0.7)
    paint.rounded(base.inset(-1.5), INK, base.height)
    paint.rounded(base, piece_style(colour).paint, base.height)
    paint.rounded(card.inset(-1.5), INK, 5)
    paint.rounded(card, WHITE, 4)
    paint.icon("car", card.inset(4))


load_kv(__file__)
