"""The immutable values that a referee returns to the session.

A referee compares the camera's reading of the table with the game's state. For each reading it returns a
`Verdict`: moves to record, or a mistake or question to show. It answers a tap with an `Admission`, and
describes moves that it inferred without seeing them as a `Guess`.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from companion.core.phrases import Phrase, say

MOST_CHOICES = 6
BY_TOUCH = say("You can play on by touch.")
TABLE_IS_RIGHT = say("The table is right")
_UNSEEN = say("I did not see that move. Is the screen right?")
_THATS_RIGHT = say("That's right")


class Mode(Enum):
    """What a referee does about a table that differs from the game."""

    FOLLOWING = auto()
    """The table has been seen to agree. Lawful moves are taken, and anything else is a mistake."""
    CATCHING_UP = auto()
    """The table has not agreed since the start or a gap in the view. Lawful moves are taken, with no blame.
    """
    GUIDING = auto()
    """The game was changed by hand, as by an undo. The pieces are guided to their places."""


class Status(StrEnum):
    """The kind of a verdict."""

    FINE = "fine"
    WAITING = "waiting"
    CANNOT_SEE = "cannot-see"
    QUESTION = "question"
    MISTAKE = "mistake"


@dataclass(frozen=True, slots=True)
class Choice:
    """A button under a verdict, such as an answer or "The table is right".

    It takes back the last `take_back` actions, then takes its own. With `rename`, the players also say that
    a card which was read by the first name really has the second.
    """

    label: Phrase
    actions: tuple[str, ...] = ()
    take_back: int = 0
    rename: tuple[str, str] | None = None


@dataclass(frozen=True, slots=True)
class Mark:
    """A repair to draw on the table view. Places are a board's space ids or a row's indices.

    A piece whose `target` is its `source` is only to be nudged, or stood up.
    """

    piece: str
    source: str | int | None = None
    target: str | int | None = None
    turn: bool = False


@dataclass(frozen=True, slots=True)
class Slip:
    """A kind of mistake and the rule that it broke. `suspects` are the pieces to mend first."""

    name: str
    text: Phrase
    rule: Phrase
    suspects: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Verdict:
    """The result of comparing one reading with the game, and what to show and record because of it.

    The session undoes `take_back` actions, then applies `actions`. `guessed` has a flag for each of the
    game's last actions after that: whether it was inferred and not seen. It may be longer than `actions`, to
    clear the flag of an earlier action. `raised_at` is when a mistake was first reported, in seconds. It
    stays the same while the mistake stands, so that the warning sounds only once.
    """

    status: Status = Status.FINE
    text: Phrase | None = None
    rule: Phrase | None = None
    repair: Phrase | None = None
    marks: tuple[Mark, ...] = ()
    choices: tuple[Choice, ...] = ()
    actions: tuple[str, ...] = ()
    take_back: int = 0
    slip: str | None = None
    raised_at: float | None = None
    guessed: tuple[bool, ...] = ()
    table: tuple[str, ...] = ()
    """The labels of a row of cards as it was seen. The indices in `marks` refer to it."""
    notes: tuple[tuple[str, str], ...] = ()
    """Facts learnt about the family's copy of the game, as (key, value), to keep from game to game."""

    @property
    def changes_game(self) -> bool:
        return bool(self.actions or self.take_back or self.guessed)


@dataclass(frozen=True, slots=True)
class Guess:
    """Actions that were taken without being seen. `span` has their numbers, counting from 1.

    `text` asks what happened, and `taken` labels the answer that the game has assumed. The actions of
    each of the `others` would replace the span. A `minor` guess makes no difference to how the game stands.
    """

    span: range
    text: Phrase = _UNSEEN
    taken: Phrase = _THATS_RIGHT
    others: tuple[Choice, ...] = ()
    minor: bool = False


@dataclass(frozen=True, slots=True)
class Admission:
    """The answer to a tap or a button: by default, go ahead.

    A `held` request is asked again after each look, for three seconds at most. A `verdict` is carried
    out and shown first, whatever becomes of the request.
    """

    held: bool = False
    refusal: Phrase | None = None
    verdict: Verdict | None = None
