"""Check the fields of a lesson or a `kit.json`. Each function gives the clean value, or raises `Fault`."""

import unicodedata
from typing import Any

from companion.core.game import Json
from companion.core.kit_kind import KitKind
from companion.core.parsing import keywords
from companion.core.phrases import Fault, listing, say
from companion.registry import KIT_KINDS

MAX_NAME = 60


def kind_of(data: Json) -> KitKind:
    name = str(data.get("kind")).strip().casefold()
    if name not in KIT_KINDS:
        raise Fault(say("'kind' must be one of {kinds}.", kinds=listing(sorted(KIT_KINDS))))
    return KIT_KINDS[name]


def name_of(written: object) -> str:
    words = written.split() if isinstance(written, str) else []
    name = unicodedata.normalize("NFC", " ".join(words))
    if not name or len(name) > MAX_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise Fault(say("A kit's name must have 1 to {limit} letters.", limit=MAX_NAME))
    return name


def word(written: object, key: str) -> str:
    """A label or an id, without stray spaces. A whole number stands for its digits."""
    return " ".join(file_name(written, key).split())


def file_name(written: object, key: str) -> str:
    if isinstance(written, bool) or not isinstance(written, str | int) or not str(written).strip():
        raise Fault(say("'{key}' needs a name in quotes.", key=key))
    return unicodedata.normalize("NFC", str(written).strip())


def table(written: object) -> dict[str, Any]:
    if not isinstance(written, dict):
        raise Fault(say("It must have keys and values."))
    return keywords(written)


def items(data: Json, key: str, limit: int) -> list[Any]:
    found = data.get(key)
    if not isinstance(found, list) or not 1 <= len(found) <= limit:
        raise Fault(say("'{key}' must be a list of 1 to {limit} entries.", key=key, limit=limit))
    return found
