"""The home page: continue or start a game, and tiles for the tutorial, samples, past games and set-up."""

from typing import Any

from kivy.properties import BooleanProperty, ObjectProperty

from companion.core.game import Game
from companion.core.phrases import say, say_as
from companion.registry import DEMOS, GAMES
from hardware.service import can_power_off
from kivy_ui.games import SCREENS
from kivy_ui.screens.guide.menu import SetUpPage
from kivy_ui.screens.new_game import ChooseGamePage, learn_game, new_game
from kivy_ui.screens.past_games import PastGamesPage
from kivy_ui.screens.settings import SettingsPage
from kivy_ui.shell import AppPage
from kivy_ui.widgets import CANCEL, Action, Box, Look, Sketch, load_kv, paint
from kivy_ui.widgets.theme import GRASS, GREEN, SKY, SUN, WHITE, mix

# Each figure, with its middle across the picture, the height of its feet, and its size.
_CAST = (
    ("tree", 0.045, 44, 74),
    ("castle", 0.14, 36, 128),
    ("cook", 0.235, 14, 66),
    ("courtier", 0.295, 12, 68),
    ("prince", 0.37, 8, 84),
    ("mascot", 0.5, 6, 92),
    ("tree", 0.82, 48, 66),
    ("police", 0.655, 0, 80),
    ("flag", 0.945, 22, 80),
)


class HomePage(AppPage):
    playing = BooleanProperty(False)
    """There is a game to continue. The next three describe it."""
    cover = ObjectProperty(None, allownone=True)
    game_title = ObjectProperty("")
    standing = ObjectProperty("")
    has_kit = BooleanProperty(True)

    def on_show(self) -> None:
        self.app.publish()
        view = self.view
        self.playing = view is not None and not view.is_over
        if self.playing:
            self.cover, self.game_title = SCREENS[view.game.name].cover, view.game.title
            self.standing = view.game.standing(view.state).headline
        self.has_kit = bool(self.device.demo or self.device.kit_store.kits())

    def tiles(self) -> list[Action]:
        return [
            Action(say("How to play"), learn_game, "book", "how-to-play"),
            Action(say("Watch a sample"), self._choose_sample, "eye", "sample"),
            Action(say("Past games"), lambda: self.app.open(PastGamesPage()), "trophy", "past-games"),
            Action(say_as("title", "Set-up"), self.set_up, "camera", "set-up"),
            Action(say_as("title", "Settings"), lambda: self.app.open(SettingsPage()), "settings"),
        ]

    def new_game(self) -> None:
        new_game()

    def set_up(self) -> None:
        self.app.open(SetUpPage())

    def _choose_sample(self) -> None:
        games = [GAMES[name] for name in DEMOS]
        self.app.open(ChooseGamePage(say("Watch a sample"), games, self._watch_sample))

    def _watch_sample(self, game: Game[Any]) -> None:
        self.device.start_demo(game.name)
        self.app.show_game()
        self.app.page.bind(on_close=lambda _: self.device.end_demo())

    def ask_to_switch_off(self) -> None:
        on_a_pi = say("Your game is saved. Wait until the screen is dark before you pull the plug.")
        text = on_a_pi if can_power_off() else say("Your game is saved. This closes Tableside.")
        yes = Action(say("Switch off"), self.app.shut_down, "power", "yes", Look.DANGER)
        self.app.ask(say("Switch off?"), text, CANCEL, yes)


class Parade(Sketch):
    """The games' figures on a meadow."""

    def draw(self, box: Box) -> None:
        paint.rounded(box, SKY, 24)
        paint.disc((box.right - 62, box.top - 52), 40, mix(SUN, SKY, 0.6))
        paint.disc((box.right - 62, box.top - 52), 30, SUN)
        for across, drop, size in (0.07, 36, 76), (0.22, 58, 54), (0.79, 66, 70):
            paint.figure("cloud", Box.around((box.at(across, 0)[0], box.top - drop), size), WHITE)
        hill = mix(GRASS, GREEN, 0.15)
        paint.rounded(Box(box.x + 20, box.y + 20, box.width * 0.3, 66), hill, 40)
        paint.rounded(Box(box.right - box.width * 0.34, box.y + 20, box.width * 0.3, 60), hill, 40)
        paint.rounded(box._replace(height=62), GRASS, 24)
        for figure, across, feet, size in _CAST:
            paint.figure(figure, Box.around((box.at(across, 0)[0], box.y + feet + size / 2), size))
        paint.car("orange", Box.around((box.at(0.8, 0)[0], box.y + 42), 96))


load_kv(__file__)
