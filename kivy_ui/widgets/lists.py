"""A long list on Kivy's `RecycleView`, turned a page at a time by two keys or by a swipe.

It does not scroll freely: `ScrollView` holds every touch back for 0.2 s to see whether it is a drag.
"""

import math
from functools import partial
from operator import is_
from typing import Any

from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import AliasProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.recyclegridlayout import RecycleGridLayout  # noqa: F401 (used in the kv file)
from kivy.uix.recycleview.views import RecycleDataViewBehavior
from kivy.uix.widget import Widget

from kivy_ui.widgets.kv import load_kv
from kivy_ui.widgets.layouts import Row, Slot
from kivy_ui.widgets.theme import GAP


class ListCell(RecycleDataViewBehavior, Slot):
    """Holds the widget of one item while that item is in sight."""

    _data: object = None

    def refresh_view_attrs(self, _view: Widget, _index: int, data: dict[str, Any]) -> None:
        if data is not self._data:
            self._data, self.content = data, data["make"](data["item"]) if "item" in data else None


class PagedList(Row):
    """`make` turns one of the `items` into a widget. The keys are named `NAME-up` and `NAME-down`."""

    name = StringProperty("list")
    items = ObjectProperty((), comparator=is_)
    """Setting it makes the widgets afresh, and stays on the same page."""
    make = ObjectProperty(None)
    cols = NumericProperty(1)
    row_dp = NumericProperty(72)
    """The least height of a row. Rows grow until a whole number of them fills the page."""
    first = NumericProperty(0)
    """The index of an item that is in sight."""

    def _rows(self) -> int:
        return max(1, int((self.height + dp(GAP)) / dp(self.row_dp + GAP)))

    def _pages(self) -> int:
        return max(1, math.ceil(len(self.items) / (self.rows * self.cols)))

    def _page(self) -> int:
        return int(min(self.first // (self.rows * self.cols), self.pages - 1))

    def _cells(self) -> list[dict[str, Any]]:
        """The last page is filled up with blanks, so that it starts where the one before ended."""
        make = self.make and partial(self.make)  # A new object, or `RecycleView` would see no change.
        cells = [{"item": item, "make": make} for item in self.items] if make else []
        return cells + [{} for _ in range(-len(cells) % (self.rows * self.cols))]

    rows = AliasProperty(_rows, bind=("height", "row_dp"), cache=True)
    pages = AliasProperty(_pages, bind=("items", "rows", "cols"), cache=True)
    page = AliasProperty(_page, bind=("first", "pages", "rows", "cols"), cache=True)
    cells = AliasProperty(_cells, bind=("items", "make", "rows", "cols"), cache=True, force_dispatch=True)

    def turn(self, pages: int) -> None:
        self.first = max(0, min(self.page + pages, self.pages - 1)) * self.rows * self.cols

    def refresh(self) -> None:
        """Make the widgets afresh, because what `make` depends on has changed."""
        self.items = list(self.items)

    def on_touch_up(self, touch: MotionEvent) -> bool:
        swipe = touch.y - touch.oy
        if self.collide_point(*touch.opos) and abs(swipe) > self.height / self.rows + dp(2 * GAP):
            self.turn(1 if swipe > 0 else -1)
        return bool(super().on_touch_up(touch))


load_kv(__file__)
