"""The middle of the game's bar: whose turn it is, the round, and at the end the stars."""

from kivy.properties import NumericProperty, ObjectProperty

from companion.herceg.state import LAST_ROUND
from kivy_ui.herceg import variants  # noqa: F401 (the kv file uses it)
from kivy_ui.widgets import Box, RoundedPanel, Sketch, load_kv, paint
from kivy_ui.widgets.theme import PLUM, SAND, WHITE


class RoundDots(Sketch):
    round = NumericProperty(1)

    def draw(self, box: Box) -> None:
        for number in range(1, LAST_ROUND + 1):
            centre, now = box.at((number - 0.5) / LAST_ROUND, 0.5), number == self.round
            paint.disc(centre, 19 if now else 13, PLUM if now else SAND)
            if number < self.round:
                paint.icon("check", Box.around(centre, 16), PLUM)
            else:
                paint.words(str(number), Box.around(centre, 36), 24 if now else 15, WHITE if now else PLUM)


class RoundHeading(RoundedPanel):
    words = ObjectProperty("")
    painter = ObjectProperty(None, allownone=True)
    round = NumericProperty(1)
    stars = ObjectProperty(None, allownone=True)
    """None until the game is over."""


load_kv(__file__)
