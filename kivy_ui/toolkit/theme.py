"""Moved to `kivy_ui.widgets`."""

from kivy_ui.widgets.theme import *  # noqa: F403
