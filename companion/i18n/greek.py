"""Players' names in Greek sentences, which need an article and a case.

A Greek translation asks for a form after a colon, as in "Κέρδισε {name:the}!". Gender is taken from the
name's ending. A name whose ending does not tell, such as a foreign one, is left as it is.
"""

import re

_MASCULINE = re.compile(r"[Α-Ωά-ώΆ-Ώ]+[αάηήοό]ς|[Α-Ωά-ώΆ-Ώ]+[ΑΗΟ]Σ")
_FEMININE = re.compile(r"[Α-Ωά-ώΆ-Ώ]+[αάηήωώΑΗΩ]")
# For each form: the masculine's article, the feminine's, and what goes before any other name.
_ARTICLES = {
    "the": ("ο ", "η ", ""),
    "The": ("Ο ", "Η ", ""),
    "to": ("στον ", "στην ", "σε "),
    "call": ("", "", ""),
}
FORMS = frozenset(_ARTICLES)


def inflect(name: str, form: str) -> str:
    """For "Νίκος": "ο Νίκος" is `the`, "Ο Νίκος" `The`, "στον Νίκο" `to` and "Νίκο" `call`."""
    masculine, feminine, other = _ARTICLES[form]
    parts = re.split(r"[- ]", name)  # A double name is inflected part by part.
    if all(map(_MASCULINE.fullmatch, parts)):
        return masculine + (name if form.lower() == "the" else re.sub(r"[ςΣ]\b", "", name))
    if not all(map(_FEMININE.fullmatch, parts)):
        return other + name
    keeps_nu = re.match(r"(?i)[αεηιουωάέήίόύώκπτξψ]|μπ|ντ|γκ", name)
    return (feminine if keeps_nu else feminine.replace("ν ", " ")) + name
