"""Translatable sentences as data: a `Phrase` is an English template and its values, made with `say`.

`companion.i18n.language` renders a phrase in the chosen language, so the games need know none.
"""

from collections.abc import Iterable
from dataclasses import dataclass

_JOINED = "{first} {next}"


@dataclass(frozen=True, slots=True)
class Phrase:
    """An English template and its values. A value may be a `Phrase` or a `Listing`; text stays text."""

    template: str
    values: tuple[tuple[str, object], ...] = ()
    plural: str | None = None
    context: str | None = None

    def __str__(self) -> str:
        values = dict(self.values)
        template = self.plural if self.plural and values["n"] != 1 else self.template
        return template.format(**values)


@dataclass(frozen=True, slots=True)
class Listing:
    """Several things in one place of a sentence: "Anna, Bence and Éva"."""

    items: tuple[object, ...]

    def as_phrase(self) -> Phrase:
        *first, last = self.items or ("",)
        if not first:
            return verbatim(last)
        *others, phrase = first
        for item in reversed(others):
            phrase = Phrase("{item}, {rest}", (("item", item), ("rest", phrase)))
        return say("{first} and {last}", first=phrase, last=last)

    def __str__(self) -> str:
        return str(self.as_phrase())


def say(template: str, /, **values: object) -> Phrase:
    """A phrase from an English template, which is also its key in the gettext catalogues."""
    return Phrase(template, tuple(values.items()))


def say_n(singular: str, plural: str, n: int, /, **values: object) -> Phrase:
    """A sentence that depends on a number, which it can show as `{n}`."""
    return Phrase(singular, (("n", n), *values.items()), plural=plural)


def say_as(context: str, template: str, /, **values: object) -> Phrase:
    """For English words that translate differently in different places."""
    return Phrase(template, tuple(values.items()), context=context)


def verbatim(text: object) -> Phrase:
    """Text that is never translated, such as a name."""
    return Phrase("{text}", (("text", text),))


def listing(items: Iterable[object]) -> Listing:
    return Listing(tuple(items))


def sentences(first: Phrase, *others: Phrase) -> Phrase:
    """Whole sentences, one after another."""
    for other in others:
        first = Phrase(_JOINED, (("first", first), ("next", other)))
    return first


def split_sentences(phrase: Phrase) -> tuple[Phrase | None, Phrase]:
    """Undo `sentences`: all but the last that it was given, if there were several, and the last."""
    match phrase:
        case Phrase(template, ((_, Phrase() as first), (_, Phrase() as last))) if template == _JOINED:
            return first, last
    return None, phrase


class Fault(Exception):
    """Bad input or a refused request. People see its phrase, never a traceback."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase
