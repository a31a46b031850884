"""Respell what a speech synthesiser reads wrongly: sums of money, the ? of "a ? card", and some numerals.

espeak-ng, whose phonemes Piper uses too, says "dollar five", and does not make a numeral agree with its noun.
"""

import re

_ONE_DOLLAR, _DOLLARS = r"\$1\b", r"\$(\d+)"
_LONE_QUESTION_MARK = r"(?<!\S)\?"
_RESPELLINGS = {
    "en": {_ONE_DOLLAR: "1 dollar", _DOLLARS: r"\1 dollars", _LONE_QUESTION_MARK: "question mark"},
    "hu": {_LONE_QUESTION_MARK: "kérdőjeles", r"\b2(?= (lép|lap|mező|kör|dollár))": "két"},
    "el": {
        _ONE_DOLLAR: "1 δολάριο",
        _DOLLARS: r"\1 δολάρια",
        _LONE_QUESTION_MARK: "ερωτηματικό",
        r"\b1(?= (θέση|κάρτα))": "μία",
        r"\b1(?= γύρο)": "έναν",
        r"\b3(?= (θέσεις|κάρτες|γύρους))": "τρεις",
        r"\b4(?= (θέσεις|κάρτες|γύρους))": "τέσσερις",
    },
}


def for_voice(text: str, language: str) -> str:
    for pattern, spelling in _RESPELLINGS[language].items():
        text = re.sub(pattern, spelling, text)
    return text
