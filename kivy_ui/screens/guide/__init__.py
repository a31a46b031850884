"""Set-up on the touchscreen: aiming the camera, the guides that make a kit, and the shelf of kits."""

from kivy_ui.herceg.guide.new_card import TeachCardPage
from kivy_ui.screens.guide.menu import SetUpPage

__all__ = ["SetUpPage", "TeachCardPage"]
