"""Drawing helpers for the games' cover pictures. Places and sizes are shares of the cover."""

from kivy_ui.widgets import Box, paint
from kivy_ui.widgets.theme import GRASS, SKY


def spot(cover: Box, across: float, up: float, size: float) -> Box:
    """A square with its middle there."""
    return Box.around(cover.at(across, up), size * min(cover.height, cover.width * 0.7))


def paint_meadow(cover: Box) -> None:
    paint.rounded(cover, SKY, 12)
    paint.rounded(cover.part(0, 0, 1, 0.36), GRASS, 12)


def paint_cast(cover: Box, *cast: tuple[str, float, float, float]) -> None:
    """Paint figures, each given as its name and the `across`, `up` and `size` of its `spot`."""
    for figure, across, up, size in cast:
        paint.figure(figure, spot(cover, across, up, size))
