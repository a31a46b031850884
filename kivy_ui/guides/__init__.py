"""Set-up on the touchscreen: aiming the camera, the guides that make a kit, and the shelf of kits."""

from kivy_ui.guides.menu import SetUpPage
from kivy_ui.guides.new_card import TeachCardPage

__all__ = ["SetUpPage", "TeachCardPage"]
