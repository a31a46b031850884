"""A new game, while it is being put together."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from companion.core.game import Game, Json
from companion.core.phrases import Fault, Phrase, say
from companion.hazzard import HAZZARD
from companion.hazzard.sample import sample_board
from companion.hazzard.setup import COLOURS, HOUSE_RULES, POLICE, SEATS
from companion.herceg.cards import DEFAULT_ROW
from companion.herceg.setup import MOST_PLAYERS, starting_row
from companion.herceg.variants import VARIANTS, Variant, record_for
from companion.kits import Kit

DEVICE_NAME = "Tableside"


@dataclass(slots=True)
class Seat:
    name: str
    colour: str = ""
    device: bool = False


class Plan:
    sizes: range
    seats_device = False
    note: Phrase | None = None
    """What the players should know before they start."""

    def __init__(self, kit: Kit | None) -> None:
        self.kit = kit
        self.seats: list[Seat] = []

    @property
    def extras(self) -> int:
        """How many things differ from the basic game."""
        raise NotImplementedError

    def record(self) -> Json:
        raise NotImplementedError

    def seat(self, name: str, *, device: bool = False) -> None:
        if any(seat.name.casefold() == name.casefold() for seat in self.seats):
            raise Fault(say("{name} is playing already. Add a letter to tell you apart.", name=name))
        self.seats.append(Seat(name, self._free_colour(), device))

    def seat_device(self) -> None:
        names = (DEVICE_NAME if number == 1 else f"{DEVICE_NAME} {number}" for number in count(1))
        taken = {seat.name.casefold() for seat in self.seats}
        self.seat(next(name for name in names if name.casefold() not in taken), device=True)

    def _free_colour(self) -> str:
        return ""


class HercegPlan(Plan):
    sizes = range(1, MOST_PLAYERS + 1)

    def __init__(self, kit: Kit | None) -> None:
        super().__init__(kit)
        self.chosen: frozenset[str] = frozenset()

    @property
    def extras(self) -> int:
        return len(self.chosen)

    def allows(self, variant: Variant) -> bool:
        return not variant.needs or not self.chosen.isdisjoint(variant.needs)

    def choose(self, variant: Variant, wanted: bool) -> None:
        """A guest sends any other guest home, and a house rule goes with what it needs."""
        rivals = {other.key for other in VARIANTS if other.group == variant.group == "guest"}
        self.chosen = (self.chosen - rivals) | {variant.key} if wanted else self.chosen - {variant.key}
        self.chosen -= {other.key for other in VARIANTS if not self.allows(other)}

    def record(self) -> Json:
        owned = dict(self.kit.setup) if self.kit else {}
        row = starting_row(owned.pop("row", DEFAULT_ROW))
        return record_for([seat.name for seat in self.seats], self.chosen, row, **owned)


class HazzardPlan(Plan):
    sizes = SEATS

    def __init__(self, game: Game[Any], kit: Kit | None) -> None:
        super().__init__(kit)
        self._game, self._colours = game, list(COLOURS)
        self.seats_device = game is HAZZARD
        self.races = 1
        self.house = {rule.key: rule.values[0][0] for rule in HOUSE_RULES}
        if game is HAZZARD and kit is None:
            self.note = say("On the sample board, until you set up yours.")

    @property
    def extras(self) -> int:
        return (self.races > 1) + sum(self.house[rule.key] != rule.values[0][0] for rule in HOUSE_RULES)

    def taught_colours(self) -> list[str]:
        """Slow, for it loads the kit."""
        from companion.kits.learning import labels

        return [name for name in labels(self.kit.learnt) if name != POLICE] if self.kit else []

    def use_colours(self, taught: Sequence[str]) -> None:
        """Offer the cars that the camera knows, and others only if those are too few."""
        self._colours = list(dict.fromkeys((*taught, *COLOURS)))[: max(len(taught), SEATS[-1])]
        for seat, colour in zip(self.seats, self._colours, strict=False):
            seat.colour = colour

    def repaint(self, place: int) -> None:
        """Give a seat the next car. If someone has that one, they swap."""
        seat = self.seats[place]
        colour = self._colours[(self._colours.index(seat.colour) + 1) % len(self._colours)]
        for other in self.seats:
            if other.colour == colour:
                other.colour = seat.colour
        seat.colour = colour

    def record(self) -> Json:
        players = [
            {"name": s.name, "colour": s.colour} | ({"device": True} if s.device else {}) for s in self.seats
        ]
        record = {
            "game": self._game.name,
            "players": players,
            "setup": {"races": self.races},
            "house": self.house,
        }
        if self._game is HAZZARD:
            record["board"] = self.kit.setup["board"] if self.kit else sample_board()
        return record

    def _free_colour(self) -> str:
        return next(colour for colour in self._colours if all(seat.colour != colour for seat in self.seats))
