"""The one place where phrases become words."""

import gettext
import io
from functools import cache
from pathlib import Path

import polib

from companion.core.phrases import Listing, Phrase

LANGUAGES = {"en": "English", "hu": "Magyar", "el": "Ελληνικά"}
CATALOGUES = Path(__file__).with_name("locale")


def words(phrase: Phrase, language: str) -> str:
    """The phrase in a language, or in English where it has no translation."""
    values = {name: _value(value, language) for name, value in phrase.values}
    return _template(phrase, _translations(language)).format(**values)


def _value(value: object, language: str) -> object:
    if isinstance(value, Listing):
        value = value.as_phrase()
    return words(value, language) if isinstance(value, Phrase) else value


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
