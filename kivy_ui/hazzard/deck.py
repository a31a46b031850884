"""A page that lists the kit's ? cards, on which one can be corrected or taken out."""

from collections.abc import Sequence
from functools import partial

from kivy.properties import ObjectProperty
from kivy.uix.widget import Widget

from companion.core.phrases import say
from companion.hazzard.board import Board
from companion.hazzard.instructions import parse, spell
from companion.hazzard.names import instruction_words
from companion.teaching.hazzard.deck import DeckCard, KitDeck
from kivy_ui.hazzard.instructions import InstructionSheet, space_picker
from kivy_ui.hazzard.layout import BoardLayout
from kivy_ui.hazzard.symbols import effect_icon, paint_card
from kivy_ui.shell import AppPage
from kivy_ui.widgets import (
    CANCEL,
    Action,
    Box,
    IconButton,
    ListButton,
    Look,
    PictureView,
    Row,
    load_kv,
    paint,
)
from kivy_ui.widgets.textures import Pixels, texture_of

DECK = say("The ? cards")
_PICTURE_DP = 104


def card_button(card: DeckCard, board: Board, deck: KitDeck | None) -> ListButton:
    """The card's meaning beside its photograph, or beside a drawing if it has none."""
    photo = deck.picture_of(card) if deck else None
    return ListButton(
        name=f"card {spell(card.instruction)}",
        words=instruction_words(card.instruction, board),
        painter=partial(paint_card, effect_icon(card.instruction[0]))
        if photo is None
        else partial(_paint_photo, photo),
        picture_dp=48 if photo is None else _PICTURE_DP,
    )


class DeckPage(AppPage):
    """A change holds at once for recognising cards. A game keeps the list of cards that it began with."""

    cards = ObjectProperty(())

    def __init__(self, deck: KitDeck, layout: BoardLayout) -> None:
        self._deck, self._layout = deck, layout
        super().__init__(title=DECK)

    def on_show(self) -> None:
        self.cards = self._deck.cards()

    def make_row(self, card: DeckCard) -> Widget:
        button = card_button(card, self._layout.board, self._deck)
        button.bind(on_release=lambda _: self._edit(card))
        remove = IconButton(icon="trash", name=f"remove {spell(card.instruction)}")
        remove.bind(on_release=lambda _: self._ask_to_remove(card))
        return Row(button, remove)

    def _edit(self, card: DeckCard) -> None:
        def correct(effects: Sequence[str]) -> None:
            self._deck.correct(card, parse(effects))
            self.on_show()

        photo, written = self._deck.picture_of(card), [str(effect) for effect in card.instruction]
        beside = None if photo is None else PictureView(image=photo, disabled=True)
        title, picker = say("What does the card say?"), space_picker(self._layout)
        self.app.open(InstructionSheet(title, correct, written, beside, picker, self._layout.board))

    def _ask_to_remove(self, card: DeckCard) -> None:
        def remove() -> None:
            self._deck.remove(card)
            self.on_show()

        words = instruction_words(card.instruction, self._layout.board)
        take_out = Action(say("Take it out"), remove, "trash", look=Look.DANGER)
        self.app.ask(say("Take this card out of the deck?"), words, CANCEL, take_out)


def _paint_photo(photo: Pixels, box: Box) -> None:
    height, width = photo.shape[:2]
    paint.picture(texture_of(photo, min(width, 2 * _PICTURE_DP), brighten=True), box.fitting(width / height))


load_kv(__file__)
