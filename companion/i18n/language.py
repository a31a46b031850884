"""Render a `Phrase` as text in one language, from the gettext catalogues."""

import gettext
import io
import string
from functools import cache
from pathlib import Path

import polib

from companion.core.phrases import Listing, Phrase, listing
from companion.i18n import greek

LANGUAGES = {"en": "English", "hu": "Magyar", "el": "Ελληνικά"}
CATALOGUES = Path(__file__).with_name("locale")


def words(phrase: Phrase, language: str) -> str:
    """The phrase in a language, or in English where it has no translation."""
    template = _template(phrase, _translations(language))
    return _PhraseFormatter(language).vformat(template, (), dict(phrase.values))


class _PhraseFormatter(string.Formatter):
    """Fills a template: phrases and listings in it are translated too, and a name takes its Greek form."""

    def __init__(self, language: str) -> None:
        self._language = language

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, Listing):
            items = [self.format_field(item, format_spec) for item in value.items[:1]]
            items += [self.format_field(item, format_spec.lower()) for item in value.items[1:]]
            value, format_spec = listing(items).as_phrase(), ""
        if isinstance(value, Phrase):
            value = words(value, self._language)
        return (
            greek.inflect(str(value), format_spec)
            if format_spec in greek.FORMS
            else format(value, format_spec)
        )


def _template(phrase: Phrase, translations: gettext.NullTranslations) -> str:
    if phrase.plural:
        n = dict(phrase.values)["n"]
        assert isinstance(n, int)
        return translations.ngettext(phrase.template, phrase.plural, n)
    if phrase.context:
        return translations.pgettext(phrase.context, phrase.template)
    return translations.gettext(phrase.template)


@cache
def _translations(language: str) -> gettext.NullTranslations:
    # Compiled as they are loaded, so that no built file can fall behind its source.
    chain = gettext.NullTranslations()
    for catalogue in sorted((CATALOGUES / language).glob("*.po")):
        chain.add_fallback(gettext.GNUTranslations(io.BytesIO(polib.pofile(str(catalogue)).to_binary())))
    return chain
