"""A stack of pages. A whole one is a `Screen` of the `ScreenManager`, and a sheet is a `ModalView` on it."""

from itertools import count
from typing import Any

from kivy.input import MotionEvent
from kivy.properties import ListProperty, ObjectProperty, StringProperty
from kivy.uix.modalview import ModalView
from kivy.uix.screenmanager import NoTransition, Screen, ScreenManager
from kivy.uix.widget import Widget

from kivy_ui.widgets.kv import load_kv
from kivy_ui.widgets.layouts import Column, Row

_NEARLY_ALL = 0.75  # of the window


class PageBehavior:
    """Its events: `on_show` each time it comes to the top, and `on_close` once, however it is left."""

    title = ObjectProperty("")
    navigator: "Navigator | None" = None
    """Set while it is open."""
    __events__ = ("on_show", "on_close")

    def back(self) -> None:
        """The back button, Escape, or a tap beside a sheet."""
        self.close()

    def close(self) -> None:
        if self.navigator:
            self.navigator.close(self)

    def keyed(self, key: str) -> bool:
        """A character, or "\\b", from a real keyboard. True if the page has used it."""
        return False

    def on_show(self) -> None:
        """Does nothing by itself."""

    def on_close(self) -> None:
        """Does nothing by itself."""


class Page(PageBehavior, Screen):
    """A whole screen."""


class Sheet(PageBehavior, ModalView):
    """A card in the middle of the window, over the page that opened it."""

    size_dp = ListProperty([640, 380])

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.collide_point(*touch.pos):
            self.back()
            return True
        return bool(super().on_touch_down(touch))


class PageColumn(Column):
    """A page's outermost layout, with the theme's margin."""


class TitleBar(Row):
    """The way back and the page's title. Its children stand at the right, and each needs a width."""

    words = ObjectProperty("")
    icon = StringProperty("back")

    def on_kv_post(self, _root: Widget) -> None:
        page = self.page
        self.words, self.icon = page.title, "close" if isinstance(page, Sheet) else "back"
        page.bind(title=self.setter("words"))

    @property
    def page(self) -> Any:
        widget = self.parent
        while not isinstance(widget, PageBehavior):
            widget = widget.parent
        return widget


class Navigator(ScreenManager):
    """Shows the highest whole page of its stack, and the sheets above that."""

    pages = ListProperty()
    """The lowest first."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(transition=NoTransition(), **properties)
        self._numbers = count()

    def open(self, page: Any) -> None:
        page.navigator = self
        if isinstance(page, Page):
            page.name, page.size = f"page-{next(self._numbers)}", self.size
            self.add_widget(page)
        self._restack([*self.pages, page])

    def close(self, page: Any, successor: Any = None) -> None:
        """Close a page and all above it, and open another in its place. Only so can the lowest go."""
        place = self.pages.index(page)
        if place == 0 and successor is None:
            return
        closing = self.pages[place:]
        for each in reversed(closing):
            each.navigator = None
            each.dispatch("on_close")
        if successor is None:
            self._restack(self.pages[:place])
        else:
            del self.pages[place:]
            self.open(successor)
        for each in closing:
            if isinstance(each, Page):
                self.remove_widget(each)
            else:
                each.dismiss(animation=False)

    def _restack(self, pages: list[Any]) -> None:
        lowest = max(place for place, page in enumerate(pages) if isinstance(page, Page))
        self.current = pages[lowest].name
        self.transition.stop()  # Even `NoTransition` would keep the old page for one more frame.
        for place, page in enumerate(pages):
            if isinstance(page, Sheet):
                (page.open if place > lowest else page.dismiss)(animation=False)
        # Out of the window, a page that a large sheet would hide anyway costs no time to draw.
        hidden = any(
            sheet.width * sheet.height > _NEARLY_ALL * self.width * self.height
            for sheet in pages[lowest + 1 :]
        )
        self.x = 2 * self.width if hidden else 0
        self.pages = pages
        pages[-1].dispatch("on_show")


load_kv(__file__)
