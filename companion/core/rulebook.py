"""A game's rules as the rule look-up shows them: topics, each with a few sentences."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.core.phrases import Phrase


class RuleSource(Enum):
    BOX = auto()
    """The published rulebook."""
    RULING = auto()
    """Our own, where the rulebook is silent."""
    HOUSE = auto()
    """A house rule that the players chose."""


@dataclass(frozen=True, slots=True)
class Rule:
    text: Phrase
    source: RuleSource = RuleSource.BOX


@dataclass(frozen=True, slots=True)
class Topic:
    key: str
    title: Phrase
    rules: tuple[Rule, ...]


def ruling(text: Phrase) -> Rule:
    return Rule(text, RuleSource.RULING)
