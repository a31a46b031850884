"""Moved to `kivy_ui.widgets`."""

from kivy_ui.widgets.box import *  # noqa: F403
