"""Sheets for saying which card or whim it was."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import say
from companion.herceg.cards import COLOURS, EASERS, PROGRAMME_CARDS
from companion.herceg.names import whim_name, whim_reminder
from kivy_ui.herceg.faces import CardFace, CardPainter
from kivy_ui.screens.play.passing import Passing
from kivy_ui.toolkit import Box, Button, Column, Drawn, Entry, Grid, Look, Row, Sheet, Sketch, paint
from kivy_ui.toolkit.theme import PLUM, WHITE, livery, mix

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

TRICK_SUIT = "trick"
_FACES_IN_A_ROW = 7


def whim_icon(whim: str) -> str:
    return "heart" if whim in EASERS else "rain"


def suit_buttons(
    painter: CardPainter, tricks: Sequence[str], on_pick: Callable[[str], object], chosen: str | None = None
) -> list[Drawn]:
    """One for each colour, with its runner on it, and one for the tricks if there are any."""

    def paint_suit(suit: str, box: Box) -> None:
        ground = mix(PLUM, WHITE, 0.55) if suit == TRICK_SUIT else livery(suit).paint
        paint.rounded(box.inset(2, 3), ground, 12)
        figure = Box.around(box.centre, min(box.width * 1.05, box.height * 0.84))
        if runner := "wand" if suit == TRICK_SUIT else painter.colours.get(suit):
            paint.figure(runner, figure)
        else:
            paint.icon("players", figure.inset(figure.width * 0.14), WHITE)

    return [
        Button(
            None,
            partial(on_pick, suit),
            look=Look.CHOSEN if suit == chosen else Look.PLAIN,
            content=Sketch(partial(paint_suit, suit)),
            name=f"suit-{suit}",
        )
        for suit in (*COLOURS, *[TRICK_SUIT] * bool(tricks))
    ]


def card_buttons(cards: Sequence[str], painter: CardPainter, on_pick: Callable[[str], object]) -> list[Drawn]:
    return [
        Button(None, partial(on_pick, card), content=Row(CardFace(card, painter), padding=5), name=card)
        for card in cards
    ]


class CardSheet(Passing, Sheet):
    """Every face that a card could have, for we do not know which the owner's deck holds."""

    title = say("Which card is it?")
    extent = (740, 440)

    def __init__(
        self, shell: "Shell", painter: CardPainter, suit: str, on_pick: Callable[[str], object]
    ) -> None:
        super().__init__(shell)
        self.suit, self._painter, self._on_pick = suit, painter, on_pick

    def build(self) -> Drawn:
        tricks = self.view.state.tricks_left
        cards = [token for token, card in PROGRAMME_CARDS.items() if card.colour == self.suit] or tricks
        suits = suit_buttons(self._painter, tricks, lambda suit: self.change(suit=suit), self.suit)
        faces = card_buttons(cards, self._painter, self._pick)
        return Column(Row(*suits, height=68), Grid(faces, min(len(faces), _FACES_IN_A_ROW), row_height=132))

    def _pick(self, card: str) -> None:
        self.close()
        self._on_pick(card)


class WhimSheet(Passing, Sheet):
    title = say("Which whim came up?")
    extent = (720, 460)

    def build(self) -> Drawn:
        entries = (
            Entry(
                whim_name(whim),
                whim_reminder(whim),
                partial(self.finish, f"whim {whim}"),
                lead=whim_icon(whim),
                name=whim,
                height=68,
            )
            for whim in self.view.state.whims_left
        )
        return Column(*entries, gap=6)
