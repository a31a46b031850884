"""A widget that draws and animates the two dice, and a sheet for entering a throw of real dice."""

from functools import partial

from kivy.animation import Animation
from kivy.properties import DictProperty, NumericProperty, ObjectProperty

from companion.hazzard.notation import FACES
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb
from kivy_ui.hazzard.symbols import POLICE_BLUE, paint_die
from kivy_ui.screens.play.moment import MomentSheet
from kivy_ui.widgets import Action, Box, Look, Sketch, load_kv, paint
from kivy_ui.widgets.theme import WHITE, Colour

TUMBLE_SECONDS = 0.5
_TUMBLE = (3, 6, 2, 5, 1, 4, 6)  # The faces that flash by.


class DiceView(Sketch):
    """The car's die and the police's, which has the police car on its corner."""

    pips = ObjectProperty((0, 0))
    settled = NumericProperty(1)
    """From 0 to 1 while the dice tumble."""

    def tumble(self) -> None:
        Animation.cancel_all(self)
        self.settled = 0
        Animation(settled=1, duration=TUMBLE_SECONDS).start(self)

    def draw(self, box: Box) -> None:
        (car, police), tilt = self.pips, 0
        if self.settled < 1:
            beat = int(self.settled * len(_TUMBLE))
            car, police, tilt = _TUMBLE[beat], police and _TUMBLE[beat - 3], 14 if beat % 2 else -14
        box = box.fitting(2.45)
        for across, pips, ground in (0.2, car, WHITE), (0.66, police, POLICE_BLUE):
            die = Box.around(box.at(across, 0.52), box.height * 0.94)
            with paint.turned(die.centre, tilt):
                paint_die(pips, ground, die)
        paint.car(POLICE, Box.around(box.at(0.9, 0.16), box.height * 0.62))


class DiceSheet(MomentSheet):
    """Takes the throw as soon as every die has been given."""

    car = ObjectProperty(None)
    pips = DictProperty()
    """By piece, and 0 until it is given."""

    def __init__(self, car: str) -> None:
        super().__init__(car=car)
        self.pips = dict.fromkeys((car, POLICE) if self.state.expects == Verb.ROLL else (car,), 0)

    def faces(self, piece: str, pips: dict[str, int]) -> list[Action]:
        ground, kind = (POLICE_BLUE, POLICE) if piece == POLICE else (WHITE, "car")
        return [
            Action(
                None,
                partial(self._pick, piece, face),
                name=f"{kind}-{face}",
                look=Look.CHOSEN if pips.get(piece) == face else Look.PLAIN,
                painter=partial(_paint_face, face, ground),
            )
            for face in FACES
        ]

    def _pick(self, piece: str, face: int) -> None:
        self.pips[piece] = face
        if all(self.pips.values()):
            self.finish(" ".join(map(str, (self.state.expects, *self.pips.values()))))


def _paint_face(pips: int, ground: Colour, box: Box) -> None:
    paint_die(pips, ground, box.inset(8))


load_kv(__file__)
