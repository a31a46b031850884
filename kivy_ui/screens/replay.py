"""A page that steps through a past game by slider or timer, and draws and words each replayed move."""

from kivy.clock import Clock
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty
from kivy.uix.slider import Slider

from companion.core.phrases import Phrase, sentences
from companion.storage.records import Record
from kivy_ui.games import SCREENS
from kivy_ui.shell import AppPage
from kivy_ui.widgets import load_kv

SECONDS_A_MOVE = 1.5
_MOST_SENTENCES = 3


class MoveSlider(Slider):
    """Kivy's slider in the theme's look."""


class ReplayPage(AppPage):
    number = NumericProperty(0)
    """How many moves have been made."""
    last = NumericProperty(0)
    playing = BooleanProperty(False)
    table = ObjectProperty(None, allownone=True)
    words = ObjectProperty("")

    def __init__(self, record: Record) -> None:
        self._game, self._moves = record.game, list(record.moves())
        self._ticks = Clock.create_trigger(self._play_on, SECONDS_A_MOVE, interval=True)
        super().__init__(last=len(self._moves) - 1)
        self.on_number()

    def on_number(self, *_: object) -> None:
        self.table = SCREENS[self._game.name].overview(self._moves[self.number].state)
        self.words = self._told()

    def on_playing(self, *_: object) -> None:
        self._ticks() if self.playing else self._ticks.cancel()

    def on_close(self) -> None:
        self.playing = False

    def _play_on(self, _elapsed: float) -> None:
        self.number = min(self.number + 1, self.last)
        self.playing = self.number < self.last

    def _told(self) -> Phrase:
        """What the move did. What is secret stays so until the game is over."""
        game, move = self._game, self._moves[self.number]
        remarks = game.tell(self._moves[self.number - 1].state, move) if self.number else ()
        over = game.is_over(self._moves[-1].state)
        told = [remark.phrase for remark in remarks if over or not remark.secret]
        return sentences(*told[:_MOST_SENTENCES]) if told else game.prompt(move.state)


load_kv(__file__)
