"""A sheet for choosing which ? card was drawn. An unknown card is photographed for the kit's deck."""

from collections.abc import Sequence
from operator import is_
from typing import TYPE_CHECKING

import numpy as np
from kivy.properties import ObjectProperty
from kivy.uix.widget import Widget

from companion.core.phrases import say
from companion.hazzard.coach.advice import draw_card
from companion.hazzard.instructions import Instruction, parse, spell
from companion.hazzard.names import instruction_words
from companion.session.journal import system_die
from companion.teaching.hazzard.deck import DeckCard, KitDeck
from kivy_ui.hazzard.deck import card_button
from kivy_ui.hazzard.instructions import InstructionSheet, space_picker
from kivy_ui.hazzard.layout import BoardLayout
from kivy_ui.screens.play.moment import MomentSheet
from kivy_ui.widgets import Column, load_kv
from vision.readings import Card, PawnsReading

if TYPE_CHECKING:
    from vision.tracking.tracker import Frame


def unknown_card(frame: "Frame | None") -> Card | None:
    """The card that lies face up in view, if it is new or doubtful."""
    card = frame.reading.drawn if frame and isinstance(frame.reading, PawnsReading) else None
    return card if card and card.outline and not (card.label and card.sure) else None


class CardPhoto(Column):
    """The card in view, with keys to turn it the right way up, or to say that it is no card."""

    sheet = ObjectProperty(None, rebind=True)


class DrawnCardSheet(MomentSheet):
    """The likeliest cards come first: the camera's candidates, then those that are not yet drawn.

    `deck` is the kit's, if the game is on the kit's board. With `amended`, the card takes the place of the
    action of that number.
    """

    cards = ObjectProperty(())
    photo = ObjectProperty(None, allownone=True, comparator=is_)

    def __init__(self, layout: BoardLayout, deck: KitDeck | None, amended: int | None = None) -> None:
        self._layout, self._deck, self._amended = layout, deck, amended
        super().__init__()
        self._seen = unknown_card(self.frame) if deck and not amended else None
        if self._seen:
            from vision.drawn.outline import photograph  # It needs OpenCV, which the camera has loaded.

            self.photo = photograph(self.frame.picture, self._seen.outline)
            self.title = say("A new card! What does it say?") if self._seen.sure else say("Which card is it?")
        self.cards = self._known_cards()
        self._goes_to_editor = not self.cards

    def on_show(self) -> None:
        if self._goes_to_editor:
            self._goes_to_editor = False
            self.enter()

    def make_button(self, card: DeckCard) -> Widget:
        button = card_button(card, self._layout.board, self._deck)
        button.bind(
            on_release=lambda _: self._take(card.instruction, is_new=bool(self._seen and self._seen.sure))
        )
        return button

    def turn_photo(self) -> None:
        self.photo = np.ascontiguousarray(np.rot90(self.photo, 2))

    def enter(self) -> None:
        beside = None if self.photo is None else CardPhoto(sheet=self)
        picker, board = space_picker(self._layout), self._layout.board
        self.app.open(InstructionSheet(self.title, self._entered, (), beside, picker, board))

    def draw_for_us(self) -> None:
        if card := draw_card(self.state, system_die):
            self.app.toast(instruction_words(card, self.state.board))
            self._take(card, is_new=False)

    def _known_cards(self) -> list[DeckCard]:
        kept = self._deck.cards() if self._deck else []
        cards = {card.instruction: card for card in reversed(kept)}
        if self._seen and self._seen.sure:  # It looks like none of those that have a picture.
            return [card for card in cards.values() if card.picture is None]
        likeliest = [parse(label) for label in self._seen.candidates] if self._seen else []
        meanings = (*likeliest, *self.state.cards_left, *self.state.board.cards, *reversed(cards))
        return [cards.get(meaning, DeckCard(meaning)) for meaning in dict.fromkeys(meanings)]

    def _entered(self, effects: Sequence[str]) -> None:
        self._take(parse(effects), is_new=True)

    def _take(self, card: Instruction, *, is_new: bool) -> None:
        action = f"card {spell(card)}"
        if self._amended:
            self.close()
            self.session.amend(range(self._amended, self._amended + 1), [action])
        else:
            self.finish(action)
        if is_new and self._deck:
            self._deck.add_played(card, self.photo)


load_kv(__file__)
