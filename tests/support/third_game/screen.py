"""The screens of Seven stars."""

from kivy.properties import NumericProperty

from companion.core.phrases import say
from companion.core.rulebook import Rule, Topic
from kivy_ui.games import GameScreens
from kivy_ui.plan import Plan
from kivy_ui.screens.covers import paint_meadow
from kivy_ui.screens.play.game_screen import GameScreen
from kivy_ui.widgets import Action, Box, Sketch, load_kv, paint


class StarRow(Sketch):
    stars = NumericProperty(0)

    def draw(self, box):
        side = min(box.height, box.width / max(1, self.stars))
        for place in range(self.stars):
            paint.figure("star", Box.around(box.centre, side).moved((place - (self.stars - 1) / 2) * side, 0))


class StarsScreen(GameScreen):
    has_hints = False

    def buttons(self):
        takes = self.view.game.choices(self.state)
        return [Action(take[-1], self.act(take), "star", take) for take in takes] or [self.again_button()]

    def topics(self):
        return [Topic("last", say("Winning"), (Rule(say("Take one star or two.")),))], "last"


class StarsPlan(Plan):
    sizes = range(2, 3)
    who_starts = say("Who saw a star last?")

    def record(self):
        return {"game": "stars", "players": [seat.name for seat in self.seats]}


STARS_SCREENS = GameScreens(
    play=StarsScreen,
    plan=StarsPlan,
    pitch=say("2 players. Take the last star."),
    cover=paint_meadow,
    illustrate=lambda stars, state: StarRow(stars=stars),
    overview=lambda state: StarRow(stars=state.stars),
)

load_kv(__file__)
