"""A new race or tally while it is being put together: the players' cars, and the house rules."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from companion.core.game import Game, Json
from companion.core.phrases import Phrase, say, say_n
from companion.hazzard import HAZZARD
from companion.hazzard.sample import sample_board
from companion.hazzard.setup import BANK_PAYS, COLOURS, HOUSE_RULES, POLICE, SEATS, TOW
from companion.kits import Kit
from kivy_ui.hazzard.variants import HouseRulesPage
from kivy_ui.plan import BASIC_GAME, Plan, Seat
from kivy_ui.widgets import Painter, paint
from kivy_ui.widgets.pages import Page


class HazzardPlan(Plan):
    sizes = SEATS

    def __init__(self, game: Game[Any], kit: Kit | None) -> None:
        super().__init__(kit)
        self._game, self._colours = game, list(COLOURS)
        self.seats_device = game is HAZZARD
        self._rules = HOUSE_RULES if game is HAZZARD else (TOW, BANK_PAYS)
        self.house = {rule.key: rule.values[0][0] for rule in self._rules}
        if game is HAZZARD and kit is None:
            self.note = say("My board is only a stand-in. Show me yours in Set-up.")

    @property
    def summary(self) -> Phrase:
        chosen = sum(self.house[rule.key] != rule.values[0][0] for rule in self._rules)
        return say_n("{n} chosen", "{n} chosen", chosen) if chosen else BASIC_GAME

    def options_page(self) -> Page:
        return HouseRulesPage(self._rules, self.house)

    def load(self) -> list[str]:
        """Slow, for it loads the kit."""
        from companion.kits.learning import labels

        return [name for name in labels(self.kit.learnt) if name != POLICE] if self.kit else []

    def use(self, taught: Sequence[str]) -> None:
        """Offer the cars that the camera knows, and others only if those are too few."""
        self._colours = list(dict.fromkeys((*taught, *COLOURS)))[: max(len(taught), SEATS[-1])]
        for seat, colour in zip(self.seats, self._colours, strict=False):
            seat.colour = colour

    def piece_painter(self, seat: Seat) -> Painter:
        return partial(paint.car, seat.colour)

    def change_piece(self, place: int) -> None:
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
            "house": self.house,
        }
        if self._game is HAZZARD:
            record["board"] = self.kit.setup["board"] if self.kit else sample_board()
        return record

    def free_colour(self) -> str:
        return next(colour for colour in self._colours if all(seat.colour != colour for seat in self.seats))
