"""Fit words into a box: wrap them, then shrink them. Kivy's `Label` can wrap or shorten, but not shrink.

Lengths are in dp. Markup is never switched on, so a name is drawn just as it was typed.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from kivy.core.text import Label as CoreLabel
from kivy.metrics import Metrics

from kivy_ui.widgets.fonts import drawable, font_for
from kivy_ui.widgets.language import Words, spell
from kivy_ui.widgets.theme import SMALLEST

LINE_HEIGHT = 1.24
# A number stays with what it counts, and so does a Hungarian ordinal, which ends in a full stop.
_BREAKS = re.compile(r"(?<=[ \-/])(?<!\d )(?!(?<=\d\. )[a-z])(?=\S)")
_ENDLESS = 10_000


@dataclass(frozen=True, slots=True)
class FittedText:
    """Text broken into lines at a size. If it is not `whole`, its end was cut off."""

    lines: tuple[str, ...]
    size: int
    font: str
    whole: bool = True


def width_of(text: Words, size: int, *, bold: bool = True) -> float:
    """On one line."""
    spelt = drawable(spell(text))
    return _width(spelt, font_for(spelt, bold), size, Metrics.density)


def width_on_two_lines(text: str, size: int) -> float:
    """The least, in bold, over all the places at which it can be broken."""
    words = _BREAKS.split(text)
    halves = (("".join(words[:count]).rstrip(), "".join(words[count:])) for count in range(len(words)))
    return min(max(width_of(line, size) for line in lines) for lines in halves)


def height_of(text: str, width: int, size: int, bold: bool) -> float:
    """Wrapped to a width, but not shrunk to any height."""
    fitted = fit(text, width, _ENDLESS, size, bold)
    return len(fitted.lines) * fitted.size * LINE_HEIGHT + 1


def fit(text: str, width: int, height: int, size: int, bold: bool) -> FittedText:
    """At `size`, or the largest size below it that fits. Words are split only if shrinking is not enough."""
    return _fit(text, width, height, max(size, 1), bold, Metrics.density)


@lru_cache(maxsize=400)
def rendered(fitted: FittedText, align: str, density: float) -> CoreLabel:
    """White lettering, for the caller to tint. The label is kept because it fills its texture late."""
    text = "\n".join(fitted.lines)
    label = CoreLabel(text=text, font_name=fitted.font, font_size=round(fitted.size * density), halign=align)
    label.refresh()
    return label


@lru_cache(maxsize=2048)
def _fit(text: str, width: int, height: int, size: int, bold: bool, density: float) -> FittedText:
    text = drawable(text)
    font = font_for(text, bold)
    for split_words in False, True:
        for smaller in range(size, min(size, SMALLEST) - 1, -1):
            measure = partial(_width, font=font, size=smaller, density=density)
            lines = _wrap(text, measure, width, split_words)
            room = int(height / (smaller * LINE_HEIGHT) + 0.1)
            if len(lines) <= room and all(measure(line) <= width for line in lines):
                return FittedText(tuple(lines), smaller, font)
    *first, last = lines[: max(room, 1)]
    return FittedText((*first, last[:-2] + "…"), smaller, font, whole=False)


def _wrap(text: str, measure: Callable[[str], float], width: float, split_words: bool) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in _BREAKS.split(paragraph):
            too_long = split_words and measure(word.rstrip()) > width
            for piece in word if too_long else (word,):
                if line and measure((line + piece).rstrip()) > width:
                    lines.append(line.rstrip())
                    line = ""
                line += piece
        lines.append(line.rstrip())
    return lines


@lru_cache(maxsize=16384)
def _width(text: str, font: str, size: int, density: float) -> float:
    """Measured at its own size, because letters are hinted to whole pixels and do not grow evenly."""
    return float(_ruler(font, round(size * density)).get_extents(text)[0] / density)


@cache
def _ruler(font: str, pixels: int) -> CoreLabel:
    return CoreLabel(font_name=font, font_size=pixels)
