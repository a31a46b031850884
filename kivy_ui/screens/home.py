"""The first screen."""

from functools import partial

from companion.core.phrases import say, say_as
from hardware.service import can_power_off
from kivy_ui.registry import paint_cover, show_game
from kivy_ui.screens.new_game import ChooseGamePage
from kivy_ui.screens.past_games import PAST_GAMES, PastGamesPage
from kivy_ui.screens.settings import SETTINGS, SettingsPage
from kivy_ui.toolkit import (
    CANCEL,
    Answer,
    Box,
    Button,
    Column,
    Drawn,
    Layers,
    Look,
    Page,
    Prose,
    Row,
    Sketch,
    Space,
    Text,
    paint,
)
from kivy_ui.toolkit.theme import GRASS, GREEN, MARGIN, PLUM, SKY, SMALL, SUN, TITLE, WHITE, mix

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


class HomePage(Page):
    def watched(self) -> object:
        view = self.shell.device.view
        return view and view.state, self.shell.device.sight is None

    def compose(self) -> Drawn:
        title = Column(
            Text("Tableside", 62, bold=True, colour=PLUM, align="center", height=84),
            self._invitation(),
            Space(),
            gap=0,
        )
        shell, view = self.shell, self.shell.device.view
        playing = view is not None and not view.is_over
        new_game = Button(
            say("New game"),
            lambda: shell.open(ChooseGamePage(shell)),
            icon="plus" if playing else "play",
            look=Look.PLAIN if playing else Look.MAIN,
            size=TITLE if playing else 38,
            name="new-game",
        )
        others = (
            (PAST_GAMES, "trophy", "past-games", lambda: shell.open(PastGamesPage(shell))),
            (say_as("title", "Set-up"), "camera", "set-up", self._set_up),
            (SETTINGS, "settings", "settings", lambda: shell.open(SettingsPage(shell))),
            (say("Switch off"), "power", "power", self._ask_to_switch_off),
        )
        return Column(
            Layers(Sketch(_paint_parade), title),
            Row(self._continue() if playing else None, new_game, height=120),
            Row(
                *(
                    Button(label, tap, icon=icon, stacked=True, name=name)
                    for label, icon, name, tap in others
                ),
                height=100,
            ),
            padding=MARGIN,
        )

    def resume(self) -> None:
        show_game(self.shell)

    def _invitation(self) -> Drawn | None:
        device = self.shell.device
        if device.sight is None or device.demo or device.shelf.kits():
            return None
        words = Text(
            say("Show me your game in Set-up, and I will watch the table."), SMALL, bold=True, align="center"
        )
        return Row(words, fill=WHITE, padding=2, width=400, height=44)

    def _continue(self) -> Drawn:
        view = self.shell.device.view
        assert view
        words = Prose(
            Text(say_as("button", "Continue"), 34, bold=True),
            Text(view.game.title, SMALL, bold=True),
            Text(view.game.standing(view.state).headline, SMALL),
            gap=0,
        )
        content = Row(Sketch(partial(paint_cover, view.game.name), width=140), words, gap=14, padding=5)
        return Button(None, self.resume, look=Look.MAIN, content=content, name="continue", weight=1.6)

    def _set_up(self) -> None:
        from kivy_ui.screens.guide import (
            SetUpPage,  # It brings OpenCV, which the first screen does not wait for.
        )

        self.shell.open(SetUpPage(self.shell))

    def _ask_to_switch_off(self) -> None:
        on_a_pi = say("Your game is saved. Wait until the screen is dark before you pull the plug.")
        text = on_a_pi if can_power_off() else say("Your game is saved. This closes Tableside.")
        yes = Answer(say("Switch off"), self.shell.shut_down, icon="power", look=Look.DANGER)
        self.shell.ask(say("Switch off?"), text, CANCEL, yes)


def _paint_parade(box: Box) -> None:
    paint.rounded(box, SKY, 24)
    paint.disc((box.right - 62, box.top - 52), 40, mix(SUN, SKY, 0.6))
    paint.disc((box.right - 62, box.top - 52), 30, SUN)
    for across, drop, size in (0.07, 36, 76), (0.22, 58, 54), (0.79, 66, 70):
        paint.figure("cloud", Box.around((box.at(across, 0)[0], box.top - drop), size), WHITE)
    paint.rounded(Box(box.x + 20, box.y + 20, box.width * 0.3, 66), mix(GRASS, GREEN, 0.15), 40)
    paint.rounded(
        Box(box.right - box.width * 0.34, box.y + 20, box.width * 0.3, 60), mix(GRASS, GREEN, 0.15), 40
    )
    paint.rounded(box._replace(height=62), GRASS, 24)
    for figure, across, feet, size in _CAST:
        paint.figure(figure, Box.around((box.at(across, 0)[0], box.y + feet + size / 2), size))
    paint.car("orange", Box.around((box.at(0.8, 0)[0], box.y + 42), 96))
