"""Steps for the table, and a game's tutorial, as data.

A game turns its rules' events into steps. `companion.session.steps` shows them one at a time.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from companion.core.phrases import Phrase
from vision.readings import Reading


class Cue(StrEnum):
    """The sound effect that goes with a step."""

    MOVE = "move"
    CARD = "card"
    MONEY = "money"
    SIREN = "siren"
    CHEER = "cheer"
    OOPS = "oops"


@dataclass(frozen=True, slots=True)
class TableStep:
    """One thing to do on the table, or to know about it."""

    text: Phrase
    """About twelve words, shown large and spoken."""
    task: object = None
    """The same thing as the game's own immutable data, such as "this car, along these spaces".

    The game's screen draws it, and its tests carry it out.
    """
    rules: tuple[str, ...] = ()
    """Keys of the `RuleCard`s that it needs. Those that the family has not met are shown first."""
    is_done: Callable[[Reading], bool] | None = field(default=None, compare=False)
    """Whether a reading shows it done. None if the camera cannot see it: then it times out."""
    skip_if_done: bool = False
    """The camera may have seen it before it was asked for. Then it is neither shown nor spoken."""
    waits: bool = False
    """It never times out: only the camera, a tap or the next move ends it."""
    essential: bool = False
    """It is still shown if play moves on before its turn comes, as a payment must be."""
    cue: Cue | None = None
    title: Phrase | None = None
    """A few words above the text: a rule's name, or "Card 3 of 8"."""


@dataclass(frozen=True, slots=True)
class RuleCard:
    """One rule in about twelve words, shown the first time that a step needs it."""

    key: str
    title: Phrase
    text: Phrase
    picture: object = None
    """An example, which the game's screen draws as it draws a step's `task`."""
    extra: bool = False
    """An extra's card is shown in any game. The basic rules' cards are shown only after "How to play"."""

    def as_step(self) -> TableStep:
        return TableStep(self.text, self.picture, title=self.title, essential=True)


@dataclass(frozen=True, slots=True)
class Tutorial:
    """How a game is learnt by playing: its goal, what to set up, then its rules as they come up."""

    goal: tuple[TableStep, ...]
    """One picture, or a few."""
    checklist: tuple[TableStep, ...]
    """The camera ticks those that have `is_done`, and a tap ticks any."""
    cards: tuple[RuleCard, ...]
