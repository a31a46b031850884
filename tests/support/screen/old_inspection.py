"""Finds what is wrong with the look of a page."""

import re
from itertools import combinations

from kivy_ui.toolkit import Button, Look, Text, Touchable
from kivy_ui.toolkit.theme import TOUCH
from kivy_ui.widgets.language import language

_SLACK = 0.6


def flaws(screen):
    """Cut-off, overlapping, untranslated or undrawable text, small targets, and more than one main button."""
    texts = [text for text in screen.widgets(Text) if text.text]
    targets = screen.widgets(Touchable)
    found = [f"cut off: {text.text!r}" for text in texts if not text.fits]
    found += [f"untranslated: {template!r}" for text in texts for template in _untranslated(text.words)]
    found += [
        f"small target: {_called(target)} is {target.width:.0f}x{target.height:.0f}"
        for target in targets
        if target.enabled and min(target.size) < TOUCH - _SLACK
    ]
    found += [
        f"outside its place: {_called(widget)}"
        for widget in screen.page.descendants()
        if not _inside(widget.box, widget.parent.box)
    ]
    found += [
        f"overlap: {_called(one)} and {_called(other)}"
        for kind in (texts, [target for target in targets if isinstance(target, Button)])
        for one, other in combinations(kind, 2)
        if _overlap(one.box, other.box)
    ]
    mains = [_called(button) for button in screen.widgets(Button) if button.look is Look.MAIN]
    return found + ([f"several main buttons: {mains}"] if len(mains) > 1 else [])


def _untranslated(words):
    from companion.core.phrases import Listing, Phrase
    from companion.i18n.language import _translations

    if isinstance(words, Listing):
        words = words.as_phrase()
    if not isinstance(words, Phrase) or language.code == "en":
        return
    key = f"{words.context}\x04{words.template}" if words.context else words.template
    catalogue, known = _translations(language.code), False
    while catalogue := catalogue._fallback:
        known |= key in catalogue._catalog or (key, 0) in catalogue._catalog
    if not known and re.search("[a-z]", re.sub("{.*?}", "", words.template), re.IGNORECASE):
        yield words.template
    for _, value in words.values:
        yield from _untranslated(value)


def _called(widget):
    return repr(widget.name or getattr(widget, "text", "") or type(widget).__name__)


def _inside(inner, outer):
    outer = outer.inset(-_SLACK)
    return not (inner.width and inner.height) or (
        outer.holds(inner[:2]) and outer.holds((inner.right, inner.top))
    )


def _overlap(one, other):
    across = min(one.right, other.right) - max(one.x, other.x)
    return across > _SLACK and min(one.top, other.top) - max(one.y, other.y) > _SLACK
