"""Starting a game: which one, and who plays."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from companion.core.game import Game
from companion.core.phrases import listing, say, say_as, say_n
from companion.hazzard import HAZZARD, TALLY
from companion.herceg import HERCEG
from companion.registry import GAMES
from kivy_ui.registry import paint_cover, start_game
from kivy_ui.screens.plans import DEVICE_NAME, HazzardPlan, HercegPlan, Plan, Seat
from kivy_ui.screens.variants import EXTRAS, HazzardVariantsPage, HercegVariantsPage
from kivy_ui.toolkit import (
    Button,
    Car,
    Column,
    Drawn,
    Entry,
    Grid,
    Icon,
    IconButton,
    KeyboardPage,
    Look,
    Page,
    Prose,
    Row,
    Sketch,
    Space,
    Text,
)
from kivy_ui.toolkit.theme import LARGE, PLUM, SAND, SMALL, SOFT_INK, TOUCH, WHITE, faded

if TYPE_CHECKING:
    from kivy_ui.app import Shell

SAME_AGAIN = say("Same again")
_GAMES_REMEMBERED = 12
_OFFERS = 8
_PITCHES = {
    HERCEG.name: say("1 to 5 players. Get the prince home first, together."),
    HAZZARD.name: say("2 to 4 players. Race, and dodge the police."),
    TALLY.name: say("No board needed. I keep the dice and the money."),
}


class ChooseGamePage(Page):
    title = say("What shall we play?")

    def build(self) -> Drawn:
        return Column(Row(*map(self._box_lid, GAMES.values())), self._same_again())

    def _box_lid(self, game: Game[Any]) -> Drawn:
        words = Prose(
            Text(game.title, LARGE, bold=True, align="center"),
            Text(_PITCHES[game.name], SMALL, colour=SOFT_INK, align="center"),
            height=124,
        )
        content = Column(Sketch(partial(paint_cover, game.name)), words, padding=4, gap=0)
        return Button(
            None, lambda: self.shell.open(PlayersPage(self.shell, game)), content=content, name=game.name
        )

    def _same_again(self) -> Drawn | None:
        view = self.shell.device.view
        if view is None or self.shell.device.demo:
            return None
        players = listing(view.game.standing(view.state).players)
        detail = say("{game}: {players}", game=view.game.title, players=players)
        again = partial(start_game, self.shell, view.setup)
        return Entry(SAME_AGAIN, detail, again, lead="again", look=Look.MAIN, name="same-again", height=76)


class PlayersPage(Page):
    title = say("Who is playing?")

    def __init__(self, shell: "Shell", game: Game[Any]) -> None:
        super().__init__(shell)
        kit = shell.device.shelf.chosen(game.kit_kind) if game.kit_kind else None
        self.plan: Plan = HercegPlan(kit) if game is HERCEG else HazzardPlan(game, kit)
        self._remembered = _remembered(shell)
        if isinstance(self.plan, HazzardPlan) and kit:
            shell.work(self, self.plan.taught_colours, self._repaint_cars)

    def build(self) -> Drawn:
        plan = self.plan
        seats = [self._seat(place, seat) for place, seat in enumerate(plan.seats)]
        seats += [self._empty_seat(place) for place in range(len(seats), plan.sizes[-1])]
        ready = len(plan.seats) in plan.sizes and not all(seat.device for seat in plan.seats)
        chosen = say_n("{n} chosen", "{n} chosen", plan.extras) if plan.extras else say("The basic game")
        start = Button(
            say_as("button", "Start"),
            lambda: start_game(self.shell, plan.record()),
            icon="play",
            look=Look.MAIN,
            enabled=ready,
            size=28,
            name="start",
        )
        extras = Entry(EXTRAS, plan.note or chosen, self._open_extras, lead="wand", name="extras")
        return Column(
            Row(Column(*seats, gap=6), Grid(self._offers(ready), 2, row_height=72, gap=6), gap=14),
            Row(extras, start, gap=14, height=72),
        )

    def _seat(self, place: int, seat: Seat) -> Drawn:
        def change(edit: Callable[[int], object]) -> None:
            edit(place)
            self.refresh()

        lead: Drawn = Text(str(place + 1), LARGE, bold=True, colour=PLUM, align="center", width=TOUCH)
        if isinstance(self.plan, HazzardPlan):
            repaint = partial(change, self.plan.repaint)
            lead = Button(None, repaint, content=Car(seat.colour), name=f"car-{place}", width=80)
        return Row(
            lead,
            Icon("robot", 26, PLUM) if seat.device else None,
            Text(seat.name, LARGE, bold=True),
            IconButton("close", partial(change, self.plan.seats.pop), name=f"leave-{place}"),
            fill=WHITE,
        )

    def _empty_seat(self, place: int) -> Drawn:
        number = Text(
            str(place + 1), LARGE, bold=True, colour=faded(SOFT_INK, 0.5), align="center", width=TOUCH
        )
        return Row(number, Space(), fill=faded(SAND, 0.6))

    def _offers(self, ready: bool) -> Sequence[Drawn]:
        plan = self.plan
        room, seated = len(plan.seats) < plan.sizes[-1], {seat.name for seat in plan.seats}
        keyboard = partial(KeyboardPage, self.shell, say("What is your name?"), self._sit)
        look = Look.PLAIN if ready or self._remembered else Look.MAIN
        offers: list[Drawn] = [
            Button(
                say("New name"),
                lambda: self.shell.open(keyboard()),
                icon="keyboard",
                look=look,
                enabled=room,
                name="new-name",
            )
        ]
        if plan.seats_device:
            offers.append(
                Button(say("Let me play"), self._sit_device, icon="robot", enabled=room, name="device")
            )
        offers += (
            Button(name, partial(self._sit, name), enabled=room and name not in seated, name=f"player-{name}")
            for name in self._remembered[: _OFFERS - len(offers)]
        )
        return offers + [Space() for _ in range(_OFFERS - len(offers))]

    def _sit(self, name: str) -> None:
        self.plan.seat(name)
        self.refresh()

    def _sit_device(self) -> None:
        self.plan.seat_device()
        self.refresh()

    def _repaint_cars(self, colours: Sequence[str]) -> None:
        assert isinstance(self.plan, HazzardPlan)
        self.plan.use_colours(colours)
        self.refresh()

    def _open_extras(self) -> None:
        if isinstance(self.plan, HercegPlan):
            self.shell.open(HercegVariantsPage(self.shell, self.plan))
        elif isinstance(self.plan, HazzardPlan):
            self.shell.open(HazzardVariantsPage(self.shell, self.plan))


def _remembered(shell: "Shell") -> list[str]:
    """The people who played lately, the latest first."""
    names = (
        name
        for saved in islice(shell.device.store.games(), _GAMES_REMEMBERED * (not shell.device.demo))
        for name in saved.standing.players
    )
    return [name for name in dict.fromkeys(names) if not name.startswith(DEVICE_NAME)]
