"""Games played before: the list, one game's result, and the family's standings."""

from collections.abc import Sequence
from functools import partial

from kivy.properties import NumericProperty, ObjectProperty
from kivy.uix.widget import Widget

from companion.core.phrases import Fault, Phrase, listing, say, say_as, say_n
from companion.device.results import PlayerResult, league_table
from companion.registry import GAMES
from companion.storage.saved_games import SavedGame
from kivy_ui.games import SCREENS
from kivy_ui.screens.avatars import avatar_painter
from kivy_ui.screens.replay import ReplayPage
from kivy_ui.shell import AppPage, AppSheet
from kivy_ui.widgets import CANCEL, Action, ListButton, Look, RoundedPanel, Words, load_kv

_ALL_GAMES = ""


class SavedGameRow(ListButton):
    saved = ObjectProperty(None)


class PlayerRow(RoundedPanel):
    """A player's picture and name, with a few words and any stars."""

    player = ObjectProperty("")
    avatar = ObjectProperty(None)
    detail = ObjectProperty(None, allownone=True)
    stars = NumericProperty(0)

    def __init__(self, player: str, detail: Words | None, stars: int) -> None:
        super().__init__(player=player, avatar=avatar_painter(player), detail=detail, stars=stars)


class PastGamesPage(AppPage):
    numbers = ObjectProperty((), force_dispatch=True)

    def on_show(self) -> None:
        self.numbers = self.device.store.ids()

    def make_row(self, number: int) -> Widget:
        try:
            saved, name = self.device.store.describe(number), f"game-{number}"
        except Fault as fault:
            row = ListButton(words=fault.phrase, icon="warning", name=f"game-{number}")
            row.bind(on_release=lambda _: _ask_to_delete(self, number))
            return row
        standing, cover = saved.standing, SCREENS[saved.record.game.name].cover
        detail = _joined(standing.variant, listing(standing.players).as_phrase())
        row = SavedGameRow(saved=saved, name=name, words=standing.headline, detail=detail, painter=cover)
        row.bind(on_release=lambda _: self.app.open(SavedGameSheet(saved)))
        return row

    def open_standings(self) -> None:
        self.app.open(StandingsPage())


class SavedGameSheet(AppSheet):
    saved = ObjectProperty(None)
    cover = ObjectProperty(None)

    def __init__(self, saved: SavedGame) -> None:
        game, standing = saved.record.game, saved.standing
        super().__init__(saved=saved, title=game.title, cover=SCREENS[game.name].cover)
        points = {name: say_n("{n} point", "{n} points", count) for name, count in standing.points}
        for name in points or standing.players:
            self.ids.players.add_widget(PlayerRow(name, points.get(name), int(name in standing.winners)))

    def buttons(self) -> list[Action]:
        saved = self.saved
        go_on = say("Look at the end") if saved.is_over else say_as("button", "Continue")
        return [
            Action(say("Move by move"), lambda: self.app.open(ReplayPage(saved.record)), "steps", "replay"),
            Action(
                say("Same again"), partial(self.app.start_game, saved.record.setup), "again", "same-again"
            ),
            Action(go_on, self._open, "play", "open", Look.MAIN),
        ]

    def delete(self) -> None:
        _ask_to_delete(self, self.saved.id)

    def _open(self) -> None:
        self.device.open_game(self.saved.id)
        self.app.show_game()


class StandingsPage(AppPage):
    """Each player's stars and points, in all games or in one."""

    games = ObjectProperty(None, allownone=True)
    """None until the saved games have been replayed."""
    chosen = ObjectProperty(_ALL_GAMES)

    def __init__(self) -> None:
        super().__init__()
        self.app.with_results(self, partial(setattr, self, "games"))

    def tabs(self, games: Sequence[SavedGame] | None) -> list[tuple[str, Phrase]]:
        played = {saved.record.game.name for saved in games or () if saved.is_over}
        titles = [(name, game.title) for name, game in GAMES.items() if name in played]
        return [(_ALL_GAMES, say("All games")), *titles]

    def table(self, games: Sequence[SavedGame] | None, chosen: str) -> list[PlayerResult]:
        return league_table(saved for saved in games or () if chosen in (_ALL_GAMES, saved.record.game.name))

    def make_row(self, result: PlayerResult) -> Widget:
        points = say_n("{n} point", "{n} points", result.points) if result.points else None
        return PlayerRow(
            result.name, _joined(points, say_n("{n} game", "{n} games", result.games)), result.stars
        )


def _joined(first: Phrase | None, second: Phrase) -> Phrase:
    return Phrase("{first} · {second}", (("first", first), ("second", second))) if first else second


def _ask_to_delete(page: AppPage | AppSheet, number: int) -> None:
    def delete() -> None:
        page.device.delete_game(number)
        if isinstance(page, AppSheet):
            page.close()
        else:
            page.dispatch("on_show")

    yes = Action(say_as("game", "Delete"), delete, "trash", "yes", Look.DANGER)
    page.app.ask(say("Delete this game?"), say("Its stars and points go with it."), CANCEL, yes)


load_kv(__file__)
