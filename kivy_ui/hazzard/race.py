"""The play screen of a race: it shows the board, and offers buttons for the action that the state expects."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kivy.properties import ObjectProperty

from companion.core.phrases import Phrase, say, say_as
from companion.core.verdicts import Guess
from companion.hazzard.coach.advice import Patrol, patrols
from companion.hazzard.notation import split
from companion.hazzard.referee.drawn import is_same_card
from companion.hazzard.sample import SAMPLE_NAME
from companion.hazzard.state import Race, Verb
from companion.hazzard.tasks import DealMoney, PlacePieces, ThrowDice
from companion.teaching.hazzard.deck import KitDeck
from kivy_ui.hazzard.cards import DrawnCardSheet, unknown_card
from kivy_ui.hazzard.correcting import CORRECT_CARS, CarCorrectionPage
from kivy_ui.hazzard.deck import DECK, DeckPage
from kivy_ui.hazzard.layout import kit_board, layout_of
from kivy_ui.hazzard.page import ContestScreen
from kivy_ui.hazzard.scenes import marked_spaces, scene_of
from kivy_ui.hazzard.symbols import paint_badge, paint_signpost
from kivy_ui.screens.play.hint import HintSheet
from kivy_ui.widgets import Action, Box, Look, Painter, load_kv, paint
from kivy_ui.widgets.theme import GREEN, RED, SOFT_INK
from vision.readings import Card

_MOST_WORDED_OPTIONS = 3
_BEFORE_A_THROW = DealMoney, PlacePieces, ThrowDice
_STAY = say("Stay")
_WAYS = {
    (False, False): say_as("instruction", "Forward"),
    (True, False): say_as("instruction", "Back"),
    (False, True): say("Forward, by the loop"),
    (True, True): say("Back, by the loop"),
}


class RaceScreen(ContestScreen):
    layout = ObjectProperty(None)
    """The board's, with the kit's photograph once that is loaded."""
    pips = ObjectProperty((0, 0))
    """Blank until the next throw, or the last player's dice would stand beside the next one's name."""

    def __init__(self, **properties: Any) -> None:
        self._offered: Card | None = None
        self._deck: KitDeck | None = None
        super().__init__(**properties)
        self.on_kit()

    def is_sample(self) -> bool:
        return bool(self.state.board.name == SAMPLE_NAME)

    def on_kit(self, *_: object) -> None:
        self.layout = layout_of(self.state.board, self.kit)
        own = self.kit and not self.device.demo and kit_board(self.kit, self.state.board)
        self._deck = KitDeck(self.kit, self.session.journal) if own else None

    def on_frame(self, *_: object) -> None:
        """A card that the camera does not know, or doubts, is asked about once."""
        card = unknown_card(self.frame)
        is_due = self.state.expects == Verb.CARD and self.app.page is self
        if card and is_due and self._deck and not (self._offered and is_same_card(card, self._offered)):
            self._offered = card
            self._ask_card()

    def refresh(self, *args: object) -> None:
        super().refresh(*args)
        if self.state.expects in (Verb.CARD, Verb.DONE) and self.view.verdict and self.view.verdict.choices:
            own = self.buttons()[-1:]  # The referee's choices may not hold what really happened.
            self.actions = [*(each for each in self.actions[:2] if each.name not in ("card", "done")), *own]
        is_throw_due = self.state.expects in (Verb.THROW, Verb.ROLL)
        is_stale = is_throw_due and isinstance(self.message.task, _BEFORE_A_THROW)
        self.pips = (0, 0) if is_stale else self.view.pips
        self.ids.board.close_up = marked_spaces(self.view)
        self.ids.board.show(scene_of(self.view, self.message.task, self.session.journal.moves))
        if self._deck:
            self._deck.follow_undo()

    def buttons(self) -> Sequence[Action]:
        state: Race = self.state
        needs_people = state.expects == Verb.DONE or (state.expects == Verb.CARD and not state.cards_left)
        if state.turn and state.player.device and not needs_people:
            return ()
        if self.message.waiting and state.expects in (Verb.CHOOSE, Verb.DONE, Verb.POLICE):
            return ()  # "Forward" and "Back" would seem to belong to the step on show.
        match state.expects:
            case Verb.CARD:
                return [Action(say("Pick the card"), self._ask_card, "question", "card", self.by_touch)]
            case Verb.CHOOSE:
                return [
                    Action(None, self.act(f"choose {rival}"), name=rival, painter=partial(paint.car, rival))
                    for rival in state.rivals
                ]
            case Verb.DONE:
                return [
                    Action(say_as("by hand", "Cars"), self._correct_cars, name="cars"),
                    Action(say_as("by hand", "Money"), self.ask_whose_money, name="money"),
                    Action(say_as("button", "Done"), self.act(Verb.DONE), name="done", look=Look.MAIN),
                ]
            case Verb.POLICE:
                options = sorted(
                    patrols(state), key=lambda each: (not each.space, each.backward, each.by_loop)
                )
                return [self._police_button(each, len(options) <= _MOST_WORDED_OPTIONS) for each in options]
        return super().buttons()

    def tiles(self) -> Sequence[Action]:
        cars = Action(CORRECT_CARS, self._correct_cars, "pencil", enabled=self.state.in_race)
        deck = Action(DECK, self._open_deck, "cards", enabled=self._deck is not None)
        return [cars, *super().tiles(), deck]

    def other_answers(self, guess: Guess) -> Sequence[Action]:
        moves = self.session.journal.moves
        cards = [number for number in guess.span if split(moves[number].action)[0] == Verb.CARD]
        return [Action(say("Another card"), partial(self._ask_card, n), "cards") for n in cards[:1]]

    def can_hint(self) -> bool:
        return bool(self.state.expects == Verb.POLICE)

    def hint(self) -> None:
        painters = {patrol.action: self._police_painter(patrol) for patrol in patrols(self.state)}
        self.app.open(HintSheet(painters.get))

    def tap_space(self, space: str) -> None:
        if space in self.state.police_options:
            self.session.act(f"police {space}")

    def _correct_cars(self) -> None:
        if self.state.in_race:
            self.app.open(CarCorrectionPage(self.layout))

    def _open_deck(self) -> None:
        if self._deck:
            self.app.open(DeckPage(self._deck, self.layout))

    def _ask_card(self, amended: int | None = None) -> None:
        if amended or self.state.expects == Verb.CARD:
            self.app.open(DrawnCardSheet(self.layout, self._deck, amended))

    def _police_button(self, patrol: Patrol, worded: bool) -> Action:
        words: Phrase = _WAYS[patrol.backward, patrol.by_loop] if patrol.space else _STAY
        painter = self._police_painter(patrol)
        return Action(words if worded else None, self.act(patrol.action), name=patrol.action, painter=painter)

    def _police_painter(self, patrol: Patrol) -> Painter:
        number = self.state.police_options.index(patrol.space) if patrol.space else None
        return partial(_paint_police_option, patrol, number)


def _paint_police_option(patrol: Patrol, number: int | None, box: Box) -> None:
    """Its signpost and each car that it would fine. Where there are no words beside it, also an arrow."""
    if number is None:
        paint_badge("pause", SOFT_INK, box.inset(5))
        return
    is_alone, side = box.width > box.height, box.height * 0.84
    box = box.fitting(min(1.8, box.width / box.height))
    paint_signpost(number, Box(box.x, box.top - side, side, side))
    if is_alone:
        arrow, shade = ("back", RED) if patrol.backward else ("next", GREEN)
        paint_badge(arrow, shade, Box.around((box.right - side * 0.28, box.top - side * 0.28), side * 0.62))
    for place, colour in enumerate(patrol.fined):
        paint.car(colour, Box.around(box.at(0.62 - 0.3 * place, 0.2), side * 0.85))


load_kv(__file__)
