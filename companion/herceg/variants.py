"""The table of variants and house rules, and the conversion between a choice of them and a game's setup."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from companion.core.phrases import Phrase, say
from companion.herceg.cards import (
    BLACK_KNIGHT,
    BLANKS,
    DRAGON,
    FORWARD,
    GUESTS,
    MERLIN,
    PIECE,
    ROUTE,
    WHIMSICAL,
)
from companion.herceg.names import piece_name, whim_name
from companion.herceg.row import Row
from companion.herceg.setup import HOUSE_RULES, SHORT_PROGRAMME, HercegSetup

Group = Literal["easier", "harder", "guest", "route", "house"]


@dataclass(frozen=True, slots=True)
class Variant:
    """Something to switch on. A house rule matters only with one of the variants that it `needs`."""

    key: str
    group: Group
    name: Phrase
    line: Phrase
    needs: tuple[str, ...] = ()


GROUPS: dict[Group, Phrase] = {
    "easier": say("Easier"),
    "harder": say("Harder"),
    "guest": say("A guest"),
    "route": say("Whimsical routes"),
    "house": say("House rules"),
}

VARIANTS = (
    Variant(
        "short", "easier", whim_name("short-programme"), say("Eight cards in each round instead of ten.")
    ),
    Variant("tricks", "easier", say("Trick cards"), say("Everyone has one trick to save the day.")),
    Variant("easers", "easier", say("Easers"), say("A kind whim in each of the first three rounds.")),
    Variant(
        "gentle",
        "easier",
        say("Gentle mode"),
        say("I warn you when a card must lose, so you can take it back."),
    ),
    Variant(
        "aggravators", "harder", say("Aggravators"), say("A nasty whim in each of the first three rounds.")
    ),
    Variant(
        "invisible",
        "harder",
        whim_name("invisible"),
        say("In every round, only the newest card stays face up."),
    ),
    Variant(BLACK_KNIGHT, "guest", piece_name(BLACK_KNIGHT), say("He carries out every black card himself.")),
    Variant(MERLIN, "guest", piece_name(MERLIN), say("The prince always faces the way that Merlin does.")),
    Variant(DRAGON, "guest", piece_name(DRAGON), say("After each round he eats the card in front of him.")),
    Variant("pit", "route", piece_name("pit"), say("Once turned over, it stops the next runner.")),
    Variant(
        "trampoline",
        "route",
        piece_name("trampoline"),
        say("Once turned over, it gives the next runner a free step."),
    ),
    Variant("clown", "route", piece_name("clown"), say("Once turned over, he runs instead of the prince.")),
    Variant(
        "house-tricks",
        "house",
        say("Tricks wait their turn"),
        say("A trick lies in the programme and acts when playback reaches it."),
        needs=("tricks",),
    ),
    Variant(
        "house-dragon",
        "house",
        say("The dragon steps first"),
        say("He swaps with the card in front of him, then eats the next one."),
        needs=(DRAGON,),
    ),
    Variant(
        "house-guest-gap",
        "house",
        say("A route replaces the guest"),
        say("When the guest leaves, the row does not get shorter."),
        needs=GUESTS,
    ),
)
_SWITCHES = ("tricks", "easers", "gentle", "aggravators", "invisible")
HOUSE_VARIANTS = frozenset(variant.key for variant in VARIANTS if variant.group == "house")


def allows(chosen: frozenset[str], variant: Variant) -> bool:
    return not variant.needs or not chosen.isdisjoint(variant.needs)


def switched(chosen: frozenset[str], variant: Variant, on: bool) -> frozenset[str]:
    """A guest replaces any other guest, and a house rule goes off with the last variant that it needs."""
    replaced = GUESTS if variant.key in GUESTS else ()
    chosen = chosen.difference(replaced) | {variant.key} if on else chosen - {variant.key}
    return chosen - {other.key for other in VARIANTS if not allows(chosen, other)}


def record_for(players: Sequence[str], chosen: Collection[str], row: Row, **setup: object) -> dict[str, Any]:
    """A new game's record, with the chosen variants' keys switched on and their cards in the row."""
    setup |= {"row": " ".join(row_with(row, chosen))} | {key: True for key in _SWITCHES if key in chosen}
    if "short" in chosen:
        setup["length"] = SHORT_PROGRAMME
    house = {key: values[1] for key, values in HOUSE_RULES.items() if f"house-{key}" in chosen}
    return {
        "format": 1,
        "game": "herceg",
        "players": list(players),
        "setup": setup,
        "house": house,
        "actions": [],
    }


def variants_of(setup: HercegSetup) -> frozenset[str]:
    """The keys of the variants that a game was set up with."""
    switched = {key: getattr(setup, key) for key in _SWITCHES} | {
        "short": setup.length == SHORT_PROGRAMME,
        "house-tricks": setup.tricks_in_programme,
        "house-dragon": setup.dragon_steps,
        "house-guest-gap": setup.route_for_guest,
    }
    in_row = (PIECE[card] for card in setup.row if PIECE[card] in GUESTS + WHIMSICAL)
    return frozenset((*in_row, *(key for key, on in switched.items() if on)))


def row_with(row: Row, chosen: Collection[str]) -> Row:
    """A starting row with one guest in place of the middle route, and whimsical routes spread along it."""
    cards = [ROUTE if PIECE[card] in GUESTS + WHIMSICAL else card for card in row]
    blanks = [place for place, card in enumerate(cards) if card in BLANKS]
    if guest := next((guest for guest in GUESTS if guest in chosen), None):
        cards[blanks.pop(len(blanks) // 2)] = guest if guest == DRAGON else guest + FORWARD
    for place, route in zip((blanks[2], blanks[-3], blanks[1]), WHIMSICAL, strict=True):
        if route in chosen:
            cards[place] = route
    return tuple(cards)
