"""Kivy widgets in our theme. They know neither the app nor any game. Importing this loads their kv rules."""

from kivy_ui.widgets import lettering, paint, theme
from kivy_ui.widgets.box import Box
from kivy_ui.widgets.buttons import Action, ActionGrid, IconButton, ListButton, PanelButton, PushButton
from kivy_ui.widgets.choices import Picker, SettingRow, Stepper, Toggle
from kivy_ui.widgets.confetti import Confetti
from kivy_ui.widgets.dialogs import CANCEL, OK, Dialog, MenuSheet
from kivy_ui.widgets.drawing import Figure, Icon, Painter, ProgressStrip, Sketch, TouchSketch
from kivy_ui.widgets.keyboard import KeyboardPage
from kivy_ui.widgets.kv import load_kv
from kivy_ui.widgets.language import Words, spell
from kivy_ui.widgets.layouts import Column, RoundedPanel, Row, Slot
from kivy_ui.widgets.lists import PagedList
from kivy_ui.widgets.overlays import Outline, Overlay, Trail
from kivy_ui.widgets.picture import PictureView
from kivy_ui.widgets.text import Headline, Paragraph, Prose, Text
from kivy_ui.widgets.theme import Look

__all__ = [
    "CANCEL",
    "OK",
    "Action",
    "ActionGrid",
    "Box",
    "Column",
    "Confetti",
    "Dialog",
    "Figure",
    "Headline",
    "Icon",
    "IconButton",
    "KeyboardPage",
    "ListButton",
    "Look",
    "MenuSheet",
    "Outline",
    "Overlay",
    "PagedList",
    "Painter",
    "PanelButton",
    "Paragraph",
    "Picker",
    "PictureView",
    "ProgressStrip",
    "Prose",
    "PushButton",
    "RoundedPanel",
    "Row",
    "SettingRow",
    "Sketch",
    "Slot",
    "Stepper",
    "Text",
    "Toggle",
    "TouchSketch",
    "Trail",
    "Words",
    "lettering",
    "load_kv",
    "paint",
    "spell",
    "theme",
]
