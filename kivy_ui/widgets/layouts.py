"""Kivy's `BoxLayout` with the theme's spacing, in which a child can be left out."""

from typing import Any

from kivy.properties import BooleanProperty, ColorProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from kivy_ui.widgets.kv import load_kv
from kivy_ui.widgets.theme import CLEAR, RADIUS, WHITE


class Themed:
    """What all our widgets share. One that is smaller than its place stands in the middle of it."""

    name = StringProperty()
    """Tests find widgets by it."""
    shown = BooleanProperty(True)
    """While it is false, a `Row` or a `Column` closes up as if the widget were not there."""
    pos_hint = ObjectProperty({"center_x": 0.5, "center_y": 0.5})


class Row(Themed, BoxLayout):
    def __init__(self, *children: Widget, **properties: Any) -> None:
        self._members: list[Widget] = []
        super().__init__(**properties)
        for child in children:
            self.add_widget(child)

    def add_widget(self, widget: Widget) -> None:
        widget = widget.__self__  # kv hands out weak proxies.
        self._members.append(widget)
        widget.fbind("shown", self._show_member)
        self._show_member(widget, getattr(widget, "shown", True))

    def remove_widget(self, widget: Widget) -> None:
        self._members.remove(widget)
        widget.funbind("shown", self._show_member)
        super().remove_widget(widget)

    def clear_widgets(self) -> None:
        super().clear_widgets(list(self._members))

    def _show_member(self, widget: Widget, shown: bool) -> None:
        if shown and not widget.parent:
            later = self._members[self._members.index(widget) + 1 :]
            super().add_widget(widget, index=sum(member.parent is self for member in later))
        elif not shown:
            super().remove_widget(widget)


class Column(Row):
    orientation = StringProperty("vertical")


class RoundedPanel(Row):
    """A rounded card. It is a row, unless its `orientation` is vertical."""

    fill = ColorProperty(WHITE)
    edge = ColorProperty(CLEAR)
    radius = NumericProperty(RADIUS)
    """In dp."""


class Slot(Themed, AnchorLayout):
    """Shows whichever widget is its `content`."""

    content = ObjectProperty(None, allownone=True)

    def __init__(self, **properties: Any) -> None:
        content = properties.pop("content", None)
        super().__init__(**properties)
        self.content = content or self.content

    def on_content(self, _slot: Widget, content: Widget | None) -> None:
        self.clear_widgets()
        if content is not None:
            self.add_widget(content)


load_kv(__file__)
