import re
from collections import defaultdict

import pytest

from companion.core.phrases import Phrase, listing, say, say_n, sentences
from companion.i18n.language import words
from tests.tools.catalogues import AREAS, TRANSLATED, entries, sentences_in


def fields(template):
    return set(re.findall(r"{(\w+)", template))


def translations(entry):
    return tuple(entry.msgstr_plural.values()) or (entry.msgstr,)


def test_a_name_is_never_taken_for_a_template():
    phrase = sentences(say("{name} wins.", name="{0} {name}"), say_n("{n} point.", "{n} points.", 9))
    assert words(phrase, "en") == str(phrase) == "{0} {name} wins. 9 points."


@pytest.mark.parametrize(
    ("language", "expected"), [("en", "A, B and C"), ("hu", "A, B és C"), ("el", "A, B και C")]
)
def test_a_listing_is_joined_in_the_language(language, expected):
    assert words(listing("ABC").as_phrase(), language) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Νίκος", "Νίκο | Ο Νίκος | στον Νίκο"),
        ("ΓΙΑΝΝΗΣ", "ΓΙΑΝΝΗ | Ο ΓΙΑΝΝΗΣ | στον ΓΙΑΝΝΗ"),
        ("Νίκος-Άρης", "Νίκο-Άρη | Ο Νίκος-Άρης | στον Νίκο-Άρη"),
        ("Άννα", "Άννα | Η Άννα | στην Άννα"),
        ("Δήμητρα", "Δήμητρα | Η Δήμητρα | στη Δήμητρα"),
        ("Άρτεμις", "Άρτεμις | Άρτεμις | σε Άρτεμις"),
        ("Bence", "Bence | Bence | σε Bence"),
    ],
)
def test_a_greek_name_takes_its_article_and_case(name, expected):
    assert words(Phrase("{name:call} | {name:The} | {name:to}", (("name", name),)), "el") == expected


def test_each_name_in_a_listing_takes_its_article():
    assert words(Phrase("{names:The}", (("names", listing(["Νίκος", "Ζωή"])),)), "el") == "Ο Νίκος και η Ζωή"


@pytest.fixture(scope="module")
def source_sentences():
    return {sentence for area in AREAS for sentence in sentences_in(area)}


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.slow
def test_the_catalogues_translate_every_sentence_and_no_other(language, source_sentences):
    translated = {(e.msgctxt, e.msgid, e.msgid_plural) for e in entries(language) if e.translated()}
    assert translated == source_sentences, "run python -m tests.tools.catalogues"


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_has_the_fields_of_its_sentence(language):
    for entry in entries(language):
        wanted = fields(entry.msgid + entry.msgid_plural)
        optional = {"n"} if entry.msgid_plural else set()
        for text in translations(entry):
            assert fields(text) | optional == wanted | optional, entry.msgid


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_catalogues_agree_on_shared_sentences(language):
    renderings = defaultdict(set)
    for entry in entries(language):
        renderings[entry.msgctxt, entry.msgid].add(translations(entry))
    assert {key: texts for key, texts in renderings.items() if len(texts) > 1} == {}
