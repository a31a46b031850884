"""`KitKind`: a game's description of its pieces, from which `companion.kits` chooses and checks a reader.

It is plain data, so a game needs no OpenCV for it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from companion.core.game import Json
from companion.core.phrases import Phrase


class Pieces(Enum):
    CARDS = auto()
    PAWNS = auto()  # on the spaces of a board


def _no_setup(data: Json) -> Json:
    return {}


@dataclass(frozen=True, slots=True)
class KitKind:
    name: str
    """As lessons and kits store it, and as `Game.kit_kind` gives it."""
    title: Phrase
    pieces: Pieces
    row_labels: tuple[str, ...] = ()
    """The cards that lie in a row. With none, cards are read wherever they lie."""
    checked_label: Callable[[str], str] = str
    """Gives a card's label in its standard spelling. Raises `Fault` if the game has no such card."""
    checked_setup: Callable[[Json], Json] = _no_setup
    """Picks what a new game needs out of a lesson or a `kit.json`. Raises `Fault` if it is unplayable."""
