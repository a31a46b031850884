"""Turn a reading into overlays for the camera's picture: an outline and a name for each piece."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.core.phrases import say
from kivy_ui.widgets import Box, Outline, Overlay, Words, paint
from kivy_ui.widgets.theme import ORANGE, PLUM, SMALLEST, WHITE, colour, faded
from vision.readings import Card, PawnsReading, Point, Reading, RowReading

FacePainter = Callable[[str, Box], None]
_SURE = colour("#33ff8c")  # brighter than any green on a table
_TIER = 24
_FACE = 34, 50


@dataclass(frozen=True, slots=True)
class Legend:
    """How to tell people what a label stands for."""

    name_of: Callable[[str], Words]
    paint_face: FacePainter | None


@dataclass(frozen=True, slots=True)
class _Name:
    """Above an outline or, with a negative `tier`, below it. Neighbours take different tiers."""

    words: Words
    card: Card
    tier: int

    def paint(self, to_screen: Callable[[Point], Point]) -> None:
        box, shade = (
            Box.spanning([to_screen(point) for point in self.card.outline]),
            WHITE if self.card.sure else ORANGE,
        )
        x, edge = box.at(0.5, self.tier > 0)
        paint.line([(x, edge), (x, edge + self.tier * _TIER)], shade, 2)
        paint.tag(self.words, (x, edge + self.tier * _TIER), shade, SMALLEST)


@dataclass(frozen=True, slots=True)
class _FaceBelow:
    label: str
    outline: Sequence[Point]
    painter: FacePainter

    def paint(self, to_screen: Callable[[Point], Point]) -> None:
        x, bottom = Box.spanning([to_screen(point) for point in self.outline]).at(0.5, 0)
        self.painter(self.label, Box.around((x, bottom - _FACE[1] / 2 - 6), *_FACE))


def overlays_of(reading: Reading | None, legend: Legend | None) -> list[Overlay]:
    """Without a legend there are only outlines, and a question mark on whatever is in doubt."""
    if isinstance(reading, RowReading):
        return _over_cards(reading, legend)
    return _over_pawns(reading, legend) if isinstance(reading, PawnsReading) else []


def extent_of(reading: Reading | None) -> Box | None:
    """The part of the picture in which the game lies."""
    points: list[Point] = []
    if isinstance(reading, RowReading):
        points = [point for card in reading.row.cards + reading.programme.cards for point in card.outline]
        points += reading.deck or ()
    elif isinstance(reading, PawnsReading):
        points += reading.board or ()
    return Box.spanning(points) if points else None


def _over_cards(reading: RowReading, legend: Legend | None) -> list[Overlay]:
    overlays: list[Overlay] = [_outline(card) for card in reading.row.cards + reading.programme.cards]
    if reading.deck:
        overlays.append(Outline(reading.deck, PLUM, say("Deck") if legend else None))
    if legend and legend.paint_face:
        named = [(card.label, card) for card in reading.row.cards if card.label and card.outline]
        names = [
            _Name(legend.name_of(label), card, 1 + place % 2) for place, (label, card) in enumerate(named)
        ]
        overlays += sorted(names, key=lambda name: -name.tier)
        overlays += (
            _FaceBelow(card.label, card.outline, legend.paint_face)
            for card in reading.programme.cards
            if card.label and card.outline
        )
    return overlays


def _over_pawns(reading: PawnsReading, legend: Legend | None) -> list[Overlay]:
    pawns = [Card(name, pawn.outline, pawn.sure) for name, pawn in reading.pawns.items() if pawn.outline]
    overlays: list[Overlay] = [Outline(reading.board or (), faded(WHITE, 0.7)), *map(_outline, pawns)]
    middle = Box.spanning(reading.board).centre[1] if reading.board else 0
    for tier, pawn in reversed(list(enumerate(sorted(pawns, key=lambda pawn: pawn.outline[0]), 1))):
        if legend and pawn.label:
            towards_middle = 1 if pawn.outline[0][1] > middle else -1
            overlays.append(_Name(legend.name_of(pawn.label), pawn, tier * towards_middle))
    return overlays


def _outline(card: Card) -> Outline:
    return Outline(card.outline, _SURE) if card.sure else Outline(card.outline, ORANGE, "?")
