"""A game's setup (players, number of races, house rules), and its parsing from a record."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.core.game import Malformed
from companion.core.phrases import Phrase, say, say_as, verbatim
from companion.hazzard.notation import LARGEST_NUMBER, keyword, number, quote, table, text

POLICE = "police"
SEATS = range(2, 5)
STARTING_MONEY = 30
COLOURS = {
    "red": say_as("car", "red"),
    "blue": say_as("car", "blue"),
    "yellow": say_as("car", "yellow"),
    "green": say_as("car", "green"),
    "orange": say_as("car", "orange"),
    "purple": say_as("car", "purple"),
    "pink": say_as("car", "pink"),
    "brown": say_as("car", "brown"),
    "white": say_as("car", "white"),
    "grey": say_as("car", "grey"),
    "black": say_as("car", "black"),
}


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    colour: str
    device: bool = False


@dataclass(frozen=True, slots=True)
class House:
    tow_occupant: bool = False
    police_may_stay: bool = False
    bank_pays: int = STARTING_MONEY


@dataclass(frozen=True, slots=True)
class HouseRule:
    """A key of a record's `house`, with the values to offer and their labels. The first is the default."""

    key: str
    title: Phrase
    explanation: Phrase
    values: tuple[tuple[str | int, Phrase], ...]


def dollars(amount: int) -> Phrase:
    return say("${amount}", amount=amount)


TOW = HouseRule(
    "tow",
    say("Who is towed"),
    say("When a car lands on another, one of them goes back. The arriving player pays either way."),
    (("arriving", say("The arriving car")), ("occupant", say("The car that was there"))),
)
POLICE_MOVE = HouseRule(
    "police-move",
    say("The police car"),
    say("The police car must use its die, unless you let it stay where it is and fine nobody."),
    (("must", say("Must move")), ("may", say("May stay"))),
)
BANK_PAYS = HouseRule(
    "bank-pays",
    say("The bank pays"),
    say("What a player who ran out of money gets for driving up to the bank again."),
    tuple((amount, dollars(amount)) for amount in (STARTING_MONEY, 10, 20, 50)),
)
HOUSE_RULES = (TOW, POLICE_MOVE, BANK_PAYS)


@dataclass(frozen=True, slots=True)
class HazzardSetup:
    players: tuple[Player, ...]
    races: int = 1
    house: House = House()

    @property
    def colours(self) -> tuple[str, ...]:
        """In seat order."""
        return tuple(player.colour for player in self.players)

    def player(self, colour: str | None) -> Player:
        return next(player for player in self.players if player.colour == colour)

    def take_colour(self, words: str) -> tuple[str, str]:
        """The colour that some words begin with, and the rest of them."""
        typed = words.split()
        for colour in sorted(self.colours, key=len, reverse=True):
            length = len(colour.split())
            if " ".join(typed[:length]).casefold() == colour.casefold():
                return colour, " ".join(typed[length:])
        raise Malformed(
            say(
                "'{words}' must begin with a player's colour: {colours}.",
                words=quote(words),
                colours=", ".join(self.colours),
            )
        )

    def only_colour(self, words: str) -> str:
        colour, rest = self.take_colour(words)
        if rest:
            raise Malformed(say("'{words}' must be just a player's colour.", words=quote(words)))
        return colour


def colour_name(colour: str) -> Phrase:
    return COLOURS.get(colour) or verbatim(colour)


def read_setup(record: Mapping[str, Any]) -> HazzardSetup:
    """`record` has keywords for keys."""
    races = number(_section(record, "setup").get("races", 1))
    if not races:
        raise Malformed(say("'races' must be a whole number from 1 to {most}.", most=LARGEST_NUMBER))
    return HazzardSetup(_players(record.get("players")), races, _house(_section(record, "house")))


def _section(record: Mapping[str, Any], key: str) -> dict[str, Any]:
    if not isinstance(record.get(key, {}), Mapping):
        raise Malformed(say("'{key}' must be an object of names and values.", key=key))
    return table(record.get(key))


def _players(listed: object) -> tuple[Player, ...]:
    if not isinstance(listed, list | tuple) or len(listed) not in SEATS:
        raise Malformed(say("This game is for two to four players."))
    players = tuple(_player(seat, table(entry)) for seat, entry in enumerate(listed, 1))
    if len({player.colour.casefold() for player in players}) < len(players):
        raise Malformed(say("Each player needs a car of a different colour."))
    return players


def _player(seat: int, entry: dict[str, Any]) -> Player:
    name, colour, device = text(entry.get("name")), text(entry.get("colour")), entry.get("device", False)
    if not name or not colour:
        raise Malformed(say("Player {number} needs a 'name' and a 'colour'.", number=seat))
    if colour.casefold() == POLICE or "," in colour:
        raise Malformed(say("'{colour}' cannot be the colour of a player's car.", colour=quote(colour)))
    if not isinstance(device, bool):
        raise Malformed(say("Player {number}: 'device' must be true or false.", number=seat))
    return Player(name, colour.casefold() if colour.casefold() in COLOURS else colour, device)


def _house(house: dict[str, Any]) -> House:
    bank_pays = number(house.get(BANK_PAYS.key, STARTING_MONEY))
    if bank_pays is None:
        raise Malformed(say("'bank-pays' must be a whole number from 0 to {most}.", most=LARGEST_NUMBER))
    return House(_departs(house, TOW), _departs(house, POLICE_MOVE), bank_pays)


def _departs(house: dict[str, Any], rule: HouseRule) -> bool:
    """Whether the house has chosen the second of a rule's two ways."""
    (usual, _), (other, _) = rule.values
    chosen = keyword(house.get(rule.key, usual))
    if chosen not in (usual, other):
        raise Malformed(
            say(
                "The house rule '{key}' is either '{usual}' or '{other}'.",
                key=rule.key,
                usual=usual,
                other=other,
            )
        )
    return chosen == other
