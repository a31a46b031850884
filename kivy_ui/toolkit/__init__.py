"""The widgets that every screen is made of. They know no game."""

from kivy_ui.toolkit.box import Box
from kivy_ui.toolkit.buttons import Button, Entry, IconButton, Look, Picker, Stepper, Toggle, Touchable
from kivy_ui.toolkit.keyboard import KeyboardPage
from kivy_ui.toolkit.labels import Car, Figure, Icon, Progress, Prose, Text
from kivy_ui.toolkit.layout import Column, Drawn, Grid, Layers, Live, Placing, Row, Sketch, Space
from kivy_ui.toolkit.lettering import Words, spell
from kivy_ui.toolkit.pages import CANCEL, OK, Answer, Dialog, Page, PagedList, Sheet
from kivy_ui.toolkit.picture import Outline, Overlay, Picture, Spot, Trail
from kivy_ui.widgets import lettering, paint, theme

__all__ = [
    "CANCEL",
    "OK",
    "Answer",
    "Box",
    "Button",
    "Car",
    "Column",
    "Dialog",
    "Drawn",
    "Entry",
    "Figure",
    "Grid",
    "Icon",
    "IconButton",
    "KeyboardPage",
    "Layers",
    "Live",
    "Look",
    "Outline",
    "Overlay",
    "Page",
    "PagedList",
    "Picker",
    "Picture",
    "Placing",
    "Progress",
    "Prose",
    "Row",
    "Sheet",
    "Sketch",
    "Space",
    "Spot",
    "Stepper",
    "Text",
    "Toggle",
    "Touchable",
    "Trail",
    "Words",
    "lettering",
    "paint",
    "spell",
    "theme",
]
