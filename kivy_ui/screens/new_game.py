"""The pages that start a game: choose the game, then seat its players by editing the game's `Plan`."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from kivy.properties import NumericProperty, ObjectProperty

from companion.core.game import Game
from companion.core.phrases import Phrase, listing, say
from companion.device.device import Device
from companion.registry import GAMES
from kivy_ui.games import SCREENS
from kivy_ui.plan import DEVICE_NAME, Plan
from kivy_ui.screens.avatars import AvatarSheet, avatar_painter
from kivy_ui.screens.tutorial import TutorialPage
from kivy_ui.shell import AppPage, running_app
from kivy_ui.widgets import Action, KeyboardPage, Look, MenuSheet, PanelButton, RoundedPanel, load_kv

_GAMES_REMEMBERED = 12
_OFFERS = 8


class GameTile(PanelButton):
    """A game's cover, title and pitch."""

    game = ObjectProperty(None)
    screens = ObjectProperty(None)

    def __init__(self, game: Game[Any], on_pick: Callable[[Game[Any]], object]) -> None:
        super().__init__(game=game, screens=SCREENS[game.name], name=game.name)
        self.bind(on_release=lambda _: on_pick(game))


class ChooseGamePage(AppPage):
    last_game = ObjectProperty(None, allownone=True)
    """In words, if there is one to play again."""

    def __init__(
        self, title: Phrase, games: Iterable[Game[Any]], on_pick: Callable[[Game[Any]], object]
    ) -> None:
        super().__init__(title=title)
        for game in games:
            self.ids.lids.add_widget(GameTile(game, on_pick))


class SeatRow(RoundedPanel):
    """A player at the table, or with no `seat` an empty place."""

    place = NumericProperty(0)
    seat = ObjectProperty(None, allownone=True, rebind=True)
    avatar = ObjectProperty(None, allownone=True)
    piece = ObjectProperty(None, allownone=True)
    page = ObjectProperty(None)


class PlayersPage(AppPage):
    """For a family that is `learning`, the game begins with its tutorial and shows each rule once."""

    plan = ObjectProperty(None, rebind=True, force_dispatch=True)
    """Set it again after changing it."""
    offers = ObjectProperty(())

    def __init__(self, game: Game[Any], *, learning: bool = False) -> None:
        kit = running_app().device.kit_store.chosen(game.kit_kind) if game.kit_kind else None
        plan = SCREENS[game.name].plan(kit)
        if learning:
            plan.choose_first_game()
        super().__init__(plan=plan)
        self._game, self._learning = game, learning
        self._remembered = _remembered(self.device)
        self._rows = [SeatRow(place=place, page=self) for place in range(self.plan.sizes[-1])]
        for row in self._rows:
            self.ids.seats.add_widget(row)
        self.app.work(self, self.plan.load, partial(self.change, self.plan.use))

    def on_show(self) -> None:
        plan: Plan = self.plan
        for place, row in enumerate(self._rows):
            row.seat = seat = plan.seats[place] if place < len(plan.seats) else None
            row.avatar, row.piece = seat and avatar_painter(seat.name), seat and plan.piece_painter(seat)
        self.offers, self.plan = self._offers(plan), plan

    def change(self, edit: Callable[..., object], *args: object) -> None:
        """Edit the plan, and show the result."""
        edit(*args)
        self.on_show()

    def choose_avatar(self, place: int) -> None:
        if not (seat := self.plan.seats[place]).device:
            self.app.open(AvatarSheet(seat.name))

    def open_options(self) -> None:
        if page := self.plan.options_page():
            self.app.open(page)

    def start(self) -> None:
        plan: Plan = self.plan
        if not self._learning:
            self.app.start_game(plan.record())
        elif plan.who_starts and len(plan.seats) > 1:
            players = [
                Action(
                    seat.name,
                    partial(self._teach, place),
                    name=f"first-{place}",
                    painter=avatar_painter(seat.name),
                )
                for place, seat in enumerate(plan.seats)
            ]
            self.app.open(MenuSheet(plan.who_starts, players))
            self.app.speak(plan.who_starts)
        else:
            self._teach(0)

    def _teach(self, first: int) -> None:
        self.plan.start_with(first)
        self.app.start_game(self.plan.record(), learning=True)
        if tutorial := self._game.tutorial(self.app.view.state):
            self.app.open(TutorialPage(tutorial, self.plan.note))

    def _offers(self, plan: Plan) -> list[Action]:
        def type_name() -> None:
            self.app.open(KeyboardPage(say("What is your name?"), plan.seat))

        room, seated = len(plan.seats) < plan.sizes[-1], {seat.name for seat in plan.seats}
        look = Look.PLAIN if plan.ready or self._remembered else Look.MAIN
        offers = [Action(say("New name"), type_name, "keyboard", "new-name", look, room)]
        if plan.seats_device:
            sit = partial(self.change, plan.seat_device)
            offers.append(Action(say("Let me play"), sit, "robot", "device", enabled=room))
        for name in self._remembered[: _OFFERS - len(offers)]:
            sit, free = partial(self.change, plan.seat, name), room and name not in seated
            offers.append(
                Action(name, sit, name=f"player-{name}", enabled=free, painter=avatar_painter(name))
            )
        return offers


def new_game() -> None:
    app = running_app()
    page = ChooseGamePage(
        say("What shall we play?"), GAMES.values(), lambda game: app.open(PlayersPage(game))
    )
    if (view := app.view) and not app.device.demo:
        players = listing(view.game.standing(view.state).players)
        page.last_game = say("{game}: {players}", game=view.game.title, players=players)
    app.open(page)


def learn_game() -> None:
    def pick(game: Game[Any]) -> None:
        running_app().open(PlayersPage(game, learning=True))

    running_app().open(ChooseGamePage(say("Which game shall I teach you?"), GAMES.values(), pick))


def _remembered(device: Device) -> list[str]:
    """The people who played lately, the latest first."""
    games = device.results.games(device.store.rows(), _GAMES_REMEMBERED)
    names = (name for saved in games for name in saved.standing.players)
    return [name for name in dict.fromkeys(names) if not name.startswith(DEVICE_NAME)]


load_kv(__file__)
