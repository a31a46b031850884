"""The interface that every game meets. The session and the store know a game only through this.

Rules are pure functions over an immutable state. An *action* is a line of text, as a record stores it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, Protocol, TypeVar

from companion.core.phrases import Fault, Phrase
from companion.core.steps import TableStep, Tutorial
from companion.core.verdicts import Admission, Guess, Mode, Verdict
from vision.readings import Reading

Json = Mapping[str, Any]
Die = Callable[[], int]
State = TypeVar("State")
RefereeState = TypeVar("RefereeState")


class Malformed(Fault):
    """A setup or an action that means nothing in this game."""


class Illegal(Fault):
    """An action that is understood, but against the rules now."""


class Button(StrEnum):
    ROLL = "roll"
    FLIP = "flip"
    UNDO = "undo"


@dataclass(frozen=True, slots=True)
class Move(Generic[State]):
    """An action in its standard spelling, the state that it led to, and what happened on the way."""

    action: str
    state: State
    events: tuple[object, ...] = ()


@dataclass(frozen=True, slots=True)
class Remark:
    """A sentence about a move. A `secret` one is left off the screen while the game is on."""

    phrase: Phrase
    secret: bool = False


@dataclass(frozen=True, slots=True)
class Standing:
    """How a game stands or ended, for the list of past games. `points` is by name, best first."""

    headline: Phrase
    players: tuple[str, ...]
    points: tuple[tuple[str, int], ...] = ()
    winners: tuple[str, ...] = ()
    """By name, once it is won. Each gets a star."""
    variant: Phrase | None = None
    """What was played: a level, or the extras."""


@dataclass(frozen=True, slots=True)
class Option:
    action: str
    why: Phrase


@dataclass(frozen=True, slots=True)
class Advice:
    best: str
    options: tuple[Option, ...]


@dataclass(frozen=True, slots=True)
class Past(Generic[State]):
    """A game so far: `moves[0]` is its start, and `moves[n]` its nth action. The `guessed` were not seen."""

    moves: Sequence[Move[State]]
    guessed: frozenset[int] = frozenset()
    notes: Mapping[str, str] = field(default_factory=dict)
    """What earlier verdicts asked to have remembered, in this game or another."""


class Referee(Protocol[State, RefereeState]):
    """Compares the table with the game. Pure: all that it remembers is in an immutable `memory`."""

    def begin(self, past: Past[State], now: float, mode: Mode, earlier: RefereeState | None) -> RefereeState:
        """A fresh memory. After an undo, it may keep what the `earlier` one had learnt about the table."""

    def step(
        self, state: State, memory: RefereeState, reading: Reading | None, now: float
    ) -> tuple[RefereeState, Verdict | None]:
        """Judge one look at the table, up to five times a second. A blind camera gives no reading.

        With no verdict the screen behaves as it does without a camera.
        The memory that is returned already counts on the verdict's actions being taken.
        """

    def explain(self, past: Past[State], number: int) -> Guess:
        """The guess that begins with this action, and what else may have happened."""

    def admit(
        self, state: State, memory: RefereeState, request: str, now: float, *, can_wait: bool
    ) -> tuple[RefereeState, Admission]:
        """Say whether a tapped action, or a button given by its bare name, may go ahead now."""

    def note(self, before: State, memory: RefereeState, move: Move[State], now: float) -> RefereeState:
        """Learn of a move that came from a tap, a button or a choice, not from a verdict's actions."""


class Game(Protocol[State]):
    """The rules of one game, over an immutable state."""

    @property
    def name(self) -> str:
        """As a record's `game` gives it."""

    @property
    def title(self) -> Phrase: ...

    @property
    def kit_kind(self) -> str | None:
        """The kind of kit that can watch it, if any."""

    @property
    def referee(self) -> Referee[State, Any] | None: ...

    def start(self, setup: Json) -> State:
        """The state before any action. `setup` is a record; a faulty one is `Malformed`."""

    def apply(self, state: State, action: str) -> Move[State]:
        """Raises `Malformed` or `Illegal`."""

    def choices(self, state: State) -> Sequence[str]:
        """Legal actions, at least one until the game is over. Where there are very many, some of them."""

    def is_over(self, state: State) -> bool: ...

    def summary(self, state: State) -> dict[str, Any]:
        """The state as `replay --json` prints it."""

    def standing(self, state: State) -> Standing: ...

    def prompt(self, state: State) -> Phrase:
        """The one next thing to do."""

    def tell(self, before: State, move: Move[State]) -> Sequence[Remark]:
        """The move's events in words."""

    def steps_after(self, before: State, move: Move[State]) -> Sequence[TableStep]:
        """What a recorded move still asks of the table, in order: after a roll, to move and to pay."""

    def steps_due(self, state: State) -> Sequence[TableStep]:
        """What leads to the next action, in order. The last stays on show until that action is taken.

        There is always one, even when the game is over. A move that is recorded only once it has been
        made on the table has its steps here.
        """

    def tutorial(self, state: State) -> Tutorial | None:
        """How to set up and learn the game that starts in this state."""

    def press(self, state: State, button: Button, die: Die) -> str:
        """The action that roll or flip stands for now. Raises `Illegal`, saying why nothing happens."""

    def pips(self, state: State) -> tuple[int, int]:
        """What the two LED dice show; 0 is dark."""

    def own_action(self, state: State, die: Die) -> str | None:
        """What the device does now, if it holds the seat on turn."""

    def advise(self, state: State, hand: Sequence[str]) -> Advice:
        """Raises `Illegal` if there is nothing to choose."""
