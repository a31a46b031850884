"""A game's setup (players, starting row, deck, variants), and its parsing and validation from a record."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.core.game import Malformed
from companion.core.parsing import whole_number
from companion.core.phrases import say
from companion.herceg.cards import (
    BACKWARD,
    COMPETITORS,
    DEFAULT_COLOURS,
    DEFAULT_DECK,
    DEFAULT_ROW,
    GUESTS,
    PIECE,
    PRINCE,
    PROGRAMME_CARDS,
    RIVALS,
    RUNNER_COLOURS,
    TRICKS,
    TURNED,
    WHIMSICAL,
)
from companion.herceg.names import quoted
from companion.herceg.row import Row, leader, parse_row

MOST_PLAYERS = 5
LONG_PROGRAMME, SHORT_PROGRAMME = 10, 8
MOST_COPIES = 999
_SWITCHES = ("tricks", "easers", "aggravators", "invisible", "gentle")
# Each house rule's key, with its usual value and then the one that changes the game.
HOUSE_RULES = {
    "tricks": ("at-once", "in-programme"),
    "dragon": ("eats", "steps-then-eats"),
    "guest-gap": ("close", "route"),
}


@dataclass(frozen=True, slots=True)
class HercegSetup:
    """What holds for a whole game. A `deck` of None is the default deck."""

    players: tuple[str, ...]
    row: Row = DEFAULT_ROW
    length: int = LONG_PROGRAMME
    colours: tuple[tuple[str, str], ...] = tuple(DEFAULT_COLOURS.items())
    deck: tuple[tuple[str, int], ...] | None = None
    tricks: bool = False
    easers: bool = False
    aggravators: bool = False
    invisible: bool = False
    gentle: bool = False
    tricks_in_programme: bool = False
    dragon_steps: bool = False
    route_for_guest: bool = False

    @property
    def card_counts(self) -> Mapping[str, int]:
        return DEFAULT_DECK if self.deck is None else dict(self.deck)


def parse_setup(record: object) -> HercegSetup:
    keys = _table(record, "record")
    setup, house = _table(keys.get("setup"), "setup"), _table(keys.get("house"), "house")
    return HercegSetup(
        players=_players(keys.get("players")),
        row=starting_row(setup.get("row", DEFAULT_ROW)),
        length=_length(setup.get("length", LONG_PROGRAMME)),
        colours=_colours(_table(setup.get("colours", DEFAULT_COLOURS), "colours")),
        deck=_deck(_table(setup.get("deck"), "deck")),
        tricks_in_programme=_house_rule(house, "tricks"),
        dragon_steps=_house_rule(house, "dragon"),
        route_for_guest=_house_rule(house, "guest-gap"),
        **{key: _switch(setup.get(key, False), key) for key in _SWITCHES},
    )


def starting_row(written: object) -> Row:
    """A row, as text or as a list of cards, that a game may start from."""
    if isinstance(written, list | tuple) and all(isinstance(card, str) for card in written):
        written = " ".join(written)
    if not isinstance(written, str):
        raise Malformed(say("'row' must be the row's cards, with spaces between them."))
    row = parse_row(written.casefold().split())
    pieces = [PIECE[card] for card in row]
    if len(row) != len(DEFAULT_ROW):
        raise Malformed(say("The row starts with the four competitors and seven other cards."))
    if any(PIECE[card] in COMPETITORS and card.endswith(BACKWARD) for card in row):
        raise Malformed(say("At the start every competitor faces the finish."))
    if leader(row) != PRINCE:
        raise Malformed(say("At the start the prince is ahead of the other three."))
    if sum(piece in GUESTS for piece in pieces) > 1:
        raise Malformed(say("Only one guest can play at a time."))
    if any(card.endswith(TURNED) for card in row) or any(pieces.count(route) > 1 for route in WHIMSICAL):
        raise Malformed(say("Each whimsical route starts resting, and is in the row once at most."))
    return row


def _keyword(value: object) -> object:
    return value.strip().casefold() if isinstance(value, str) else value


def _table(value: object, name: str) -> dict[object, Any]:
    """Keys are keywords, whatever their case, and a null is as good as leaving the key out."""
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise Malformed(say("'{key}' must be an object, with names and values.", key=name))
    return {_keyword(key): item for key, item in value.items() if item is not None}


def _players(names: object) -> tuple[str, ...]:
    if not isinstance(names, list | tuple) or not 1 <= len(names) <= MOST_PLAYERS:
        raise Malformed(say("The game is for one to five players. List their names under 'players'."))
    for seat, name in enumerate(names, 1):
        if not isinstance(name, str) or not name.strip():
            raise Malformed(say("Player {number} needs a name.", number=seat))
    return tuple(name.strip() for name in names)


def _length(value: object) -> int:
    length = whole_number(value, LONG_PROGRAMME)
    if length is None or length not in (LONG_PROGRAMME, SHORT_PROGRAMME):
        raise Malformed(say("A programme has 10 cards, or 8: 'length' must be one of those."))
    return length


def _switch(value: object, key: str) -> bool:
    if isinstance(value, bool):
        return value
    if _keyword(value) not in ("true", "false"):
        raise Malformed(say("'{key}' must be true or false.", key=key))
    return _keyword(value) == "true"


def _colours(table: dict[object, Any]) -> tuple[tuple[str, str], ...]:
    runners = [_keyword(table.get(colour)) for colour in RUNNER_COLOURS]
    if any(rival not in runners for rival in RIVALS):
        raise Malformed(say("'colours' must give red, blue and green one each of knight, courtier and cook."))
    return tuple((colour, str(runner)) for colour, runner in zip(RUNNER_COLOURS, runners, strict=True))


def _deck(table: dict[object, Any]) -> tuple[tuple[str, int], ...] | None:
    deck = []
    for card, written in table.items():
        if card not in PROGRAMME_CARDS and card not in TRICKS:
            raise Malformed(say("The deck lists '{card}', which is not a programme card.", card=quoted(card)))
        count = whole_number(written, MOST_COPIES)
        if count is None:
            raise Malformed(
                say("The deck's count of '{card}' must be from 0 to {limit}.", card=card, limit=MOST_COPIES)
            )
        if count and card in PROGRAMME_CARDS:
            deck.append((str(card), count))
    return tuple(deck) or None


def _house_rule(house: dict[object, Any], key: str) -> bool:
    usual, changed = HOUSE_RULES[key]
    value = _keyword(house.get(key, usual))
    if value not in (usual, changed):
        raise Malformed(
            say(
                "The house rule '{key}' is either '{usual}' or '{other}'.",
                key=key,
                usual=usual,
                other=changed,
            )
        )
    return value == changed
