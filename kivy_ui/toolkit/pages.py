"""Pages, and the sheets and dialogs that lie on top of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar, Unpack

from kivy.input import MotionEvent

from companion.core.phrases import say_as
from companion.session.view import SessionEvent
from kivy_ui.toolkit.box import Box
from kivy_ui.toolkit.buttons import Action, Button, IconButton, Look
from kivy_ui.toolkit.labels import Figure, Text
from kivy_ui.toolkit.layout import Column, Drawn, Grid, Live, Placing, Row, Space
from kivy_ui.toolkit.lettering import Words
from kivy_ui.toolkit.theme import CREAM, GAP, HEIGHT, INK, MARGIN, SMALL, SOFT_INK, TITLE, TOUCH, WIDTH, faded
from kivy_ui.widgets import paint

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

Item = TypeVar("Item")
_NEARLY_ALL = 0.8


class Page(Drawn):
    """A whole screen. It keeps its own state in attributes, and `build` draws that state."""

    title: Words = ""
    keeps_awake = False  # the screen does not dim over it
    shows_game = False  # the referee watches while this page is open,
    needs_table = False  # unless one like this is open too

    def __init__(self, shell: "Shell") -> None:
        super().__init__()
        self.shell = shell
        self.leaves: dict[str, int] = {}  # where each paged list is open
        self._stale = True
        self._seen: object = None
        self._live: list[Live] = []

    @property
    def covers(self) -> bool:
        """Whether the page beneath need not be drawn."""
        return True

    def build(self) -> Drawn:
        """What lies under the title."""
        raise NotImplementedError

    def tools(self) -> Sequence[Drawn]:
        """What stands at the title's right. Each needs a width."""
        return ()

    def compose(self) -> Drawn:
        """The whole page. One without a title bar overrides this instead of `build`."""
        title = Text(self.title, TITLE, bold=True, name="title")
        bar = Row(IconButton("back", self.back), title, *self.tools(), gap=12, height=TOUCH)
        return Column(bar, self.build(), padding=MARGIN)

    def watched(self) -> object:
        """The page is built afresh whenever this changes."""
        return None

    def refresh(self) -> None:
        """Have the page built afresh before the next frame."""
        self._stale = True

    def change(self, **state: object) -> None:
        """Set attributes, and show the result."""
        for attribute, value in state.items():
            setattr(self, attribute, value)
        self.refresh()

    def tick(self) -> None:
        """Called every frame while the page can be seen."""

    def hear(self, news: Sequence[SessionEvent]) -> None:
        """What has just happened in the game."""

    def keyed(self, key: str) -> bool:
        """A character, or "\\b", from a real keyboard. True if the page has used it."""
        return False

    def back(self) -> None:
        self.close()

    def close(self) -> None:
        self.shell.close(self)

    def uncovered(self) -> None:
        """The page above has closed, and may have changed what this one shows."""
        self.refresh()

    def closed(self) -> None:
        """Called once, however the page was left."""

    def follow(self) -> None:
        """Bring the page up to date."""
        watched = self.watched()
        if self._stale or watched != self._seen:
            self._stale, self._seen = False, watched
            self.hold(self.compose())
            self._live = [part for part in self.descendants() if isinstance(part, Live)]
        for part in self._live:
            part.follow()


class Sheet(Page):
    """A card in the middle of the screen, over the page that opened it. A tap beside it goes back."""

    extent: tuple[float, float] = (640, 380)

    @property
    def covers(self) -> bool:
        return self.extent[0] * self.extent[1] > _NEARLY_ALL * WIDTH * HEIGHT

    @property
    def card(self) -> Box:
        return Box.around(self.box.centre, *self.extent)

    def compose(self) -> Drawn:
        title = Text(self.title, TITLE - 2, bold=True, name="title")
        closer = IconButton("close", self.back, name="back")
        bar = Row(Space(width=1), title, *self.tools(), closer, height=TOUCH)
        return Column(bar, self.build(), padding=MARGIN + 2)

    def paint(self, box: Box) -> None:
        paint.fill(box, faded(INK, 0.6))
        paint.rounded(self.card, CREAM, 26)

    def arrange(self, box: Box) -> None:
        super().arrange(self.card)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.card.holds(touch.pos):
            self.shell.act(self, self.back)
            return True
        return bool(super().on_touch_down(touch))


@dataclass(frozen=True, slots=True)
class Answer:
    """A dialog's button. The dialog closes before the action runs."""

    label: Words
    action: Action | None = None
    name: str = "yes"
    icon: str | None = None
    look: Look = Look.MAIN


OK = Answer(say_as("button", "OK"), name="ok", icon="check")
CANCEL = Answer(say_as("button", "Cancel"), name="cancel", icon="close", look=Look.PLAIN)


class Dialog(Sheet):
    extent = (640, 300)

    def __init__(self, shell: "Shell", title: Words, text: Words, *answers: Answer) -> None:
        super().__init__(shell)
        self.title, self._text, self._answers = title, text, answers or (OK,)

    def build(self) -> Drawn:
        buttons = (
            Button(a.label, partial(self._answer, a), icon=a.icon, look=a.look, name=a.name)
            for a in self._answers
        )
        message = Row(Figure("mascot", width=96), Text(self._text, name="message"), gap=16)
        return Column(message, Row(*buttons, height=64))

    def _answer(self, answer: Answer) -> None:
        self.close()
        if answer.action:
            answer.action()


class PagedList(Drawn, Generic[Item]):
    """As many items as fit, with keys to leaf through the rest. Only those in sight are made.

    It stays on its leaf when the page is refreshed. The keys are named `NAME-up` and `NAME-down`.
    """

    def __init__(
        self,
        items: Sequence[Item],
        make: Callable[[Item], Drawn],
        *,
        row_height: float = 72,
        columns: int = 1,
        open_at: int = 0,
        **placing: Unpack[Placing],
    ) -> None:
        placing.setdefault("name", "list")
        super().__init__(**placing)
        self._items, self._make = items, make
        self._row_height, self._columns, self._open_at = row_height, columns, open_at
        self._shown: tuple[int, int] | None = None

    def arrange(self, box: Box) -> None:
        page = self.within(Page)
        if page is None:
            return
        rows = max(1, int((box.height + GAP) / (self._row_height + GAP)))
        size = rows * self._columns
        count = max(1, -(-len(self._items) // size))
        leaf = min(page.leaves.get(self.name, self._open_at // size), count - 1)
        if (leaf, size) != self._shown:
            self._shown = leaf, size
            cells = [self._make(item) for item in self._items[leaf * size : (leaf + 1) * size]]
            cells += [Space() for _ in range(size - len(cells))]
            self.hold(Row(Grid(cells, self._columns), self._keys(page, leaf, count) if count > 1 else None))
        super().arrange(box)

    def _keys(self, page: Page, leaf: int, count: int) -> Drawn:
        def key(way: str, to: int) -> Button:
            def turn() -> None:
                page.leaves[self.name] = to
                self.redraw()

            return Button(None, turn, icon=f"page-{way}", enabled=0 <= to < count, name=f"{self.name}-{way}")

        place = Text(f"{leaf + 1}/{count}", SMALL, bold=True, colour=SOFT_INK, align="center", height=24)
        return Column(key("up", leaf - 1), place, key("down", leaf + 1), gap=2, width=TOUCH)
