"""Sheets that offer actions. Each closes before the chosen action runs."""

import math
from collections.abc import Sequence

from kivy.properties import NumericProperty, ObjectProperty

from companion.core.phrases import say_as
from kivy_ui.widgets.buttons import Action
from kivy_ui.widgets.kv import load_kv
from kivy_ui.widgets.language import Words
from kivy_ui.widgets.pages import Sheet
from kivy_ui.widgets.theme import Look

OK = Action(say_as("button", "OK"), icon="check", name="ok", look=Look.MAIN)
CANCEL = Action(say_as("button", "Cancel"), icon="close", name="cancel")


class Dialog(Sheet):
    """A message and its answers. With none given, there is just OK."""

    words = ObjectProperty("")
    actions = ObjectProperty(())

    def __init__(self, title: Words, words: Words, *answers: Action) -> None:
        super().__init__(title=title, words=words, actions=answers or (OK,))


class MenuSheet(Sheet):
    """A menu of actions, as a grid of large buttons."""

    actions = ObjectProperty(())
    cols = NumericProperty(3)

    def __init__(self, title: Words, tiles: Sequence[Action]) -> None:
        cols = 2 if len(tiles) in (2, 4) else 3 if len(tiles) <= 6 else 4
        height = 90 + 112 * math.ceil(len(tiles) / cols)
        super().__init__(title=title, actions=tiles, cols=cols, size_dp=(700, height))


load_kv(__file__)
