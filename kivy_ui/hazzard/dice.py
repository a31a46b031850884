"""The dice on the screen, and typing in real ones."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Unpack

from companion.core.phrases import say
from companion.hazzard.notation import FACES
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb
from kivy_ui.screens.play.passing import Passing
from kivy_ui.toolkit import Box, Button, Car, Column, Drawn, Live, Look, Placing, Row, Sheet, Sketch, paint
from kivy_ui.toolkit.theme import INK, SAND, WHITE, Colour, colour, faded, ink_on

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

TUMBLE_SECONDS = 0.5
POLICE_DIE = colour("#2c4a8c")
_FACES_A_SECOND = 14
_TUMBLE = (3, 6, 2, 5, 1, 4)
# A face's pips, as places in a three by three grid.
_PIPS = ((), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


def paint_die(pips: int, ground: Colour, box: Box) -> None:
    box = box.fitting()
    radius = box.width * 0.22
    if not pips:
        paint.rounded(box, faded(SAND, 0.8), radius)
        return
    paint.shadow(box, radius)
    paint.rounded(box, ground, radius)
    paint.frame(box, INK, radius, 2.5)
    for place in _PIPS[pips]:
        paint.disc(
            box.at(0.27 + 0.23 * (place % 3), 0.27 + 0.23 * (place // 3)), box.width * 0.09, ink_on(ground)
        )


class DiceView(Live):
    """The car's die and the police's, which has the police car on its corner. They tumble, then settle."""

    def __init__(
        self, pips: Callable[[], tuple[int, int]], clock: Callable[[], float], **placing: Unpack[Placing]
    ) -> None:
        placing.setdefault("name", "dice")
        super().__init__(lambda: None, lambda: None, **placing)
        self._pips, self._clock = pips, clock
        self._thrown_at = clock() - TUMBLE_SECONDS
        self.faces, self._tilt = pips(), 0

    def tumble(self) -> None:
        self._thrown_at = self._clock()

    def follow(self) -> None:
        (car, police), age, tilt = self._pips(), self._clock() - self._thrown_at, 0
        if age < TUMBLE_SECONDS:
            beat = int(age * _FACES_A_SECOND)
            car, police = _TUMBLE[beat % 6], police and _TUMBLE[(beat + 3) % 6]
            tilt = 14 if beat % 2 else -14
        if ((car, police), tilt) != (self.faces, self._tilt):
            self.faces, self._tilt = (car, police), tilt
            self.redraw()

    def paint(self, box: Box) -> None:
        box = box.fitting(2.45)
        for across, pips, ground in zip((0.2, 0.66), self.faces, (WHITE, POLICE_DIE), strict=True):
            die = Box.around(box.at(across, 0.52), box.height * 0.94)
            with paint.turned(die.centre, self._tilt):
                paint_die(pips, ground, die)
        paint.car(POLICE, Box.around(box.at(0.9, 0.16), box.height * 0.62))


class DiceSheet(Passing, Sheet):
    """Takes the throw as soon as every die has been given."""

    title = say("What did you roll?")

    def __init__(self, shell: "Shell", car: str) -> None:
        super().__init__(shell)
        self._verb = self.view.state.expects
        self._pips = dict.fromkeys((car,) if self._verb == Verb.THROW else (car, POLICE), 0)
        self.extent = 720, 96 + 104 * len(self._pips)

    def build(self) -> Drawn:
        return Column(*(Row(Car(piece, width=90), *self._faces(piece)) for piece in self._pips))

    def _faces(self, piece: str) -> list[Drawn]:
        ground, kind = (POLICE_DIE, POLICE) if piece == POLICE else (WHITE, "car")
        return [
            Button(
                None,
                partial(self._pick, piece, pips),
                look=Look.CHOSEN if self._pips[piece] == pips else Look.PLAIN,
                content=Row(Sketch(partial(paint_die, pips, ground)), padding=10),
                name=f"{kind}-{pips}",
            )
            for pips in FACES
        ]

    def _pick(self, piece: str, pips: int) -> None:
        self._pips[piece] = pips
        self.refresh()
        if all(self._pips.values()):
            self.finish(" ".join(map(str, (self._verb, *self._pips.values()))))
