"""Laying cards out for a picture, and mending what was found in it."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import Phrase, say, say_as, say_n
from companion.herceg.cards import COLOURS, FORWARD
from companion.teaching.herceg.cards import CardLayout, CardsGuide
from companion.teaching.herceg.guide import BasicGuide
from companion.teaching.herceg.spreads import Spread
from kivy_ui.herceg.faces import ASPECT, CardFace
from kivy_ui.herceg.guide.labels import PLAIN_CARDS, LabelPage
from kivy_ui.screens.guide.bench import Bench, Drag, Painted, carried, nearest
from kivy_ui.screens.guide.step import BAR, CameraStep, advice
from kivy_ui.toolkit import Box, Button, Column, Drawn, Picture, Row, Sketch, Words, paint
from kivy_ui.toolkit.theme import INK, LARGE, ORANGE, SAND, SUN, TEAL, WHITE, livery, mix
from vision.readings import Outline, Point

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell


class SpreadPage(CameraStep[CardsGuide]):
    takes_unasked = True

    def __init__(self, shell: "Shell", guide: CardsGuide) -> None:
        super().__init__(shell, guide)
        self.title = guide.layout.title
        self._bench = Bench(self._tapped, self._grip)
        self._framed: str | None = None
        self._chosen: int | None = None

    def tools(self) -> Sequence[Drawn]:
        if not self.guide.has_picture:
            return [self.undo_button()] if self.guide.can_undo else []
        return [*self._bench.zoom_buttons(self._focus), self.undo_button(), self.again_button()]

    def build(self) -> Drawn:
        spread = self.guide.spread
        return self._laying_out() if spread is None else self._mending(spread)

    def _laying_out(self) -> Drawn:
        guide, layout = self.guide, self.guide.layout
        skip = None
        if isinstance(guide, BasicGuide) and guide.may_skip:
            skip = Button(say("No more cards"), partial(self.go, guide.skip), name="skip", width=150)
        status = self.status(say("I take the picture when your hands are gone."))
        return Column(
            Row(Sketch(partial(_paint_layout, layout)), padding=8, fill=mix(SAND, ORANGE, 0.25), height=140),
            Row(advice(layout.advice), Column(self.view, padding=3, width=290)),
            Row(status, skip, self.shutter_button(say("Take it now"), 190), height=BAR),
        )

    def _mending(self, spread: Spread) -> Drawn:
        if self._chosen is not None and self._chosen >= len(spread.cards):
            self._chosen = None
        self._bench.show(self.guide.draft.picture(spread.picture), self._overlays(spread))
        if self._framed != spread.picture:
            self._framed, corners = spread.picture, [xy for card in spread.cards for xy in card.outline]
            self._bench.frame(corners, math.dist(*corners[:2]) * 0.8 if corners else 0)
        return Column(Column(self._bench, padding=3), self._footer(spread), gap=10)

    def _footer(self, spread: Spread) -> Drawn:
        if self._chosen is not None:
            can_name = spread.cards[self._chosen].label and not self.guide.layout.is_open
            rename = Button(say("Which card?"), self._rename, icon="pencil", name="rename", width=170)
            remove = Button(say_as("button", "Remove"), self._remove, icon="trash", name="remove", width=170)
            return self.footer(
                say("Drag the outline, or a corner of it."), rename if can_name else None, remove
            )
        if sought := self._sought:
            face = CardFace(sought + FORWARD, PLAIN_CARDS, width=44)
            return Row(advice(self.guide.obstacle or "", LARGE, lead=face, fill=SUN), height=BAR)
        return self.footer(self._verdict(spread))

    def _verdict(self, spread: Spread) -> Words:
        found: Phrase = say_n(
            "I found {n} card. Tap any that I missed, or a wrong outline.",
            "I found {n} cards. Tap any that I missed, or a wrong outline.",
            len(spread.cards),
        )
        named = say("Does each card match the drawing under it? Tap any that does not.")
        return self.guide.obstacle or (found if self.guide.layout.is_open else named)

    @property
    def _sought(self) -> str | None:
        return self.guide.sought if isinstance(self.guide, BasicGuide) else None

    def _overlays(self, spread: Spread, dragged: Outline | None = None) -> list[Painted]:
        return [
            Painted(partial(_paint_card, (chosen and dragged) or card.outline, card.label, chosen))
            for card, chosen in ((card, index == self._chosen) for index, card in enumerate(spread.cards))
        ]

    def _focus(self) -> Point | None:
        spread = self.guide.spread
        return spread.cards[self._chosen].outline[0] if spread and self._chosen is not None else None

    def _tapped(self, point: Point) -> None:
        spread = self.guide.spread
        index = spread.card_at(point) if spread else None
        if index is not None and self._sought and isinstance(self.guide, BasicGuide):
            self.guide.point_out(index)
        elif index is not None or self._chosen is not None:
            self.change(_chosen=None if index == self._chosen else index)
        elif not self._sought:
            self.guide.add_outline(point)
            self.change(_chosen=spread.card_at(point) if (spread := self.guide.spread) else None)

    def _grip(self, point: Point) -> Drag | None:
        spread = self.guide.spread
        if spread is None or self._chosen is None:
            return None
        outline = spread.cards[self._chosen].outline
        corner = nearest(outline, point, min(self._bench.reach, math.dist(*outline[:2]) / 2.5))
        if corner is None and spread.card_at(point) != self._chosen:
            return None
        return partial(self._drag, spread, self._chosen, corner)

    def _drag(self, spread: Spread, index: int, corner: int | None, stroke: list[Point], done: bool) -> None:
        corners = enumerate(spread.cards[index].outline)
        outline = tuple(carried(xy, stroke) if corner in (None, each) else xy for each, xy in corners)
        self._bench.mark(self._overlays(spread, outline))
        if done:
            self.guide.move_outline(index, outline)
            outlines = [card.outline for card in (self.guide.spread or spread).cards]
            self.change(_chosen=outlines.index(outline) if outline in outlines else index)

    def _remove(self) -> None:
        if self._chosen is not None:
            self.guide.remove_outline(self._chosen)
        self.change(_chosen=None)

    def _rename(self) -> None:
        spread, index = self.guide.spread, self._chosen
        if spread and index is not None:
            close_up = partial(Picture, self.guide.close_up(spread.part, index))
            relabel, label = partial(self.guide.relabel, index), spread.cards[index].label
            self._chosen = None
            self.shell.open(LabelPage(self.shell, close_up, self.guide.layout.choices, label, relabel))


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
                paint.rounded(card.inset(2.5), livery(COLOURS[(across + down) % len(COLOURS)]).paint, 3)
                paint.words("?", card, round(card.height / 2), WHITE)


def _paint_card(
    outline: Outline, label: str | None, chosen: bool, to_screen: Callable[[Point], Point]
) -> None:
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
