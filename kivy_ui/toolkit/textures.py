"""Moved to `kivy_ui.widgets`."""

from kivy_ui.widgets.textures import *  # noqa: F403
