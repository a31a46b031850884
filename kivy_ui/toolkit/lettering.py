"""Moved to `kivy_ui.widgets`."""

from kivy_ui.widgets.language import Words, spell
from kivy_ui.widgets.lettering import LINE_HEIGHT, fit

__all__ = ["LINE_HEIGHT", "Words", "fit", "spell"]
