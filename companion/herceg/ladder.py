"""The ladder: named mixes of the rulebook's variants, from the easiest to the hardest, and their stars.

The order follows the win rates of a simulated family (`python -m tests.benchmarks.herceg ladder`). Nothing
is stored: a game's level follows from its setup, and the stars follow from the saved games.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from companion.core.game import Json
from companion.core.phrases import Phrase, listing, say
from companion.herceg.setup import HercegSetup
from companion.herceg.state import LAST_ROUND, State
from companion.herceg.variants import HOUSE_VARIANTS, VARIANTS, record_for, variants_of

MOST_STARS = 3


@dataclass(frozen=True, slots=True)
class LadderLevel:
    key: str
    name: Phrase
    variants: frozenset[str]


def _level(key: str, name: Phrase, variants: str) -> LadderLevel:
    return LadderLevel(key, name, frozenset(variants.split()))


LADDER = (
    _level("first", say("First steps"), "short gentle"),
    _level("tricks", say("Up your sleeve"), "tricks"),
    _level("easers", say("The kind king"), "short easers"),
    _level("race", say("The royal race"), ""),
    _level("magic", say("The magic show"), "merlin clown"),
    _level("bumpy", say("A bumpy road"), "pit trampoline"),
    _level("fog", say("In the fog"), "invisible"),
    _level("bodyguard", say("The bodyguard"), "black-knight"),
    _level("grumpy", say("The grumpy king"), "aggravators"),
    _level("dragon", say("The hungry dragon"), "dragon"),
    _level("circus", say("The great circus"), "black-knight pit trampoline clown aggravators"),
    _level("everything", say("Everything at once"), "dragon pit trampoline clown aggravators invisible"),
)


def level_of(chosen: frozenset[str]) -> LadderLevel | None:
    """The level that these variants make, whatever the house rules. None for a mix of the family's own."""
    return next((level for level in LADDER if level.variants == chosen - HOUSE_VARIANTS), None)


def description(chosen: frozenset[str]) -> Phrase:
    """The level's name, or else the names of the variants."""
    if level := level_of(chosen):
        return level.name
    return listing(variant.name for variant in VARIANTS if variant.key in chosen).as_phrase()


def next_game(setup: HercegSetup) -> Json | None:
    """The record of a new game one level up, with the same players, cards and house rules."""
    chosen = variants_of(setup)
    if not ((level := level_of(chosen)) and (harder := level_after(level))):
        return None
    owned: dict[str, object] = {"colours": dict(setup.colours)} | (
        {"deck": dict(setup.deck)} if setup.deck else {}
    )
    return record_for(setup.players, harder.variants | (chosen & HOUSE_VARIANTS), setup.row, **owned)


def level_after(level: LadderLevel) -> LadderLevel | None:
    return next(iter(LADDER[LADDER.index(level) + 1 :]), None)


def stars_for(state: State, *, helped: bool) -> int:
    """One for reaching the last round, two for a win, three for a win with no hint, peek or second try."""
    if state.result == "won":
        return MOST_STARS - helped
    return int(state.round == LAST_ROUND)


def best_stars(games: Iterable[tuple[State, bool]]) -> dict[str, int]:
    """By level key, from each game's last state and whether it was helped."""
    stars = dict.fromkeys((level.key for level in LADDER), 0)
    for state, helped in games:
        if level := level_of(variants_of(state.setup)):
            stars[level.key] = max(stars[level.key], stars_for(state, helped=helped))
    return stars


def suggested(stars: Mapping[str, int]) -> LadderLevel:
    """The level after the highest one that has been won."""
    won = [level for level in LADDER if stars.get(level.key, 0) >= MOST_STARS - 1]
    return (level_after(won[-1]) or won[-1]) if won else LADDER[0]
