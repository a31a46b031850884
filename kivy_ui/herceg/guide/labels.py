"""Pick a card's label from drawings of all the cards that it could be."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.properties import NumericProperty, ObjectProperty
from kivy.uix.widget import Widget

from companion.core.phrases import Phrase, say, say_as
from companion.herceg.cards import COLOURS, PROGRAMME_CARDS, Instruction
from companion.herceg.names import card_name, colour_name
from kivy_ui.herceg.faces import ASPECT, CardPainter, paint_instruction
from kivy_ui.shell import AppPage
from kivy_ui.widgets import Action, Box, Column, Look, load_kv, paint
from kivy_ui.widgets.theme import SMALL, WHITE, ink_on, piece_style

PLAIN_CARDS = CardPainter({})
"""It gives no runner a colour, for the owner has not yet said who has which."""
WHICH_CARD = say("Which card is this?")
_OTHERS = "others"
_MOST_NAMED = 8  # cards to choose from; more leave no room for their names


class LabelPicker(Column):
    """Programme cards take one tap for what they say, and one more if the colour was guessed wrong."""

    tabs = ObjectProperty(())
    tiles = ObjectProperty(())
    columns = NumericProperty(7)

    def offer(self, choices: Sequence[str], likely: str | None, on_pick: Callable[[str], object]) -> None:
        """`likely` is the card's present label, or its colour."""
        self._choices, self._likely, self._on_pick = choices, likely, on_pick
        tabs = dict.fromkeys(map(_tab_of, choices))
        self._tabs = [tab for tab in (*COLOURS, _OTHERS) if tab in tabs]
        first = likely if likely in tabs else _tab_of(likely or "")
        self._show_tab(first if first in self._tabs else self._tabs[0])

    def _show_tab(self, shown: str) -> None:
        labels = [label for label in self._choices if _tab_of(label) == shown]
        named = len(labels) <= _MOST_NAMED
        self.columns = 4 if named else 8 if shown == _OTHERS else 7
        self.tabs = [self._tab(tab, tab == shown) for tab in self._tabs]
        self.tiles = [
            Action(
                card_name(label) if named else None,
                partial(self._on_pick, label),
                name=f"label-{label}",
                look=Look.MAIN if label == self._likely else Look.PLAIN,
                painter=partial(paint_label, label),
            )
            for label in labels
        ]

    def _tab(self, tab: str, chosen: bool) -> Action:
        words, painter = (
            (say_as("cards", "Others"), None) if tab == _OTHERS else (None, partial(paint_swatch, tab))
        )
        look = Look.CHOSEN if chosen else Look.PLAIN
        return Action(words, partial(self._show_tab, tab), name=f"colour-{tab}", look=look, painter=painter)


class LabelPage(AppPage):
    """A card's close-up beside the cards that it could be. It closes before `on_pick` is called."""

    needs_table = True

    def __init__(
        self,
        close_up: Widget,
        choices: Sequence[str],
        likely: str | None,
        on_pick: Callable[[str], object],
        title: Phrase = WHICH_CARD,
    ) -> None:
        super().__init__(title=title)
        self._on_pick = on_pick
        self.ids.close_up.add_widget(close_up)
        self.ids.picker.offer(choices, likely, self._pick)

    def _pick(self, label: str) -> None:
        self.close()
        self._on_pick(label)


def paint_label(label: str, box: Box) -> None:
    if label in PROGRAMME_CARDS:
        _paint_programme_card(PROGRAMME_CARDS[label], box.inset(1, 2).fitting(ASPECT))
    else:
        PLAIN_CARDS.paint(label, box.inset(2).fitting(ASPECT))


def paint_swatch(colour: str, box: Box) -> None:
    box = box.inset(2, 3)
    paint.rounded(box, piece_style(colour).paint, 9)
    paint.words(colour_name(colour), box.inset(3, 0), SMALL + 2, ink_on(piece_style(colour).paint))


def _tab_of(label: str) -> str:
    return PROGRAMME_CARDS[label].colour if label in PROGRAMME_CARDS else _OTHERS


def _paint_programme_card(card: Instruction, box: Box) -> None:
    """Only what the card says, large enough to tell it from the others."""
    paint.rounded(box, piece_style(card.colour).paint, box.width * 0.14)
    plate = box.part(0.07, 0.07, 0.86, 0.46)
    paint.rounded(plate, WHITE, box.width * 0.1)
    paint_instruction(card, plate)
    if card.crown:
        paint.figure("crown", Box.around(box.at(0.5, 0.76), box.width * 0.68))


load_kv(__file__)
