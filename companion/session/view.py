"""The session's output: `View` is a snapshot of the game to draw, and the events say what just happened."""

from dataclasses import dataclass
from typing import Any

from companion.core.game import Game, Json, Move
from companion.core.phrases import Phrase
from companion.core.verdicts import Guess, Verdict
from companion.session.steps import StepsView

FRESH_ACTIONS = 8
"""For how many actions after a guess the players are asked about it: a turn each for four drivers."""


@dataclass(frozen=True, slots=True)
class View:
    """The game in play. `before` and `move` are its last move; there is none at the start."""

    game: Game[Any]
    setup: Json
    state: Any
    before: Any
    move: Move[Any] | None
    played: int
    can_redo: bool
    hinted: bool
    steps: StepsView
    verdict: Verdict | None
    """None while no camera is watching."""
    refusal: Phrase | None
    """Why the last tap or button did nothing, for a few seconds."""
    held: bool
    """A tap or a button is waiting for a clear look at the table."""
    guesses: tuple[Guess, ...] = ()
    """What the game rests on that was neither seen nor confirmed, oldest first. See `Session.settle`."""

    @property
    def can_undo(self) -> bool:
        return self.played > 0

    @property
    def fresh_guess(self) -> Guess | None:
        """The newest guess, while the players can still remember what happened."""
        newest = self.guesses[-1] if self.guesses else None
        return newest if newest and self.played - newest.span.stop < FRESH_ACTIONS else None

    @property
    def is_over(self) -> bool:
        return self.game.is_over(self.state)

    @property
    def prompt(self) -> Phrase:
        return self.game.prompt(self.state)

    @property
    def pips(self) -> tuple[int, int]:
        return self.game.pips(self.state)


@dataclass(frozen=True, slots=True)
class Moved:
    before: Any
    move: Move[Any]
    threw_dice: bool


@dataclass(frozen=True, slots=True)
class Asked:
    """A tap or a button was dealt with. `request` has its dice as they fell; `at` is when it came."""

    at: float
    request: str
    refusal: Phrase | None = None


@dataclass(frozen=True, slots=True)
class Answered:
    """The choice at this index, under the verdict, was tapped."""

    at: float
    index: int


@dataclass(frozen=True, slots=True)
class Amended:
    """The players put these actions in place of those numbered `span`, or confirmed the same ones."""

    at: float
    span: range
    actions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Renamed:
    """The players said that a card which was read as `old` is really `new`, so the kit may need mending."""

    at: float
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class Judged:
    """The referee said something new. A mistake is an event only as it is raised."""

    at: float
    verdict: Verdict


SessionEvent = Moved | Asked | Answered | Amended | Renamed | Judged
