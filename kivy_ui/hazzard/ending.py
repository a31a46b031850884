"""The podium at the end of a race: an animated block for each player, by place."""

from kivy.animation import Animation
from kivy.properties import NumericProperty, ObjectProperty, StringProperty

from companion.hazzard.state import Contest
from kivy_ui.hazzard.drivers import points_words
from kivy_ui.hazzard.symbols import MEDALS
from kivy_ui.widgets import Column, RoundedPanel, load_kv

RISE_SECONDS = 0.7
_LEFT_TO_RIGHT = (1, 0, 2, 3)  # The winner stands between the second and the third.


class PodiumBlock(Column):
    colour = StringProperty()
    player = StringProperty()
    place = NumericProperty(1)
    points = ObjectProperty("")
    medal = ObjectProperty(MEDALS[0])
    risen = NumericProperty(0)
    """From 0 to 1, as the block comes up."""


class Podium(RoundedPanel):
    """Empty until the race is over. After the last race it ranks by points, else by the finish."""

    state = ObjectProperty(None)

    def on_state(self, *_: object) -> None:
        self._build()

    def on_shown(self, *_: object) -> None:
        self._build()

    def _build(self) -> None:
        self.clear_widgets()
        state: Contest | None = self.state
        if state is None or state.turn is not None or not self.shown:
            return
        places = _places(state)
        for colour, place in (places[rank] for rank in _LEFT_TO_RIGHT if rank < len(places)):
            block = PodiumBlock(
                colour=colour,
                player=state.setup.player(colour).name,
                place=place,
                points=points_words(state.driver(colour).points),
                medal=MEDALS[place - 1],
            )
            self.add_widget(block)
            wait = Animation(risen=0, duration=(len(places) - place) * RISE_SECONDS / 2)
            (wait + Animation(risen=1, duration=RISE_SECONDS, t="out_back")).start(block)


def _places(state: Contest) -> list[tuple[str, int]]:
    """Each colour and its place, the best first. Equal points share a place."""
    if state.expects is not None:
        return [(colour, place) for place, colour in enumerate(state.finished, 1)]
    points = {colour: state.driver(colour).points for colour in state.finished}
    places = [(colour, 1 + sum(other > own for other in points.values())) for colour, own in points.items()]
    return sorted(places, key=lambda placed: placed[1])


load_kv(__file__)
