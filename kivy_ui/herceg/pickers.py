"""Sheets of card pictures, on which a player taps the programme card or the whim that was played."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.properties import ObjectProperty, StringProperty

from companion.core.phrases import say
from companion.herceg.cards import COLOURS, PROGRAMME_CARDS, whim_card
from companion.herceg.names import whim_name, whim_reminder
from kivy_ui.herceg.faces import CardPainter
from kivy_ui.screens.play.moment import MomentSheet
from kivy_ui.widgets import Action, Box, ListButton, Look, load_kv, paint
from kivy_ui.widgets.theme import PLUM, WHITE, mix, piece_style

TRICK_SUIT = "trick"


def suit_actions(
    faces: CardPainter, tricks: Sequence[str], on_pick: Callable[[str], object], chosen: str | None = None
) -> list[Action]:
    """One for each colour, with its runner on it, and one for the tricks if there are any."""
    return [
        Action(
            None,
            partial(on_pick, suit),
            name=f"suit-{suit}",
            look=Look.CHOSEN if suit == chosen else Look.PLAIN,
            painter=partial(_paint_suit, faces, suit),
        )
        for suit in (*COLOURS, *[TRICK_SUIT] * bool(tricks))
    ]


def card_actions(cards: Sequence[str], faces: CardPainter, on_pick: Callable[[str], object]) -> list[Action]:
    return [Action(None, partial(on_pick, card), name=card, painter=faces.painter(card)) for card in cards]


def _paint_suit(faces: CardPainter, suit: str, box: Box) -> None:
    paint.rounded(box.inset(1), mix(PLUM, WHITE, 0.55) if suit == TRICK_SUIT else piece_style(suit).paint, 12)
    figure = Box.around(box.centre, min(box.width, box.height * 0.9))
    if runner := "wand" if suit == TRICK_SUIT else faces.colours.get(suit):
        paint.figure(runner, figure)
    else:
        paint.icon("players", figure.inset(figure.width * 0.14), WHITE)


class ProgrammeCardSheet(MomentSheet):
    """Every face that a card could have, since the owner's deck may hold any of them."""

    suit = StringProperty()
    suits = ObjectProperty(())
    cards = ObjectProperty(())

    def __init__(
        self, faces: CardPainter, suit: str, on_pick: Callable[[str], object], tricks: Sequence[str] = ()
    ) -> None:
        super().__init__(title=say("Which card is it?"))
        self._faces, self._on_pick, self._tricks = faces, on_pick, tricks
        self.suit = suit

    def on_suit(self, *_: object) -> None:
        cards = [token for token, card in PROGRAMME_CARDS.items() if card.colour == self.suit] or self._tricks
        self.suits = suit_actions(self._faces, self._tricks, partial(setattr, self, "suit"), self.suit)
        self.cards = card_actions(cards, self._faces, self._on_pick)


class WhimSheet(MomentSheet):
    def __init__(self, faces: CardPainter) -> None:
        super().__init__(title=say("Which whim came up?"))
        for whim in self.state.whims_left:
            row = ListButton(
                name=whim,
                words=whim_name(whim),
                detail=whim_reminder(whim),
                painter=faces.painter(whim_card(whim)),
            )
            row.fbind("on_release", lambda button: self.finish(f"whim {button.name}"))
            self.ids.whims.add_widget(row)


load_kv(__file__)
