"""Lenient parsers for the words, numbers and dice that people type into a record or a board file."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from companion.core.game import Malformed
from companion.core.parsing import whole_number
from companion.core.phrases import say

LARGEST_NUMBER = 9999
FACES = range(1, 7)
_LONGEST_QUOTE = 60


def text(value: object) -> str:
    """A name or an id without stray spaces. Empty if the value cannot be one."""
    if isinstance(value, str):
        return unicodedata.normalize("NFC", " ".join(value.split()))
    return "" if (count := number(value)) is None else str(count)


def keyword(value: object) -> str:
    return text(value).casefold()


def table(value: object) -> dict[str, Any]:
    """The keys that have a value, as keywords. Empty if the value is no table."""
    if not isinstance(value, Mapping):
        return {}
    return {keyword(key): item for key, item in value.items() if item is not None}


def number(value: object) -> int | None:
    """A whole number from 0 to `LARGEST_NUMBER`, however it is written."""
    return whole_number(value, LARGEST_NUMBER)


def split(words: object) -> tuple[str, str]:
    """The first word as a keyword, and the rest."""
    first, _, rest = text(words).partition(" ")
    return first.casefold(), rest


def quote(value: object) -> str:
    """Enough of a faulty value to find it by."""
    shown = text(value) or (repr(value) if isinstance(value, bool | float) else "…")
    return shown if len(shown) <= _LONGEST_QUOTE else shown[:_LONGEST_QUOTE] + "…"


def read_dice(words: str, count: int) -> list[int]:
    dice = [number(word) or 0 for word in words.split()]
    if len(dice) != count:
        raise Malformed(
            say("Throw one die, such as 'throw 4'.")
            if count == 1
            else say("Roll two dice, the car's and the police's, such as 'roll 4 2'.")
        )
    if not all(pips in FACES for pips in dice):
        raise Malformed(say("A die shows 1 to 6, so '{dice}' cannot be thrown.", dice=quote(words)))
    return dice


def read_amount(word: str, least: int = 1) -> int:
    amount = number(word.removeprefix("$"))
    if amount is None or amount < least:
        raise Malformed(
            say(
                "'{word}' must be a whole number from {least} to {most}.",
                word=quote(word),
                least=least,
                most=LARGEST_NUMBER,
            )
        )
    return amount
