"""The backdrop of every page."""

from kivy_ui.toolkit import Box, paint
from kivy_ui.toolkit.theme import CREAM, SAND, mix


def paint_tablecloth(box: Box) -> None:
    """The window is cream already, so this is only the cloth's scalloped hem."""
    scallop = box.width / 14
    for place in range(14):
        paint.disc(((place + 0.5) * scallop, box.top - 8), scallop / 2, mix(CREAM, SAND, 0.5))
    paint.fill(Box(0, box.top - 8, box.width, 8), mix(CREAM, SAND, 0.5))
