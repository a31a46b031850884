"""A long list in a `GridLayout`, turned a page at a time by two keys or by a swipe.

Kivy's `ScrollView` holds every touch back for 0.2 s to see whether it is a drag, and `RecycleView` is built
on it. A page has few rows, so they are simply made when it is turned to.
"""

import math
from operator import is_
from typing import Any

from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.properties import AliasProperty, NumericProperty, ObjectProperty, StringProperty

from kivy_ui.widgets.drawing import placed_trigger
from kivy_ui.widgets.kv import load_kv
from kivy_ui.widgets.layouts import Row, Slot
from kivy_ui.widgets.theme import GAP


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

    def __init__(self, **properties: Any) -> None:
        self.refresh = placed_trigger(self, self._fill)
        """Call it to make the widgets afresh, when what `make` depends on has changed."""
        super().__init__(**properties)
        for name in "items", "make", "page", "rows", "cols":
            self.fbind(name, self.refresh)
        self.refresh()

    def _rows(self) -> int:
        return max(1, int((self.height + dp(GAP)) / dp(self.row_dp + GAP)))

    def _pages(self) -> int:
        return max(1, math.ceil(len(self.items) / (self.rows * self.cols)))

    def _page(self) -> int:
        return int(min(self.first // (self.rows * self.cols), self.pages - 1))

    rows = AliasProperty(_rows, bind=("height", "row_dp"), cache=True)
    pages = AliasProperty(_pages, bind=("items", "rows", "cols"), cache=True)
    page = AliasProperty(_page, bind=("first", "pages", "rows", "cols"), cache=True)

    def turn(self, pages: int) -> None:
        self.first = max(0, min(self.page + pages, self.pages - 1)) * self.rows * self.cols

    def on_touch_up(self, touch: MotionEvent) -> bool:
        swipe = touch.y - touch.oy
        if self.collide_point(*touch.opos) and abs(swipe) > self.height / self.rows + dp(2 * GAP):
            self.turn(1 if swipe > 0 else -1)
        return bool(super().on_touch_up(touch))

    def _fill(self) -> None:
        count, grid = self.rows * self.cols, self.ids.grid
        shown = self.items[self.page * count :][:count] if self.make else ()
        grid.clear_widgets()
        for place in range(count):  # Empty cells keep the last page's rows at their size.
            grid.add_widget(Slot(content=self.make(shown[place]) if place < len(shown) else None))


load_kv(__file__)
