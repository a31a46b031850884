"""Parse hand-written values leniently: any letter case, stray spaces, and numbers in quotes."""

from collections.abc import Mapping
from typing import Any

from companion.core.game import Json, Malformed
from companion.core.phrases import say

_MOST_DIGITS = 9


def whole_number(value: object, most: int = 10**_MOST_DIGITS) -> int | None:
    """A number from 0 to `most`, written as 3, 3.0 or "3". None if the value is anything else."""
    if isinstance(value, str) and value.strip().isdecimal() and len(value.strip()) <= _MOST_DIGITS:
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= most:
        return None
    return int(value) if value == int(value) else None


def keywords(table: Mapping[str, Any]) -> dict[str, Any]:
    """The table with its keys stripped and in lower case."""
    return {key.strip().casefold(): value for key, value in table.items()}


def require_format(data: Json, newest: int) -> int:
    """The format version of stored data, which is 1 if it gives none. Refuses one above `newest`."""
    version = whole_number(data.get("format", 1))
    if not version:
        raise Malformed(say("'format' must be a whole number, such as 1."))
    if version > newest:
        raise Malformed(
            say(
                "It is in format {version}, but this Tableside reads only up to format {newest}. "
                "Upgrade Tableside to open it.",
                version=version,
                newest=newest,
            )
        )
    return version
