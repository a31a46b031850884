"""`Plan`: the editable model behind the new-game page, with seats and options. Each game subclasses it."""

from dataclasses import dataclass
from itertools import count
from typing import Any

from companion.core.game import Json
from companion.core.phrases import Fault, Phrase, say
from companion.kits import Kit
from kivy_ui.widgets import Painter
from kivy_ui.widgets.pages import Page

DEVICE_NAME = "Tableside"
EXTRAS = say("Extras and house rules")
BASIC_GAME = say("The basic game")


@dataclass(slots=True)
class Seat:
    name: str
    colour: str = ""
    """Of the player's piece, in a game where each has one."""
    device: bool = False


class Plan:
    sizes: range
    """How many may play."""
    seats_device = False
    """Whether the device can take a seat."""
    options_title = EXTRAS
    who_starts: Phrase | None = None
    """If the first seat starts: the question that the tutorial asks to find that player."""
    note: Phrase | None = None
    """What the players should know before they start, such as that the board is a stand-in."""

    def __init__(self, kit: Kit | None) -> None:
        self.kit = kit
        self.seats: list[Seat] = []

    @property
    def summary(self) -> Phrase:
        """The options that are chosen, in a few words."""
        return BASIC_GAME

    @property
    def ready(self) -> bool:
        return len(self.seats) in self.sizes and not all(seat.device for seat in self.seats)

    def record(self) -> Json:
        """The new game's setup, as `Device.new_game` takes it."""
        raise NotImplementedError

    def options_page(self) -> Page | None:
        """Makes the page on which the options are chosen."""
        return None

    def choose_first_game(self) -> None:
        """Choose the options that suit a family that is learning the game."""

    def load(self) -> Any:
        """Slow preparation, such as reading the kit. It runs off the UI thread, and `use` gets its result."""
        return None

    def use(self, loaded: Any) -> None:
        """Take what `load` gave."""

    def piece_painter(self, seat: Seat) -> Painter | None:
        """Draws the player's piece, if each has one. A tap on it calls `change_piece`."""
        return None

    def change_piece(self, place: int) -> None:
        """Give the seat at this index the next piece."""

    def free_colour(self) -> str:
        """The piece of the next player who sits down."""
        return ""

    def seat(self, name: str, *, device: bool = False) -> None:
        if any(seat.name.casefold() == name.casefold() for seat in self.seats):
            raise Fault(say("{name} is playing already. Add a letter to tell you apart.", name=name))
        self.seats.append(Seat(name, self.free_colour(), device))

    def seat_device(self) -> None:
        names = (DEVICE_NAME if number == 1 else f"{DEVICE_NAME} {number}" for number in count(1))
        taken = {seat.name.casefold() for seat in self.seats}
        self.seat(next(name for name in names if name.casefold() not in taken), device=True)

    def start_with(self, place: int) -> None:
        """Make a seat the first, and keep the order round the table."""
        self.seats = self.seats[place:] + self.seats[:place]
