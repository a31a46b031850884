"""Teach the kit a card in the middle of a game, from the camera's last picture of the table."""

from collections.abc import Callable
from functools import partial

from kivy.properties import ObjectProperty

from companion.core.phrases import say
from companion.herceg.cards import PROGRAMME_CARDS
from companion.teaching.herceg.in_game import TableCard, cards_in, close_up, teach_card
from kivy_ui.herceg.guide.correcting import confirm_renaming, own_kit, tell_learnt
from kivy_ui.herceg.guide.labels import LabelPage
from kivy_ui.screens.guide.busy import wait_for
from kivy_ui.screens.guide.picture import nearest, region_around
from kivy_ui.screens.guide.step import no_camera_words
from kivy_ui.shell import AppPage
from kivy_ui.widgets import Box, Column, Outline, load_kv
from kivy_ui.widgets.theme import GREEN, ORANGE
from vision import readings


class TurnableCloseUp(Column):
    turn: Callable[[], object] = ObjectProperty(None)


class TeachCardPage(AppPage):
    """If just one card on the table is unknown, it asks for that one at once."""

    needs_table = True
    prompt = ObjectProperty("")

    def __init__(self) -> None:
        self._cards: list[TableCard] | None = None  # until a picture has been taken
        super().__init__(title=say("Teach me a card"))

    def take_state(self) -> None:
        super().take_state()
        if self.app.page is not self or self._cards is not None:
            return
        frame = self.frame
        if own_kit() is None:
            self.prompt = say("There is no kit to add a card to. Make one under Set-up.")
        elif frame and frame.still and frame.reading:
            self._cards, self.ids.table.image = [], frame.picture
            wait_for(partial(cards_in, frame.picture, frame.reading), self._show)
        else:
            self.prompt = (
                say("Take your hands away, and I will take the picture.") if frame else no_camera_words()
            )

    def retake(self) -> None:
        self._cards = None

    def tapped(self, point: readings.Point) -> None:
        cards = self._cards or []
        index = nearest(
            [Box.spanning(card.outline).centre for card in cards], point, 2 * self.ids.table.reach
        )
        if index is not None:
            self._ask(cards[index], cards[index].outline)

    def _show(self, cards: list[TableCard]) -> None:
        self._cards, table = cards, self.ids.table
        table.overlays = [
            Outline(card.outline, *((GREEN,) if card.label else (ORANGE, "?"))) for card in cards
        ]
        table.region = region_around([xy for card in cards for xy in card.outline], table.whole.width / 30)
        no_row = say("I cannot find the row. Tidy the cards, and take the picture again.")
        self.prompt = say("Tap the card that I should learn.") if cards else no_row
        unknown = [card for card in cards if not card.label]
        if len(unknown) == 1:
            self._ask(unknown[0], unknown[0].outline)

    def _ask(self, card: TableCard, outline: readings.Outline) -> None:
        """`outline` is the card's, from the corner that is taken for its top left."""

        def turn() -> None:
            self.app.page.close()
            self._ask(card, (outline[-1], *outline[:-1]))

        picture, tint = close_up(self.ids.table.image, outline)
        beside = TurnableCloseUp(turn=turn)
        beside.ids.close_up.image = picture
        self.app.open(
            LabelPage(beside, card.choices, card.label or tint, partial(self._learn, card, outline))
        )

    def _learn(self, card: TableCard, outline: readings.Outline, label: str) -> None:
        def learnt(_: object) -> None:
            self.close()
            tell_learnt(label)

        if card.label and card.label != label and card.label in PROGRAMME_CARDS:
            self.close()
            confirm_renaming(card.label, label)
        elif kit := own_kit():
            wait_for(partial(teach_card, kit, self.ids.table.image, outline, label), learnt)


load_kv(__file__)
