"""What a referee can say."""

from dataclasses import dataclass
from enum import StrEnum

from companion.core.phrases import Phrase


class Status(StrEnum):
    FINE = "fine"
    WAITING = "waiting"
    CANNOT_SEE = "cannot-see"
    QUESTION = "question"
    MISTAKE = "mistake"


@dataclass(frozen=True, slots=True)
class Choice:
    """A button under a verdict, such as an answer or "The table is right".

    It takes back the last `take_back` actions, then takes its own.
    """

    label: Phrase
    actions: tuple[str, ...] = ()
    take_back: int = 0


@dataclass(frozen=True, slots=True)
class Mark:
    """A repair to draw on the table view. Places are a board's space ids or a row's indices."""

    piece: str
    source: str | int | None = None
    target: str | int | None = None
    turn: bool = False


@dataclass(frozen=True, slots=True)
class Verdict:
    """How the table stands. The session takes back `take_back` actions, then takes `actions`.

    A mistake keeps its `raised_at` for as long as it stands, so that it sounds only once.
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


@dataclass(frozen=True, slots=True)
class Admission:
    """The answer to a tap or a button: by default, go ahead.

    A `held` request is asked again after each look, for three seconds at most. A `verdict` is carried
    out and shown first, whatever becomes of the request.
    """

    held: bool = False
    refusal: Phrase | None = None
    verdict: Verdict | None = None
