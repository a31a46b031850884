"""Draws a reading on its picture with Pillow: each piece's outline and name, and each doubt."""

from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.pictures import Picture
from vision.readings import Card, CardsReading, Outline, Point, Reading, RowReading

Colour = tuple[int, int, int]
Box = tuple[float, float, float, float]
SURE: Colour = (90, 220, 60)
UNSURE: Colour = (0, 170, 255)
_LANDMARK: Colour = (255, 210, 120)
_INK: Colour = (20, 20, 20)
_LETTERS_ACROSS = 110


def annotated(picture: Picture, reading: Reading) -> Picture:
    """Each piece is outlined and named; a doubtful one in another colour, and with a question mark."""
    canvas = _AnnotatedImage(picture)
    pieces = list(_pieces(reading))
    for outline, _, colour in pieces:
        canvas.outline(outline, colour)
    for outline, name, colour in pieces:
        if outline and name:
            xs, ys = zip(*outline, strict=True)
            canvas.label(name, (sum(xs) / len(xs), max(ys)), colour)
    if not isinstance(reading, CardsReading):
        for doubt in reading.doubts:
            canvas.label(f"{doubt.part}: {doubt.cause}", doubt.at or (0, 0), UNSURE)
    return np.array(canvas.image, np.uint8)


def _pieces(reading: Reading) -> Iterator[tuple[Outline, str, Colour]]:
    if isinstance(reading, CardsReading):
        yield from map(_card, reading.cards)
    elif isinstance(reading, RowReading):
        yield from map(_card, reading.row.cards + reading.programme.cards)
        yield reading.deck or (), "deck", _LANDMARK
    else:
        yield reading.board or (), "", _LANDMARK
        for name, pawn in reading.pawns.items():
            yield _marked(pawn.outline, f"{name} {pawn.space or '–'}", pawn.sure)
        for die in reading.dice:
            yield _marked(die.outline, str(die.value or ""), die.value is not None)


def _card(card: Card) -> tuple[Outline, str, Colour]:
    return _marked(card.outline, card.label or "", card.sure and card.label is not None)


def _marked(outline: Outline, name: str, sure: bool) -> tuple[Outline, str, Colour]:
    return (outline, name, SURE) if sure else (outline, f"{name}?", UNSURE)


class _AnnotatedImage:
    """Pillow is handed OpenCV's channels as they are, so colours here are in that order too."""

    def __init__(self, picture: Picture) -> None:
        self.image = Image.fromarray(picture)
        self._draw = ImageDraw.Draw(self.image)
        self._size = max(11, max(self.image.size) // _LETTERS_ACROSS)
        self._labels: list[Box] = []

    def outline(self, outline: Outline, colour: Colour) -> None:
        if outline:
            self._draw.line([*outline, outline[0]], colour, self._size // 6, joint="curve")

    def label(self, text: str, at: Point, colour: Colour) -> None:
        """Hang a label below a point, inside the picture and clear of earlier labels."""
        text, font = " ".join(text.split()), _font(self._size)
        width, height = font.getlength(text) + self._size / 2, self._size * 1.3
        left = max(0, min(at[0] - width / 2, self.image.width - width))
        top = max(0, min(at[1] + 2, self.image.height - height))
        step = height + 1 if top < self.image.height - 4 * height else -height - 1
        while any(_overlap((left, top, left + width, top + height), other) for other in self._labels):
            top += step
        self._labels.append((left, top, left + width, top + height))
        self._draw.rectangle(self._labels[-1], colour)
        self._draw.text((left + width / 2, top + height / 2), text, _INK, font, anchor="mm")


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    """OpenCV's letters are ASCII only. This font has Greek and Hungarian; Kivy is not imported for it."""
    kivy = find_spec("kivy")
    fonts = Path(kivy.origin).parent / "data" / "fonts" if kivy and kivy.origin else Path()
    return ImageFont.truetype(str(fonts / "DejaVuSans.ttf"), size)
