"""Keep the translation catalogues in step with the source.

    python -m tests.tools.catalogues [AREA...]

adds new sentences to each language's catalogue, drops unused ones and lists what is untranslated.
"""

import sys
from pathlib import Path

import polib
from babel.messages.extract import extract_from_file

from companion.i18n.language import CATALOGUES, LANGUAGES

ROOT = Path(__file__).parents[2]
PACKAGES = ("companion", "hardware", "kivy_ui", "vision")
TRANSLATED = [language for language in LANGUAGES if language != "en"]
# A file belongs to the first area that has a prefix of its path.
AREAS = {
    "herceg": ("companion/herceg/",),
    "hazzard": ("companion/hazzard/",),
    "teaching": (
        "companion/teaching/",
        "companion/kits/",
        "kivy_ui/screens/guide/",
        "kivy_ui/herceg/guide/",
        "kivy_ui/hazzard/guide/",
    ),
    "appliance": ("hardware/", "companion/doctor/", "kivy_ui/screens/doctor"),
    "screens": ("kivy_ui/",),
    "session": ("companion/", "vision/"),
}
KEYWORDS = {"say": (1,), "say_n": (1, 2), "say_as": ((1, "c"), 2)} | dict.fromkeys(
    ("PictureError", "LessonError", "KitError", "HardwareError", "CameraError", "PinError"), (1,)
)


def area_of(source):
    name = source.relative_to(ROOT).as_posix()
    return next(area for area, prefixes in AREAS.items() if name.startswith(prefixes))


def sentences_in(area):
    """(context, singular, plural) of each sentence, in the order of the source."""
    found = {}
    for source in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.*")):
        # Python's tokenizer reads a kv file too.
        if source.suffix in (".py", ".kv") and area_of(source) == area:
            for _, message, _, context in extract_from_file("python", source, KEYWORDS):
                singular, plural = message if isinstance(message, tuple) else (message, "")
                found[context, singular] = plural
    return [(context, singular, plural) for (context, singular), plural in found.items()]


def entries(language):
    return [entry for path in sorted((CATALOGUES / language).glob("*.po")) for entry in polib.pofile(path)]


def update(area, language):
    path = CATALOGUES / language / f"{area}.po"
    own = list(polib.pofile(path)) if path.exists() else []
    known = {(e.msgctxt, e.msgid, e.msgid_plural): e for e in entries(language) + own if e.translated()}
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = f"Tableside: {area}, {LANGUAGES[language]}. Machine-made translation."
    catalogue.metadata = {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    for context, singular, plural in sentences_in(area):
        blank = polib.POEntry(
            msgctxt=context,
            msgid=singular,
            msgid_plural=plural,
            msgstr_plural={0: "", 1: ""} if plural else {},
        )
        catalogue.append(known.get((context, singular, plural), blank))
    catalogue.save(str(path))
    return catalogue.untranslated_entries()


if __name__ == "__main__":
    for area in sys.argv[1:] or AREAS:
        for language in TRANSLATED:
            for entry in update(area, language):
                print(language, area, repr((entry.msgctxt, entry.msgid, entry.msgid_plural)), sep="\t")
