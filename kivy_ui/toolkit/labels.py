"""Text, icons and figures as widgets."""

from typing import Unpack

from kivy_ui.toolkit.box import Box
from kivy_ui.toolkit.layout import Drawn, Placing
from kivy_ui.toolkit.lettering import LINE_HEIGHT, Words, fit, spell
from kivy_ui.toolkit.theme import BODY, INK, SAND, SMALLEST, TEAL, Colour
from kivy_ui.widgets import paint

_ENDLESS = 10_000


class Text(Drawn):
    """Wraps, then shrinks, to fit its box. If even that fails it ends in dots and `fits` is false."""

    def __init__(
        self,
        words: Words,
        size: int = BODY,
        *,
        bold: bool = False,
        colour: Colour = INK,
        align: str = "left",
        **placing: Unpack[Placing],
    ) -> None:
        super().__init__(**placing)
        self.words, self.colour = words, colour
        self._size, self._bold, self._align = size, bold, align
        self.fits = not self.text

    @property
    def text(self) -> str:
        return spell(self.words)

    def show(self, words: Words) -> None:
        if words != self.words:
            self.words = words
            self.redraw()

    def height_for(self, width: float, shrunk: float) -> float:
        """How high it is when its letters are a share of their proper size."""
        size = max(SMALLEST, round(self._size * shrunk))
        return len(fit(self.text, int(width), _ENDLESS, size, self._bold).lines) * size * LINE_HEIGHT + 1

    def paint(self, box: Box) -> None:
        setting = paint.words(self.words, box, self._size, self.colour, bold=self._bold, align=self._align)
        self.fits = setting.whole


class Prose(Drawn):
    """Paragraphs that share a box, and shrink together if they must."""

    def __init__(self, *paragraphs: Text | None, gap: float = 3, **placing: Unpack[Placing]) -> None:
        super().__init__(**placing)
        self._paragraphs, self._gap = [text for text in paragraphs if text is not None], gap
        self.hold(*paragraphs)

    def arrange(self, box: Box) -> None:
        room = box.height - self._gap * (len(self._paragraphs) - 1)
        for percent in range(100, 40, -6):
            heights = [text.height_for(box.width, percent / 100) for text in self._paragraphs]
            if sum(heights) <= room:
                break
        top = box.top - max(0, room - sum(heights)) / 2
        for text, wanted in zip(self._paragraphs, heights, strict=True):
            height = max(0, min(wanted, top - box.y))  # If something must go, it is the end.
            text.place(Box(box.x, top - height, box.width, height))
            top -= height + self._gap


class Icon(Drawn):
    """One of `assets/icons.svg`."""

    def __init__(self, icon: str, size: float = 32, colour: Colour = INK, *, name: str = "") -> None:
        super().__init__(name=name, width=size, height=size)
        self.icon, self._colour = icon, colour

    def paint(self, box: Box) -> None:
        paint.icon(self.icon, box, self._colour)


class Figure(Drawn):
    """One of `assets/pieces.svg`."""

    def __init__(self, figure: str, **placing: Unpack[Placing]) -> None:
        super().__init__(**placing)
        self._figure = figure

    def paint(self, box: Box) -> None:
        paint.figure(self._figure, box)


class Car(Drawn):
    """A car by its colour's name, or "police"."""

    def __init__(self, colour_name: str, **placing: Unpack[Placing]) -> None:
        super().__init__(**placing)
        self._colour_name = colour_name

    def paint(self, box: Box) -> None:
        # The drawing is a square with empty bands above and below, which may overhang.
        paint.car(self._colour_name, Box.around(box.centre, min(box.width, box.height * 1.35)))


class Progress(Drawn):
    """A bar, filled by a share from 0 to 1."""

    def __init__(self, share: float, **placing: Unpack[Placing]) -> None:
        placing.setdefault("height", 14)
        super().__init__(**placing)
        self._share = share

    def show(self, share: float) -> None:
        self._share = share
        self.redraw()

    def paint(self, box: Box) -> None:
        paint.rounded(box, SAND)
        if self._share > 0:
            paint.rounded(box._replace(width=max(box.height, box.width * min(1, self._share))), TEAL)
