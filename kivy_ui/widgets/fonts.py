"""Choose a font for a text, and respell in Latin letters what no font here can draw.

Kivy has no font fallback, and lays every line out from left to right.
"""

import unicodedata
from functools import cache
from pathlib import Path

from anyascii import anyascii
from kivy import kivy_data_dir
from PIL import ImageFont

from kivy_ui.widgets.textures import ASSETS

_WIDER_FONT = str(Path(kivy_data_dir) / "fonts" / "DejaVuSans.ttf")
_NO_CHARACTER = "\U0010ffff"
_RIGHT_TO_LEFT = ("R", "AL")  # Unicode's bidirectional classes
_CONTROLS = ("Cc", "Cs", "Cf")  # Unicode's categories


def font_for(text: str, bold: bool) -> str:
    """The theme's font, or Kivy's own DejaVu if that lacks one of the letters."""
    font = str(ASSETS / ("bold.ttf" if bold else "regular.ttf"))
    return font if text.isascii() or all(_has(font, character) for character in text) else _WIDER_FONT


def needs_respelling(text: str) -> bool:
    """Whether it has a letter that would be drawn as a box, or in the wrong order."""
    return not text.isascii() and any(map(_is_foreign, text))


def drawable(text: str) -> str:
    """With foreign letters transliterated, and control characters as spaces."""
    return text if text.isascii() and text.isprintable() else "".join(map(_respelt, text))


@cache
def _respelt(character: str) -> str:
    if character != "\n" and unicodedata.category(character) in _CONTROLS:
        return " "
    return anyascii(character) if _is_foreign(character) else character


@cache
def _is_foreign(character: str) -> bool:
    if unicodedata.category(character) in _CONTROLS:
        return False
    known = _has(font_for(character, False), character)
    return not known or unicodedata.bidirectional(character) in _RIGHT_TO_LEFT


@cache
def _has(font: str, character: str) -> bool:
    """A font draws every letter that it lacks as the same box."""
    return (
        character.isascii() or character.isspace() or _shape(font, character) != _shape(font, _NO_CHARACTER)
    )


@cache
def _shape(font: str, character: str) -> bytes:
    return bytes(_face(font).getmask(character))


@cache
def _face(font: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, 10, layout_engine=ImageFont.Layout.BASIC)
