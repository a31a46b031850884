"""What a kit knows of its game besides the pictures, checked by that game's own rules."""

from companion.game import Json

_KEYS = {"cards": (), "herceg": ("colours", "row", "deck"), "pawns": ("board",)}


def checked_setup(kind: str, data: Json) -> Json:
    return {key: data[key] for key in _KEYS[kind] if key in data}


def herceg_label(written: str) -> str:
    return "".join(written.casefold().split())


def lies_in_row(label: str) -> bool:
    return label.partition("-")[0] not in ("red", "blue", "green", "black", "trick", "back") or (
        "knight" in label and not label.startswith("trick")
    )
