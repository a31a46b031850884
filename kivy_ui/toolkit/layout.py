"""The base of every widget, and the rows and columns that place them."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypedDict, TypeVar, Unpack

from kivy.clock import Clock
from kivy.uix.widget import Widget, WidgetMetaclass

from kivy_ui.toolkit.box import Box
from kivy_ui.toolkit.theme import GAP, RADIUS, Colour
from kivy_ui.widgets import paint

Kind = TypeVar("Kind")
_BEFORE_NEXT_FRAME = -1


class Placing(TypedDict, total=False):
    """Without a `width` or `height` a widget takes its `weight`'s share of what is left over."""

    name: str
    width: float | None
    height: float | None
    weight: float


class _Unlisted(WidgetMetaclass):
    """Keeps these classes out of Kivy's factory, where they would take the new widgets' names."""

    def __init__(cls, *args: object) -> None:  # noqa: N805
        pass


class Drawn(Widget, metaclass=_Unlisted):
    """Paints itself and arranges its children once a frame at most, and only after it was placed."""

    def __init__(self, **placing: Unpack[Placing]) -> None:
        super().__init__(size=(0, 0))
        self.name = placing.get("name", "")
        self.own_width = placing.get("width")
        self.own_height = placing.get("height")
        self.weight = placing.get("weight", 1)
        self.redraw: Callable[..., None] = Clock.create_trigger(self._draw, _BEFORE_NEXT_FRAME)
        self.fbind("pos", self.redraw)
        self.fbind("size", self.redraw)

    def apply_class_lang_rules(self, *_: object, **__: object) -> None:
        """Kivy's style sheet goes by class names, and would dress our Button as its own."""

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.width, self.height)

    @property
    def parts(self) -> list["Drawn"]:
        """The children, in the order in which they were added."""
        return list(reversed(self.children))

    def place(self, box: Box) -> None:
        """Fill the box, or take its middle where this widget has a smaller size of its own."""
        width = min(box.width, self.own_width or box.width)
        height = min(box.height, self.own_height or box.height)
        self.pos, self.size = Box.around(box.centre, width, height)[:2], (width, height)

    def hold(self, *parts: "Drawn | None") -> None:
        """Replace the children. `None` stands for a part that is left out."""
        self.clear_widgets()
        for part in parts:
            if part is not None:
                if part.parent:  # It was kept from an earlier build.
                    part.parent.remove_widget(part)
                self.add_widget(part)
        if self.width:
            self.redraw()

    def paint(self, box: Box) -> None:
        """Draw what lies under the children."""

    def arrange(self, box: Box) -> None:
        for part in self.parts:
            part.place(box)

    def within(self, kind: type[Kind]) -> Kind | None:
        """The nearest widget of a kind that this one is part of."""
        widget = self.parent
        while isinstance(widget, Drawn) and not isinstance(widget, kind):
            widget = widget.parent
        return widget if isinstance(widget, kind) else None

    def descendants(self) -> Iterator["Drawn"]:
        for part in self.parts:
            yield part
            yield from part.descendants()

    def _draw(self, _elapsed: float) -> None:
        self.canvas.before.clear()
        if self.width > 0 and self.height > 0:
            with self.canvas.before:
                self.paint(self.box)
            self.arrange(self.box)


class Space(Drawn):
    """Room left empty."""


class Sketch(Drawn):
    """Whatever a function paints in the box that it is given."""

    def __init__(self, painter: Callable[[Box], object], **placing: Unpack[Placing]) -> None:
        super().__init__(**placing)
        self._painter = painter

    def paint(self, box: Box) -> None:
        self._painter(box)


class Layers(Drawn):
    """Parts on top of each other, the first lowest."""

    def __init__(self, *parts: Drawn | None, **placing: Unpack[Placing]) -> None:
        super().__init__(**placing)
        self.hold(*parts)


class _Run(Drawn):
    def __init__(
        self,
        *parts: Drawn | None,
        gap: float = GAP,
        padding: float = 0,
        fill: Colour | None = None,
        **placing: Unpack[Placing],
    ) -> None:
        super().__init__(**placing)
        self.gap, self.padding, self.fill = gap, padding, fill
        self.hold(*parts)

    def paint(self, box: Box) -> None:
        if self.fill:
            paint.rounded(box, self.fill, RADIUS)

    def _spans(self, length: float, own: list[float | None]) -> Iterator[tuple[Drawn, float, float]]:
        """Each part with its offset and length. Parts that leave room over are centred."""
        parts = self.parts
        spare = length - self.gap * (len(parts) - 1) - sum(size or 0 for size in own)
        weights = sum(part.weight for part, size in zip(parts, own, strict=True) if size is None)
        offset = 0 if weights else spare / 2
        for part, size in zip(parts, own, strict=True):
            span = max(0, spare) * part.weight / weights if size is None else size
            yield part, offset, span
            offset += span + self.gap


class Row(_Run):
    """Parts from left to right. With a `fill` it is a rounded panel."""

    def arrange(self, box: Box) -> None:
        box = box.inset(self.padding)
        for part, offset, span in self._spans(box.width, [part.own_width for part in self.parts]):
            part.place(Box(box.x + offset, box.y, span, box.height))


class Column(_Run):
    """Parts from top to bottom. With a `fill` it is a rounded panel."""

    def arrange(self, box: Box) -> None:
        box = box.inset(self.padding)
        for part, offset, span in self._spans(box.height, [part.own_height for part in self.parts]):
            part.place(Box(box.x, box.top - offset - span, box.width, span))


class Grid(Column):
    """Equal cells, in reading order."""

    def __init__(
        self,
        parts: Iterable[Drawn],
        columns: int,
        *,
        row_height: float | None = None,
        gap: float = GAP,
        **placing: Unpack[Placing],
    ) -> None:
        cells = list(parts)
        cells += [Space() for _ in range(-len(cells) % columns)]
        rows = (
            Row(*map(Layers, cells[start : start + columns]), gap=gap, height=row_height)
            for start in range(0, len(cells), columns)
        )
        super().__init__(*rows, gap=gap, **placing)


class Live(Drawn):
    """A part that is built afresh whenever what it watches has changed. Its page checks on it."""

    def __init__(
        self, watch: Callable[[], object], build: Callable[[], Drawn | None], **placing: Unpack[Placing]
    ) -> None:
        super().__init__(**placing)
        self._watch, self._build = watch, build
        self._seen = watch()
        self.hold(build())

    def follow(self) -> None:
        now = self._watch()
        if now != self._seen:
            self._seen = now
            self.hold(self._build())
