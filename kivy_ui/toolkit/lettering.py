"""Words, fitted to a space. Markup is never switched on, so a name is drawn just as it was typed."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path

from kivy import kivy_data_dir
from kivy.core.text import Label
from PIL import ImageFont

from companion.core.phrases import Phrase
from companion.i18n.language import words
from kivy_ui.toolkit.textures import ASSETS
from kivy_ui.toolkit.theme import SMALLEST

Words = Phrase | str  # a plain string is the user's own text, or a number
LINE_HEIGHT = 1.24
_WIDER_FONT = str(Path(kivy_data_dir) / "fonts" / "DejaVuSans.ttf")
_BREAKS = re.compile(r"(?<=[ \-/])(?<!\d )(?=\S)")  # A number stays with what it counts.
_NO_CHARACTER = "\U0010ffff"


@dataclass(slots=True)
class _Reader:
    """There is one screen, so every widget shares its language and its pixels to a design unit."""

    language: str = "en"
    scale: float = 1


reader = _Reader()


@dataclass(frozen=True, slots=True)
class Setting:
    """Text broken into lines at a size. If it is not `whole`, its end was cut off."""

    lines: tuple[str, ...]
    size: int
    font: str
    whole: bool = True


def spell(text: Words) -> str:
    return text if isinstance(text, str) else words(text, reader.language)


def width_of(text: Words, size: int, *, bold: bool = True) -> float:
    spelt = spell(text)
    return _width(spelt, _font_for(spelt, bold), size, reader.scale)


def missing_glyphs(text: str) -> str:
    font = _font_for(text, False)
    return "".join(character for character in text if not _has(font, character))


def fit(text: str, width: int, height: int, size: int, bold: bool) -> Setting:
    """The largest setting that fits. Words are split only if shrinking is not enough."""
    return _fit(text, width, height, size, bold, reader.scale)


@lru_cache(maxsize=400)
def rendered(setting: Setting, align: str, scale: float) -> Label:
    """White lettering, for the caller to tint. The label is kept because it fills its texture late."""
    text = "\n".join(setting.lines)
    label = Label(text=text, font_name=setting.font, font_size=round(setting.size * scale), halign=align)
    label.refresh()
    return label


@lru_cache(maxsize=2048)
def _fit(text: str, width: int, height: int, size: int, bold: bool, scale: float) -> Setting:
    text = _printable(text)
    font = _font_for(text, bold)
    for split_words in False, True:
        for smaller in range(size, min(size, SMALLEST) - 1, -1):
            measure = partial(_width, font=font, size=smaller, scale=scale)
            lines = _wrap(text, measure, width, split_words)
            room = int(height / (smaller * LINE_HEIGHT) + 0.1)
            if len(lines) <= room and all(measure(line) <= width for line in lines):
                return Setting(tuple(lines), smaller, font)
    *first, last = lines[: max(room, 1)]
    return Setting((*first, last[:-2] + "…"), smaller, font, whole=False)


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
def _width(text: str, font: str, size: int, scale: float) -> float:
    """At its own size, for letters are fitted to whole pixels and do not grow evenly."""
    return float(_ruler(font, round(size * scale)).get_extents(_printable(text))[0] / scale)


@cache
def _ruler(font: str, pixels: int) -> Label:
    return Label(font_name=font, font_size=pixels)


def _printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(" " if c != "\n" and unicodedata.category(c) in ("Cc", "Cs") else c for c in text)


def _font_for(text: str, bold: bool) -> str:
    font = str(ASSETS / ("bold.ttf" if bold else "regular.ttf"))
    return font if text.isascii() or all(_has(font, character) for character in text) else _WIDER_FONT


@cache
def _has(font: str, character: str) -> bool:
    return character.isascii() or character.isspace() or _shape(font, character) != _blank(font)


@cache
def _blank(font: str) -> bytes:
    return _shape(font, _NO_CHARACTER)


def _shape(font: str, character: str) -> bytes:
    return bytes(_face(font).getmask(character))


@cache
def _face(font: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, 10, layout_engine=ImageFont.Layout.BASIC)
