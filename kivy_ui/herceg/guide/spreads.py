"""The step that shows how to lay cards out, takes their picture, and lets the owner mend its outlines."""

import math
from functools import partial

from kivy.properties import ObjectProperty

from companion.core.phrases import Phrase, say, say_n
from companion.herceg.cards import COLOURS, FORWARD
from companion.teaching.herceg.cards import CardsGuide
from companion.teaching.herceg.guide import BasicGuide
from companion.teaching.herceg.layouts import CardLayout
from companion.teaching.herceg.spreads import Spread
from kivy_ui.herceg.faces import ASPECT
from kivy_ui.herceg.guide.labels import PLAIN_CARDS, LabelPage, paint_label
from kivy_ui.screens.guide.picture import (
    Drag,
    FunctionOverlay,
    PassivePicture,
    ToScreen,
    dragged,
    nearest,
    region_around,
)
from kivy_ui.screens.guide.step import REMOVE, CameraStepView
from kivy_ui.widgets import Action, Box, load_kv, paint
from kivy_ui.widgets.theme import INK, SUN, TEAL, WHITE, piece_style
from vision.readings import Outline, Point


class SpreadView(CameraStepView):
    guide: CardsGuide
    automatic = True
    layout_painter = ObjectProperty(None, allownone=True)
    sought_painter = ObjectProperty(None, allownone=True)
    """Draws the runner that the owner must point out."""
    _chosen: int | None = None  # the outline that is being mended
    _framed: str | None = None  # the picture that the view was last fitted to

    def refresh(self) -> None:
        super().refresh()
        self.title, self.sought_painter = self.guide.layout.title, None
        if spread := self.guide.spread:
            self._show_spread(spread)
        else:
            self._show_layout(self.guide.layout)

    def tapped(self, point: Point) -> None:
        spread = self.guide.spread
        index = spread.card_at(point) if spread else None
        if index is not None and self._sought and isinstance(self.guide, BasicGuide):
            self.guide.point_out(index)
        elif index is not None or self._chosen is not None:
            self._chosen = None if index == self._chosen else index
        elif not self._sought:
            self.guide.add_outline(point)
            self._chosen = spread.card_at(point) if (spread := self.guide.spread) else None
        self.refresh()

    def drag_from(self, point: Point) -> Drag | None:
        spread = self.guide.spread
        if spread is None or self._chosen is None:
            return None
        outline = spread.cards[self._chosen].outline
        corner = nearest(outline, point, min(self.ids.spread.reach, math.dist(*outline[:2]) / 2.5))
        if corner is None and spread.card_at(point) != self._chosen:
            return None
        return partial(self._drag_outline, spread, self._chosen, corner)

    @property
    def _sought(self) -> str | None:
        return self.guide.sought if isinstance(self.guide, BasicGuide) else None

    def _show_layout(self, layout: CardLayout) -> None:
        self.layout_painter, self.prompt = partial(_paint_layout, layout), layout.advice
        actions = [self.take_action(say("Take it now"))]
        if isinstance(self.guide, BasicGuide) and self.guide.may_skip:
            actions.insert(
                0, Action(say("No more cards"), partial(self.edit_slowly, self.guide.skip), "skip")
            )
        self.actions, self.tools = actions, [self.undo_tool()]

    def _show_spread(self, spread: Spread) -> None:
        if self._chosen is not None and self._chosen >= len(spread.cards):
            self._chosen = None
        view = self.ids.spread
        view.image, view.overlays = self.guide.draft.picture(spread.picture), self._overlays(spread)
        if self._framed != spread.picture:
            self._framed, corners = spread.picture, [xy for card in spread.cards for xy in card.outline]
            view.region = region_around(corners, math.dist(*corners[:2]) * 0.8 if corners else 0)
        self.tools = [*view.zoom_tools(self._focus), self.undo_tool(), self.retake_tool()]
        if self._chosen is not None:
            rename = Action(
                say("Which card?"), partial(self._rename, spread, self._chosen), "pencil", "rename"
            )
            remove = Action(REMOVE, partial(self._remove, self._chosen), "trash", "remove")
            can_name = spread.cards[self._chosen].label and not self.guide.layout.is_open
            self.prompt = say("Drag the outline, or a corner of it.")
            self.actions = [*([rename] if can_name else []), remove, self.next_action()]
        elif sought := self._sought:
            self.prompt, self.actions = self.guide.obstacle, ()
            self.sought_painter = partial(paint_label, sought + FORWARD)
        else:
            self.prompt, self.actions = (
                self.guide.obstacle or self._what_to_check(spread),
                [self.next_action()],
            )

    def _what_to_check(self, spread: Spread) -> Phrase:
        if not self.guide.layout.is_open:
            return say("Tap any card that does not match the drawing under it.")
        return say_n(
            "I found {n} card. Tap any I missed, or a wrong outline.",
            "I found {n} cards. Tap any I missed, or a wrong outline.",
            len(spread.cards),
        )

    def _overlays(self, spread: Spread, moved: Outline | None = None) -> list[FunctionOverlay]:
        """`moved` is where the chosen outline is being dragged."""
        return [
            FunctionOverlay(partial(_paint_card, (chosen and moved) or card.outline, card.label, chosen))
            for card, chosen in ((card, index == self._chosen) for index, card in enumerate(spread.cards))
        ]

    def _focus(self) -> Point | None:
        spread = self.guide.spread
        return spread.cards[self._chosen].outline[0] if spread and self._chosen is not None else None

    def _drag_outline(
        self, spread: Spread, index: int, corner: int | None, stroke: list[Point], finished: bool
    ) -> None:
        corners = enumerate(spread.cards[index].outline)
        outline = tuple(dragged(xy, stroke) if corner in (None, each) else xy for each, xy in corners)
        self.ids.spread.overlays = self._overlays(spread, outline)
        if finished:
            self.guide.move_outline(index, outline)
            outlines = [card.outline for card in (self.guide.spread or spread).cards]
            self._chosen = outlines.index(outline) if outline in outlines else index
            self.refresh()

    def _remove(self, index: int) -> None:
        self._chosen = None
        self.edit(self.guide.remove_outline, index)

    def _rename(self, spread: Spread, index: int) -> None:
        def relabel(label: str) -> None:
            self._chosen = None
            self.edit(self.guide.relabel, index, label)

        close_up = PassivePicture(image=self.guide.close_up(spread.part, index))
        self.app.open(LabelPage(close_up, self.guide.layout.choices, spread.cards[index].label, relabel))


def _paint_layout(layout: CardLayout, box: Box) -> None:
    columns, rows = max(map(len, layout.rows)), len(layout.rows)
    height = min(box.height / rows, box.width / columns / ASPECT / 1.05)
    width = height * ASPECT * 1.05
    left, top = box.centre[0] - columns * width / 2, box.centre[1] + rows * height / 2
    for down, row in enumerate(layout.rows):
        for across, label in enumerate(row):
            place = Box(left + across * width, top - (down + 1) * height, width, height)
            card = place.inset(height * 0.05).fitting(ASPECT)
            if label:
                PLAIN_CARDS.paint(label, card)
            else:
                paint.shadow(card, 5)
                paint.rounded(card, WHITE, 5)
                paint.rounded(card.inset(2.5), piece_style(COLOURS[(across + down) % len(COLOURS)]).paint, 3)
                paint.words("?", card, round(card.height / 2), WHITE)


def _paint_card(outline: Outline, label: str | None, chosen: bool, to_screen: ToScreen) -> None:
    """Its outline, and under that our drawing of what it is taken to be."""
    corners = [to_screen(corner) for corner in outline]
    paint.line(corners, INK, 5.5, closed=True)
    paint.line(corners, WHITE if chosen else SUN, 3, closed=True)
    if label:
        width = min(math.dist(*corners[:2]) * 0.9, 60)
        middle = (
            sum(x for x, _ in corners) / len(corners),
            min(y for _, y in corners) - width / ASPECT / 2 - 10,
        )
        PLAIN_CARDS.paint(label, Box.around(middle, width, width / ASPECT))
    for corner in corners if chosen else ():
        paint.disc(corner, 8, WHITE)
        paint.disc(corner, 6, TEAL)


load_kv(__file__)
