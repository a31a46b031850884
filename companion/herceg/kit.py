"""The game's `KitKind`: it validates a kit's card labels, and the owner's colours, starting row and deck."""

from companion.core.game import Json
from companion.core.kit_kind import KitKind, Pieces
from companion.core.phrases import Fault, say
from companion.herceg.cards import FACE_DOWN, PROGRAMME_CARDS, ROW_CARDS, TRICKS
from companion.herceg.game import Herceg
from companion.herceg.names import quoted
from companion.herceg.setup import parse_setup

LABELS = (*ROW_CARDS, FACE_DOWN, *PROGRAMME_CARDS, *TRICKS)


def _checked_label(written: str) -> str:
    label = "".join(written.casefold().split())
    if label not in LABELS:
        raise Fault(
            say(
                "'{label}' is not a card of this game. Labels look like route, prince>, red-turn-1 or back.",
                label=quoted(written),
            )
        )
    return label


def _checked_setup(data: Json) -> Json:
    given = {key: data[key] for key in ("colours", "row", "deck") if data.get(key) is not None}
    if not given:
        return {}
    setup = parse_setup({"players": ["owner"], "setup": given})
    plain = {"colours": dict(setup.colours), "row": " ".join(setup.row), "deck": dict(setup.deck or ())}
    return {key: plain[key] for key in given if plain[key]}


KIT = KitKind(Herceg.kit_kind, Herceg.title, Pieces.CARDS, ROW_CARDS, _checked_label, _checked_setup)
