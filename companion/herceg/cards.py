"""The text tokens by which records and readings name each card, and what a programme card's token means.

A row card is a piece and the way it lies: "prince>" faces the finish, and "pit!" is turned over. A programme
card is a colour and an instruction, such as "red-turn-2-crown".
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

PRINCE = "prince"
RIVALS = ("knight", "courtier", "cook")
COMPETITORS = (PRINCE, *RIVALS)
BLACK_KNIGHT, MERLIN, DRAGON = GUESTS = ("black-knight", "merlin", "dragon")
ROUTE, STAR = BLANKS = ("route", "star")
PIT, TRAMPOLINE, CLOWN = WHIMSICAL = ("pit", "trampoline", "clown")

FORWARD, BACKWARD, TURNED = ">", "<", "!"
WITH_ARROWS = (*COMPETITORS, BLACK_KNIGHT, MERLIN)
ROUTES = (*BLANKS, *(piece + side for piece in WHIMSICAL for side in ("", TURNED)))
ROW_CARDS = (*ROUTES, *(piece + arrow for piece in WITH_ARROWS for arrow in (FORWARD, BACKWARD)), DRAGON)

# The piece that a row card shows, whichever way it lies, and the same card lying the other way.
PIECE = {card: card.rstrip(FORWARD + BACKWARD + TURNED) for card in ROW_CARDS}
OTHER_SIDE = {
    card: next((other for other in ROW_CARDS if PIECE[other] == piece and other != card), card)
    for card, piece in PIECE.items()
}

BLACK = "black"
RUNNER_COLOURS = ("red", "blue", "green")
COLOURS = (*RUNNER_COLOURS, BLACK)
MOST_STEPS = 3
FACE_DOWN = "back"

TRICK_ROUTES, TRICK_TURN = "trick-routes", "trick-turn"
TRICKS = (TRICK_ROUTES, TRICK_TURN, *(f"trick-{competitor}" for competitor in COMPETITORS))

EASERS = ("extra-route", "advice", "short-programme", "split-programme", "five-cards")
AGGRAVATORS = ("fewer-routes", "all-crowns", "prince-first", "two-steps", "invisible")
EASER_BACK, AGGRAVATOR_BACK = "whim-easer", "whim-aggravator"


def whim_card(whim: str, *, face_up: bool = True) -> str:
    """The token by which a picture shows a whim's card. The camera never reads these."""
    return f"whim-{whim}" if face_up else EASER_BACK if whim in EASERS else AGGRAVATOR_BACK


@dataclass(frozen=True, slots=True)
class Instruction:
    """What a programme card says."""

    colour: str
    turn: bool = False
    steps: int = 0
    crown: bool = False

    @property
    def token(self) -> str:
        parts = (self.colour, self.turn and "turn", self.steps, self.crown and "crown")
        return "-".join(str(part) for part in parts if part)


PROGRAMME_CARDS: Mapping[str, Instruction] = {
    (card := Instruction(colour, turn, steps, crown)).token: card
    for colour, crown, turn, steps in product(COLOURS, (False, True), (False, True), range(MOST_STEPS + 1))
    if turn or steps
}

_DEFAULT_FACES = {
    "1": 3,
    "2": 3,
    "3": 1,
    "turn": 2,
    "turn-1": 2,
    "turn-2": 1,
    "1-crown": 2,
    "2-crown": 1,
    "turn-crown": 1,
    "turn-1-crown": 1,
}

# The rulebook lists no deck, colours or starting row. These stand in until the owner enters their own.
DEFAULT_DECK: Mapping[str, int] = {
    **{f"{colour}-{face}": count for colour in RUNNER_COLOURS for face, count in _DEFAULT_FACES.items()},
    **{f"{BLACK}-{face}": 1 for face in _DEFAULT_FACES if face != "turn-1-crown"},
}
DEFAULT_COLOURS: Mapping[str, str] = dict(zip(RUNNER_COLOURS, RIVALS, strict=True))
DEFAULT_ROW = (
    *("route", "route", "cook>", "route", "courtier>", "route"),
    *("knight>", "route", "prince>", "route", "route"),
)
