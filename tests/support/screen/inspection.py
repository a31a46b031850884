"""Finds what is wrong with the look of a page."""

import re
from itertools import combinations

from companion.core.phrases import Listing, Phrase
from companion.i18n.language import _translations
from kivy_ui.widgets import Box, Look, Text
from kivy_ui.widgets.buttons import Keycap
from kivy_ui.widgets.drawing import in_dp
from kivy_ui.widgets.fonts import needs_respelling
from kivy_ui.widgets.language import language
from kivy_ui.widgets.theme import LEGIBLE, TOUCH

MOST_WORDS = 12
_SLACK = 0.6  # dp


def flaws(screen):
    texts = [text for text in screen.widgets(Text) if text.fitted]
    buttons = screen.widgets(Keycap)
    found = [f"{flaw}: {text.text!r}" for text in texts for flaw in _text_flaws(text)]
    found += [
        f"small target: {_called(target)} is {_box(target).width:.0f}x{_box(target).height:.0f}"
        for target in screen.targets()
        if min(_box(target)[2:]) < TOUCH - _SLACK
    ]
    found += [
        f"outside its place: {_called(widget)}"
        for widget in screen.widgets()
        if not _inside(_box(widget), _box(widget.parent))
    ]
    found += [
        f"overlap: {_called(one)} and {_called(other)}"
        for kind in (texts, buttons)
        for (one, first), (other, second) in combinations(zip(kind, map(_box, kind), strict=True), 2)
        if _overlap(first, second)
    ]
    mains = [_called(button) for button in buttons if button.face is Look.MAIN]
    return found + ([f"several main buttons: {mains}"] if len(mains) > 1 else [])


def _text_flaws(text):
    if not text.fitted.whole:
        yield "cut off"
    if needs_respelling(text.text):
        yield "no glyph"
    if language.code != "en" and not _is_translated(text.words):
        yield "untranslated"
    if text.to_act_on and text.fitted.size < LEGIBLE:
        yield "too small to act on"
    if text.to_act_on and len(text.text.split()) > MOST_WORDS:
        yield "too long to act on"


def _is_translated(words):
    if isinstance(words, Listing):
        words = words.as_phrase()
    if not isinstance(words, Phrase):
        return True
    key = f"{words.context}\x04{words.template}" if words.context else words.template
    catalogue = _translations(language.code)
    known = not re.search("[a-z]", re.sub("{.*?}", "", words.template), re.IGNORECASE)
    while catalogue := catalogue._fallback:
        known |= key in catalogue._catalog or (key, 0) in catalogue._catalog
    return known and all(_is_translated(value) for _, value in words.values)


def _box(widget):
    """In dp, from the window's corner."""
    return Box(*in_dp(widget.to_window(*widget.pos)), *in_dp(widget.size))


def _called(widget):
    return repr(getattr(widget, "name", "") or getattr(widget, "text", "") or type(widget).__name__)


def _inside(inner, outer):
    outer = outer.inset(-_SLACK)
    return not (inner.width and inner.height) or (
        outer.holds(inner[:2]) and outer.holds((inner.right, inner.top))
    )


def _overlap(one, other):
    across = min(one.right, other.right) - max(one.x, other.x)
    return across > _SLACK and min(one.top, other.top) - max(one.y, other.y) > _SLACK
